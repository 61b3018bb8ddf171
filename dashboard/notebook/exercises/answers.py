"""Pictures of the exercises whose function is called once. A function that gave no answer has nothing drawn."""

import numpy as np

from ....engine.arrays import Array
from ....engine.exercises.answers import Answer, close
from ....engine.exercises.checking import Trial
from ....engine.exercises.classification import wrong_votes
from ...scene import theme
from ...scene.marks import bars, class_keys, horizontal, segments, vertical, xy
from ...scene.panels import Axis, Grid, Key, Panel, Plot
from ...scene.tracks import Lines, Points, Track
from .shared import BROAD, KEYS, REFERENCE, YOURS, cloud_plot, drawable, flat, heading


def softmax(trial: Trial) -> list[Panel]:
    logits, right = trial.case.arguments["logits"], trial.reference.answers[0]["probabilities"]
    places, answers = np.arange(len(logits)), [answer["probabilities"] for answer in trial.yours.answers]
    tracks = [Lines(bars(places, right), fill=0.8, **REFERENCE)]
    for mine in map(drawable, answers):
        # The foot of an undefined bar would look like a probability of 0.
        tracks.append(Lines(bars(np.where(np.isnan(mine), np.nan, places), mine, 0.3), fill=1.0, **YOURS))
    labels = [f"{logit:g}" for logit in logits]
    x = Axis("logit", ticks=dict(enumerate(labels)))
    rows = [
        [label, "".join(f"{mine[at]:.6g}" for mine in answers), f"{right[at]:.6g}"] for at, label in enumerate(labels)
    ]
    wrong = ~close(answers[0], right) if answers else None
    return [
        Plot("picture", heading(trial), tracks, x=x, y=Axis("probability"), legend=KEYS),
        Grid("numbers", "Probabilities", ["Logit", "Yours", "Reference"], rows, lit=wrong),
    ]


def neighbours(trial: Trial) -> list[Panel]:
    arguments, right = trial.case.arguments, trial.reference.answers[0]["labels"].astype(int)
    queries, classes = flat(arguments["queries"]), range(arguments["labels"].max() + 1)
    tracks = [
        Points(flat(arguments["points"]), group=arguments["labels"], size=8, opacity=0.5),
        Points(queries, group=right, marker=theme.CIRCLE, hollow=True, size=22, name="reference"),
    ]
    for answer in trial.yours.answers:
        mine = np.where(np.isin(answer["labels"], classes), answer["labels"], -1).astype(int)
        tracks.append(Points(queries, group=mine, marker=theme.CIRCLE, size=12, name="yours"))
        if wrong := wrong_votes(arguments, answer):
            tracks.append(Points(queries[wrong], marker=theme.SQUARE, hollow=True, size=34, colour=theme.ACCENT))
    keys = [Key("A query's reference label", theme.INK, hollow=True), Key("Yours", theme.INK)]
    keys += [Key("Wrong", theme.ACCENT, theme.SQUARE, hollow=True), *class_keys([f"Label {each}" for each in classes])]
    return [cloud_plot(trial, tracks, keys)]


def split(trial: Trial) -> list[Panel]:
    points, labels = trial.case.arguments["points"], trial.case.arguments["labels"]
    answers = [*trial.reference.answers, *trial.yours.answers]
    # The axes are the features that the two splits ask about, and then any other.
    features = range(points.shape[1])
    asked = [int(answer["feature"]) for answer in answers if float(answer["feature"]) in features]
    shown = sorted([*dict.fromkeys([*asked, *features])][:2])
    tracks: list[Track] = [Points(flat(points[:, shown]), group=labels, size=11)]
    for answer, style, width in zip(answers, (REFERENCE, YOURS), (BROAD, 2), strict=False):
        if float(answer["feature"]) in shown:
            cut = vertical if answer["feature"] == shown[0] else horizontal
            tracks.append(Lines(cut(answer["threshold"]), width=width, **style))
    x, y = Axis(f"feature {shown[0]}"), Axis(f"feature {shown[-1]}", hidden=len(shown) == 1)
    keys = [*KEYS, *class_keys([f"Label {label}" for label in range(labels.max() + 1)])]
    return [Plot("picture", heading(trial), tracks, x=x, y=y, legend=keys)]


def components(trial: Trial) -> list[Panel]:
    points = trial.case.arguments["points"]
    middle = flat(points.mean(axis=0))

    def axes(answer: Answer) -> Array:
        """Each reaches two standard deviations both ways, so its sign does not show."""
        directions = drawable(answer["components"] / np.linalg.norm(answer["components"], axis=1, keepdims=True))
        reach = 2 * (points @ directions.T).std(axis=0)[:, None] * flat(directions)
        return segments(middle - reach, middle + reach)

    tracks = [
        Points(flat(points), colour=theme.BLUE),
        Lines(axes(trial.reference.answers[0]), width=BROAD, **REFERENCE),
    ]
    return [cloud_plot(trial, [*tracks, *(Lines(axes(answer), **YOURS) for answer in trial.yours.answers)])]


def folds(trial: Trial) -> list[Panel]:
    roles = ["Neither", "Train", "Test", "Both: a leak"]
    palette = theme.FAINT, theme.TRAINING, theme.TEST, theme.INK
    markers = np.array([theme.CIRCLE, theme.SQUARE, theme.DIAMOND, theme.CROSS])
    keys = [Key(*each) for each in zip(roles, palette, markers.tolist(), strict=True)]

    def plot(name: str, title: str, answer: Answer) -> Plot:
        fold, row = np.indices(answer["test"].shape).reshape(2, -1)
        role = ((answer["train"] > 0) + 2 * (answer["test"] > 0)).ravel()
        cells = Points(xy(row, -fold), group=role, palette=palette, marker=markers[role], size=14, name=name)
        y = Axis("fold", (-fold.max() - 0.6, 0.6), ticks={-each: str(each) for each in range(fold.max() + 1)})
        return Plot(name, f"{heading(trial)}: {title}", [cells], x=Axis("row", whole=True), y=y, legend=keys)

    yours = [plot("yours", "yours", answer) for answer in trial.yours.answers]
    return [*yours, plot("reference", "one right answer", trial.reference.answers[0])]
