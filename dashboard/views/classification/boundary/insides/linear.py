"""The insides of the perceptron and of logistic regression: weights, and the arithmetic at the query."""

from typing import Any

import numpy as np

from ......engine.arrays import Array, Matrix, Vector
from ......engine.classification.logistic import likelihood_gradient
from ......engine.classification.penalties import PENALTIES
from ......engine.classification.perceptron import Correction, Pocket
from ......engine.classification.studies.boundary import Boundary
from ......engine.classification.studies.findings import weight_lengths
from ......engine.classification.training import perceptron_order
from ......engine.data.wording import counted
from ......engine.own.optimizer import optimizer_named
from ......engine.validation.scoring import LOG_LOSS
from .....scene import Axis, Button, Code, Frames, Lines, Metric, Plot, Points, Text, Track, marks, theme
from .....scene.words import number, point, short
from ...shared.words import PENALTY_SLOPES, update_formula, update_title
from ..settings import BoundarySettings
from ..story import Story, called
from .normal import normal_arrow
from .sigmoid import probability_panel

_MOST_BARS = 30
_MOST_TERMS = 5


def perceptron_story(study: Boundary, s: BoundarySettings) -> Story:
    run, weights = study.run, study.run.stack("weights")
    visited = study.training.used[perceptron_order(len(study.training.used), study.learner.seed)]
    errors = _errors(study)
    rows = np.array([visited[step.row] if isinstance(step, Correction) else -1 for step in run.steps])
    captions, sums = [], []
    for frame, (step, count, row) in enumerate(zip(run.steps, run.numbers, rows, strict=True)):
        left, worked = f"{counted(errors[frame], 'training example')} misclassified", ""
        if isinstance(step, Correction):
            captions.append(
                f"Update {count:,}: row {row + 1:,}, of class {called(study, study.problem.labels[row])}, was on "
                f"the wrong side, so the weights moved to favour it. That leaves {left}."
            )
            label, changed = study.problem.labels[row], np.flatnonzero(step.change.any(axis=1))
            unit = int(label if label in changed else changed[0] if len(changed) else 0)
            whose = f"Unit {called(study, unit)}: " if len(step.weights) > 1 else ""
            after, change = step.weights[unit], step.change[unit]
            worked = f"{whose}(w, b) ← {_few(after - change)} + {_few(change)} = {_few(after)}\n"
        elif isinstance(step, Pocket):
            captions.append(
                f"After {counted(count - 1, 'update')} it has not converged, so it goes back to its best weights, "
                f"from update {step.correction:,}, with {left}."
            )
        else:
            captions.append(f"{_opening(s)}: {left}.")
        sums.append(worked + _at_query(study, weights[frame], frame))
    if isinstance(run.last, Correction) and not errors[-1]:
        captions[-1] = captions[-1].rpartition("That leaves")[0] + "Every training example is now right."
    places = np.where(rows[:, None] >= 0, study.plane.places[rows], np.nan)[:, None]
    flat = weights.shape[1:] == (1, 3)
    changes = np.array([getattr(step, "change", 0 * step.weights) for step in run.steps])
    sides = r"\hat y = \operatorname{sign}(\text{score})"
    if weights.shape[1] > 1:
        sides = r"\text{one unit a class, } y = \pm 1 \text{; the highest score wins}"
    return Story(
        _weight_space(study, weights, changes) if flat else _weight_bars(study, weights, "Weights"),
        captions,
        step_name="Update",
        formula=[
            r"\text{score}(x) = w \cdot x + b, \qquad " + sides,
            r"\text{if } y \, (w \cdot x + b) \le 0: \quad w \leftarrow w + y x, \quad b \leftarrow b + y",
        ],
        arithmetic=sums,
        code=Code.following(run),
        under=[
            Points(
                Frames(places),
                colour=theme.ACCENT,
                size=marks.dot_size(len(study.training.drawn)) + 20,
                opacity=0.35,
                name="update",
            )
        ],
        **_shared(study, s, weights),
    )


def logistic_story(study: Boundary, s: BoundarySettings) -> Story:
    run, settings, weights = study.run, study.classifier.settings, study.run.stack("weights")
    penalty, strength, rate = PENALTIES[settings["penalty"]], settings["strength"], settings["learning_rate"]
    prices = strength * penalty.price(weights[..., :-1]).sum(axis=(1, 2))
    optimizer, rows = optimizer_named(settings["optimizer"]), len(study.training.used)
    errors = _errors(study)
    penalised = settings["penalty"] != "none" and strength > 0
    captions, sums = [], []
    for frame, (step, count) in enumerate(zip(run.steps, run.numbers, strict=True)):
        loss = study.training.marks.loss[frame]
        captions.append(
            f"{f'Step {count:,}' if count else _opening(s)}: the training loss is {number(loss, 3)}, and "
            f"{errors[frame]:,} of {counted(len(study.training.measured), 'training example')} "
            f"{'is' if errors[frame] == 1 else 'are'} misclassified."
        )
        charge = f" + {penalty.label} with λ = {number(strength, 3)}" if penalised else ", with no regularisation"
        total = f"L = mean negative log-likelihood{charge}: {number(loss)} + {number(prices[frame])}"
        doing = update_title(count + 1, settings["optimizer"], settings["batch_size"], rows)
        now, gradient, direction = (part[0] for part in step)
        move = f"(w, b) ← {_few(now)} − {number(rate)} × {_few(direction)} = {_few(now - rate * direction)}"
        whose = f" for {called(study, 0)}" if len(step.weights) > 1 else ""
        update = [f"Gradient{whose}: {_few(gradient)}", f"{doing}: {move}"] if settings["steps"] else []
        sums.append("\n".join([total, *_row_errors(study, frame), *update, _at_query(study, step.weights, frame)]))
    binary = weights.shape[1] == 1
    link = r"p = \sigma(w \cdot x + b) = \frac{1}{1 + e^{-(w \cdot x + b)}}"
    softmax = r"p_k = \frac{e^{w_k \cdot x + b_k}}{\sum_j e^{w_j \cdot x + b_j}}"
    price = {"l2": r" + \lambda \sum w^2", "l1": r" + \lambda \sum \lvert w \rvert", "none": ""}[settings["penalty"]]
    slope = PENALTY_SLOPES[settings["penalty"]]
    title = f"Weights, with {settings['penalty'].upper()} regularisation" if penalised else "Weights"
    return Story(
        _weight_bars(study, weights, title),
        captions,
        step_name="Step",
        lead=probability_panel(study, weights),
        chart="loss",
        formula=[
            link if binary else softmax,
            rf"L = -\frac{{1}}{{n}} \sum_i \log p(y_i \mid x_i){price}, \qquad "
            rf"g = \frac{{1}}{{n}} \sum_i (p_i - y_i) \, x_i{slope}",
            update_formula(settings["optimizer"]),
        ],
        arithmetic=sums,
        code=Code.of_run(run, likelihood_gradient, penalty.add_slope, optimizer.descend),
        sizes=_sizes_by_loss(study) if s.sized else None,
        **_shared(study, s, weights),
    )


def _errors(study: Boundary) -> Vector:
    counts = study.training.marks.counts
    return counts.sum(axis=(1, 2)) - np.trace(counts, axis1=1, axis2=2)


def _opening(s: BoundarySettings) -> str:
    if not s.learn:
        return "With the weights set by hand"
    return "Starting from your weights" if s.weights else "Every weight starts at 0"


def _shared(study: Boundary, s: BoundarySettings, weights: Array) -> dict[str, Any]:
    lengths = Frames([number(length) for length in weight_lengths(weights)])
    arrow = normal_arrow(study, s, weights)
    reset = [Button.setting("Start from zero", dict.fromkeys(("weights", "learn", "scale")))] if s.weights else []
    return {
        "over": arrow,
        "metrics": [Metric("Length of w", lengths, "‖w‖, without the bias.", detail=bool(len(study.problem.test)))],
        "buttons": [*([] if s.learn else [Button.setting("Train from here", {"learn": None})]), *reset],
        "hint": "Drag the query, or either end of the arrow w to set the weights by hand." if arrow else "",
    }


def _few(values: Vector) -> str:
    return point(values, most=_MOST_TERMS)


def _at_query(study: Boundary, weights: Matrix, frame: int) -> str:
    """The weighted sum written out, for the one unit or for the winning class."""
    label = 1 if len(weights) == 1 else int(study.query_scores[frame].argmax())
    unit, x = weights[label % len(weights)], study.query_point
    terms = [f"{_factor(w)} × {_factor(value)}" for w, value in zip(unit[:_MOST_TERMS], x[:_MOST_TERMS], strict=False)]
    if len(x) > _MOST_TERMS:
        terms.append("…")
    query = "Query (standardised)" if study.learner.scaled else "Query"
    text = f"{query}: w·x + b = {' + '.join(terms)} + {_factor(unit[-1])} = {number(unit[:-1] @ x + unit[-1])}"
    if study.classifier.model.probabilistic and len(weights) > 1:
        text += f". All the classes' sums are {_few(weights[:, :-1] @ x + weights[:, -1])}"
    if study.classifier.model.probabilistic:
        return f"{text}, so P({called(study, label)}) = {number(study.query_scores[frame, label], 6)}"
    return f"{text}, so it answers {called(study, study.query_scores[frame].argmax())}"


def _factor(value: float) -> str:
    return f"({number(value, 3)})" if value < 0 else number(value, 3)


def _row_errors(study: Boundary, frame: int) -> list[str]:
    """For a table small enough to check by hand: what each row adds to the gradient."""
    if len(study.training.drawn) > 12 or len(study.problem.classes) > 2:
        return []
    trained = np.isin(study.training.drawn, study.training.used)
    errors = study.drawn_scores[frame, 1, trained] - study.problem.labels[study.training.drawn[trained]]
    return [f"σ(z) − y for each example: {point(errors)}"]


def _sizes_by_loss(study: Boundary) -> Frames:
    labels = study.problem.labels[study.training.drawn]
    losses = np.where(labels >= 0, LOG_LOSS.of_rows(study.drawn_scores, labels), 0)
    return Frames((marks.dot_size(len(labels)) * np.sqrt(0.1 + 2 * losses).clip(0, 4)).astype(np.float32))


def _weight_bars(study: Boundary, weights: Array, title: str) -> Plot:
    """One bar for each unit and feature; of many features, those that end with the largest weights."""
    units, features = weights.shape[1], weights.shape[2] - 1
    room = int(np.clip(_MOST_BARS // units - 1, 2, 8))
    shown = np.sort(np.argsort(-np.abs(weights[-1, :, :-1]).max(axis=0), kind="stable")[:room])
    names = [*(short(study.problem.encoder.names[feature], 20) for feature in shown), "bias"]
    values = weights[..., [*shown, -1]].reshape(len(weights), -1)
    unit, lane = np.divmod(np.arange(values.shape[1]), len(names))
    places = -lane - 0.7 * ((unit + 0.5) / units - 0.5)
    favours = (values > 0).astype(np.int8) if units == 1 else np.broadcast_to(unit, values.shape)
    bars = Lines(
        Frames(marks.bars(places, values, 0.62 / units)[..., ::-1]),
        group=Frames(study.plane.groups(favours)), fill=0.9, width=0, hover={"weight": Frames(values)},
        name="weights",
    )  # fmt: skip
    tracks: list[Track] = [bars, Lines(marks.vertical(0), colour=theme.MUTED, width=1)]
    if units == 1:
        texts = [[number(value, 3) for value in frame] for frame in values]
        tracks.append(Text(marks.xy(0, places), Frames(texts), place="left", opacity=Frames(values > 0)))
        tracks.append(Text(marks.xy(0, places), Frames(texts), place="right", opacity=Frames(values <= 0)))
    reach = 1.08 * float(np.abs(values).max()) or 1.0
    part = f"the largest {len(shown)} of {features:,} weights" if len(shown) < features else "weight"
    x = Axis(f"{part} (standardised)" if study.learner.scaled else part, (-reach, reach))
    y = Axis("", (0.45 - len(names), 0.55), ticks={-float(place): name for place, name in enumerate(names)})
    return Plot("insides", title, tracks, x=x, y=y)


def _weight_space(study: Boundary, weights: Array, changes: Array) -> Plot:
    """Two weights as one arrow, with the row that has just been added to it."""
    now, before = weights[:, 0, :2], (weights - changes)[:, 0, :2]
    reach = 1.15 * float(np.abs([now, before]).max()) or 1.0
    moved = Frames(np.abs(changes).sum(axis=(1, 2)) > 0)
    tracks = [
        Lines(np.array([marks.vertical(0), marks.horizontal(0)]), colour=theme.FAINT, width=1),
        Lines(Frames(marks.segments([0, 0], before)), colour=theme.MUTED, arrow=True, dash="dash", opacity=moved),
        Lines(Frames(marks.segments(before, now)), colour=theme.ACCENT, arrow=True, width=2.5, opacity=moved),
        Text(Frames((before + now)[:, None] / 2), "y·x", colour=theme.ACCENT, place="above", opacity=moved),
        Lines(Frames(marks.segments([0, 0], now)), arrow=True, width=3, label="w", name="weights"),
    ]
    titles = [f"w = {point(unit[:2])}, b = {number(unit[2], 3)}" for unit in weights[:, 0]]
    x, y = (Axis(f"weight of {short(name)}", (-reach, reach)) for name in study.problem.encoder.names)
    return Plot("insides", Frames(titles), tracks, x=x, y=y, equal=True)
