"""The main picture of the PCA animation. Its axes change their meaning as it plays, so it draws its own."""

import math

import numpy as np

from .....engine.arrays import Array
from .....engine.dimensionality.studies.pca import PcaFit
from ....scene import Axis, Frames, Lines, Plot, Text, Track, marks, theme
from ....scene.words import number, percent, short
from ..shared.rows import Looks
from .stages import Stage

_ARROWS = 6
_MOST_SPOKES = 600


def cloud(fit: PcaFit, stages: list[Stage], looks: Looks, keep: int) -> Plot:
    """Each stage is drawn in a box of radius about 1, so the axes hold still while the units change."""
    dimensions = stages[0].points.shape[1]
    reach = max(np.abs(stage.points).max() for stage in stages if not stage.in_units) or 1
    units = np.array([(1.25 * np.abs(stage.points).max() or 1) if stage.in_units else reach for stage in stages])
    means = np.array([stage.mean for stage in stages]) / units[:, None]
    shifts = means.clip(-0.2, 0.2)  # a cloud far from the origin is only set a little aside
    places = np.array([stage.points for stage in stages]) / units[:, None, None] + shifts[:, None]
    origins = shifts - means

    names = [stage.name for stage in stages]
    found, last = names.index("Find the axes"), len(stages) - 1
    seen_from = np.array([stage.axes[:dimensions] for stage in stages])
    lengths = 2 * np.sqrt(fit.axes.variances[:dimensions]) / reach
    principal = (seen_from @ fit.axes.components[:dimensions].T * lengths.clip(0, 1)).swapaxes(1, 2)
    arrow = min(0.62, 1.1 * float(lengths[0]))  # outliers must not make the arrows dwarf the cloud
    labels = [
        [f"{name} ({percent(share)})" for name, share in zip(stage.labels, fit.axes.ratios[:dimensions], strict=False)]
        if stage.labels is stages[-1].labels
        else stage.labels[:dimensions]
        for stage in stages
    ]
    tracks: list[Track] = [
        *(_flat_axes(origins, units, labels, places) if dimensions == 2 else _solid_axes(origins, labels)),
        looks.points(Frames(places, glide=True), given=True),
        _column_arrows(fit, seen_from, arrow, found + 1 if len(fit.data.names) <= 3 else last),
        Lines(
            Frames(marks.segments(0 * principal, principal), glide=True),
            colour=theme.ACCENT, width=3.5, arrow=True, label=stages[-1].labels[:dimensions],
            born=np.full(dimensions, found), dies=np.full(dimensions, last), name="components",
        ),
    ]  # fmt: skip
    if keep < dimensions and places.shape[1] <= _MOST_SPOKES:
        spokes = Frames(marks.segments(places[-2], places[-2:]), index=np.arange(last + 1) == last, glide=True)
        born = np.full(places.shape[1], last)
        tracks.insert(0, Lines(spokes, colour=theme.MUTED, width=1, opacity=0.45, born=born, name="residuals"))
        tracks.insert(1, looks.small(places[-2], opacity=0.3, born=born, name="originals"))

    room = 0.08 if dimensions == 2 else -0.16  # a 3D box is fitted by its corners, which a cloud leaves empty
    x, y, *z = (
        Axis(range=marks.padded([*places[..., axis].ravel(), -arrow, arrow], room), hidden=True)
        for axis in range(dimensions)
    )
    titles = {
        "": "The data",
        "Centre": "Centred",
        "Standardise": "Standardised",
        "Find the axes": "Principal components",
    }
    titles |= {"Project": "Projected, with the features as arrows (a biplot)"}
    title = Frames([titles.get(name, "Turning") for name in names])
    return Plot("cloud", title, tracks, x=x, y=y, z=z[0] if z else None, equal=True, legend=looks.legend)


def _column_arrows(fit: PcaFit, seen_from: Array, longest: float, born: int) -> Lines:
    """Where the user's columns point, for those that lie most nearly in the final picture."""
    lengths = np.linalg.norm(seen_from[-1], axis=0)
    strongest = np.argsort(-lengths, kind="stable")[: min(_ARROWS, np.count_nonzero(lengths > 0.2 * lengths.max()))]
    tips = seen_from[:, :, strongest].swapaxes(1, 2)
    tips = longest * tips / np.linalg.norm(tips, axis=2).max(axis=1).clip(1e-9)[:, None, None]
    labels = [short(fit.data.names[column]) for column in strongest]
    arrows = Frames(marks.segments(0 * tips, tips), glide=True)
    return Lines(
        arrows, colour=theme.INK, width=1.5, arrow=True, label=labels, born=np.full(len(labels), born), name="features"
    )


def _flat_axes(origins: Array, units: Array, labels: list[list[str]], cloud: Array) -> list[Track]:
    zeros = origins.clip(-4, 4)
    lines = np.stack([marks.vertical(zeros[:, 0]), marks.horizontal(zeros[:, 1])], axis=1)
    tracks: list[Track] = [
        Lines(Frames(lines, glide=True), colour=theme.MUTED, width=1, opacity=0.6, given=True, name="axes")
    ]
    for axis in (0, 1):
        ticks = [_ticks(origin[axis], unit) for origin, unit in zip(origins, units, strict=True)]
        along = np.array([place for place, _ in ticks])
        # Below the cloud, the two axes' numbers would meet in the corner.
        along[along < cloud[..., axis].min()] = np.nan
        places = marks.xy(-np.inf, along) if axis else marks.xy(along, -np.inf)
        texts = Frames([text for _, text in ticks])
        tracks.append(
            Text(Frames(places), texts, colour=theme.MUTED, place="right" if axis else "above", given=True, name="axes")
        )
    across = Frames([[f"{names[0]} →\n \n " if names[0] else ""] for names in labels])  # clear of the ticks
    up = Frames([[f"↑ {names[1]}" if names[1] else ""] for names in labels])
    return [
        *tracks,
        Text([[np.inf, -np.inf]], across, place="above left", bold=True, given=True, name="axes"),
        Text(
            Frames(marks.xy(origins[:, :1].clip(-0.5, 0.5), np.inf)),
            up,
            place="below right",
            bold=True,
            given=True,
            name="axes",
        ),
    ]


def _solid_axes(origins: Array, labels: list[list[str]]) -> list[Track]:
    zeros = origins.clip(-0.5, 0.5)[:, None]
    arms = Frames(marks.segments(zeros - 0.6 * np.eye(3), zeros + 0.9 * np.eye(3)), glide=True)
    return [Lines(arms, colour=theme.MUTED, width=1.5, label=Frames(labels), given=True, name="axes")]


def _ticks(origin: float, unit: float) -> tuple[Array, list[str]]:
    """Places and labels of round values, where the value v is drawn at origin + v / unit. Zero has a line instead."""
    power = 10.0 ** math.floor(math.log10(unit / 5))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= unit / 5)
    values = (round(-origin * unit / step) + np.arange(-10.0, 11)) * step
    digits = min(math.ceil(math.log10(np.abs(values).max() / step)) + 1, 15)
    return origin + values / unit, [number(value, digits) if value else "" for value in values]
