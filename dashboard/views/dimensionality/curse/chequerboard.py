"""The smoothness prior on a chequerboard: a square without a point can only be guessed."""

import numpy as np

from .....engine.data.wording import counted
from .....engine.dimensionality.curse import Guess, chequer, pixel_centres
from .....engine.dimensionality.studies.empty_space import smoothness
from ....scene import (
    Axis,
    Code,
    Counter,
    Download,
    Field,
    Frames,
    Lines,
    Metric,
    Plot,
    Points,
    Regions,
    Scene,
    marks,
    theme,
)
from ....scene.words import number, percent
from .guide import CHEQUERBOARD
from .settings import Settings

_SQUARE = (0, 1, 0, 1)


def chequerboard(s: Settings) -> Scene:
    study = smoothness(s.points, s.squares, s.seed)
    points, counts, side, run = study.points, study.counts, study.side, study.run
    accuracy, empty, total = run.stack("accuracy"), run.stack("empty_squares"), s.squares**2
    guesses = run.stack("colours").reshape(-1, side, side).astype(np.int8)
    truth = chequer(pixel_centres(s.squares), s.squares).reshape(s.squares, s.squares)

    lines = np.linspace(0, 1, s.squares + 1)
    grid = np.vstack([marks.vertical(lines), marks.horizontal(lines)]).clip(0, 1)
    born = marks.arrivals(counts, s.points)
    size = float(np.clip(160 / np.sqrt(s.points), 3, 10))
    tracks = [
        Regions(Frames(guesses), extent=_SQUARE, line=None, name="regions"),
        Lines(grid, colour=theme.MUTED, width=0.7, opacity=0.6, given=True, name="grid"),
        Points(points, group=chequer(points, s.squares), size=size, born=born, given=True, name="data"),
    ]
    rule = Field(
        truth,
        extent=_SQUARE,
        limits=(0, 1),
        scale=theme.COLOURS[:2],
        smooth=False,
        opacity=0.6,
        given=True,
        name="rule",
    )
    curve = [
        marks.level(50),
        marks.growing(marks.xy(counts, 100 * accuracy), colour=theme.ACCENT, dots=5, name="accuracy"),
    ]
    x, y = Axis("training examples", log=True), Axis("% right", (40, 100))
    return Scene(
        [
            marks.board("guess", "Each place copies its nearest example", tracks, _SQUARE),
            marks.board("truth", "The true rule", [rule], _SQUARE),
            Plot("accuracy", "Accuracy; a coin gets 50%", curve, x=x, y=y, timeline=counts),
        ],
        [_caption(s.squares, count, step) for count, step in zip(counts.tolist(), run.steps, strict=True)],
        results=study.results,
        guide=CHEQUERBOARD,
        counter=Counter("Example", counts),
        seconds=0.3,
        hint="Make the board finer: the rule is as simple as before, but the examples needed grow with the squares.",
        metrics=[
            Metric(
                "Empty squares",
                Frames([f"{none:,} of {total:,}" for none in empty]),
                "Squares with no training example.",
            ),
            Metric(
                "Accuracy",
                Frames.of(percent, accuracy),
                f"Tested at {side} × {side} evenly spaced places.",
            ),
        ],
        formula=[r"f(x) \approx f(x + \epsilon), \quad \hat{f}(x) = y_i \text{ for the nearest } x_i"],
        code=Code.following(run),
        downloads=[Download("Accuracy", "chequerboard.csv", study.table)],
    )


def _caption(squares: int, count: int, guess: Guess) -> str:
    score = f"With {counted(count, 'example')}, {percent(guess.accuracy, 0)} of the board is right."
    if not guess.empty_squares:
        return (
            f"{score} Every square has an example at last; in 10 dimensions there are {number(squares**10, 2)} squares."
        )
    return (
        f"{score} There is no example in {guess.empty_squares:,} of the {squares**2:,} squares, and copying a "
        "neighbour cannot learn a pattern that repeats."
    )
