"""Which bag are the cookies from? Prior, likelihood and posterior, one cookie at a time."""

import numpy as np

from .....engine.arrays import Matrix, Vector
from .....engine.estimation.likelihood import BagBelief
from .....engine.estimation.studies.beliefs import MOST_COOKIES, cookie_bags, drawn_cookies, listed_cookies
from ....scene import (
    Action,
    Axis,
    Button,
    Code,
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
from ..shared.parts import LIKELIHOOD, MAP, MLE, POSTERIOR, PRIOR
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
        *_bar_tracks(prior[None], prior[None], PRIOR, "", [[]], given=True),
        marks.handles(marks.xy(_bags(prior), prior), _set_prior(prior), size=13, name="handles"),
    ]
    panels = [
        _bags_panel(shares),
        _drawn_panel(lemons),
        _bar_panel("prior", "Prior", prior_tracks, len(shares)),
        _bar_panel(
            "likelihood",
            "× likelihood (tallest bar scaled to 1)",
            _bar_tracks(likelihood / np.where(tallest > 0, tallest, 1), likelihood, LIKELIHOOD, "MLE", [[], *mle[1:]]),
            len(shares),
        ),
        _bar_panel(
            "posterior", "∝ posterior", _bar_tracks(posterior, posterior, POSTERIOR, "MAP", most_probable), len(shares)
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
        layout=["bags bags drawn", "prior likelihood posterior"],
        seconds=0.9,
        phases=["Draw a cookie"] * len(lemons) + [""],
        hint="Drag a bag's lemon level or a prior bar. Click a cookie to change its flavour.",
        metrics=[
            Metric(MLE, Frames(["–", *map(_named, mle[1:])]), "The bag under which these cookies are likeliest."),
            Metric(MAP, Frames([*map(_named, most_probable)]), "The most probable bag, given the prior too."),
            Metric("Next is lemon", Frames([percent(step.next_lemon) for step in run.steps])),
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


def _bags_panel(shares: Vector) -> Plot:
    bags = _bags(shares)

    def set_share(bag: int, height: float) -> Vector:
        return np.where(bags == bag + 1, round(float(np.clip(height, 0, 1)), 2), shares)

    tracks = [
        Lines(marks.bars(bags, shares, 0.6), colour=LEMON, fill=0.9, width=0, given=True),
        Lines(marks.bars(bags, 1 - shares, 0.6, shares), colour=PLAIN, fill=0.55, width=0, given=True),
        Lines(marks.bars(bags, 1, 0.6), colour=theme.MUTED, closed=True, width=1.2, given=True),
        Text(marks.xy(bags, 1.04), [f"{percent(share, 0)} lemon" for share in shares], place="above", given=True),
        marks.handles(marks.xy(bags, shares), lambda at: {"shares": set_share(at.item, at.y)}, size=13, name="handles"),
    ]
    x = Axis(range=(0.4, len(bags) + 0.6), ticks={float(bag): f"bag {bag}" for bag in bags})
    return Plot("bags", "The bags", tracks, x=x, y=Axis(range=(-0.06, 1.3), hidden=True))


def _drawn_panel(lemons: Vector) -> Plot:
    across = COOKIES_A_ROW if len(lemons) > 24 else COOKIES_A_ROW // 2
    place = np.arange(len(lemons))
    row, column = np.divmod(place, across)
    cookies = Points(
        marks.xy(column, -row),
        group=1 - lemons,
        palette=[LEMON, PLAIN],
        marker=np.where(lemons, theme.CIRCLE, theme.SQUARE),
        size=180 / across,
        born=place + 1,
        name="cookies",
        on_click=lambda at: _listing(lemons ^ (place == at.item)),
    )
    x, y = (
        Axis(range=(-0.7, across - 0.3), hidden=True),
        Axis(range=(-max(row.max(initial=0), 3) - 0.7, 1.5), hidden=True),
    )
    return Plot(
        "drawn",
        "Cookies drawn",
        [cookies],
        x=x,
        y=y,
        legend=[Key("lemon", LEMON), Key("plain", PLAIN, marker=theme.SQUARE)],
    )


def _bar_tracks(
    heights: Matrix, values: Matrix, colour: str, badge: str, winners: list[list[int]], given: bool = False
) -> list[Track]:
    bags = _bags(heights)
    texts = [
        [f"{badge}\n{_short(value)}" if bag in best else _short(value) for bag, value in enumerate(row)]
        for row, best in zip(values.tolist(), winners, strict=True)
    ]
    tops = marks.xy(bags, heights + 0.03 if given else heights)  # the prior's texts clear its handles
    fill = np.array([[0.95 if bag in best or not best else 0.5 for bag in range(len(bags))] for best in winners])
    return [
        Lines(
            Frames(marks.bars(bags, heights, 0.7), glide=True),
            colour=colour,
            fill=Frames(fill),
            width=0,
            given=given,
            name="bars",
        ),
        Text(
            Frames(tops, glide=True),
            Frames(texts),
            place="above",
            given=given,
        ),
    ]


def _short(value: float) -> str:
    """A probability narrow enough to stand on a bar."""
    if 0 < value < 5e-4:
        return f"{value:.0e}".replace("e-0", "e-")
    return f"{value:.3f}".rstrip("0").rstrip(".")


def _bar_panel(name: str, title: str, tracks: list[Track], bags: int) -> Plot:
    x = Axis(range=(0.4, bags + 0.6), ticks={bag: str(bag) for bag in range(1, bags + 1)})
    return Plot(name, title, tracks, x=x, y=Axis(range=(0, 1.38), hidden=True))


def _arithmetic(shares: Vector, prior: Vector, belief: BagBelief) -> str:
    joint = prior * np.exp(belief.log_likelihood)
    return "\n".join(
        f"bag {bag + 1}: {number(prior[bag])} × {number(share)}{raised(belief.lemons)} × "
        f"{number(1 - share)}{raised(belief.others)} = {number(joint[bag])}, ÷ {number(joint.sum())} = "
        f"{number(belief.posterior[bag])}"
        for bag, share in enumerate(shares)
    )
