"""Integer codes invent an order for labels; one-hot columns do not."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from .....engine.arrays import Matrix, Vector
from .....engine.classification.lifting import best_threshold_count, one_against_rest
from .....engine.classification.models import Classifier, train
from .....engine.data.features import choose_columns, sample_rows
from .....engine.data.targets import class_labels
from .....engine.data.wording import listed
from .....engine.errors import InputError, Remedy
from ....scene import (
    Axis,
    Changes,
    Code,
    Download,
    Frames,
    Gesture,
    Grid,
    Key,
    Lines,
    Metric,
    Plot,
    Points,
    Scene,
    Text,
    marks,
    theme,
)
from ....scene.words import number, short
from .flat import FITS
from .settings import Settings

MOST_LABELS, MOST_ROWS, STEPS = 8, 4000, 250
CODES, CODES_FITTED, ONE_HOT, ONE_HOT_FITTED = 1, 2, 3, 4  # the frames
# Four one-hot vectors span three dimensions, where they are the corners of a regular tetrahedron.
_TETRAHEDRON = np.array([[-1, -1, -1], [1, 1, -1], [-1, 1, 1], [1, -1, 1]]) / 2


class Coded(NamedTuple):
    column: str
    names: list[str]  # by code
    codes: Vector
    truth: Vector  # 0 or 1
    classes: list[str]
    target: str
    notes: list[str]


def build(s: Settings) -> Scene:
    data = _coded(s)
    names, codes, truth, count = data.names, data.codes, data.truth, len(data.names)
    places, line = np.arange(count), np.linspace(-0.5, count - 0.5, 60)
    shares = np.bincount(codes, truth) / np.bincount(codes)
    on_codes, on_one_hot = _fit(codes[:, None], truth), _fit(np.eye(count)[codes], truth)
    by_code, by_column = on_codes.scores(places[:, None])[1], on_one_hot.scores(np.eye(count))[1]
    right = [int(((chances[codes] > 0.5) == truth).sum()) for chances in (by_code, by_column)]
    best = best_threshold_count(codes, truth)
    scores = [f"{each:,} of {len(truth):,}" for each in (*right, best)]

    def reorder(g: Gesture) -> Changes:
        others = [name for code, name in enumerate(names) if code != g.item]
        place = g.whole_x(0, count - 1)
        return {"order": [*others[:place], names[g.item], *others[place:]]}

    seen = Points(marks.xy(places, shares), group=shares > 0.5, size=15, edge=theme.PAPER, link="label", given=True)
    half = Lines(marks.horizontal(0.5), colour=theme.MUTED, dash="dot", width=1)
    brief = [short(name, 48 // count) for name in names]
    coded = [
        half,
        Lines(marks.xy(line, on_codes.scores(line[:, None])[1]), width=3, born=[CODES_FITTED]),
        seen,
        marks.handles(marks.xy(places, -0.2), reorder, size=13),
    ]
    levels = marks.segments(marks.xy(places - 0.38, by_column), marks.xy(places + 0.38, by_column))
    separate = [half, Lines(levels, width=3, born=[ONE_HOT_FITTED] * count), seen]
    chance = Axis(
        f"P({short(data.target, 10)} = {short(data.classes[1], 10)})", (-0.33, 1.15), ticks={0: "0", 0.5: "½", 1: "1"}
    )
    across = [
        Axis(range=(-0.5, count - 0.5), ticks=dict(zip(places.tolist(), ticks, strict=True)))
        for ticks in ([f"{code} {name}" for code, name in enumerate(brief)], brief)
    ]
    keys = [Key("data", theme.MUTED), Key("logistic fit", theme.INK, dash="solid")]
    claim = "With only two labels, that claims nothing: they are 1 apart whichever comes first."
    if count > 2:
        claim = (
            f"They claim that “{names[0]}” is {count - 1} away from “{names[-1]}” but 1 from its neighbour, "
            "which the data never said."
        )
    return Scene(
        [
            _table(data),
            _space(names),
            Plot("codes", "Integer codes: one weight for all", coded, x=across[0], y=chance, legend=keys),
            Plot("one_hot", "One-hot: a weight for each", separate, x=across[1], y=chance),
        ],
        [
            f"“{data.column}” holds labels, and a model needs numbers. How should {listed(names, 4)} be written?",
            f"Integer codes put the labels on a line. {claim}",
            f"With one weight, the probability can only rise or fall along the codes. It gets {scores[0]} rows right, "
            f"and no threshold gets more than {best:,}.",
            f"One-hot: the column fans out into {count}, with a single 1 in each row. Every pair of labels is now "
            f"√2 = {number(np.sqrt(2))} apart.",
            f"Each label now has its own weight, so their order no longer matters: {scores[1]} rows right.",
        ],
        layout=["table codes"] * 2 + ["space codes"] + ["space one_hot"] * 3
        if count <= 4
        else ["table codes", "space one_hot"],
        seconds=1.8,
        phases=["Number the labels", "Fit", "One-hot encode", "Fit", ""],
        hint="Drag a handle under the codes to number the labels in another order: only the codes' answer changes.",
        metrics=[
            Metric("Right with codes", Frames(["–"] * CODES_FITTED + scores[:1])),
            Metric("Best threshold on codes", Frames(["–"] * CODES_FITTED + scores[2:])),
            Metric("Right with one-hot", Frames(["–"] * ONE_HOT_FITTED + scores[1:2])),
        ],
        notes=[*data.notes, FITS],
        chosen={"target": data.target, "column": data.column, "order": names},
        formula=[
            r"\text{codes: } p = \sigma(w \cdot \text{code} + b)",
            r"\text{one-hot: } p = \sigma(w_{\text{label}} + b)",
        ],
        code=Code.of(best_threshold_count),
        results=lambda: {
            "labels": names,
            "rows": len(truth),
            "right_with_codes": right[0],
            "right_with_best_threshold": best,
            "right_with_one_hot": right[1],
            "probabilities_with_codes": by_code,
            "probabilities_with_one_hot": by_column,
            "one_hot": np.eye(count, dtype=int),
            "one_hot_distance": np.linalg.norm(np.eye(count)[0] - np.eye(count)[1]),
        },
        script=lambda: _script(data, s.seed),
        downloads=[Download("Encodings", "encodings.csv", lambda: pd.DataFrame(_cells(data), columns=_header(data)))],
    )


def _coded(s: Settings) -> Coded:
    labels = class_labels(s.table, s.target)
    named = [s.column] if s.column else []
    usable = choose_columns(s.table, named, target=labels.name, kinds=("category",)).names
    column = max(usable, key=lambda name: len(s.table.levels(name).names) > 2)
    codes, names = s.table.levels(column)
    sizes = np.bincount(codes[labels.rows] + 1, minlength=len(names) + 1)[1:]
    common = np.sort(np.argsort(-sizes, kind="stable")[: min(MOST_LABELS, np.count_nonzero(sizes))])
    drawn = sample_rows(labels.rows[np.isin(codes[labels.rows], common)], MOST_ROWS, s.seed)
    present = [names[code] for code in np.unique(codes[drawn.rows])]
    if len(present) < 2:
        raise InputError(f"“{column}” needs two or more labels to be encoded. Choose another input.")
    order = list(s.order or present)
    if sorted(order) != sorted(present):
        raise InputError(
            f"The order must name each of {listed(present, MOST_LABELS)} once.",
            Remedy("Use the order of appearance", {"order": None}),
        )
    recode = np.zeros(len(names), int)
    recode[[names.index(name) for name in order]] = range(len(order))
    truth, classes, merged = one_against_rest(labels.codes[drawn.rows], labels.classes)
    notes = [*labels.notes, *drawn.notes, *merged]
    if left_out := len(labels.rows) - sizes[common].sum():
        notes.append(f"Left out {left_out:,} rows whose “{column}” is blank or not among its {MOST_LABELS} commonest.")
    return Coded(column, order, recode[codes[drawn.rows]], truth, classes, labels.name, notes)


def _fit(inputs: Matrix, truth: Vector) -> Classifier:
    return train("logistic", inputs, truth, steps=STEPS)


def _header(data: Coded) -> list[str]:
    return [data.column, "code", *(f"is {name}" for name in data.names)]


def _cells(data: Coded) -> list[list[str]]:
    one_hot = np.eye(len(data.names), dtype=int)
    return [[name, str(code), *map(str, one_hot[code])] for code, name in enumerate(data.names)]


def _table(data: Coded) -> Grid:
    count, full = len(data.names), _cells(data)
    rows = [[[*row[:shown], *[""] * (len(row) - shown)] for row in full] for shown in (1, 2, 2, 2 + count)]
    lit = np.zeros((ONE_HOT + 1, count, 2 + count), bool)
    lit[CODES:ONE_HOT, :, 1] = True
    lit[ONE_HOT, :, 2:] = np.eye(count)
    return Grid("table", "One column, two encodings", _header(data), Frames(rows), lit=Frames(lit), link="label")


def _space(names: list[str]) -> Plot:
    """The first four labels, where each encoding puts them."""
    count = min(len(names), 4)
    along = np.arange(count) - (count - 1) / 2
    places = np.array([marks.xy(along, 0, 0), _TETRAHEDRON[:count]])
    first, second = np.triu_indices(count, 1)
    stage = [0] * ONE_HOT + [1, 1]
    edges = marks.segments(places[:, first], places[:, second])
    midway = np.array([edges[0].mean(axis=1), np.average(edges[1], axis=1, weights=(2, 1))])  # diagonals cross
    neighbours = np.where(second - first == 1, "1", "").tolist()
    tracks = [
        Lines(Frames(edges, stage, glide=True), colour=theme.MUTED, width=1.5, born=[CODES] * len(first)),
        Points(Frames(places, stage, glide=True), size=12, link="label", born=[CODES] * count),
        Text(Frames(places, stage, glide=True), names[:count], place="above", bold=True, born=[CODES] * count),
        Text(
            Frames(midway, stage, glide=True), Frames([neighbours, ["√2"] * len(first)], stage),
            colour=theme.ACCENT, born=[CODES] * len(first),
        ),
    ]  # fmt: skip
    x, y, z = (Axis(range=(-reach, reach), hidden=True) for reach in (1.5, 0.5, 0.5))
    return Plot("space", "How far apart the labels are", tracks, x=x, y=y, z=z, equal=True, camera=(10, 10))


def _script(data: Coded, seed: int) -> str:
    return f"""\
import numpy as np

from mlscope.engine.classification.lifting import one_against_rest
from mlscope.engine.classification.models import train
from mlscope.engine.data.features import sample_rows
from mlscope.engine.data.targets import class_labels

order = {data.names!r}
labels, (places, names) = class_labels(data, {data.target!r}), data.levels({data.column!r})
codes = np.array([order.index(name) if name in order else -1 for name in names] + [-1])[places]
rows = sample_rows(labels.rows[codes[labels.rows] >= 0], {MOST_ROWS}, {seed}).rows
truth, _, _ = one_against_rest(labels.codes[rows], labels.classes)
results = {{}}
for name, inputs in ("codes", codes[rows, None]), ("one_hot", np.eye(len(order))[codes[rows]]):
    model = train("logistic", inputs, truth, steps={STEPS})
    results["right_with_" + name] = np.sum(model.predict(inputs) == truth)
"""
