"""The frames of the PCA animation: where the points stand, the axes they are seen from, and what just happened."""

from typing import NamedTuple

import numpy as np

from .....engine.arrays import Matrix, Vector
from .....engine.cache import cached
from .....engine.data.wording import counted, quoted
from .....engine.dimensionality.studies.pca import PcaFit, Projection
from .....engine.dimensionality.turning import off_diagonal, turn
from ....scene.words import number, percent, point, short

MOST_AXES = 13  # of the covariance matrix that are shown
_TURNS = 6


class Stage(NamedTuple):
    name: str  # of the step that leads here
    caption: str
    arithmetic: str
    step: int  # of the recorded run
    points: Matrix  # (drawn rows, drawn axes), measured from their mean
    mean: Vector  # (drawn axes,)
    axes: Matrix  # (shown axes, columns) unit directions; the first are the drawn ones
    labels: list[str]  # of those axes
    covariance: Matrix  # along them
    total: float  # the variance along all axes, shown or not
    in_units: bool = False  # still in the user's units, which standardising is about to change


@cached
def stages(fit: PcaFit, drawn: Vector, dimensions: int) -> list[Stage]:
    """Every frame up to the end of the turn."""
    data, axes = fit.data, fit.axes
    (n, width), last = data.rows.shape, len(fit.run.steps) - 1
    shown = min(len(axes.components), MOST_AXES)
    order = _nearest_columns(axes.components[:shown])
    start = (np.arange(width) == order[:, None]).astype(float)
    covariance = fit.covariance()
    names, mean = [short(data.names[column], 24) for column in order], axes.mean[order[:dimensions]]
    centred = data.at(drawn) - axes.mean

    def row(stage: Stage) -> str:
        return point(stage.points[0] + stage.mean, 4)

    seen = f", seen along {dimensions} of them" if width > dimensions else ""
    caption = f"{counted(n, 'example')} with {width:,} features{seen}. Which directions hold the most variance?"
    points, total = centred[:, order[:dimensions]], float(covariance.diagonal.sum())
    raw = Stage("", caption, "", 0, points, mean, start, names, start @ covariance.times(start.T), total, fit.scale)
    this_row = f"Row {drawn[0] + 1}"
    found = [raw._replace(arithmetic=f"{this_row}: x = {row(raw)}")]

    caption = (
        f"Centred: subtracting each feature's mean moves the middle of the cloud from {point(mean)} to the origin."
    )
    arithmetic = f"{this_row}: {row(raw)} − {point(mean, 4)} = {point(points[0], 4)}"
    found.append(raw._replace(name="Centre", caption=caption, arithmetic=arithmetic, mean=0 * mean))

    if fit.scale:
        loudest, spread = int(covariance.diagonal.argmax()), axes.spread[order[:dimensions]]
        caption = (
            f"Standardised: every feature now has variance 1. In its own units, {quoted(data.names[loudest], 24)} "
            f"alone held {percent(covariance.diagonal[loudest] / total)} of the variance."
        )
        arithmetic = f"{this_row}: {point(points[0], 4)} ÷ {point(spread, 4)} = {point(points[0] / spread, 4)}"
        covariance = covariance.in_units_of(axes.spread)
        matrix, total = start @ covariance.times(start.T), axes.total_variance
        found.append(
            Stage("Standardise", caption, arithmetic, 1, points / spread, 0 * mean, start, names, matrix, total)
        )

    caption = (
        "The principal components are the eigenvectors of the covariance matrix. PC1 holds "
        f"{percent(axes.ratios[0])} of the variance, and PC2, at right angles to it, {percent(axes.ratios[1])}."
    )
    arithmetic = f"λ₁ ÷ total = {number(axes.variances[0])} ÷ {number(total)} = {percent(axes.ratios[0])}"
    found.append(found[-1]._replace(name="Find the axes", caption=caption, arithmetic=arithmetic, step=last))

    prepared, end = centred / axes.spread, axes.components[:shown]
    turning = turn(start, end, np.arange(1, _TURNS + 1) / _TURNS)
    mirrored = shown == dimensions and turning[-1, -1] @ end[-1] < 0
    components = [f"PC{place + 1}" for place in range(shown)]
    for done, frame in enumerate([*turning, end] if mirrored else [*turning[:-1], end], start=1):
        stage = found[-1]._replace(
            name="Turn" if done <= _TURNS else "Mirror",
            points=prepared @ frame[:dimensions].T,
            axes=frame,
            labels=components if done >= _TURNS else [""] * shown,
            covariance=frame @ covariance.times(frame.T),
        )
        variances = " + ".join(number(value) for value in stage.covariance.diagonal()[:dimensions])
        arithmetic = f"{this_row} is now at {row(stage)}\nVariance in the picture: {variances} of {number(total)}"
        found.append(stage._replace(caption=_turning_caption(stage, done), arithmetic=arithmetic))
    return found


def _nearest_columns(components: Matrix) -> Vector:
    """The columns to start from: for each component its strongest column not yet taken, so that the turn is short."""
    if components.shape[1] == len(components) <= 3:
        return np.arange(len(components))
    strengths, order = np.abs(components), []
    for strength in strengths:
        order.append(int(strength.argmax()))
        strengths[:, order[-1]] = -1
    return np.array(order)


def _turning_caption(stage: Stage, done: int) -> str:
    if done < _TURNS:
        return (
            "The cloud turns towards its principal components. No distance changes, but the covariance matrix does: "
            f"{percent(off_diagonal(stage.covariance))} of it is off the diagonal."
        )
    if done > _TURNS:
        return f"{stage.labels[-1]} is mirrored so that its largest loading is positive. The sign is only a convention."
    return (
        "The components are now the axes, and the covariance matrix is diagonal: it holds the eigenvalues. The "
        "scores are uncorrelated, though not always independent."
    )


def projected(turned: Stage, study: Projection) -> Stage:
    fit, keep, lost = study.fit, study.keep, study.lost
    axes, width = fit.axes, len(fit.data.names)
    kept = np.arange(len(turned.axes)) < keep
    held = float(axes.variances[:keep].sum())
    caption = (
        f"Projecting onto {keep} of the {width:,} components keeps {percent(study.kept)} of the variance. "
        f"The other {percent(lost / axes.total_variance)} is lost: that is the reconstruction error."
    )
    if fit.ruled_by_units:
        first = axes.components[0]
        caption = (
            f"PC1 holds {percent(axes.ratios[0])}, but it is just {quoted(fit.data.names[first.argmax()], 24)} "
            f"(loading {number(first.max())}), whose numbers spread the widest. "
            "Unless it standardises, PCA follows the units."
        )
    return turned._replace(
        name="Project",
        caption=caption,
        arithmetic=f"Error = total − kept = {number(axes.total_variance)} − {number(held)} = {number(lost)}",
        points=turned.points * kept[: turned.points.shape[1]],
    )
