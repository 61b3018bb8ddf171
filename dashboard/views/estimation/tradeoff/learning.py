"""Learning curves: the same models, given ever more data."""

import numpy as np

from .....engine.estimation.studies.tradeoff import SIZES, TOP_DEGREE, learning_curves
from .....engine.estimation.tradeoff import expected
from ....scene import Axis, Code, Counter, Download, Frames, Key, Lines, Metric, Plot, Points, Scene, marks, theme
from ....scene.words import number, number_or_dash
from .guide import LEARNING
from .settings import Settings


def learning_scene(s: Settings) -> Scene:
    learning, sizes = learning_curves(s.curve, s.degree, s.noise), list(SIZES)
    test, training, floor = learning.test, learning.training, learning.floor
    best, least = learning.best_degrees, learning.least_errors
    ceiling = max(2.6 * floor, 1.6 * float(test[-1, s.degree]), float(test[len(sizes) // 3, 3])) or 1.0
    errors = Axis("mean squared error", (-0.02 * ceiling, ceiling))
    by_size = Axis("training examples, n", (sizes[0] / 1.2, 1200), log=True)
    test_line, training_line, best_line = (each.clip(max=10 * ceiling) for each in (test, training, least))
    noise = marks.named_level(floor, "noise floor", name="noise") if floor else []
    paths = [
        (best_line, theme.TRUTH, "dot", "test, best degree"),
        (training_line[:, s.degree], theme.TRAINING, theme.TRAINING_DASH, f"training, degree {s.degree}"),
        (test_line[:, s.degree], theme.TEST, "solid", f"test, degree {s.degree}"),
    ]
    lines = [
        Lines(marks.xy(sizes, values), colour=colour, dash=dash, width=3, dots=5, name=name)
        for (values, colour, dash, _), name in zip(paths, ("best", "training", "test"), strict=True)
    ]
    followed = np.column_stack([training_line[:, s.degree], test_line[:, s.degree]])
    now = Points(
        Frames(marks.xy(np.array(sizes)[:, None], followed)),
        group=np.arange(2), palette=(theme.TRAINING, theme.TEST), size=11, given=True, name="now",
    )  # fmt: skip
    legend = [Key(label, colour, dash=dash) for _, colour, dash, label in paths[::-1]]
    top = max(ceiling, 1.1 * float(test[:, 0].max()))  # holds the models that underfit
    by_degree = [
        *noise[:1],
        Lines(
            Frames(marks.xy(np.arange(TOP_DEGREE + 1), test.clip(max=10 * top))), colour=theme.TEST, dots=5, name="test"
        ),
        Points(Frames(marks.xy(best, best_line)[:, None]), colour=theme.TRUTH, size=15, hollow=True, name="best"),
    ]
    titles = Frames([f"Test error at n = {size:,}" for size in sizes])
    capacity = [Lines(marks.xy(sizes, best), colour=theme.TRUTH, width=2.5, dots=5, name="best")]
    panels = [
        Plot("curves", "Expected error", [*noise, *lines, now], x=by_size, y=errors, timeline=sizes, legend=legend),
        Plot(
            "degrees",
            titles,
            by_degree,
            x=marks.whole_axis("degree", 0, TOP_DEGREE),
            y=Axis("mean squared error", (-0.02 * top, top)),
            on_click=lambda at: {"degree": at.whole_x(0, TOP_DEGREE)},
        ),
        Plot(
            "best",
            "The best degree",
            capacity,
            x=by_size,
            y=Axis("degree", (0, int(best.max()) + 1), whole=True),
            timeline=sizes,
            detail=True,
        ),
    ]
    captions = [
        f"With {size:,} examples, degree {s.degree} "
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
        results=learning.results,
        guide=LEARNING,
        counter=Counter("Example", sizes),
        simple_layout=["curves curves curves degrees degrees"],
        seconds=0.35,
        hint="Drag along the curves to change n. Click a degree to follow it.",
        metrics=[
            *(
                Metric(
                    f"{name} error",
                    Frames.of(number_or_dash, errors[:, s.degree], 3),
                    "The expected mean squared error.",
                )
                for name, errors in (("Training", training), ("Test", test))
            ),
            Metric("Best degree", Frames.of(str, best), "It has the lowest test error."),
            Metric("Task", "predict y from x", "What is to be learned.", detail=True),
            Metric(
                "Experience", Frames([f"{size:,} examples" for size in sizes]), "What it is learned from.", detail=True
            ),
            Metric("Performance", Frames.of(number, least, 3), "The best test error.", detail=True),
        ],
        formula=[r"\text{test error} = \text{bias}^2 + \text{variance} + \sigma^2 \ge \sigma^2"],
        code=Code.of(expected),
        downloads=[Download.table("Learning curves", "learning_curves.csv", learning.error_table)],
    )
