"""One linear rule on three kinds of feature: raw, made by hand, and learned by a hidden layer."""

from dataclasses import replace

import numpy as np

from .....engine.arrays import Array, Matrix
from .....engine.classification.linear import probabilities
from .....engine.classification.neural.history import History, train_and_keep
from .....engine.classification.neural.training import Recipe, classifying, train
from .....engine.progress import tracked
from ....scene import Axis, Code, Download, Frames, Lines, Metric, Plot, Scene, marks, theme
from ....scene.words import counted
from ...memo import remember
from .flat import FRAMES, STEPS, Flat
from .settings import Settings

STARTS = 20


def build(s: Settings) -> Scene:
    flat = Flat(s)
    task = classifying(flat.points, flat.labels, 2)
    recipe = Recipe(hidden=(s.units,), learning_rate=0.05, batch_size=256, penalty="none", updates=STEPS, seed=s.seed)
    history = train_and_keep(task, recipe, FRAMES)
    layers = [history.network.layers(parameters) for parameters in history.parameters]

    def learned(history: History, points: Matrix) -> Array:
        return probabilities(history.scores(points).swapaxes(1, 2))

    def count_successes() -> int:
        runs = (
            train_and_keep(task, replace(recipe, seed=s.seed + start), 2) for start in tracked(range(STARTS), STARTS)
        )
        return sum(int(flat.right(learned(run, flat.points))[-1] == len(flat.labels)) for run in runs)

    successes = remember((flat.key, recipe), count_successes) if s.retry else None
    at_rows, at_cells = (
        [flat.raw.history(points), flat.hand_made.history(flat.lifted(points)), learned(history, points)]
        for points in (flat.points, flat.cells)
    )
    right = [[flat.out_of(count) for count in flat.right(scores)] for scores in at_rows]
    unit_lines = _lines(np.array([np.column_stack(hidden) for hidden, _ in layers]))
    folds = Lines(
        Frames(flat.problem.encoder.to_units(unit_lines)), colour=theme.MUTED, dash="dash", width=1, opacity=0.7
    )
    raw_rule, hand_made_rule = (model.run.stack("weights")[:, 0] for model in (flat.raw, flat.hand_made))
    learned_rule = np.array([np.append(*output) for _, output in layers])
    units = counted(s.units, "hidden unit")
    panels = [
        flat.map("raw", "Raw: x₁, x₂", at_cells[0]),
        flat.map("made", f"Hand-made: add {flat.label}", at_cells[1]),
        flat.map("learned", f"Learned: {units} (dashed)", at_cells[2], folds),
        _space(flat, "raw_space", flat.points[None], raw_rule, ("x₁, standardised", "x₂")),
        _space(flat, "made_space", flat.lifted(flat.points)[None], hand_made_rule),
        _space(flat, "learned_space", history.signals(flat.points)[..., :-1], learned_rule, ("unit 1", "unit 2")),
    ]
    metrics = [Metric(name, Frames(texts)) for name, texts in zip(("Raw", "Hand-made", "Learned"), right, strict=True)]
    if s.retry:
        metrics.append(Metric("Starts that get all right", f"{successes} of {STARTS}"))
    return Scene(
        panels,
        [
            f"Step {update}: one straight rule gets {raw} right on raw features, {made} with {flat.label}, and "
            f"{found} on learned ones."
            for update, raw, made, found in zip(history.updates, *right, strict=True)
        ],
        layout=["raw made learned", "raw_space made_space learned_space"],
        seconds=0.15,
        hint="Top: the inputs. Bottom: the same rows among their features, where the boundary is always flat.",
        metrics=metrics,
        notes=flat.notes,
        chosen=flat.chosen,
        formula=[
            r"p = \sigma(w \cdot \phi(x) + b)",
            r"\text{raw: } \phi(x) = x \qquad \text{learned: } \phi(x) = \tanh(W x + c)",
        ],
        code=Code.of(train),
        results=lambda: (
            flat.results() | {"right_with_learned": flat.right(at_rows[2])[-1], "successful_starts": successes}
        ),
        script=flat.script,
        downloads=[Download("Lifted points", "lifted.csv", flat.table)],
    )


def _lines(rules: Array) -> Array:
    """Two far ends of each line w · x + b = 0, from (..., 3) rules. A rule with no direction has no line."""
    lengths = np.linalg.norm(rules[..., :2], axis=-1, keepdims=True)
    lengths = np.where(lengths > 1e-9, lengths, np.nan)
    normals = rules[..., :2] / lengths
    nearest, along = -normals * rules[..., 2:] / lengths, 50 * normals[..., ::-1] * [-1, 1]
    return marks.segments(nearest - along, nearest + along)


def _space(flat: Flat, name: str, features: Array, rules: Matrix, titles: tuple[str, str] = ("", "")) -> Plot:
    """Rows among their (frames, rows, count) features. Beyond two, the view is along the final boundary."""
    count = features.shape[-1]
    title = f"Its {count} features, boundary edge-on" if count > 2 else f"Its {counted(count, 'feature')}"
    if count == 2:
        places, boundary = features, Lines(Frames(_lines(rules)))
    else:
        length = np.linalg.norm(rules[-1, :-1])
        up = rules[-1, :-1] / length if length > 1e-9 else np.eye(count)[-1]
        level = features[-1] - np.outer(features[-1] @ up, up)
        across = np.linalg.svd(level - level.mean(axis=0), full_matrices=False).Vh[0]
        places = marks.xy(features @ across if count > 1 else flat.points[:, 0], features @ up)
        boundary = Lines(marks.horizontal(-rules[-1, -1] / length if length > 1e-9 else np.nan))
        titles = ("along the final boundary" if count > 1 else "x₁", "across it")
    dots = flat.dots(Frames(places, glide=True), given=False)
    x, y = (Axis(text, marks.padded(places[..., k], 0.1), ticks={}) for k, text in enumerate(titles))
    return Plot(name, title, [boundary, dots], x=x, y=y)
