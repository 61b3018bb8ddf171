"""Every possible minibatch gives its own gradient. They scatter, and they average to the true one."""

from math import comb
from typing import NamedTuple

import numpy as np
import pandas as pd

from ....engine.arrays import Matrix, Vector
from ....engine.classification.logistic import likelihood_gradient
from ....engine.data.encoder import fit_encoder
from ....engine.data.features import choose_columns, complete_rows, sample_rows
from ....engine.data.targets import class_labels
from ....engine.errors import InputError
from ....engine.optimization.batches import batches_per_epoch, possible_batches, scatter
from ...scene import (
    Axis,
    Button,
    Changes,
    Code,
    Download,
    Frames,
    Gesture,
    Key,
    Lines,
    Metric,
    Notice,
    Plot,
    Points,
    Scene,
    Text,
    marks,
    theme,
)
from ...scene.frames import pace
from ...scene.words import number, point
from ..memo import remember
from ..settings import Flag, Integer, Numbers
from ..sources import DataSettings, column, columns, source
from ..view import View

MOST_ROWS = 300
MOST_BATCHES = 120


class MinibatchSettings(DataSettings):
    sample = source("six_points", "moons", "blobs", "penguins")
    batch_size = Integer(2, "Batch size", "The rows in each batch.", range=(1, MOST_ROWS), slider=(1, 32), live=True)
    target = column("Predict", "The labels. With more than two, the last is told from the rest.", more=True)
    columns = columns("Columns", "The two inputs of the logistic model.", kinds=("number",), more=True)
    scale = Flag(False, "Standardise", "Give both columns mean 0 and standard deviation 1.", more=True, of_data=True)
    weights = Numbers(
        (0.0, 0.0, 0.0), "Weights", "Where the gradient is measured: w₁,w₂,b.",
        count=(3, 3), range=(-1e6, 1e6), more=True, of_data=True,
    )  # fmt: skip


class Examples(NamedTuple):
    names: list[str]
    target: str
    classes: list[str]  # the names of 0 and 1
    rows: Vector
    inputs: Matrix  # two columns, and a 1 for the bias
    labels: Vector
    gradients: Matrix  # of each row's own loss
    notes: list[str]


def _examples(s: MinibatchSettings) -> Examples:
    table, labels = s.table, class_labels(s.table, s.target)
    usable = choose_columns(table, s.columns or (), target=labels.name, kinds=("number",)).names
    if len(usable) < 2:
        raise InputError("This view needs two columns of numbers, one for each axis of the gradient.")
    names = usable[:2]
    complete, gaps = complete_rows(table, names, labels.rows)
    if not len(complete):
        raise InputError("No row has a class and a value in both columns.")
    rows, sampled = sample_rows(complete, MOST_ROWS, s.seed)
    inputs = np.column_stack([fit_encoder(table, names, rows, scale=s.scale).transform(rows), np.ones(len(rows))])
    targets = (labels.codes[rows] == len(labels.classes) - 1).astype(float)
    weights = np.array([s.weights])
    gradients = [likelihood_gradient(weights, inputs[[row]], targets[[row], None])[0] for row in range(len(rows))]
    notes = [*labels.notes, *gaps, *sampled]
    if s.scale:
        notes.append("Both columns are standardised.")
    if len(usable) > 2:
        notes.append(f"Using the first 2 of {len(usable)} columns.")
    classes = labels.classes if len(labels.classes) == 2 else ["the rest", labels.classes[-1]]
    return Examples(names, labels.name, classes, rows, inputs, targets.astype(int), np.array(gradients), notes)


def build(s: MinibatchSettings) -> Scene:
    data = remember((s.table.digest, s.target, s.columns, s.scale, s.weights, s.seed), lambda: _examples(s))
    count = len(data.rows)
    size = min(s.batch_size, count)
    batches = possible_batches(count, size, MOST_BATCHES, np.random.default_rng(s.seed))
    is_complete = len(batches) == comb(count, size)
    gradients = data.gradients[batches].mean(axis=1)
    means = _tidy(gradients.cumsum(axis=0) / np.arange(1, len(batches) + 1)[:, None], data)
    true, spread = _tidy(data.gradients.mean(axis=0), data), float(scatter(data.gradients, size))
    per_epoch = batches_per_epoch(count, size)
    captions = [
        f"Batch {place + 1} of {len(batches)} has the gradient {point(gradient)}. The average so far is {point(mean)}."
        for place, (gradient, mean) in enumerate(zip(gradients.tolist(), means.tolist(), strict=True))
    ]
    every = f"All {len(batches)} possible batches"
    if not is_complete:
        every = f"These {len(batches)} random batches average to {point(means[-1])}. All possible ones"
    captions[-1] = f"{every} average to exactly the true gradient, {point(true)}. A batch is noisy, but it is fair."
    if size == count:
        captions = [f"The only batch is the whole table, so its gradient is the true one, {point(true)}."]
    notes = list(data.notes)
    if s.batch_size > count:
        notes.append(f"A batch cannot hold more than the {count:,} rows.")
    return Scene(
        [_fan(data, gradients, means, true), _rows(data, batches), _noise(data, size)],
        captions,
        results=lambda: {
            "true_gradient": true,
            "mean_gradient": means[-1],
            "scatter": spread,
            "batches": len(batches),
            "iterations_per_epoch": per_epoch,
        },
        seconds=pace(len(batches), 9, 0.9),
        hint="Slide the batch size: the arrows bunch up, and their average stays put.",
        metrics=[
            Metric("Scatter", number(spread), "The root mean square distance from the true gradient, bias included."),
            Metric(
                "Steps an epoch", f"{per_epoch:,}", "Also called iterations: the rows over the batch size, rounded up."
            ),
            Metric("Rows in memory", f"{size:,} of {count:,}"),
        ],
        notes=notes,
        notices=_notices(data),
        chosen={"target": data.target, "columns": data.names},
        formula=[
            r"g_B = \frac{1}{|B|} \sum_{i \in B} \left(\sigma(w \cdot x_i + b) - y_i\right) (x_i, 1)",
            r"E[g_B] = g, \quad E \lVert g_B - g \rVert^2 = \frac{v}{|B|} \cdot \frac{n - |B|}{n - 1}, \quad "
            r"v = \frac{1}{n} \sum_i \lVert g_i - g \rVert^2",
        ],
        code=Code.of(likelihood_gradient, possible_batches, scatter),
        script=lambda: _script(data, s, size),
        downloads=[Download("Each batch's gradient", "batches.csv", lambda: _table(data, batches, gradients))],
    )


def _notices(data: Examples) -> list[Notice]:
    points = data.inputs[:, :2]
    if len(points) < 3 or np.any(np.abs(points.mean(axis=0)) <= 4 * points.std(axis=0)):
        return []
    text = "The rows lie far from the origin, so all their gradients fall along one line."
    return [Notice(text, Button.setting("Standardise", {"scale": True}))]


def _tidy(gradients: Matrix, data: Examples) -> Matrix:
    """A sum that cancels leaves 1e-17 where the answer is 0."""
    return np.where(np.abs(gradients) < 1e-13 * np.abs(data.gradients).max(axis=0), 0.0, gradients)


def _fan(data: Examples, gradients: Matrix, means: Matrix, true: Vector) -> Plot:
    arrows, frames = marks.segments([0, 0], gradients[:, :2]), np.arange(len(gradients))
    reach = np.vstack([data.gradients[:, :2], [0, 0]])
    tracks = [
        Lines(arrows, arrow=True, colour=theme.MUTED, width=1.2, opacity=0.7, born=frames),
        Lines(Frames(arrows), arrow=True, colour=theme.ACCENT, width=2.6, label=["this batch"]),
        Lines(marks.segments([0, 0], true[:2]), arrow=True, width=3.2, given=True),
        Points(Frames(means[:, None, :2], glide=True), colour=theme.GREEN, size=18, hollow=True),
        Text([true[:2]], ["all rows"], place="below right", bold=True, given=True),
    ]
    x, y = (
        Axis(f"slope for the weight of {name}", marks.padded(reach[:, axis])) for axis, name in enumerate(data.names)
    )
    legend = [Key("average so far", theme.GREEN, hollow=True)]
    return Plot("fan", "The gradient of the logistic loss, batch by batch", tracks, x=x, y=y, equal=True, legend=legend)


def _rows(data: Examples, batches: Matrix) -> Plot:
    points, size = data.inputs[:, :2], 11 if len(data.rows) < 50 else 6
    tracks = [
        Points(Frames(points[batches]), colour=theme.ACCENT, size=2.4 * size, opacity=0.35),
        Points(points, group=data.labels, size=size, edge=theme.PAPER, hover={"row": data.rows + 1}, given=True),
    ]
    x, y = (Axis(name, marks.padded(points[:, axis], 0.15)) for axis, name in enumerate(data.names))
    return Plot("rows", "The rows in this batch", tracks, x=x, y=y, legend=marks.class_keys(data.classes))


def _noise(data: Examples, size: int) -> Plot:
    sizes = np.arange(1, len(data.rows) + 1)
    curve = marks.xy(sizes, scatter(data.gradients, sizes))

    def resize(gesture: Gesture) -> Changes:
        return {"batch_size": gesture.whole_x(1, len(sizes))}

    few = len(sizes) < 40
    tracks = [Lines(curve, dots=5 if few else 0), marks.handles(curve[[size - 1]], resize, given=False)]
    x = Axis("batch size", log=not few, whole=few)
    return Plot("noise", "Scatter around the true gradient", tracks, x=x, on_click=resize)


def _script(data: Examples, s: MinibatchSettings, size: int) -> str:
    return f"""import numpy as np

from mlscope.engine.classification.logistic import likelihood_gradient
from mlscope.engine.data.encoder import fit_encoder
from mlscope.engine.data.targets import class_labels
from mlscope.engine.optimization.batches import scatter

rows, weights = {data.rows.tolist()!r}, np.array([{list(s.weights)!r}])
inputs = np.column_stack([fit_encoder(data, {data.names!r}, rows, scale={s.scale}).transform(), np.ones(data.rows)])
labels = class_labels(data, {data.target!r})
targets = (labels.codes == len(labels.classes) - 1)[:, None] * 1.0
each = np.array([likelihood_gradient(weights, inputs[[row]], targets[[row]])[0] for row in rows])
results = {{"true_gradient": each.mean(axis=0).tolist(), "scatter": float(scatter(each, {size}))}}
"""


def _table(data: Examples, batches: Matrix, gradients: Matrix) -> pd.DataFrame:
    members = [" ".join(map(str, sorted(rows))) for rows in (data.rows[batches] + 1).tolist()]
    return pd.DataFrame({"rows": members, **dict(zip(("w1", "w2", "b"), gradients.T, strict=True))})


VIEW = View("Each minibatch points its own way, and together they point the true way.", MinibatchSettings, build)
