"""The pictures of cross-validation. In every one, frame f shows fold f being tested, and frame 0 none yet."""

from collections.abc import Sequence

import numpy as np

from .....engine.arrays import Matrix, Vector
from .....engine.data.features import sample_rows
from .....engine.estimation.studies.folds.question import Question
from .....engine.validation.cross import Tested
from .....engine.validation.folds import Split
from ....scene import Axis, Frames, Key, Lines, Plot, Points, Track, marks, theme
from ....scene.frames import Texts
from ..shared.parts import row_size

MOST_DRAWN = 600
WRONG, RIGHT = theme.ACCENT, theme.VALIDATION  # the classes have the other colours
SET_KEYS = [
    Key("training set", theme.TRAINING),
    Key("validation set", theme.VALIDATION, marker=theme.TRIANGLE, hollow=True),
]


class Outcomes:
    """The rows that are drawn, in file order, with the fold that tests each and how it went."""

    def __init__(self, folds: Sequence[Vector], predictions: Vector, losses: Vector, seed: int) -> None:
        rows = np.concatenate(folds)
        shown, self.notes = sample_rows(len(rows), MOST_DRAWN, seed, "Drawing")
        order = np.argsort(rows)[shown]
        self.k, self.rows = len(folds), rows[order]
        self.fold = np.repeat(np.arange(1, self.k + 1), [len(fold) for fold in folds])[order]
        self.predictions, self.losses = predictions[order], losses[order]
        self.place = np.arange(len(order))

    @classmethod
    def of(cls, tested: Sequence[Tested], seed: int, candidate: int = 0) -> "Outcomes":
        predictions = np.concatenate([fold.predictions[candidate] for fold in tested])
        losses = np.concatenate([fold.losses[candidate] for fold in tested])
        return cls([fold.rows for fold in tested], predictions, losses, seed)

    @classmethod
    def pending(cls, folds: Sequence[Split], seed: int) -> "Outcomes":
        unknown = np.full(sum(len(fold.test) for fold in folds), np.nan)
        return cls([fold.test for fold in folds], unknown, unknown, seed)

    @property
    def along(self) -> Axis:
        return Axis("examples, in file order", (-0.5, len(self.place) - 0.5), ticks={})


def strip_panel(name: str, title: Texts, outcomes: Outcomes, classes: Vector | None = None) -> Plot:
    """One bar a fold, with its test rows marked; by class, if `classes` holds each row's."""
    folds, count = np.arange(1, outcomes.k + 1), len(outcomes.place)
    tests = marks.bars(outcomes.place, 0.8, 0.9 if count <= 100 else 1, -outcomes.fold - 0.4)
    colour = theme.TRAINING if classes is None else theme.MUTED
    current = np.concatenate([[np.nan], -folds, [np.nan]])
    tracks = [
        Lines(
            marks.boxes(-0.5, count - 0.5, -folds - 0.4, 0.4 - folds),
            colour=colour,
            fill=0.2,
            width=0,
            given=True,
            name="training",
        ),
        Lines(
            tests,
            name="validation",
            colour=theme.VALIDATION,
            group=None if classes is None else classes[outcomes.rows],
            fill=0.95,
            width=0,
            link="row",
            ids=outcomes.rows,
            given=True,
        ),
        Lines(
            Frames(marks.boxes(-0.5, count - 0.5, current - 0.47, current + 0.47)), closed=True, width=2, name="current"
        ),
    ]
    y = Axis(
        "fold", (-outcomes.k - 0.6, -0.4), ticks={-fold: str(fold) for fold in folds[:: outcomes.k // 7 + 1].tolist()}
    )
    legend = [Key("validation set", theme.VALIDATION, marker=theme.SQUARE)] if classes is None else []
    return Plot(
        name,
        title,
        tracks,
        x=outcomes.along,
        y=y,
        legend=legend,
        on_click=lambda at: {"frame": int(np.clip(round(-at.y), 1, outcomes.k))},
    )


def losses_panel(outcomes: Outcomes, question: Question, running: Vector) -> Plot:
    losses = outcomes.losses
    finite = losses[np.isfinite(losses)]
    ceiling = (
        1.1 * (min(finite.max(initial=0), 10 * np.quantile(finite, 0.9)) if finite.size and not question.classes else 1)
        or 1
    )
    heights = np.nan_to_num(losses, nan=ceiling).clip(max=1.1 * ceiling)
    mean = marks.horizontal(np.append(np.nan, running.clip(max=2 * ceiling)))
    tracks = [
        Lines(
            marks.segments(marks.xy(outcomes.place, 0), marks.xy(outcomes.place, heights)),
            colour=theme.VALIDATION,
            width=1.5,
            born=outcomes.fold,
            name="losses",
        ),
        Points(
            marks.xy(outcomes.place, heights),
            colour=theme.VALIDATION,
            size=6 if len(losses) <= 100 else 3.5,
            born=outcomes.fold,
            link="row",
            ids=outcomes.rows,
            hover={"row": outcomes.rows + 1, "loss": losses},
            name="losses",
        ),
        Lines(Frames(mean), dash="dash", width=1.6, name="mean"),
    ]
    span = (-0.05 * ceiling, ceiling)
    y = Axis(range=span, ticks={0: "right", 1: "wrong"}) if question.classes else Axis("squared error", span)
    return Plot(
        "losses", "Each example's loss", tracks, x=outcomes.along, y=y, legend=[Key("mean", theme.INK, dash="dash")]
    )


def curve_grid(question: Question) -> Matrix | None:
    """Inputs along which a fit can be drawn as a curve, if it has just one numeric input."""
    if question.classes or question.encoder.numeric.tolist() != [True]:
        return None
    return np.linspace(*marks.padded(question.encoder.transform(question.rows), 0.03), 160)[:, None]


def model_panel(title: Texts, outcomes: Outcomes, question: Question, heights: Matrix | None) -> Plot:
    """The rows, with each frame's test rows marked. `heights` is each frame's curve along `curve_grid`."""
    x, y, grid = question.encoder.transform(outcomes.rows), question.y[outcomes.rows], curve_grid(question)
    tested = outcomes.fold == np.arange(outcomes.k + 2)[:, None]
    size = row_size(len(y))
    linked = {"link": "row", "ids": outcomes.rows, "hover": {"row": outcomes.rows + 1}}
    if question.classes:
        first, second = np.argsort(~question.encoder.numeric, kind="stable")[[0, min(1, x.shape[1] - 1)]]
        xy = marks.xy(x[:, first], x[:, second] if first != second else y)
        wrong = outcomes.losses > 0
        tracks: list[Track] = [
            Points(
                xy,
                group=y,
                size=Frames(np.where(tested, size + 4, size).astype(np.uint8)),
                hollow=Frames(tested),
                given=True,
                name="data",
                **linked,
            )
        ]
        if wrong.any():
            tracks[:0] = marks.mistakes(xy[wrong], 1.0, size, born=outcomes.fold[wrong])
        legend = [
            *marks.class_keys(question.classes),
            Key("validation set", theme.MUTED, hollow=True),
            marks.MISTAKE_KEY,
        ]
        names = question.encoder.names[first], question.encoder.names[second] if first != second else question.target
        return Plot("model", title, tracks, x=Axis(names[0]), y=Axis(names[1]), legend=legend)
    low, high = marks.padded(y, 0.18)
    if grid is None or heights is None:
        tracks = [
            Lines(marks.xy([low, high], [low, high]), colour=theme.ACCENT, given=True, name="fit"),
            Points(
                marks.xy(outcomes.predictions, y),
                group=Frames(tested.astype(np.int8) - 1),
                palette=[theme.VALIDATION],
                size=size,
                name="data",
                born=outcomes.fold,
                **linked,
            ),
        ]
        predicted = Axis(f"{question.target}, as predicted in validation", (low, high))
        return Plot("model", title, tracks, x=predicted, y=Axis(question.target, (low, high)))
    tracks = [
        Lines(
            Frames(marks.xy(grid[:, 0], heights.clip(2 * low - high, 2 * high - low))),
            colour=theme.ACCENT,
            width=3,
            name="fit",
        ),
        Points(
            marks.xy(x[:, 0], y),
            group=Frames(tested.astype(np.uint8)),
            palette=[theme.TRAINING, theme.VALIDATION],
            hollow=Frames(tested),
            size=size,
            given=True,
            name="data",
            **linked,
        ),
    ]
    across = Axis(question.encoder.names[0], marks.padded(grid, 0.01))
    return Plot("model", title, tracks, x=across, y=Axis(question.target, (low, high)), legend=SET_KEYS)
