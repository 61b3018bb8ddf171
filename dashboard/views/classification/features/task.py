"""The same input and the same network, once predicting a number and once a class."""

import numpy as np

from .....engine.arrays import Vector
from .....engine.classification.activations import sigmoid
from .....engine.classification.neural.history import train_and_keep
from .....engine.classification.neural.training import Recipe, classifying, regressing
from .....engine.data.encoder import fit_encoder
from .....engine.data.features import choose_columns, complete_rows, sample_rows
from .....engine.data.targets import numeric_target
from .....engine.errors import InputError, Remedy
from ....scene import Axis, Code, Download, Frames, Lines, Metric, Plot, Points, Scene, Text, marks, theme
from ....scene.words import number, percent
from ...memo import remember
from .settings import Settings

MOST_ROWS, FRAMES = 2000, 40


def build(s: Settings) -> Scene:
    table, target = s.table, numeric_target(s.table, s.target)
    chosen = choose_columns(table, [s.column] if s.column else (), target=target.name, kinds=("number",))
    name = chosen.names[0]
    complete = complete_rows(table, [name], target.rows)
    drawn = sample_rows(complete.rows, MOST_ROWS, s.seed)
    x, y = table.numbers(name)[drawn.rows], target.values[drawn.rows]
    if len(np.unique(y)) < 2:
        raise InputError(f"“{target.name}” needs two different values in rows that also have a “{name}”.")
    cut = float(np.quantile(y[y < y.max()], 0.5, method="lower")) if s.cut is None else s.cut
    if not y.min() <= cut < y.max():
        raise InputError(
            f"The cut must lie between {number(y.min())} and {number(y.max())}, so that both classes have rows.",
            Remedy("Cut in the middle", {"cut": None}),
        )
    above = (y > cut).astype(int)
    scaler = fit_encoder(table, [name, target.name], drawn.rows, scale=True)
    scaled = scaler.transform(drawn.rows)
    line = np.linspace(*marks.padded(x, 0.03), 80)
    asked = scaler.from_units(np.append(line, x)[:, None], [0])
    recipe = Recipe(hidden=(4,), learning_rate=0.04, batch_size=256, strength=0.001, updates=150, seed=s.seed)

    def regress() -> Vector:
        history = train_and_keep(regressing(scaled[:, :1], scaled[:, 1]), recipe, FRAMES)
        return scaler.to_units(history.scores(asked), [1])[..., 0]

    curve, fitted = np.split(remember((table.digest, name, target.name, s.seed), regress), [len(line)], axis=1)
    history = train_and_keep(classifying(scaled[:, :1], above, 2), recipe, FRAMES)
    chance, chances = np.split(sigmoid(history.scores(asked)[..., 0]), [len(line)], axis=1)
    miss, right = np.abs(fitted - y).mean(axis=1), ((chances > 0.5) == above).mean(axis=1)

    across, highest = Axis(name, (line[0], line[-1])), y[y < y.max()].max()
    dots = {"size": 7, "opacity": 0.7, "link": "row", "given": True}
    regression = [
        Points(marks.xy(x, y), colour=theme.MUTED, **dots),
        Lines(marks.horizontal(cut), colour=theme.ACCENT, dash="dash", width=1.5, given=True),
        Lines(Frames(marks.xy(line, curve), glide=True), width=3),
        Text([[line[-6], cut]], [f"cut at {number(cut)}"], place="above left", colour=theme.ACCENT, given=True),
        marks.handles([[line[-4], cut]], lambda g: {"cut": float(np.clip(g.y, y.min(), highest))}),
    ]
    classification = [
        Points(marks.xy(x, above), group=above, **dots),
        Lines(marks.horizontal(0.5), colour=theme.FAINT, width=1),
        Lines(Frames(marks.xy(line, chance), glide=True), width=3),
    ]
    classes = Axis(f"P({target.name} > {number(cut)})", (-0.08, 1.08), ticks={0: "no: 0", 0.5: "0.5", 1: "yes: 1"})
    return Scene(
        [
            Plot("number", "Regression: how much?", regression, x=across, y=Axis(target.name, marks.padded(y))),
            Plot("kind", "Classification: which class?", classification, x=across, y=classes),
        ],
        [
            f"Step {update}: same input, same network. Asked for a number, it misses by {number(off, 3)} on average; "
            f"asked for a class, it gets {percent(share)} of these rows right."
            for update, off, share in zip(history.updates, miss, right, strict=True)
        ],
        layout=["number kind"],
        hint="Drag the cut. The kind of output names the task, and one table can pose both.",
        metrics=[
            Metric("Regression: mean miss", Frames([number(off, 3) for off in miss]), "On the training rows."),
            Metric("Classification: accuracy", Frames([percent(share) for share in right]), "On the training rows."),
        ],
        notes=[*target.notes, *complete.notes, *drawn.notes],
        chosen={"target": target.name, "column": name, "cut": cut},
        formula=[
            r"\text{regression: } \hat{y} = f(x), \quad L = \tfrac{1}{2} (\hat{y} - y)^2",
            r"\text{classification: } p = \sigma(f(x)), \quad L = -\log p_{\text{true class}}",
        ],
        code=Code.of(regressing, classifying),
        results=lambda: {"cut": cut, "mean_miss": miss[-1], "train_accuracy": right[-1]},
        script=lambda: _script(name, target.name, cut, recipe),
        downloads=[
            Download.table(
                "Predictions",
                "predictions.csv",
                lambda: {"input": x, "target": y, "predicted": fitted[-1], "p_above_cut": chances[-1]},
            )
        ],
    )


def _script(name: str, target: str, cut: float, recipe: Recipe) -> str:
    return f"""\
import numpy as np

from mlscope.engine.classification.neural.history import train_and_keep
from mlscope.engine.classification.neural.training import Recipe, classifying
from mlscope.engine.data.encoder import fit_encoder
from mlscope.engine.data.features import sample_rows

x, y = data.numbers({name!r}), data.numbers({target!r})
rows = sample_rows(np.flatnonzero(~np.isnan(x + y)), {MOST_ROWS}, {recipe.seed}).rows
inputs, above = fit_encoder(data, [{name!r}], rows, scale=True).transform(rows), y[rows] > {cut!r}
recipe = {recipe!r}
history = train_and_keep(classifying(inputs, above.astype(int), 2), recipe, 2)
results = {{"train_accuracy": np.mean((history.scores(inputs)[-1, :, 0] > 0) == above)}}
"""
