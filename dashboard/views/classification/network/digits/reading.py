"""One network learns the digits, and reads a test digit or the user's drawing."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ......engine.classification.neural.convolution import FILTER
from ......engine.classification.studies.digits.images import SIDE, TEST_DIGITS
from ......engine.classification.studies.digits.readers import CLASSES
from ......engine.classification.studies.digits.reading import Reading, reading_in_stages
from .....scene import Button, Counter, Download, Frames, Lines, Metric, Notice, Plot, Scene, Text, Track, marks, theme
from .....scene.words import percent
from ...shared.curves import accuracy_panel, confusion_panel
from ..settings import MOST_POINTS, Settings
from .guide import CONVOLUTIONAL, DENSE
from .pad import pad_panel
from .shared import DATA_NOTE, code_of, digit_images, formula_of, trouble
from .units import units_panel

_NAMES = [str(digit) for digit in range(CLASSES)]
_HOVER = " Hover over or tap a filter to see its best match."
_DRAWING = "A drawing is scaled to the digits' height, centred and thickened before it is read."
_LEFT, _TOP, _SIZE, _BARS = 0.0, 15.6, 9.0, 4.6  # the image's place and side, and the height of certainty


def build(s: Settings) -> Iterator[Scene]:
    points = np.reshape(s.strokes, (-1, 3))
    for study in reading_in_stages(s.plan, points, s.example - 1, s.shift or 0):
        tested, reader = study.tested, study.tested.reader
        unknown = np.full(len(reader.steps), np.nan)
        details = [
            accuracy_panel(reader.steps, "step", unknown, tested.accuracy, 1 / CLASSES),
            confusion_panel("The test digits", tested.confusion, _NAMES),
        ]
        final = reader.plan == s.plan
        notices = trouble(s.plan, reader.diverged, tested.accuracy[-1]) if final else []
        yield Scene(
            [units_panel(study), pad_panel(points), _answer_panel(study), *(replace(p, detail=True) for p in details)],
            _captions(study, s),
            guide=CONVOLUTIONAL if reader.plan.convolutional else DENSE,
            counter=Counter("Step", reader.steps),
            layout=["pad units units answer accuracy accuracy", "pad units units answer confusion confusion"],
            simple_layout=["pad pad units units units answer answer"],
            seconds=0.2,
            draft=not final,
            hint="Draw on the pad with the mouse or a finger." + _HOVER * reader.plan.convolutional,
            metrics=_metrics(study),
            notes=[
                DATA_NOTE,
                *[_DRAWING] * bool(len(points)),
                "Colours and bars are scaled anew in each frame. A blank square is a unit that fell out of use.",
            ],
            notices=notices + [Notice("The pad is full. Clear it to draw again.")] * (len(points) >= MOST_POINTS),
            buttons=[
                Button.setting("Clear", {"strokes": None}),
                Button.setting("Next test digit", {"strokes": None, "example": s.example % TEST_DIGITS + 1}),
            ],
            chosen={"steps": s.plan.steps, "shift": 0},
            formula=formula_of(reader),
            code=code_of(reader),
            results=study.results,
            downloads=[Download.table("Predictions", "predictions.csv", tested.predictions)],
        )


def _answer_panel(study: Reading) -> Plot:
    digits, heights = np.arange(CLASSES), _BARS * study.probabilities
    places = _LEFT + _SIZE * (digits + 0.5) / CLASSES
    winners = (digits == study.probabilities.argmax(axis=1, keepdims=True)).astype(np.uint8)
    hover = {"digit": _NAMES, "probability": Frames([[percent(p) for p in row] for row in study.probabilities])}
    tips = marks.xy(winners @ places, heights.max(axis=1))[:, None]
    tracks: list[Track] = [
        digit_images(study.image, np.array([_LEFT, _LEFT + _SIZE, _TOP - _SIZE, _TOP]), "image"),
        Lines([[_LEFT, 0], [_LEFT + _SIZE, 0]], colour=theme.FAINT, width=1, name="probabilities"),
        Lines(
            Frames(marks.bars(places, heights, 0.7)), group=Frames(winners), palette=(theme.MUTED, theme.BLUE),
            fill=0.9, width=0, hover=hover, name="probabilities",
        ),
        Text(marks.xy(places, -0.6), _NAMES, halo=False, name="probabilities"),
        Text(
            Frames(tips), Frames([[percent(p, 0)] for p in study.probabilities.max(axis=1)]), place="above",
            colour=theme.BLUE, bold=True, name="probabilities",
        ),
    ]  # fmt: skip
    if study.best_places is not None:
        pixel = _SIZE / SIDE
        row, column = np.divmod(study.best_places, SIDE)
        x, y, half = _LEFT + pixel * (column + 0.5), _TOP - pixel * (row + 0.5), pixel * FILTER / 2
        boxes = Frames(marks.boxes(x - half, x + half, y - half, y + half).astype(np.float32))
        tracks.append(Lines(boxes, colour=theme.ACCENT, closed=True, link="unit", only_hovered=True, name="match"))
    extent = (_LEFT - 0.6, _LEFT + _SIZE + 0.6, -1.2, _TOP + 0.2)
    return marks.board("answer", "What it sees, and its answer", tracks, extent)


def _metrics(study: Reading) -> list[Metric]:
    reader = study.tested.reader
    which = ", each shifted at random" * reader.plan.anywhere
    return [
        Metric("Reads it as", Frames(list(map(str, study.probabilities.argmax(axis=1)))), "The likeliest digit."),
        Metric(
            "Test accuracy", Frames.of(percent, study.tested.accuracy),
            f"On {TEST_DIGITS} digits that it did not train on{which}. Guessing scores 10%.",
        ),
        Metric("Parameters", f"{reader.shape.parameter_count:,}", "The number of weights and biases."),
    ]  # fmt: skip


def _captions(study: Reading, s: Settings) -> list[str]:
    what = "your drawing" if study.truth is None else f"this handwritten {study.truth}"
    tested, tests = study.tested, "shifted test digits" if s.anywhere else "centred test digits"
    return [
        f"{f'Step {step:,}:' if step else 'Before training,'} it gets {percent(accuracy)} of the {tests} right. "
        f"It reads {what} as {row.argmax()}, with probability {percent(row.max(), 0)}."
        for step, accuracy, row in zip(tested.reader.steps, tested.accuracy, study.probabilities, strict=True)
    ]
