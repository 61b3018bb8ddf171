"""Every possible minibatch gives its own gradient. They scatter, and they average to the true one."""

import numpy as np

from ....engine.arrays import Matrix, Vector
from ....engine.classification.logistic import likelihood_gradient
from ....engine.optimization.batches import possible_batches, scatter
from ....engine.optimization.studies.minibatches import MOST_ROWS, Examples, batch_gradients, examples
from ...scene import (
    Axis,
    Button,
    Changes,
    Code,
    Counter,
    Download,
    Experiment,
    Frames,
    Gesture,
    Guide,
    Key,
    Lines,
    Metric,
    Notice,
    Plot,
    Pointer,
    Points,
    Scene,
    marks,
    theme,
)
from ...scene.frames import pace
from ...scene.words import number, point
from ..settings import Flag, Integer, Numbers
from ..sources import DataSettings, source
from ..task import features_setting, target_setting
from ..view import View

_GUIDE = Guide(
    "Minibatch gradients",
    "A few examples give a cheap, noisy and unbiased estimate of the gradient.",
    reading=[
        Pointer("fan/true", "This is the true gradient of the loss, computed from all the examples."),
        Pointer(["rows", "fan/batch"], "A minibatch is a few examples, highlighted here. It has its own gradient.", 0),
        Pointer("fan/batches", "Each grey arrow is another batch's gradient. Some are far from the true one.", -1),
        Pointer(["fan/average", "fan/true"], "The ring is their average. It closes in on the true gradient.", -1),
        Pointer("noise", "The larger the batch, the less its gradient strays from the true one."),
    ],
    experiments=[
        Experiment("Use one example", {"batch_size": 1},
                   "The arrows are as scattered as they can be, yet their average is still exactly the true gradient."),
        Experiment("Use five of the six", {"batch_size": 5},
                   "The noise falls to a fifth of that of one example, but each step costs five times as much."),
        Experiment("Use all the examples", {"batch_size": 6},
                   "There is only one batch, so there is no noise, and an epoch is a single step."),
    ],
    controls=["batch_size"],
)  # fmt: skip


class MinibatchSettings(DataSettings):
    goal = "classes"
    learns_from = ("number",)

    sample = source("six_points", "moons", "blobs", "penguins")
    batch_size = Integer(
        2, "Batch size", "The examples in each batch.", range=(1, MOST_ROWS), slider=(1, 32), live=True
    )
    target = target_setting("The labels. With more than two, the last is told from the rest.", more=True)
    columns = features_setting("The two features of the logistic model.", kinds=("number",), fewest=2, more=True)
    scale = Flag(False, "Standardise", "Give both columns mean 0 and standard deviation 1.", more=True, of_data=True)
    weights = Numbers(
        (0.0, 0.0, 0.0), "Weights", "Where the gradient is measured: w₁,w₂,b.",
        count=(3, 3), range=(-1e6, 1e6), more=True, of_data=True,
    )  # fmt: skip


def build(s: MinibatchSettings) -> Scene:
    data = examples(s.table, s.table_task, scale=s.scale, weights=s.weights, seed=s.seed)
    study = batch_gradients(data, s.batch_size, s.seed)
    count, size, batches = len(data.rows), study.size, study.batches
    gradients, means, true = study.gradients, study.means, study.true
    captions = [
        f"Batch {place + 1} of {len(batches)} has the gradient {point(gradient)}. The average so far is {point(mean)}."
        for place, (gradient, mean) in enumerate(zip(gradients.tolist(), means.tolist(), strict=True))
    ]
    every = f"All {len(batches)} possible batches"
    if not study.is_complete:
        every = f"These {len(batches)} random batches average to {point(means[-1])}. All possible ones"
    captions[-1] = (
        f"{every} average to exactly the true gradient, {point(true)}. A batch's gradient is noisy but unbiased."
    )
    if size == count:
        captions = [f"The only batch is the whole table, so its gradient is the true one, {point(true)}."]
    return Scene(
        [_fan(data, gradients, means, true), _rows(data, batches), _noise(study.scatters, size)],
        captions,
        results=study.results,
        guide=_GUIDE,
        counter=Counter("Batch", np.arange(1, len(captions) + 1)),
        seconds=pace(len(batches), 9, 0.9),
        hint="Slide the batch size: the arrows bunch up, and their average stays put.",
        metrics=[
            Metric(
                "Gradient noise",
                number(study.scatter),
                "The root mean square distance of a batch's gradient from the true one.",
            ),
            Metric(
                "Steps per epoch",
                f"{study.per_epoch:,}",
                "Also called iterations: the number of examples over the batch size, rounded up.",
            ),
            Metric("Examples in memory", f"{size:,} of {count:,}", "A step needs only its own batch.", detail=True),
        ],
        notes=study.notes,
        notices=_notices(data),
        chosen={"columns": data.names},
        formula=[
            r"g_B = \frac{1}{|B|} \sum_{i \in B} \left(\sigma(w \cdot x_i + b) - y_i\right) (x_i, 1)",
            r"E[g_B] = g, \quad E \|g_B - g\|^2 = \frac{v}{|B|} \cdot \frac{n - |B|}{n - 1}, \quad "
            r"v = \frac{1}{n} \sum_i \|g_i - g\|^2",
        ],
        code=Code.of(likelihood_gradient, possible_batches, scatter),
        downloads=[Download.table("Each batch's gradient", "batches.csv", study.each_batch)],
    )


def _notices(data: Examples) -> list[Notice]:
    if not data.far_from_origin:
        return []
    text = "The examples lie far from the origin, so all their gradients fall along one line."
    return [Notice(text, Button.setting("Standardise", {"scale": True}))]


def _fan(data: Examples, gradients: Matrix, means: Matrix, true: Vector) -> Plot:
    arrows, frames = marks.segments([0, 0], gradients[:, :2]), np.arange(len(gradients))
    reach = np.vstack([data.gradients[:, :2], [0, 0]])
    tracks = [
        Lines(arrows, arrow=True, colour=theme.MUTED, width=1.2, opacity=0.7, born=frames, name="batches"),
        Lines(Frames(arrows), arrow=True, colour=theme.ACCENT, width=2.6, name="batch"),
        Lines(marks.segments([0, 0], true[:2]), arrow=True, width=3.2, name="true", given=True),
        Points(Frames(means[:, None, :2]), colour=theme.GREEN, size=18, name="average", hollow=True),
    ]
    x, y = (
        Axis(f"gradient for the weight of {name}", marks.padded(reach[:, axis])) for axis, name in enumerate(data.names)
    )
    legend = [
        Key("true gradient", theme.INK, dash="solid", given=True),
        Key("this batch", theme.ACCENT, dash="solid"),
        Key("average so far", theme.GREEN, hollow=True),
    ]
    return Plot("fan", "Gradients of the logistic loss", tracks, x=x, y=y, equal=True, legend=legend)


def _rows(data: Examples, batches: Matrix) -> Plot:
    points, size = data.inputs[:, :2], 11 if len(data.rows) < 50 else 6
    tracks = [
        Points(Frames(points[batches]), colour=theme.ACCENT, size=2.4 * size, opacity=0.35, name="batch"),
        Points(
            points,
            name="data",
            group=data.labels,
            size=size,
            edge=theme.PAPER,
            hover={"row": data.rows + 1},
            given=True,
        ),
    ]
    x, y = (Axis(name, marks.padded(points[:, axis], 0.15)) for axis, name in enumerate(data.names))
    return Plot("rows", "The examples in this batch", tracks, x=x, y=y, legend=marks.class_keys(data.classes))


def _noise(scatters: Vector, size: int) -> Plot:
    sizes = np.arange(1, len(scatters) + 1)
    curve = marks.xy(sizes, scatters)

    def resize(gesture: Gesture) -> Changes:
        return {"batch_size": gesture.whole_x(1, len(sizes))}

    few = len(sizes) < 40
    tracks = [
        Lines(curve, dots=5 if few else 0, name="noise"),
        marks.handles(curve[[size - 1]], resize, name="size", given=False),
    ]
    x = Axis("batch size", log=not few, whole=few)
    return Plot("noise", "Gradient noise by batch size", tracks, x=x, on_click=resize)


VIEW = View("Each minibatch points its own way, and together they point the true way.", MinibatchSettings, build)
