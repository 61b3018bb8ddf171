"""Which bag are the cookies from? Prior, likelihood and posterior, one cookie at a time."""

from collections.abc import Sequence

import numpy as np

from .....engine.arrays import Matrix, Vector
from .....engine.estimation.likelihood import BagBelief
from .....engine.estimation.studies.beliefs import MOST_COOKIES, cookie_bags, drawn_cookies, listed_cookies
from ....scene import (
    Action,
    Axis,
    Button,
    Code,
    Counter,
    Download,
    Frames,
    Key,
    Lines,
    Metric,
    Plot,
    Points,
    Scene,
    Text,
    Track,
    marks,
    theme,
)
from ....scene.words import number, percent, raised
from .guide import COOKIES
from .panels import LIKELIHOOD, MAP, MLE, POSTERIOR
from .settings import Settings

LEMON, PLAIN = theme.YELLOW, theme.COLOURS[-1]
COOKIES_A_ROW = 12


def cookies_scene(s: Settings) -> Scene:
    lemons = drawn_cookies(s.shares, s.bag, s.draws, s.seed) if s.order == "random" else listed_cookies(s.cookies)
    bags = cookie_bags(s.shares, s.prior, lemons)
    run, shares, prior, mle, most_probable = bags.run, bags.shares, bags.prior, bags.likeliest, bags.most_probable
    likelihood, posterior = bags.likelihood, run.stack("posterior")
    tallest = likelihood.max(axis=1, keepdims=True)
    prior_tracks = [
        Lines(
            marks.bars(_bags(prior), prior, 0.7),
            colour=theme.INK,
            closed=True,
            dash="dash",
            width=1.5,
            given=True,
            name="prior",
        ),
        marks.handles(marks.xy(_bags(prior) - 0.35, prior), _set_prior(prior), size=13, name="handles"),
    ]
    panels = [
        _bags_panel(shares, lemons),
        _bar_panel(
            "likelihood",
            "Likelihood of the cookies, for each bag",
            _bar_tracks(likelihood / np.where(tallest > 0, tallest, 1), likelihood, LIKELIHOOD, "MLE", [[], *mle[1:]]),
            len(shares),
        ),
        _bar_panel(
            "posterior",
            "Posterior ∝ prior × likelihood",
            [*_bar_tracks(posterior, posterior, POSTERIOR, "MAP", most_probable, prior), *prior_tracks],
            len(shares),
            legend=[Key("prior", theme.INK, dash="dash", given=True)],
        ),
    ]
    favoured = "no bag" if len(most_probable[0]) == len(shares) else _named(most_probable[0])
    captions = [f"No cookie yet, so only the prior speaks: it favours {favoured}."] + [
        f"Cookie {seen} is {'lemon' if lemons[seen - 1] else 'plain'}. MLE picks {_named(mle[seen])}, with likelihood "
        f"{number(tallest[seen, 0], 3)}. With the prior, MAP picks {_named(most_probable[seen])}, at "
        f"{percent(posterior[seen].max())}."
        for seen in range(1, len(lemons) + 1)
    ]
    return Scene(
        panels,
        captions,
        results=bags.results,
        guide=COOKIES,
        counter=Counter("Cookie", range(len(lemons) + 1)),
        layout=["bags bags", "likelihood posterior"],
        seconds=0.9,
        phases=["Draw a cookie"] * len(lemons) + [""],
        hint="Drag a bag's lemon level or a corner of the prior. Click a cookie to change its flavour.",
        metrics=[
            Metric(MLE, Frames(["–", *map(_named, mle[1:])]), "The bag under which these cookies are likeliest."),
            Metric(MAP, Frames.of(_named, most_probable), "The most probable bag, given the prior too."),
            Metric(
                "Next is lemon",
                Frames([percent(step.next_lemon) for step in run.steps]),
                "Its probability, averaged over the posterior.",
            ),
        ],
        buttons=[Button(f"Next is {name}", _add(lemons, name == "lemon")) for name in ("lemon", "plain")],
        notes=bags.notes,
        formula=[
            r"P(\text{cookies} \mid \text{bag}) = \theta^{\text{lemon}} (1 - \theta)^{\text{plain}}",
            r"P(\text{bag} \mid \text{cookies}) \propto P(\text{bag})\, P(\text{cookies} \mid \text{bag})",
        ],
        arithmetic=[_arithmetic(shares, prior, step) for step in run.steps],
        code=Code.following(run),
        downloads=[Download.table("Bags", "bags.csv", bags.bag_table)],
    )


def _listing(lemons: Vector) -> dict[str, object]:
    return {"order": "listed", "cookies": "".join("L" if lemon else "P" for lemon in lemons)}


def _add(lemons: Vector, lemon: bool) -> Action:
    """Put one cookie after those drawn so far, in place of any that were to follow."""

    def add(frame: int) -> dict[str, object]:
        drawn = np.append(lemons[: min(frame, MOST_COOKIES - 1)], lemon)
        return {**_listing(drawn), "frame": len(drawn)}

    return lambda gesture: add(gesture.frame)


def _set_prior(prior: Vector) -> Action:
    """The dragged bar takes its new height, and the others share what is left."""

    def changed(bag: int, height: float) -> Vector:
        others = np.where(_bags(prior) == bag + 1, 0, prior + 1e-9)
        return np.where(others == 0, height, (1 - height) * others / (others.sum() or 1))

    return lambda at: {"prior": changed(at.item, float(np.clip(at.y, 0, 1))).round(3) if len(prior) > 1 else [1]}


def _bags(values: Vector) -> Vector:
    return np.arange(1, values.shape[-1] + 1)


def _named(bags: list[int]) -> str:
    return "bag " + " or ".join(str(bag + 1) for bag in bags)


def _bags_panel(shares: Vector, lemons: Vector) -> Plot:
    bags = _bags(shares)

    def set_share(bag: int, height: float) -> Vector:
        return np.where(bags == bag + 1, round(float(np.clip(height, 0, 1)), 2), shares)

    tracks = [
        Lines(marks.bars(bags, shares, 0.6), colour=LEMON, fill=0.9, width=0, given=True, name="bags"),
        Lines(marks.bars(bags, 1 - shares, 0.6, shares), colour=PLAIN, fill=0.55, width=0, given=True, name="bags"),
        Lines(marks.bars(bags, 1, 0.6), colour=theme.MUTED, closed=True, width=1.2, given=True, name="bags"),
        Text(marks.xy(bags, 1.04), [percent(share, 0) for share in shares], place="above", given=True, name="bags"),
        marks.handles(marks.xy(bags, shares), lambda at: {"shares": set_share(at.item, at.y)}, size=13, name="handles"),
        _cookies(lemons, len(bags) + 1, 0.6 * len(bags)),
    ]
    ticks = {float(bag): f"bag {bag}" for bag in bags} | {1 + 1.3 * len(bags): "cookies drawn"}
    x, y = Axis(range=(0.4, 1.6 * len(bags) + 1.2), ticks=ticks), Axis(range=(-0.06, 1.3), hidden=True)
    legend = [Key("lemon", LEMON, given=True), Key("plain", PLAIN, marker=theme.SQUARE, given=True)]
    return Plot("bags", "The share of lemon in each bag", tracks, x=x, y=y, legend=legend)


def _cookies(lemons: Vector, left: float, width: float) -> Points:
    across = COOKIES_A_ROW if len(lemons) > 24 else COOKIES_A_ROW // 2
    place = np.arange(len(lemons))
    row, column = np.divmod(place, across)
    return Points(
        marks.xy(left + width * (column + 0.5) / across, 1.1 - (row + 0.5) * 1.1 / max(row.max(initial=0) + 1, 4)),
        group=1 - lemons,
        palette=[LEMON, PLAIN],
        marker=np.where(lemons, theme.CIRCLE, theme.SQUARE),
        size=130 / across,
        born=place + 1,
        name="cookies",
        on_click=lambda at: _listing(lemons ^ (place == at.item)),
    )


def _bar_tracks(
    heights: Matrix, values: Matrix, colour: str, badge: str, winners: list[list[int]], clear_of: Vector | float = 0
) -> list[Track]:
    bags = _bags(heights)
    texts = [
        [f"{badge}\n{_short(value)}" if bag in best else _short(value) for bag, value in enumerate(row)]
        for row, best in zip(values.tolist(), winners, strict=True)
    ]
    fill = np.array([[0.95 if bag in best or not best else 0.5 for bag in range(len(bags))] for best in winners])
    return [
        Lines(Frames(marks.bars(bags, heights, 0.7)), colour=colour, fill=Frames(fill), width=0, name="bars"),
        Text(Frames(marks.xy(bags, np.maximum(heights, clear_of))), Frames(texts), place="above", name="values"),
    ]


def _short(value: float) -> str:
    """A probability narrow enough to stand on a bar."""
    if 0 < value < 5e-4:
        return f"{value:.0e}".replace("e-0", "e-")
    return f"{value:.3f}".rstrip("0").rstrip(".")


def _bar_panel(name: str, title: str, tracks: list[Track], bags: int, legend: Sequence[Key] = ()) -> Plot:
    x = Axis(range=(0.4, bags + 0.6), ticks={bag: f"bag {bag}" for bag in range(1, bags + 1)})
    return Plot(name, title, tracks, x=x, y=Axis(range=(-0.04, 1.38), hidden=True), legend=legend)


def _arithmetic(shares: Vector, prior: Vector, belief: BagBelief) -> str:
    joint = prior * np.exp(belief.log_likelihood)
    return "\n".join(
        f"bag {bag + 1}: {number(prior[bag])} × {number(share)}{raised(belief.lemons)} × "
        f"{number(1 - share)}{raised(belief.others)} = {number(joint[bag])}, ÷ {number(joint.sum())} = "
        f"{number(belief.posterior[bag])}"
        for bag, share in enumerate(shares)
    )
