"""The kinds of attribute in a table, and what a model needs done to each."""

from typing import NamedTuple

import numpy as np

from .....engine.arrays import Matrix, Vector
from .....engine.classification.studies.features.kinds import BINS, attributes, cell_text
from .....engine.data.encoder import Encoder
from .....engine.data.table import Table
from .....engine.data.targets import Labels
from ....scene import Changes, Code, Counter, Download, Frames, Gesture, Grid, Lines, Plot, Scene, Text, marks
from ....scene.words import short
from .settings import Settings

MOST_BARS = 8
MODELS = ("Linear, SVM, network", "Nearest neighbours", "Trees", "Naive Bayes")


class Kind(NamedTuple):
    meaning: str
    needs: tuple[str, ...]  # for each of MODELS


_UNUSABLE = ("leave it out",) * 4
KINDS = {
    "measurement": Kind(
        "order and differences both mean something",
        ("standardise it", "standardise it", "nothing: only order matters", "fit a bell, or cut into bands"),
    ),
    "whole number": Kind(
        "it may be a count, a rank, or just a label written in digits",
        ("standardise, if it is a count", "standardise, if it is a count", "nothing, if it is ordered", "count values"),
    ),
    "binary": Kind("one of two values", ("code it 0 or 1", "code it 0 or 1", "nothing", "count values")),
    "category": Kind(
        "its values have no order and no distance",
        ("one-hot encode it", "one-hot encode it", "ask “is it this value?”", "count values"),
    ),
    "date": Kind("a place in time", ("count days, standardise", "count days, standardise", "count days", "count days")),
    "text": Kind("almost every row has its own value", ("extract features first",) * 4),
    "identifier": Kind("it names a row and says nothing about it", _UNUSABLE),
    "constant": Kind("it is the same in every row", _UNUSABLE),
}


def build(s: Settings) -> Scene:
    study = attributes(s.table, s.question, s.as_category)
    table, labels, names, kinds, becomes = s.table, study.labels, study.names, study.kinds, study.becomes

    def choose(g: Gesture) -> Changes:
        name = names[g.item]
        if g.frame != g.item or table.kinds[name] != "number":
            return {"frame": g.item}
        return {"as_category": sorted({name} ^ set(s.as_category)), "frame": g.item}

    described = study.column_table()
    header, cells = list(described.columns), described.to_numpy().tolist()
    listing = Grid(
        "columns", "The columns", header, cells, lit=Frames(np.eye(len(names), dtype=bool)), on_click=choose, given=True
    )
    needs = Grid(
        "needs",
        Frames([f"What each model needs: {kind}" for kind in kinds]),
        ["model", "treatment"],
        Frames([[list(pair) for pair in zip(MODELS, KINDS[kind].needs, strict=True)] for kind in kinds]),
    )
    return Scene(
        [listing, _distribution(table, labels, names, kinds), needs],
        [
            f"“{name}” is taken as {kind}: {KINDS[kind].meaning}. A linear model gets {gets}."
            for name, kind, gets in zip(names, kinds, becomes, strict=True)
        ],
        layout=["columns values"] * 3 + ["needs values"] * 2,
        counter=Counter("Column", range(1, len(names) + 1)),
        seconds=1.8,
        hint="Click a column to look at it. Click a number column again to treat it as a category.",
        notes=study.notes,
        formula=[r"\text{standardised: } \frac{x - \bar{x}}{s} \qquad \text{one-hot: } x_v = [x = v]"],
        code=Code.of(Encoder.transform),
        results=study.results,
        downloads=[Download("Columns", "columns.csv", study.column_table)],
    )


def _distribution(table: Table, labels: Labels, names: list[str], kinds: list[str]) -> Plot:
    """Rows by class: along a number line for numbers, and in separate bars for labels."""
    bars, groups, places, texts = [], [], [], []
    for name, kind in zip(names, kinds, strict=True):
        counts, width, ticks = _tally(table, labels, name, kind)
        heights = counts / max(counts.sum(axis=1).max(initial=0), 1)
        centres = (np.arange(len(counts))[:, None] + 0.5) / max(len(counts), 1)
        bars.append(marks.bars(centres, heights, width, heights.cumsum(axis=1) - heights)[counts > 0])
        groups.append(np.nonzero(counts)[1])
        places.append(marks.xy(list(ticks), 0))
        texts.append(list(ticks.values()))
    tracks = [
        Lines(Frames(bars), group=Frames(groups), fill=0.85, width=0, given=True, name="data"),
        Lines([[0, 0], [1, 0]], width=1, given=True),
        Text(Frames(places), Frames(texts), place="below", given=True),
    ]
    titles, legend = Frames([f"Examples by {name}" for name in names]), marks.class_keys(labels.classes)
    return marks.board("values", titles, tracks, (-0.02, 1.02, -0.16, 1.03), equal=False, legend=legend)


def _tally(table: Table, labels: Labels, name: str, kind: str) -> tuple[Matrix, float, dict[float, str]]:
    """The rows in each bar and class, the width of a bar, and the labels under the bars."""
    if kind in ("measurement", "whole number", "date"):
        values = table.numbers(name)
        low, high = np.nanmin(values), np.nanmax(values)
        bar: Vector = np.nan_to_num(np.rint((values - low) / (high - low) * (BINS - 1)), nan=-1).astype(int)
        ends = [cell_text(end) for end in (table.frame[name].min(), table.frame[name].max())]
        count, width, ticks = BINS, 1 / BINS, {0.5 / BINS: ends[0], 1 - 0.5 / BINS: ends[1]}
    else:
        bar, values = table.levels(name)
        count = min(len(values), MOST_BARS)
        width = 0.6 / max(count, 1)
        # Identifiers may be people's names, which the picture does not need.
        called = [f"#{place + 1}" for place in range(count)] if name in table.identifiers else values
        ticks = {(place + 0.5) / count: short(called[place], 56 // count) for place in range(count)}
    used = (bar >= 0) & (bar < count) & (labels.codes >= 0)
    classes = len(labels.classes)
    cells = np.bincount(bar[used] * classes + labels.codes[used], minlength=count * classes)
    return cells.reshape(count, classes), width, ticks
