"""The picture of the method: the race, beside the parting of the rows and the leaders' validation curves."""

import numpy as np
from numpy.typing import ArrayLike

from .....engine.arrays import Array
from .....engine.estimation.studies.predict.outcome import Prediction
from .....engine.estimation.studies.predict.race import Race
from .....engine.validation.measures import MEASURES
from ....scene import Axis, Frames, Gesture, Key, Lines, Plot, Points, Text, Track, marks, theme
from ....scene.theme import TEST, TRAINING, VALIDATION
from ....scene.words import capitalised, number
from .steps import FIRST_MODEL, FOLDS, SEAL, Steps
from .words import is_share, score_name, setting_of, value_of, written


def _span(race: Race, scores: ArrayLike) -> tuple[float, float]:
    """Room for the scores, but not for a model that is far worse than the baseline."""
    known = np.asarray(scores, float)
    known = known[np.isfinite(known)]
    if not len(known):
        return 0.0, 1.0
    base = race.baseline.score
    if race.measure == "r_squared":
        known = known.clip(min(base, 0) - 0.5)
    elif MEASURES[race.measure].sign < 0:
        known = known.clip(max=1.5 * base)
    return marks.padded(known, 0.05)


def score_axis(race: Race, title: str, span: tuple[float, float]) -> Axis:
    if not is_share(race.measure):
        return Axis(title, span)
    step = next((step for step in (0.1, 0.2, 0.5, 1, 2, 5, 10) if 100 * (span[1] - span[0]) <= 5.5 * step), 20)
    return Axis(
        title,
        span,
        ticks={
            tick / 100: f"{number(tick)}%"
            for tick in np.arange(100 / step + 1) * step
            if span[0] <= tick / 100 <= span[1]
        },
    )


def race_panel(found: Prediction) -> Plot:
    """A row for each model: a dot for each fold and their mean, which sort themselves and improve with tuning."""
    race, steps, exam = found.race, Steps.of(found), found.exam
    models, done, k = len(race.names), len(race.usual), len(race.plan.folds)
    standings = [race.standing(steps.tuned_by(frame)) for frame in range(steps.frames)]
    levels = -np.tile(np.arange(models, dtype=float), (steps.frames, 1))
    for frame in range(steps.rank, steps.frames):
        levels[frame] = [-race.ranked(standings[frame]).index(entry) for entry in standings[frame]]
    folds = np.array([[entry.folds for entry in each] for each in standings]).reshape(steps.frames, done, k)
    means = np.array([[entry.score for entry in each] for each in standings])
    low, high = _span(race, [*folds.ravel(), *([exam.score, *(exam.interval or ())] if exam else [])])
    rails, born = levels - 0.2, FIRST_MODEL + np.arange(done)

    def moving(x: ArrayLike, y: Array) -> Frames:
        return Frames(marks.xy(np.clip(x, low, high), y).reshape(steps.frames, -1, 2), glide=True)

    def pick(gesture: Gesture) -> dict[str, object]:
        name = (
            race.names[int(np.abs(levels[gesture.frame] - gesture.y).argmin())]
            if gesture.frame < steps.frames
            else None
        )
        return {"model": None if name == race.asked else name}

    titles = [race.title_of(name) for name in race.names]
    names = [
        [
            f"{title}, {setting_of(entry)}" if entry.contender.knob else title
            for title, entry in zip(titles, each, strict=False)
        ]
        + titles[done:]
        for each in standings
    ]
    tracks: list[Track] = [
        Lines(
            Frames(marks.segments(marks.xy(low, rails), marks.xy(high, rails)), glide=True), colour=theme.FAINT, width=1
        ),
        Lines(
            marks.vertical(means[0, :1].clip(low, high)),
            colour=theme.MUTED,
            dash="dot",
            width=1.5,
            born=born[:1],
            name="baseline",
        ),
        *(_verdict(race, steps, rails[-1], (low, high)) if race.finished else []),
        Points(
            moving(folds, rails[:, :done, None]),
            colour=VALIDATION,
            size=7,
            opacity=0.4,
            born=np.repeat(born, k),
            name="folds",
            hover={"fold": np.tile(np.arange(k) + 1, done), "score": Frames(folds.reshape(steps.frames, -1))},
        ),
        Points(
            moving(means, rails[:, :done]),
            colour=VALIDATION,
            marker=theme.DIAMOND,
            size=13,
            edge=theme.PAPER,
            born=born,
            name="means",
        ),
        Text(moving(low, levels + 0.24), Frames(names), place="right", given=True, name="models"),
        Text(
            moving(high, levels[:, :done] + 0.24),
            Frames(_scores(found, means)),
            place="left",
            bold=True,
            born=born,
            name="scores",
        ),
    ]
    keys = [Key("one fold", VALIDATION), Key("mean", VALIDATION, theme.DIAMOND)]
    keys += [Key("folds' noise", theme.MUTED, dash="solid")] * race.finished
    if exam:
        at = rails[-1, race.names.index(race.winner.name)]
        ends = marks.xy(np.clip(exam.interval or (np.nan, np.nan), low, high), at - 0.14)
        star = marks.xy(np.clip([exam.score], low, high), at - 0.14)
        tracks.append(Lines(ends, colour=TEST, width=3, born=[steps.test], name="interval"))
        tracks.append(
            Points(star, colour=TEST, marker=theme.STAR, size=20, edge=theme.PAPER, born=[steps.test], name="test")
        )
        keys.append(Key("test", TEST, theme.STAR))
    better = "higher" if MEASURES[race.measure].sign > 0 else "lower"
    x = score_axis(race, f"{score_name(race)} ({better} is better)", (low, high))
    y = Axis(range=(0.45 - models, 0.6), hidden=True)
    return Plot(
        "race", "Every model on the same folds", tracks, x=x, y=y, legend=keys, on_click=pick if race.finished else None
    )


def _verdict(race: Race, steps: Steps, rails: Array, span: tuple[float, float]) -> list[Track]:
    """A model whose bar of noise reaches the best one's line may really be as good."""
    entries, born = race.standing(), [steps.pick]
    means, noise = np.array([[entry.score, race.noise(entry)] for entry in entries]).T
    bars = marks.segments(*(marks.xy(np.clip(means + side * noise, *span), rails) for side in (-1, 1)))
    at = rails[entries.index(race.winner)]
    return [
        Lines(
            marks.boxes(-np.inf, np.inf, at - 0.3, at + 0.7),
            colour=theme.ACCENT,
            fill=0.1,
            width=0,
            born=born,
            name="pick",
        ),
        Lines(marks.vertical(race.best.score), colour=VALIDATION, dash="dash", width=1.2, born=born, name="best"),
        Lines(bars, colour=theme.MUTED, width=4, opacity=0.6, born=born * len(entries), name="noise"),
    ]


def _scores(found: Prediction, means: Array) -> list[list[str]]:
    race, texts = found.race, [[written(score, found.race.measure) for score in frame] for frame in means]
    for frame in texts[Steps.of(found).pick :]:
        for place, entry in enumerate(race.standing()):
            level = entry is not race.best and race.level_with_best(entry)
            standing = "picked: " if entry is race.winner else "within the noise: " * level
            frame[place] = standing + frame[place]
    return texts


def rows_panel(found: Prediction, used: bool) -> Plot:
    """The rows as a bar: the test set is cut off, and then each fold takes its turn as the validation set."""
    plan, steps = found.plan, Steps.of(found)
    train, test, k = len(plan.parts.train), len(plan.parts.test), len(plan.folds)
    cut = train / (train + test)
    blocks = [len(plan.folds[0].train)] * plan.forward + [len(fold.test) for fold in plan.folds]
    edges = np.append(0, np.cumsum(blocks)) / (train + test)
    turn, block = np.nonzero(np.tri(k, k + 1, 1) if plan.forward else np.ones((k, k)))
    validates = block == turn + plan.forward
    cells = marks.boxes(edges[block] + 0.003, edges[block + 1] - 0.003, -(turn + 0.9) / k, -(turn + 0.1) / k)
    opened = ["used" if used else "sealed" if frame < steps.test else "opened" for frame in range(steps.frames)]
    tracks = [
        Lines(
            marks.boxes(0, 1, 0.15, 0.8), colour=theme.MUTED, fill=0.25, width=0, dies=[SEAL], given=True, name="rows"
        ),
        Text([[0.5, 0.48]], f"{train + test:,} rows", halo=False, dies=[SEAL], given=True),
        Lines(
            marks.boxes([0.003, cut + 0.01], [cut - 0.003, 1], 0.15, 0.8),
            group=[0, 1],
            palette=[TRAINING, TEST],
            fill=0.3,
            width=0,
            born=[SEAL] * 2,
            name="sets",
        ),
        Text([[cut / 2, 0.48]], f"training set: {train:,} rows", halo=False, born=[SEAL]),
        Text([[(1 + cut) / 2, 0.48]], "test", halo=False, born=[SEAL]),
        Text(
            [[1, -0.5]], Frames([[f"{test:,} rows\n{word}"] for word in opened]), colour=TEST, place="left", born=[SEAL]
        ),
        Lines(
            cells,
            group=validates.astype(int),
            palette=[TRAINING, VALIDATION],
            fill=np.where(validates, 0.85, 0.3),
            width=0,
            born=[FOLDS] * len(turn),
            name="folds",
        ),
    ]
    if edges[-1] < 0.6 * cut:
        tracks.append(Text([[edges[-1], -0.5]], "a sample", place="right", colour=theme.MUTED, born=[FOLDS]))
    keys = [Key("training", TRAINING, theme.SQUARE), Key("validation", VALIDATION, theme.SQUARE)]
    x, y = Axis(range=(-0.01, 1.01), hidden=True), Axis(range=(-1.05, 0.85), hidden=True)
    return Plot("rows", "The rows", tracks, x=x, y=y, legend=keys)


def curve_panel(found: Prediction) -> Plot:
    """One leader's validation curve at a time, from its simplest setting to its most flexible; last the winner's."""
    race, steps = found.race, Steps.of(found)
    shown = np.clip(np.arange(steps.frames) - steps.tune, -1, len(race.curves) - 1)
    shown[steps.pick :] = next((at for at, each in enumerate(race.curves) if race.winner in each), len(race.curves) - 1)
    low, high = _span(race, [[entry.score, entry.training] for curve in race.curves for entry in curve])
    floor = low - 0.22 * (high - low)  # the values are written here, as they differ from curve to curve
    waiting = Text(
        [[0.5, (low + high) / 2]],
        "The leaders are tuned\nafter the race.",
        colour=theme.MUTED,
        opacity=Frames(shown < 0),
    )
    tracks: list[Track] = [waiting]
    for place, curve in enumerate(race.curves):
        x, seen = np.linspace(0, 1, len(curve)), Frames(shown == place)
        training, validation = np.array([[entry.training, entry.score] for entry in curve]).T
        best = [list(curve).index(race.best_of(curve))]
        tracks += [
            Lines(
                marks.xy(x, training), colour=TRAINING, dash=theme.TRAINING_DASH, dots=5, opacity=seen, name="training"
            ),
            Lines(marks.xy(x, validation), colour=VALIDATION, width=2.5, dots=6, opacity=seen, name="validation"),
            Points(
                marks.xy(x[best], validation[best]), colour=VALIDATION, size=15, hollow=True, opacity=seen, name="best"
            ),
            Text(marks.xy(x[-1:], training[-1:]), "training", colour=TRAINING, place="above", opacity=seen),
            Text(marks.xy(x[-1:], validation[-1:]), "validation", colour=VALIDATION, place="below", opacity=seen),
            Text(
                marks.xy(x, floor),
                [value_of(entry) for entry in curve],
                place="above",
                colour=theme.MUTED,
                opacity=seen,
            ),
        ]
    knobs = [(curve[0].contender.title, curve[0].contender.knob) for curve in race.curves]
    titles = [*(f"{title}: {knob and knob.title}" for title, knob in knobs), "Validation curves"]
    x = Axis("simple → flexible", (-0.08, 1.08), ticks={})
    y = score_axis(race, capitalised(MEASURES[race.measure].title), (floor, high + 0.15 * (high - low)))
    return Plot("curve", Frames([titles[place] for place in shown]), tracks, x=x, y=y)
