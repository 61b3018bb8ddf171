"""A Gaussian mixture fitted by EM: soft colours and ellipses, beside k-means as its hard limit."""

from typing import cast

import numpy as np

from .....engine.arrays import Array, Matrix
from .....engine.clustering.mixture import Covariance, Expect, Maximise, memberships, responsibilities
from .....engine.clustering.studies.mixture import mixture_fit
from .....engine.clustering.studies.steering import changed
from .....engine.data.wording import counted
from .....engine.run import Ending, Run
from ....scene import (
    Action,
    Axis,
    Button,
    Changes,
    Code,
    Counter,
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
from ....scene.frames import pace
from ....scene.words import number, number_or_dash, percent
from ..shared.canvas import Canvas
from . import guides, starting
from .kmeans.panels import centre_tracks
from .outcome import Outcome, small_kmeans, too_few
from .settings import Settings

_LIKELIHOOD = "The mean log density of the points, in the space that is clustered. EM never lowers it."


def outcome(s: Settings, canvas: Canvas) -> Outcome:
    if s.by_hand and not s.centres:
        return starting.waiting(s, canvas)
    fit = mixture_fit(canvas.space, s.starts, cast(Covariance, s.covariance), s.variance_floor)
    run, floor = fit.run, fit.floor
    steps, end = [Maximise(run.steps[0].mixture), *run.steps], run.last.mixture
    k, rounds = len(end.shares), [0, *(place // 2 + 1 for place in run.numbers)]

    drawn = np.asfortranarray(canvas.drawn)
    shared: list[Matrix] = [np.zeros((len(drawn), k))]
    for step in steps[1:]:
        shared.append(memberships(drawn, step.mixture) if isinstance(step, Expect) else shared[-1])
    heights = np.array([step.log_likelihood if isinstance(step, Expect) else np.nan for step in steps])
    latest = np.fmax.accumulate(heights)
    places = canvas.to_plot(np.array([step.mixture.means for step in steps]))
    move, add, remove = (_restarting(canvas, steps, verb) for verb in ("move", "add", "remove"))
    shapes = starting.markers(s, canvas)
    numbers = np.tile(np.arange(k), (len(steps), 1))
    centres = centre_tracks(places, numbers, given=s.by_hand, on_drag=move, on_click=remove)
    tracks = [
        *_outlines(canvas, places, np.array([step.mixture.covariances for step in steps])),
        canvas.dots(
            rgb=Frames(_blend(np.array(shared))), marker=Frames(np.argmax(shared, axis=2)) if shapes is None else shapes
        ),
        *centres[1:],  # without their trails
    ]
    known = ~np.isnan(heights)
    curve = Lines(
        marks.xy(rounds, heights)[known], reveal=Frames(known.cumsum().astype(float), glide=True), name="curve", dots=5
    )
    rising = Plot(
        "likelihood",
        "Mean log-likelihood",
        [curve],
        x=Axis("iteration", whole=True),
        timeline=np.array(rounds) + 0.4 * ~known,
    )
    scene = Scene(
        [
            canvas.plot("points", f"{canvas.title}: {counted(k, 'Gaussian')}", tracks, on_click=add),
            rising,
            small_kmeans(canvas, "k-means, for comparison", fit.hard),
        ],
        _captions(canvas, run, steps, rounds, shared),
        results=fit.results,
        seconds=pace(len(steps), 12),
        guide=guides.MIXTURE,
        counter=Counter("Iteration", rounds),
        phases=["E step" if isinstance(step, Expect) else "M step" for step in steps[1:]] + [""],
        hint="Drag a mean, click one to remove it, or click elsewhere to add one: EM starts again from there.",
        metrics=[Metric("Mean log-likelihood", Frames.of(number_or_dash, latest), _LIKELIHOOD)],
        notes=fit.notes,
        notices=too_few(k, k if s.by_hand else s.k)
        or [
            Notice(
                f"Component {n + 1} is as thin as the variance floor, {number(floor)}, allows: "
                f"its points have almost no spread in some direction."
            )
            for n in fit.thin[:1]
        ],
        buttons=[Button.setting("Clear the means", {"centres": None, "start": "hand"})] if s.by_hand else [],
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
        arithmetic=[_arithmetic(canvas, step, own) for step, own in zip(steps, shared, strict=True)],
        code=Code.following(run, responsibilities, steps=[0, *range(len(run.steps))]),
        trained=fit.trained,
    )
    return Outcome(scene, fit)


_SHAPES = {
    "full": r"\Sigma_j = S_j",
    "tied": r"\Sigma_j = \sum_l \pi_l S_l",
    "diagonal": r"\Sigma_j = \operatorname{diag} S_j",
    "spherical": r"\Sigma_j = \frac{\operatorname{tr} S_j}{d} I",
}


def _restarting(canvas: Canvas, steps: list[Expect | Maximise], verb: str) -> Action:
    def edit(gesture: Gesture) -> Changes:
        means = steps[min(gesture.frame, len(steps) - 1)].mixture.means
        return starting.start_from(canvas, changed(canvas, means, verb, gesture.item, gesture.x, gesture.y))

    return edit


def _blend(shared: Array) -> Array:
    """Each point's colour: the clusters' colours, mixed by its memberships. Grey before it has any."""
    colours = np.array(theme.channels([theme.colour_of(n) for n in range(shared.shape[-1])]), float)
    mixed = shared @ colours
    mixed[0] = 150
    return mixed.round().astype(np.uint8)


def _outlines(canvas: Canvas, places: Array, covariances: Array) -> list[Lines]:
    """Ellipses at one and two standard deviations. On a single column, bands."""
    seen = canvas.basis @ covariances @ canvas.basis.T
    if canvas.space.points.shape[1] == 1:
        seen[..., 1, 1] = 0.12
    group = np.arange(places.shape[1])
    return [
        Lines(Frames(marks.ellipses(places, seen, reach), glide=True), name=name, group=group, fill=0.07, width=width)
        for name, reach, width in (("outer", 2, 2.0), ("inner", 1, 1.0))
    ]


def _captions(
    canvas: Canvas, run: Run[Expect | Maximise], steps: list[Expect | Maximise], rounds: list[int], shared: list[Matrix]
) -> list[str]:
    k = len(steps[0].mixture.shares)
    captions = [
        f"EM starts from {counted(k, 'round Gaussian')} of equal weight; rings mark 1 and 2 standard deviations."
        + canvas.aside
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
                f"{torn}. The mean log-likelihood is {height}."
            )
        elif run.ending == Ending.CONVERGED:
            captions.append(
                f"E step {round_}: the mean log-likelihood has stopped rising, at {height}. "
                f"{torn}; k-means treats them all as certain."
            )
        else:
            captions.append(
                f"E step {round_}: EM is out of steps, and the mean log-likelihood is still creeping up, at {height}."
            )
    return captions


def _arithmetic(canvas: Canvas, step: Expect | Maximise, shared: Matrix) -> str:
    mixture = step.mixture
    if isinstance(step, Expect):
        place = int(shared.max(axis=1).argmin())
        parts = ", ".join(number(round(share, 3)) for share in shared[place, :12].tolist())
        return (
            f"Row {canvas.space.rows[canvas.rows[place]] + 1}, the least certain: "
            f"r = ({parts})\nmean log p(x) = {number(step.log_likelihood, 6)}"
        )
    count, units = len(canvas.space.points), " (standardised)" if canvas.space.scaled else ""
    return "\n".join(
        f"π{n} = {number(share * count)} / {count:,} = {number(share, 3)},  μ{n} = {starting.brief(mean)}{units}"
        for n, (share, mean) in enumerate(zip(mixture.shares[:6], mixture.means, strict=False), 1)
    )
