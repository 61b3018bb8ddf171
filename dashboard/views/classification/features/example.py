"""A dataset is a table; an example is a row, a dot and sometimes a picture; a feature is a column."""

import math

import numpy as np

from .....engine.arrays import Vector
from .....engine.classification.studies.features.example import example
from .....engine.data.table import Table
from .....engine.data.targets import Labels
from .....engine.data.wording import counted
from ....scene import (
    Axis,
    Code,
    Counter,
    Download,
    Frames,
    Grid,
    Lines,
    Metric,
    Plot,
    Points,
    Scene,
    Text,
    marks,
    theme,
)
from ....scene.words import component, number, short
from .settings import Settings

ROWS_SHOWN, COLUMNS_SHOWN, BARS_SHOWN = 3, 7, 16
_INK_ON_PAPER = ("#f2f5f8", "#14304a")


def build(s: Settings) -> Scene:
    study = example(s.table, s.question, s.row - 1)
    table, labels, row, names, values = study.table, study.labels, study.row, study.names, study.values
    rows, places, ratios, lows, highs = study.cloud
    axes = _axes(names, ratios)
    label = "no label" if labels.codes[row] < 0 else f"the label “{labels.classes[labels.codes[row]]}”"

    dots = [
        Points(
            places, group=labels.codes[rows], size=6, opacity=0.5, link="row", ids=rows, given=True,
            hover={"row": rows + 1}, on_click=lambda g: {"row": g.item + 1}, name="data",
        ),
        Points(places[rows == row], size=16, colour=theme.INK, edge=theme.PAPER, given=True, name="example"),
        Text(places[rows == row], [f"row {s.row:,}"], place="above right", bold=True, given=True),
    ]  # fmt: skip
    cloud = Plot("cloud", "Every example is a dot", dots, x=axes[0], y=axes[1], legend=marks.class_keys(labels.classes))
    if study.is_picture:
        side = math.isqrt(len(names))
        picture = _unrolling(values, side, (lows.min(), highs.max()))
        captions = [
            f"Row {s.row:,} is one example, with {label}. To us it is a picture of {side} × {side} pixels.",
            *(
                f"Pixel row {line + 1} becomes features {line * side + 1} to {(line + 1) * side}: "
                f"{', '.join(map(number, values[line * side :][: min(side, 12)]))}{', …' if side > 12 else ''}."
                for line in range(side)
            ),
            f"To a model it is one row of {len(names):,} numbers: a single point in {len(names):,} dimensions.",
        ]
    else:
        picture = _bars(names, values, lows, highs)
        captions = [
            f"Row {s.row:,} is one example, with {label}: {counted(len(names), 'number')}, one for each feature, "
            "which together place one dot. Each bar spans its column from least to most."
        ]
    return Scene(
        [picture, cloud, _table(table, labels, names, row)],
        captions,
        layout=["example example example cloud cloud cloud cloud"] * 5 + [" ".join(["table"] * 7)] * 2,
        counter=Counter("Pixel row", np.arange(len(captions)).clip(max=len(captions) - 2))
        if study.is_picture
        else None,
        seconds=0.55,
        hint="Click a dot or a table row to look at that example.",
        metrics=[
            Metric("Examples (rows)", f"{table.rows:,}", "The size of the dataset."),
            Metric("Features (columns)", f"{len(names):,}", "The numbers that describe each example."),
        ],
        notes=study.notes,
        formula=[r"X \in \mathbb{R}^{m \times n}: \quad m \text{ examples}, \; n \text{ features}"],
        code=Code.of(Table.numbers),
        results=study.results,
        downloads=[Download("This example", "example.csv", study.feature_table)],
    )


def _axes(names: list[str], ratios: Vector | None) -> list[Axis]:
    if ratios is None:
        return [Axis(name) for name in [*names, "row"][:2]]
    return [Axis(component(place, share), ticks={}) for place, share in enumerate(ratios)]


def _unrolling(values: Vector, side: int, limits: tuple[float, float]) -> Plot:
    """A picture whose pixel rows drop, one a frame, into one long row."""
    line, place = np.divmod(np.arange(side * side), side)
    left, step, bottom = side / 2, 2 / side, 0.2 * side
    in_picture = marks.boxes(left + place, left + place + 1, bottom + side - line - 1, bottom + side - line)
    in_row = marks.boxes(step * (line * side + place), step * (line * side + place + 1), 0, 0.11 * side)
    dropped = np.arange(side + 2)[:, None] > line
    shade = marks.shades(values, _INK_ON_PAPER, marks.padded(limits, 1e-9))
    moving = np.where(dropped[..., None, None], in_row, in_picture)
    tracks: list[Lines | Text] = [
        Lines(in_picture, rgb=shade, fill=1, width=0.4, given=True, name="pixels"),
        Lines(Frames(moving, glide=True), rgb=shade, fill=1, width=0.4, name="features"),
        Lines(marks.boxes(0, 2 * side, 0, 0.11 * side), closed=True, colour=theme.MUTED, width=1),
    ]
    if side <= 10:
        dark = values > np.mean(limits)
        texts = [number(value, 3) for value in values]
        tracks.append(
            Text(in_picture.mean(axis=1), texts, group=dark, palette=_INK_ON_PAPER[::-1], halo=False, size=0.85)
        )
    extent = (-0.1, 2 * side + 0.1, -0.1, 1.22 * side)
    return marks.board("example", "One example: a picture is a long row of numbers", tracks, extent)


def _bars(names: list[str], values: Vector, lows: Vector, highs: Vector) -> Plot:
    places = -np.arange(min(len(names), BARS_SHOWN))
    share = np.nan_to_num((values - lows) / np.where(highs > lows, highs - lows, 1))[: len(places)]
    texts = ["missing" if np.isnan(value) else number(value) for value in values[: len(places)]]
    tracks = [
        Lines(marks.boxes(0, 1, places - 0.3, places + 0.3), colour=theme.FAINT, fill=0.5, width=0, given=True),
        Lines(
            marks.boxes(0, share, places - 0.3, places + 0.3),
            colour=theme.ACCENT,
            fill=0.85,
            width=1,
            given=True,
            name="features",
        ),
        Text(marks.xy(1, places), texts, place="right", given=True),
    ]
    ticks = {float(place): short(name, 24) for place, name in zip(places, names, strict=False)}
    title = "One example: its features" if len(names) <= BARS_SHOWN else f"One example: its first {BARS_SHOWN} features"
    return Plot("example", title, tracks, x=Axis(range=(0, 1.25), hidden=True), y=Axis(ticks=ticks))


def _table(table: Table, labels: Labels, names: list[str], row: int) -> Grid:
    first = row - row % ROWS_SHOWN
    rows = np.arange(first, min(first + ROWS_SHOWN, table.rows))
    shown, more = names[:COLUMNS_SHOWN], ["…"] if len(names) > COLUMNS_SHOWN else []
    cells = [
        [
            f"{each + 1:,}",
            *("" if np.isnan(value := table.numbers(name)[each]) else number(value) for name in shown),
            *more,
            labels.classes[labels.codes[each]] if labels.codes[each] >= 0 else "",
        ]
        for each in rows
    ]
    return Grid(
        "table",
        "The dataset: a row is an example, a column is a feature",
        ["row", *shown, *more, labels.name],
        cells,
        lit=rows == row,
        link="row",
        ids=rows,
        on_click=lambda g: {"row": g.item + 1},
        given=True,
    )
