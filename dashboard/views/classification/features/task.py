"""The same input and the same network, once predicting a number and once a class."""

import numpy as np

from .....engine.classification.neural.training import logistic_loss, squared_loss
from .....engine.classification.studies.features.task import two_tasks
from ....scene import Axis, Code, Counter, Download, Frames, Lines, Metric, Plot, Points, Scene, Text, marks, theme
from ....scene.words import number, percent
from .settings import Settings


def build(s: Settings) -> Scene:
    study = two_tasks(s.table, s.question, s.cut)
    name, target, x, y, cut, line = study.column, study.target, study.x, study.y, study.cut, study.line
    above, miss, right = study.above, study.misses, study.accuracies

    across, highest = Axis(name, (line[0], line[-1])), y[y < y.max()].max()
    dots = {"size": 7, "opacity": 0.7, "link": "row", "given": True, "name": "data"}
    regression = [
        Points(marks.xy(x, y), colour=theme.MUTED, **dots),
        marks.level(cut, theme.ACCENT, given=True),
        Lines(Frames(marks.xy(line, study.curve)), width=3, name="fit"),
        Text([[line[-6], cut]], [f"cut at {number(cut)}"], place="above left", colour=theme.ACCENT, given=True),
        marks.handles([[line[-4], cut]], lambda g: {"cut": float(np.clip(g.y, y.min(), highest))}, name="cut"),
    ]
    classification = [
        Points(marks.xy(x, above), group=above, **dots),
        Lines(marks.horizontal(0.5), colour=theme.FAINT, width=1),
        Lines(Frames(marks.xy(line, study.chance)), width=3, name="fit"),
    ]
    classes = Axis(f"P({target} > {number(cut)})", (-0.08, 1.08), ticks={0: "no: 0", 0.5: "0.5", 1: "yes: 1"})
    return Scene(
        [
            Plot("number", "Regression: how much?", regression, x=across, y=Axis(target, marks.padded(y))),
            Plot("kind", "Classification: which class?", classification, x=across, y=classes),
        ],
        [
            f"Step {update}: same feature, same network. In regression its mean absolute error is {number(off, 3)}; "
            f"in classification its accuracy is {percent(share)}."
            for update, off, share in zip(study.updates, miss, right, strict=True)
        ],
        counter=Counter("Step", study.updates),
        layout=["number kind"],
        hint="Drag the cut. Examples above it are one class, and those below it the other.",
        metrics=[
            Metric(
                "Mean absolute error",
                Frames.of(number, miss, 3),
                "Of the regression, on the training set.",
            ),
            Metric("Accuracy", Frames.of(percent, right), "Of the classification, on the training set."),
        ],
        notes=study.notes,
        chosen={"column": name, "cut": cut},
        formula=[
            r"\text{regression: } \hat{y} = f(x), \quad L = \tfrac{1}{2} (\hat{y} - y)^2",
            r"\text{classification: } p = \sigma(f(x)), \quad L = -\log p_{\text{true class}}",
        ],
        code=Code.of(squared_loss, logistic_loss),
        results=study.results,
        downloads=[Download("Predictions", "predictions.csv", study.predictions)],
    )
