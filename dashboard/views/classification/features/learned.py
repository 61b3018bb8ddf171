"""One linear rule on three kinds of feature: raw, made by hand, and learned by a hidden layer."""

import numpy as np

from .....engine.arrays import Array, Matrix
from .....engine.classification.neural.network import Network
from .....engine.classification.studies.features.learned import STARTS, learned_features
from .....engine.classification.studies.features.lift import Lifting, lifting
from .....engine.data.wording import counted
from ....scene import Axis, Code, Counter, Download, Frames, Lines, Metric, Plot, Scene, marks, theme
from .flat import cells_of, chosen_for, dots_of, flat_map, out_of
from .settings import Settings


def build(s: Settings) -> Scene:
    flat = lifting(s.table, s.question, s.feature)
    study = learned_features(flat, s.units, retry=s.retry, seed=s.seed)
    history = study.history
    layers = [history.network.layers(parameters) for parameters in history.parameters]
    at_rows, at_cells = study.scores(flat.points), study.scores(cells_of(flat))
    right = [[out_of(flat, count) for count in flat.right(scores)] for scores in at_rows]
    unit_lines = _lines(np.array([np.column_stack(hidden) for hidden, _ in layers]))
    folds = Lines(
        Frames(flat.problem.encoder.to_units(unit_lines)),
        colour=theme.MUTED,
        dash="dash",
        width=1,
        opacity=0.7,
        name="units",
    )
    raw_rule, hand_made_rule = (model.run.stack("weights")[:, 0] for model in (flat.raw, flat.hand_made))
    learned_rule = np.array([np.append(*output) for _, output in layers])
    units = counted(s.units, "hidden unit")
    panels = [
        flat_map(flat, "raw", "Raw: x₁, x₂", at_cells[0]),
        flat_map(flat, "made", f"Hand-made: add {flat.label}", at_cells[1]),
        flat_map(flat, "learned", f"Learned: {units} (dashed)", at_cells[2], folds),
        _space(flat, "raw_space", flat.points[None], raw_rule, ("x₁, standardised", "x₂")),
        _space(flat, "made_space", flat.lifted(flat.points)[None], hand_made_rule),
        _space(flat, "learned_space", history.signals(flat.points)[..., :-1], learned_rule, ("unit 1", "unit 2")),
    ]
    metrics = [
        Metric(
            name,
            Frames(texts),
            f"The training examples that are right with {name.lower()} features.",
            s.retry and name == "Raw",
        )
        for name, texts in zip(("Raw", "Hand-made", "Learned"), right, strict=True)
    ]
    if s.retry:
        metrics.append(
            Metric("Starts that get all right", f"{study.successes} of {STARTS}", "Each has other random weights.")
        )
    return Scene(
        panels,
        [
            f"Step {update}: a linear classifier gets {raw} right on raw features, {made} with {flat.label}, and "
            f"{found} on learned ones."
            for update, raw, made, found in zip(history.updates, *right, strict=True)
        ],
        layout=["raw made learned", "raw_space made_space learned_space"],
        simple_layout=["raw learned learned", "made learned learned"],
        counter=Counter("Step", history.updates),
        seconds=0.15,
        hint="Details shows the examples in each feature space, where the boundary is always flat.",
        metrics=metrics,
        notes=flat.notes,
        chosen=chosen_for(flat),
        formula=[
            r"p = \sigma(w \cdot \phi(x) + b)",
            r"\text{raw: } \phi(x) = x \qquad \text{learned: } \phi(x) = \tanh(W x + c)",
        ],
        code=Code.of(Network.forward),
        results=study.results,
        downloads=[Download("Lifted points", "lifted.csv", flat.lifted_table)],
    )


def _lines(rules: Array) -> Array:
    """Two far ends of each line w · x + b = 0, from (..., 3) rules. A rule with no direction has no line."""
    lengths = np.linalg.norm(rules[..., :2], axis=-1, keepdims=True)
    lengths = np.where(lengths > 1e-9, lengths, np.nan)
    normals = rules[..., :2] / lengths
    nearest, along = -normals * rules[..., 2:] / lengths, 50 * normals[..., ::-1] * [-1, 1]
    return marks.segments(nearest - along, nearest + along)


def _space(flat: Lifting, name: str, features: Array, rules: Matrix, titles: tuple[str, str] = ("", "")) -> Plot:
    """Rows among their (frames, rows, count) features. Beyond two, the view is along the final boundary."""
    count = features.shape[-1]
    title = f"Its {count} features, boundary edge-on" if count > 2 else f"Its {counted(count, 'feature')}"
    if count == 2:
        places, boundary = features, Lines(Frames(_lines(rules)), name="boundary")
    else:
        length = np.linalg.norm(rules[-1, :-1])
        up = rules[-1, :-1] / length if length > 1e-9 else np.eye(count)[-1]
        level = features[-1] - np.outer(features[-1] @ up, up)
        across = np.linalg.svd(level - level.mean(axis=0), full_matrices=False).Vh[0]
        places = marks.xy(features @ across if count > 1 else flat.points[:, 0], features @ up)
        boundary = Lines(marks.horizontal(-rules[-1, -1] / length if length > 1e-9 else np.nan), name="boundary")
        titles = ("along the final boundary" if count > 1 else "x₁", "across it")
    dots = dots_of(flat, Frames(places), given=False)
    x, y = (Axis(text, marks.padded(places[..., k], 0.1), ticks={}) for k, text in enumerate(titles))
    return Plot(name, title, [boundary, dots], x=x, y=y, detail=True)
