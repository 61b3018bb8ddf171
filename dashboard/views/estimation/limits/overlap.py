"""The Bayes error: the overlap of two classes, and models that approach it."""

import numpy as np

from .....engine.arrays import Matrix, Vector
from .....engine.estimation.limits import MODEL_NAMES, Classes, learning_steps
from .....engine.estimation.studies.limits import PLACES, SPAN, Overlap, class_overlap
from ....scene import (
    Axis,
    Changes,
    Code,
    Counter,
    Download,
    Frames,
    Gesture,
    Image,
    Lines,
    Metric,
    Plot,
    Points,
    Scene,
    Text,
    Track,
    marks,
    theme,
)
from ....scene.words import number, percent
from .guide import OVERLAP
from .settings import MEAN_RANGE, SD_RANGE, Settings

MOST_DRAWN = 1000
# Heights, as shares of the panel above the axis, of the training examples and of each model's answers.
LEVELS = (-0.1, -0.23, -0.32, -0.41)
MODEL_COLOURS = (theme.GREEN, theme.RED, theme.PINK)


def overlap_scene(s: Settings) -> Scene:
    overlap = class_overlap(s.means, s.sds, s.share, s.n, s.seed)
    run, floor, test = overlap.run, overlap.bayes_error, overlap.run.stack("test_errors")
    return Scene(
        [_overlap_panel(s, overlap), _errors_panel(run.stack("size"), test, floor)],
        [
            f"With {step.size:,} examples, logistic regression errs on {percent(step.test_errors[0])} of new ones and "
            f"{step.k} nearest neighbours on {percent(step.test_errors[2])}. "
            f"1-NN errs on {percent(step.training_errors[1], 0)} of its training set, "
            f"but {percent(step.test_errors[1])} of new ones."
            for step in run.steps
        ],
        results=overlap.results,
        guide=OVERLAP,
        counter=Counter("Example", run.stack("size")),
        layout=["overlap overlap overlap errors errors"],
        seconds=0.5,
        hint="The shaded overlap is the Bayes error. Drag a peak to move a class, or a shoulder to widen it.",
        metrics=[
            Metric("Bayes error", percent(floor, 2), "The area of the overlap: even the best rule errs that often."),
            *(
                Metric(
                    f"Test error, {name}",
                    Frames.of(percent, errors, 2),
                    "On new examples.",
                    detail=detail,
                )
                for name, errors, detail in zip(MODEL_NAMES, test.T, (False, False, True), strict=True)
            ),
        ],
        notes=[f"Drawing the first {MOST_DRAWN:,} training examples."] if s.n > MOST_DRAWN else [],
        formula=[r"\text{Bayes error} = \int \min\left(P(A)\, p(x \mid A),\; P(B)\, p(x \mid B)\right) dx"],
        arithmetic=[
            "\n".join(
                f"{name}: {number(error)} = Bayes error {number(floor)} + avoidable {number(max(error - floor, 0), 2)}"
                for name, error in zip(MODEL_NAMES, step.test_errors, strict=True)
            )
            for step in run.steps
        ],
        code=Code.of(Classes.bayes_rule, Classes.error, learning_steps),
        downloads=[Download.table("Errors", "errors.csv", overlap.error_table)],
    )


def _errors_panel(sizes: Vector, test: Matrix, floor: float) -> Plot:
    paths = marks.growing(
        marks.xy(sizes, 100 * test.T),
        group=np.arange(3),
        palette=MODEL_COLOURS,
        width=2.5,
        label=MODEL_NAMES,
        name="errors",
    )
    tracks = [*marks.named_level(100 * floor, "Bayes error", theme.INK, name="floor"), paths]
    x = Axis("training examples", (3.5, 3.5 * (sizes[-1] / 3.5) ** 1.25), log=True)  # with room for the labels
    return Plot("errors", "Test error", tracks, timeline=sizes, x=x, y=Axis("error, %", (0, max(65, 105 * test.max()))))


def _overlap_panel(s: Settings, overlap: Overlap) -> Plot:
    classes, x, labels, run = overlap.classes, overlap.x, overlap.labels, overlap.run
    joint = np.exp(classes.log_joint(PLACES))
    peaks = classes.priors / (classes.sds * np.sqrt(2 * np.pi))
    top = max(0.25, 1.2 * float(peaks.max()))
    grips = marks.xy(
        np.append(classes.means, classes.means + [-1, 1] * classes.sds), np.append(peaks, peaks * np.exp(-0.5))
    )

    def move(at: Gesture) -> Changes:
        shoulder, which = divmod(at.item, 2)
        key, values = ("sds", list(s.sds)) if shoulder else ("means", list(s.means))
        value = np.clip(abs(at.x - s.means[which]), *SD_RANGE) if shoulder else np.clip(at.x, *MEAN_RANGE)
        values[which] = round(float(value), 2)
        return {key: values}

    drawn = x[:MOST_DRAWN]
    points = marks.xy(drawn, top * (LEVELS[0] + 0.13 * (marks.strip_heights(len(drawn)) - 0.5)))
    born = marks.arrivals(run.stack("size"), len(drawn))
    strips = Image(
        Frames(run.stack("answers").astype(np.uint8)[:, :, None]),
        palette=np.array(theme.channels(theme.COLOURS[:2])),
        extent=np.array([(*SPAN, (level - 0.035) * top, (level + 0.035) * top) for level in LEVELS[1:]]),
        smooth=False,
        opacity=0.7,
        name="answers",
    )
    tracks: list[Track] = [
        strips,
        Lines(marks.band(PLACES, 0, joint), group=np.arange(2), fill=0.1, width=3, given=True, name="classes"),
        Lines(marks.band(PLACES, 0, joint.min(axis=0)), colour=theme.INK, fill=0.35, width=0, name="overlap"),
        Points(points, group=labels[: len(drawn)], size=5, opacity=0.75, born=born, given=True, name="data"),
        Text(
            marks.xy(classes.means, peaks + 0.03 * top),
            ["A", "B"],
            group=np.arange(2),
            place="above",
            bold=True,
            given=True,
        ),
        marks.handles(grips, move, size=np.array([17, 17, 12, 12]), name="handles"),
    ]
    if len(borders := classes.crossings()):
        tracks.append(Lines(marks.vertical(borders), colour=theme.INK, dash="dash", width=1.5, name="boundary"))
    ticks = {level * top: name for level, name in zip(LEVELS, ("data", *MODEL_NAMES), strict=True)}
    title = "Two classes, their overlap, and what each model predicts"
    return Plot("overlap", title, tracks, x=Axis("x", SPAN), y=Axis(range=(-0.47 * top, top), ticks=ticks))
