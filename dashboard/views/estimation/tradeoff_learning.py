"""Learning curves: the same models, given ever more data."""

import numpy as np

from ....engine.estimation.tradeoff import CURVES, expected
from ...scene import Axis, Code, Download, Frames, Key, Lines, Metric, Plot, Points, Scene, marks, theme
from ...scene.words import number
from ..memo import remember
from .parts import reference
from .tradeoff_settings import Settings

SIZES = (4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 70, 100, 150, 200, 300, 500, 700, 1000)
TOP_DEGREE = 15


def learning_scene(s: Settings) -> Scene:
    sizes = list(SIZES)
    test, training = np.full((2, len(sizes), TOP_DEGREE + 1), np.nan)
    for row, size in enumerate(sizes):
        top = min(TOP_DEGREE, size - 1)
        exact = remember((s.curve, size, s.noise), lambda n=size, top=top: expected(CURVES[s.curve], n, s.noise, top))
        test[row, : top + 1], training[row, : top + 1] = exact.test_error.round(12), exact.training_error.round(12)
    best, least, floor = np.nanargmin(test, axis=1), np.nanmin(test, axis=1), s.noise**2
    ceiling = max(2.6 * floor, 1.6 * float(test[-1, s.degree]), float(test[len(sizes) // 3, 3])) or 1.0
    errors = Axis("mean squared error", (-0.02 * ceiling, ceiling))
    by_size = Axis("training size, n", (sizes[0] / 1.2, 1200), log=True)
    test_line, training_line, best_line = (each.clip(max=10 * ceiling) for each in (test, training, least))
    noise = reference(floor, "noise floor", theme.MUTED, end=-1, given=True) if floor else []
    paths = [
        (best_line, theme.TRUTH, "dot", "test, best degree"),
        (training_line[:, s.degree], theme.TRAINING, theme.TRAINING_DASH, f"training, degree {s.degree}"),
        (test_line[:, s.degree], theme.HELD_OUT, "solid", f"test, degree {s.degree}"),
    ]
    lines = [
        Lines(marks.xy(sizes, values), colour=colour, dash=dash, width=3, dots=5) for values, colour, dash, _ in paths
    ]
    legend = [Key(label, colour, dash=dash) for _, colour, dash, label in paths[::-1]]
    by_degree = [
        *noise[:1],
        Lines(Frames(marks.xy(np.arange(TOP_DEGREE + 1), test_line), glide=True), colour=theme.HELD_OUT, dots=5),
        Points(Frames(marks.xy(best, best_line)[:, None], glide=True), colour=theme.TRUTH, size=15, hollow=True),
    ]
    titles = Frames([f"Test error at n = {size:,}" for size in sizes])
    capacity = [Lines(marks.xy(sizes, best), colour=theme.TRUTH, width=2.5, dots=5)]
    panels = [
        Plot("curves", "Expected error", [*noise, *lines], x=by_size, y=errors, timeline=sizes, legend=legend),
        Plot(
            "degrees",
            titles,
            by_degree,
            x=marks.whole_axis("degree", 0, TOP_DEGREE),
            y=Axis("error", errors.range),
            on_click=lambda at: {"degree": at.whole_x(0, TOP_DEGREE)},
        ),
        Plot(
            "best",
            "The best degree",
            capacity,
            x=by_size,
            y=Axis("degree", (0, int(best.max()) + 1), whole=True),
            timeline=sizes,
        ),
    ]
    table = {
        "sizes": sizes,
        "test_error": test[:, s.degree],
        "training_error": training[:, s.degree],
        "best_degree": best,
        "best_test_error": least,
    }
    captions = [
        f"With {size:,} points, degree {s.degree} "
        + (
            f"has training error {number(training[row, s.degree], 3)} and test error {number(test[row, s.degree], 3)}. "
            if size > s.degree
            else "is not determined. "
        )
        + f"Degree {best[row]} predicts best, at {number(least[row], 3)}; the noise floor is {number(floor, 3)}."
        for row, size in enumerate(sizes)
    ]
    return Scene(
        panels,
        captions,
        results=lambda: {**table, "noise": floor},
        seconds=0.35,
        hint="Drag along the curves to change n. Click a degree to follow it.",
        metrics=[
            Metric("Task", "predict y from x"),
            Metric("Experience", Frames([f"{size:,} points" for size in sizes])),
            Metric("Performance", Frames([f"best test error {number(error, 3)}" for error in least])),
            Metric("Best degree", Frames([str(degree) for degree in best])),
        ],
        formula=[r"\text{test error} = \text{bias}^2 + \text{variance} + \sigma^2 \ge \sigma^2"],
        code=Code.of(expected),
        script=lambda: (
            "from mlscope.engine.estimation.tradeoff import CURVES, expected\n\n"
            f"errors = [expected(CURVES[{s.curve!r}], n, {s.noise!r}, min({TOP_DEGREE}, n - 1)) for n in {sizes}]\n"
            'results = {"best_test_error": [each.test_error.min().round(12) for each in errors]}\n'
        ),
        downloads=[Download.table("Learning curves", "learning_curves.csv", lambda: table)],
    )
