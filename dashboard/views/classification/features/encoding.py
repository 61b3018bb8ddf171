"""Integer codes invent an order for labels; one-hot columns do not."""

import numpy as np

from .....engine.classification.lifting import best_threshold_count
from .....engine.classification.logistic import likelihood_gradient
from .....engine.classification.studies.features.encoding import Encodings, encodings
from .....engine.data.wording import listed
from ....scene import (
    Axis,
    Changes,
    Code,
    Counter,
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
from .settings import Settings

CODES, CODES_FITTED, ONE_HOT, ONE_HOT_FITTED = 1, 2, 3, 4  # the frames
# Four one-hot vectors span three dimensions, where they are the corners of a regular tetrahedron.
_TETRAHEDRON = np.array([[-1, -1, -1], [1, 1, -1], [-1, 1, 1], [1, -1, 1]]) / 2


def build(s: Settings) -> Scene:
    data = encodings(s.table, s.question, s.order or ())
    names, count, shares, found = data.names, len(data.names), data.shares, data.results()
    places, line = np.arange(count), np.linspace(-0.5, count - 0.5, 60)
    best, by_column = found["right_with_best_threshold"], found["probabilities_with_one_hot"]
    right = found["right_with_codes"], found["right_with_one_hot"], best
    scores = [f"{each:,} of {found['rows']:,}" for each in right]

    def reorder(g: Gesture) -> Changes:
        others = [name for code, name in enumerate(names) if code != g.item]
        place = g.whole_x(0, count - 1)
        return {"order": [*others[:place], names[g.item], *others[place:]]}

    seen = Points(
        marks.xy(places, shares), group=shares > 0.5, size=15, edge=theme.PAPER, link="label", given=True, name="data"
    )
    half = Lines(marks.horizontal(0.5), colour=theme.MUTED, dash="dot", width=1)
    brief = [short(name, 48 // count) for name in names]
    coded = [
        half,
        Lines(marks.xy(line, data.on_codes.scores(line[:, None])[1]), width=3, born=[CODES_FITTED], name="fit"),
        seen,
        marks.handles(marks.xy(places, -0.2), reorder, size=13, name="order"),
    ]
    levels = marks.segments(marks.xy(places - 0.38, by_column), marks.xy(places + 0.38, by_column))
    separate = [half, Lines(levels, width=3, born=[ONE_HOT_FITTED] * count, name="fit"), seen]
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
            Plot("codes", "Integer codes: one weight for all labels", coded, x=across[0], y=chance, legend=keys),
            Plot("one_hot", "One-hot: a weight for each", separate, x=across[1], y=chance),
        ],
        [
            f"“{data.column}” holds labels, and a model needs numbers. How should {listed(names, 4)} be written?",
            f"Integer codes put the labels on a line. {claim}",
            f"With one weight, the probability can only rise or fall along the codes. It gets {scores[0]} right, "
            f"and no threshold gets more than {best:,}.",
            f"One-hot: the column fans out into {count}, with a single 1 in each row. Every pair of labels is now "
            f"√2 = {number(np.sqrt(2))} apart.",
            f"Each label now has its own weight, so their order no longer matters: {scores[1]} right.",
        ],
        layout=["table codes"] * 2 + ["space codes"] + ["space one_hot"] * 3
        if count <= 4
        else ["table codes", "space one_hot"],
        simple_layout=["table table"] * (1 + (count > 4)) + ["codes one_hot"] * 2,
        counter=Counter("Stage", range(ONE_HOT_FITTED + 1)),
        seconds=1.8,
        phases=["Number the labels", "Fit", "One-hot encode", "Fit", ""],
        hint="Drag a handle under the codes to number the labels in another order: only the codes' answer changes.",
        metrics=[
            Metric("Right with codes", Frames(["–"] * CODES_FITTED + scores[:1]), "By logistic regression."),
            Metric(
                "Best threshold on codes",
                Frames(["–"] * CODES_FITTED + scores[2:]),
                "The most that any one cut gets right.",
            ),
            Metric("Right with one-hot", Frames(["–"] * ONE_HOT_FITTED + scores[1:2]), "By logistic regression."),
        ],
        notes=data.notes,
        chosen={"column": data.column, "order": names},
        formula=[
            r"\text{codes: } p = \sigma(w \cdot \text{code} + b)",
            r"\text{one-hot: } p = \sigma(w_{\text{label}} + b)",
        ],
        code=Code.of(likelihood_gradient, best_threshold_count),
        results=data.results,
        downloads=[Download("Encodings", "encodings.csv", data.code_table)],
    )


def _table(data: Encodings) -> Grid:
    count, table = len(data.names), data.code_table()
    full = table.to_numpy().tolist()
    rows = [[[*row[:shown], *[""] * (len(row) - shown)] for row in full] for shown in (1, 2, 2, 2 + count)]
    lit = np.zeros((ONE_HOT + 1, count, 2 + count), bool)
    lit[CODES:ONE_HOT, :, 1] = True
    lit[ONE_HOT, :, 2:] = np.eye(count)
    return Grid("table", "One column, two encodings", list(table.columns), Frames(rows), lit=Frames(lit), link="label")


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
    return Plot(
        "space", "How far apart the labels are", tracks, x=x, y=y, z=z, equal=True, camera=(10, 10), detail=True
    )
