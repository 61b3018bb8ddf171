"""A Gaussian mixture fitted by EM: soft colours and ellipses, beside k-means as its hard limit."""

from typing import cast

import numpy as np

from ....engine.arrays import Array, Matrix
from ....engine.clustering import mixture as gaussians
from ....engine.clustering.kmeans import kmeans
from ....engine.clustering.mixture import MOST_EM_STEPS, Covariance, Expect, Maximise, memberships
from ....engine.clustering.nearest import nearest
from ....engine.clustering.starts import last_assignment
from ....engine.run import Ending, Run, record, spaced
from ...scene import (
    Action,
    Axis,
    Button,
    Changes,
    Code,
    Frames,
    Gesture,
    Lines,
    Metric,
    Notice,
    Plot,
    Scene,
    marks,
    theme,
)
from ...scene.frames import pace
from ...scene.words import counted, number, number_or_dash, percent
from ..memo import remember
from . import kmeans_marks, starting
from .grouping import Grouping, Outcome, too_few
from .points_settings import Settings
from .space import Space

_ROUNDS = 30  # each of these gets its frames; of the later ones, only some
_LIKELIHOOD = "The mean log density of the points, in the space that is clustered. EM never lowers it."


def outcome(s: Settings, space: Space) -> Outcome:
    if s.by_hand and not s.centres:
        return starting.waiting(s, space)
    floor = s.variance_floor or remember(space.key, lambda: gaussians.negligible_floor(space.points))
    key = (space.key, s.centres or (s.k, s.restarts, s.seed, s.start), s.covariance, floor)
    run, grouping, hard = remember(key, lambda: _fit(s, space, floor))
    steps, end = [Maximise(run.steps[0].mixture), *run.steps], run.last.mixture
    k, rounds = len(end.shares), [0, *(place // 2 + 1 for place in run.numbers)]

    drawn = np.asfortranarray(space.drawn)
    shared: list[Matrix] = [np.zeros((len(drawn), k))]
    for step in steps[1:]:
        shared.append(memberships(drawn, step.mixture) if isinstance(step, Expect) else shared[-1])
    heights = np.array([step.log_likelihood if isinstance(step, Expect) else np.nan for step in steps])
    latest = np.fmax.accumulate(heights)
    places = space.to_plot(np.array([step.mixture.means for step in steps]))
    move, add, remove = (_restarting(space, steps, verb) for verb in ("move", "add", "remove"))
    shapes = starting.markers(s, space)
    tracks = [
        *_outlines(space, places, np.array([step.mixture.covariances for step in steps])),
        space.dots(
            rgb=Frames(_blend(np.array(shared))), marker=Frames(np.argmax(shared, axis=2)) if shapes is None else shapes
        ),
        *kmeans_marks.centres(
            places, np.tile(np.arange(k), (len(steps), 1)), given=s.by_hand, on_drag=move, on_click=remove
        )[1:],
    ]
    known = ~np.isnan(heights)
    curve = Lines(marks.xy(rounds, heights)[known], reveal=Frames(known.cumsum().astype(float), glide=True), dots=5)
    rising = Plot(
        "likelihood",
        "Mean log-likelihood",
        [curve],
        x=Axis("round", whole=True),
        timeline=np.array(rounds) + 0.4 * ~known,
    )
    thin = np.flatnonzero(np.linalg.eigvalsh(end.covariances)[:, 0] < floor * 1.001)
    spread = space.encoder.spread
    notes = starting.restart_notes(s, space)
    if run.ending != Ending.CONVERGED:
        notes.append("EM was stopped before it settled.")
    scene = Scene(
        [
            space.plot("points", f"{space.title}: {counted(k, 'Gaussian')}", tracks, on_click=add),
            rising,
            starting.small_plot("kmeans", "k-means, the hard limit", hard),
        ],
        _captions(space, run, steps, rounds, shared),
        results=lambda: {
            "weights": end.shares,
            "covariances": end.covariances * spread * spread[:, None],
            "variances": end.covariances.diagonal(0, 1, 2) * spread**2,
            "log_likelihood": heights[-1],
            "bic": gaussians.bic(space.points, end, cast(Covariance, s.covariance)),
            "converged": run.ending == Ending.CONVERGED,
        },
        seconds=pace(len(steps), 12),
        phases=["E step" if isinstance(step, Expect) else "M step" for step in steps[1:]] + [""],
        hint="Drag a mean, click one to remove it, or click elsewhere to add one: EM starts again from there.",
        metrics=[Metric("Log-likelihood", Frames([number_or_dash(value) for value in latest]), _LIKELIHOOD)],
        notes=notes,
        notices=too_few(k, k if s.by_hand else s.k)
        or [
            Notice(
                f"Component {n + 1} is as thin as the variance floor, {number(floor)}, allows: "
                f"its points have almost no spread in some direction."
            )
            for n in thin[:1]
        ],
        buttons=[Button.setting("Clear centres", {"centres": None, "start": "hand"})] if s.by_hand else [],
        chosen={"variance_floor": floor},
        formula=[
            (
                r"\text{E: } r_{ij} = "
                r"\frac{\pi_j \, N(x_i \mid \mu_j, \Sigma_j)}{\sum_l \pi_l \, N(x_i \mid \mu_l, \Sigma_l)}"
            ),
            (
                r"\text{M: } n_j = \sum_i r_{ij}, \quad \pi_j = \frac{n_j}{n}, "
                r"\quad \mu_j = \frac{1}{n_j} \sum_i r_{ij} x_i"
            ),
            r"S_j = \frac{1}{n_j} \sum_i r_{ij} (x_i - \mu_j)(x_i - \mu_j)^\top, \quad " + _SHAPES[s.covariance],
        ],
        arithmetic=[_arithmetic(space, step, own) for step, own in zip(steps, shared, strict=True)],
        code=Code.following(run, gaussians.expect, gaussians.maximise, steps=[0, *range(len(run.steps))]),
        script=lambda: _script(s, space, floor),
    )
    return Outcome(scene, grouping)


_SHAPES = {
    "full": r"\Sigma_j = S_j",
    "tied": r"\Sigma_j = \sum_l \pi_l S_l",
    "diagonal": r"\Sigma_j = \operatorname{diag} S_j",
    "spherical": r"\Sigma_j = \frac{\operatorname{tr} S_j}{d} I",
}


def _fit(s: Settings, space: Space, floor: float) -> tuple[Run[Expect | Maximise], Grouping, Grouping]:
    points, covariance = space.points, cast(Covariance, s.covariance)
    if s.by_hand:
        start = gaussians.mixture_from_centres(points, starting.placed_centres(s, space), floor=floor)
    else:
        start = gaussians.likeliest_start(points, starting.attempts_of(s, space), covariance=covariance, floor=floor)
    rounds = {*range(_ROUNDS), *spaced(MOST_EM_STEPS // 2, _ROUNDS)}
    keep = {2 * round_ + half for round_ in rounds for half in (0, 1)}
    run = record(gaussians.em(points, start, covariance=covariance, floor=floor), MOST_EM_STEPS, keep=keep)
    end = run.last.mixture
    # From the mixture's own means, so that the two pictures share their colours.
    centres = last_assignment(kmeans(points, end.means, tolerance=1e-3)).centres
    return (
        run,
        Grouping(space, gaussians.likeliest(points, end), end.means),
        Grouping(space, nearest(points, centres)[0], centres),
    )


def _restarting(space: Space, steps: list[Expect | Maximise], verb: str) -> Action:
    def edit(gesture: Gesture) -> Changes:
        means = steps[min(gesture.frame, len(steps) - 1)].mixture.means
        return starting.start_from(space, starting.changed(space, means, verb, gesture.item, gesture.x, gesture.y))

    return edit


def _blend(shared: Array) -> Array:
    """Each point's colour: the clusters' colours, mixed by its memberships. Grey before it has any."""
    colours = np.array(theme.channels([theme.colour_of(n) for n in range(shared.shape[-1])]), float)
    mixed = shared @ colours
    mixed[0] = 150
    return mixed.round().astype(np.uint8)


def _outlines(space: Space, places: Array, covariances: Array) -> list[Lines]:
    """Ellipses at one and two standard deviations. On a single column, bands."""
    seen = space.basis @ covariances @ space.basis.T
    if space.points.shape[1] == 1:
        seen[..., 1, 1] = 0.12
    group = np.arange(places.shape[1])
    return [
        Lines(Frames(marks.ellipses(places, seen, reach), glide=True), group=group, fill=0.07, width=width)
        for reach, width in ((2, 2.0), (1, 1.0))
    ]


def _captions(
    space: Space, run: Run[Expect | Maximise], steps: list[Expect | Maximise], rounds: list[int], shared: list[Matrix]
) -> list[str]:
    k = len(steps[0].mixture.shares)
    plane = "" if space.flat else f" All {space.points.shape[1]} columns count; this is their principal plane."
    captions = [
        f"EM starts from {counted(k, 'round Gaussian')} of equal weight; rings mark 1 and 2 standard deviations.{plane}"
    ]
    for step, round_, own in zip(steps[1:], rounds[1:], shared[1:], strict=True):
        if isinstance(step, Maximise):
            shares = ", ".join(percent(share, 0) for share in step.mixture.shares[:6]) + (", …" if k > 6 else "")
            captions.append(
                f"M step {round_}: each Gaussian is refitted to its share of the points. The weights are now {shares}."
            )
            continue
        unsure, height = np.mean(own.max(axis=1) < 0.9), number(step.log_likelihood)
        torn = f"{percent(unsure)} of the points are less than 90% sure" if unsure else "Every point is over 90% sure"
        if step is not run.last:
            captions.append(
                f"E step {round_}: each point is shared among the Gaussians, and mixes their colours. "
                f"{torn}. Log-likelihood is {height}."
            )
        elif run.ending == Ending.CONVERGED:
            captions.append(
                f"E step {round_}: log-likelihood has stopped rising, at {height}. "
                f"{torn}; k-means treats them all as certain."
            )
        else:
            captions.append(f"E step {round_}: EM is out of steps, with log-likelihood still creeping up, at {height}.")
    return captions


def _arithmetic(space: Space, step: Expect | Maximise, shared: Matrix) -> str:
    mixture = step.mixture
    if isinstance(step, Expect):
        place = int(shared.max(axis=1).argmin())
        parts = ", ".join(number(round(share, 3)) for share in shared[place, :12].tolist())
        return (
            f"Row {space.rows[place] + 1}, the most torn: "
            f"r = ({parts})\nmean log p(x) = {number(step.log_likelihood, 6)}"
        )
    count, units = len(space.points), " (standardised)" if space.scaled else ""
    return "\n".join(
        f"π{n} = {number(share * count)} / {count:,} = {number(share, 3)},  μ{n} = {starting.brief(mean)}{units}"
        for n, (share, mean) in enumerate(zip(mixture.shares[:6], mixture.means, strict=False), 1)
    )


def _script(s: Settings, space: Space, floor: float) -> str:
    shape = f"covariance={s.covariance!r}, floor={floor!r}"
    start = (
        f"mixture.mixture_from_centres(points, {starting.placed_centres(s, space).tolist()!r}, floor={floor!r})"
        if s.by_hand
        else f"mixture.likeliest_start(points, starts.{starting.restart_call(s)}, {shape})"
    )
    return f"""from mlscope.engine.clustering import mixture{"" if s.by_hand else ", starts"}
{space.script()}
start = {start}
end = mixture.climb(points, start, {shape})
results = {{"centres": encoder.to_units(end.mixture.means).tolist(), "log_likelihood": end.log_likelihood}}
"""
