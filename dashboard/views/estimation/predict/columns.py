"""Which columns the winner relies on, and how its prediction moves with one of them."""

import numpy as np

from .....engine.data.wording import counted, quoted
from .....engine.estimation.studies.predict.insight import Dependence
from .....engine.estimation.studies.predict.outcome import Prediction
from .....engine.validation.measures import MEASURES
from ....scene import Axis, Gesture, Key, Lines, Plot, Points, Text, Track, marks, theme
from ....scene.words import number, percent, short
from .words import in_sentence, is_share, score_name, written

MOST_BARS = 12
FORMULA = [
    r"\text{importance}_j = \text{score} - \text{score with column } j \text{ shuffled}",
    r"\text{partial dependence}_j(v) = \frac{1}{n} \sum_i \hat f(x_i \text{ with column } j \text{ set to } v)",
]


def importance_panel(found: Prediction, column: str) -> Plot:
    race, every = found.race, found.importances
    places = np.arange(min(len(every.columns), MOST_BARS))
    places[-1] = max(places[-1], every.columns.index(column))
    names, unit = [every.columns[place] for place in places], 100 if is_share(race.measure) else 1
    means, spreads, levels = unit * every.means[places], unit * every.spreads[places], -np.arange(len(places))

    def choose(gesture: Gesture) -> dict[str, object]:
        return {"feature": names[int(np.clip(round(-gesture.y), 0, len(names) - 1))]}

    tracks = [
        Lines(
            marks.bars(levels, means, 0.66)[..., ::-1],
            group=[int(name == column) for name in names],
            width=0,
            fill=0.8,
            palette=[theme.FAINT, theme.ACCENT],
            hover={"column": names, "importance": means},
            name="importances",
        ),
        Lines(
            marks.segments(marks.xy(means - spreads, levels), marks.xy(means + spreads, levels)),
            width=1.5,
            name="spreads",
        ),
        Lines(marks.vertical(0), colour=theme.MUTED, width=1),
    ]
    change = "fall" if MEASURES[race.measure].sign > 0 else "rise"
    x = Axis(f"{change} in {MEASURES[race.measure].title} when shuffled" + " (points)" * (unit > 1))
    ticks = {float(level): short(name, 20) for level, name in zip(levels, names, strict=True)}
    y = Axis(range=(min(0.4 - len(names), -3.6), 0.6), ticks=ticks)
    part = f": {len(names)} of {len(every.columns):,} columns" if len(names) < len(every.columns) else ""
    keys = [Key("± one standard deviation", theme.INK, dash="solid")]
    return Plot("importance", f"Permutation importance{part}", tracks, x=x, y=y, on_click=choose, legend=keys)


def _outputs(found: Prediction, curve: Dependence) -> list[int]:
    """Of two classes one tells all; of many, those that move the most."""
    if (positive := found.plan.positive) is not None:
        return [positive]
    swings = np.ptp(curve.means, axis=1) if len(curve.values) else np.zeros(len(curve.means))
    return sorted(np.argsort(-swings, kind="stable")[:6].tolist())


def dependence_panel(found: Prediction, curve: Dependence) -> Plot:
    plan, shown = found.plan, _outputs(found, curve)
    heights, palette = curve.means[shown], theme.COLOURS if plan.classes else [theme.ACCENT]
    groups = np.array(shown) % len(palette)
    tracks: list[Track]
    if curve.labels:
        places = marks.xy(curve.values + 0.1 * (np.arange(len(shown))[:, None] - (len(shown) - 1) / 2), heights)
        group = np.repeat(groups, len(curve.values))
        tracks = [
            Points(
                places.reshape(-1, 2),
                group=group,
                palette=palette,
                size=13,
                hover={"mean": heights.ravel()},
                name="dependence",
            )
        ]
        ticks = {
            float(place): short(label, max(48 // len(curve.labels), 4)) for place, label in enumerate(curve.labels)
        }
        x = Axis(curve.column, (-0.6, len(curve.labels) - 0.4), ticks=ticks)
    else:
        tracks = [
            Lines(marks.xy(curve.values, heights), group=groups, palette=palette, width=3, dots=4, name="dependence"),
            Text(
                marks.xy(curve.deciles, -np.inf),
                ["|"] * len(curve.deciles),
                place="above",
                colour=theme.MUTED,
                halo=False,
                name="deciles",
            ),
        ]
        x = Axis(curve.column)
    if plan.classes:
        y = Axis("mean probability" if curve.probabilities else "share of rows given the class", (-0.05, 1.05))
    else:
        y = Axis(f"mean predicted {plan.target}", marks.padded(heights, 0.12) if heights.size else (0, 1))
    dash = None if curve.labels else "solid"
    keys = (
        [Key(plan.classes[each], theme.colour_of(each), marker=each, dash=dash) for each in shown]
        if plan.classes
        else []
    )
    part = f": {len(shown)} of {len(plan.classes)} classes" if len(plan.classes) > max(len(shown), 2) else ""
    return Plot("dependence", f"Partial dependence{part}", tracks, x=x, y=y, legend=keys)


def caption(found: Prediction, curve: Dependence) -> str:
    race, every = found.race, found.importances
    cost = float(every.means[every.columns.index(curve.column)])
    amount = f"{number(100 * cost, 2)} points" if is_share(race.measure) else written(cost, race.measure)
    effect = f"costs {in_sentence(race.winner)} {amount} of" if cost > 0 else f"costs {in_sentence(race.winner)} no"
    said = f"Shuffling {quoted(curve.column)} {effect} validation {score_name(race)}."
    shown = _outputs(found, curve)
    if len(curve.values) < 2 or not np.ptp(curve.means[shown], axis=1).any():
        return f"{said} The mean prediction does not depend on it."
    output = shown[int(np.ptp(curve.means[shown], axis=1).argmax())]
    means = curve.means[output]
    ends = sorted([int(means.argmin()), int(means.argmax())])
    start, end = (quoted(curve.labels[at]) if curve.labels else number(curve.values[at], 3) for at in ends)
    first, last = (percent(means[at], 0) if found.plan.classes else number(means[at], 3) for at in ends)
    what = "mean prediction"
    if found.plan.classes:
        what = f"{'mean probability' if curve.probabilities else 'share'} of {quoted(found.plan.classes[output])}"
    return f"{said} Changing it from {start} to {end} takes the {what} from {first} to {last}."


def notes(found: Prediction, curve: Dependence) -> list[str]:
    return [
        f"Importances come from {counted(found.importances.rows, 'validation row')}, and the curve from "
        f"{counted(curve.rows, 'training row')}. They describe the model, not causes: columns that are alike can "
        "stand in for each other, and so look unimportant."
    ]
