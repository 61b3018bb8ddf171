"""What the `predict` view says."""

import math

from .....engine.data.wording import counted, quoted
from .....engine.estimation.studies.predict.contenders import BASELINE, NO_LIMIT
from .....engine.estimation.studies.predict.outcome import Prediction
from .....engine.estimation.studies.predict.race import Entry, Race
from .....engine.own.named import Own
from .....engine.validation.measures import MEASURES
from ....scene import Button, Frames, Metric, Notice
from ....scene.words import capitalised, fixed, number, percent
from .steps import FIRST_MODEL, Steps

USED = "You changed things after looking, so the test set is now used. Its score may flatter a model chosen this way."
_NOTHING = "Nothing beats the baseline by more than luck could explain"
FORMULAS = {
    "accuracy": r"\text{accuracy} = \frac{\text{rows right}}{\text{rows}}",
    "balanced_accuracy": r"\text{balanced accuracy} = \frac{1}{C} \sum_c \text{recall of class } c",
    "f1": r"F_1 = \frac{2\,TP}{2\,TP + FP + FN}",
    "roc_area": r"\text{ROC area} = P(\text{a positive row outscores a negative one})",
    "r_squared": r"R^2 = 1 - \frac{\sum_i (y_i - \hat y_i)^2}{\sum_i (y_i - \bar y)^2}",
    "rmse": r"\text{RMSE} = \sqrt{\frac{1}{n} \sum_i (y_i - \hat y_i)^2}",
    "mae": r"\text{MAE} = \frac{1}{n} \sum_i |y_i - \hat y_i|",
}
METHOD = [
    r"\text{validation score} = \frac{1}{k} \sum_{j=1}^{k} \text{score on fold } j",
    r"\text{noise} = 2 \sqrt{\left(\frac{1}{k} + \frac{1}{k - 1}\right) s^2}"
    r"\quad s^2 = \text{the variance of two models' gap over the folds}",
    r"\text{With } k \ge 5: \quad \text{noise} \le \text{mean gap} - \text{smallest gap}"
    r"\quad + \text{the best model's own noise}",
]


def is_share(measure: str) -> bool:
    return measure.endswith("accuracy")


def written(score: float, measure: str) -> str:
    if is_share(measure) or math.isnan(score):
        return percent(score)
    return number(score) if MEASURES[measure].sign < 0 or abs(score) >= 100 else fixed(score, 3)


def score_name(race: Race) -> str:
    title, positive = MEASURES[race.measure].title, race.plan.positive
    if race.measure != "f1":
        return title
    return f"mean {title}" if positive is None else f"{title} for {quoted(race.plan.classes[positive])}"


def in_sentence(entry: Entry) -> str:
    title = entry.contender.title
    if isinstance(entry.name, Own):
        return title
    article = "" if title.endswith(("regression", "boosting", "neighbours", "Bayes")) else "the "
    return article + title[0].lower() + title[1:]


def value_of(entry: Entry) -> str:
    knob = entry.contender.knob
    return "any" if knob and knob.key == "depth" and entry.value == NO_LIMIT else number(entry.value)


def setting_of(entry: Entry) -> str:
    """As in "λ = 10" or "depth 5"; nothing for a model with no setting to tune."""
    if (knob := entry.contender.knob) is None:
        return ""
    name, comma, symbol = knob.title.rpartition(", ")
    if knob.key == "depth":
        return "any depth" if entry.value == NO_LIMIT else f"depth {value_of(entry)}"
    return f"{symbol} = {value_of(entry)}" if name and comma else f"{value_of(entry)} {knob.title}"


def described(entry: Entry) -> str:
    return in_sentence(entry) + (f" ({setting_of(entry)})" if entry.contender.knob else "")


def _named(entries: list[Entry]) -> str:
    names = [in_sentence(entry) for entry in entries]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def captions(found: Prediction) -> list[str]:
    race, plan = found.race, found.plan
    train, test, k = len(plan.parts.train), len(plan.parts.test), len(plan.folds)
    kind = f"one of {len(plan.classes)} classes" if plan.classes else "a number"
    raced = sum(map(len, plan.folds[-1]))
    dealt = "The training set is" if raced == train else f"{raced:,} training rows are"
    turns = (
        f"cut into blocks, in order. Each of the last {k} is the validation set once, and only the rows before it "
        "train the model: the future must not help to predict the past."
        if plan.forward
        else f"cut into {k} folds. In cross-validation each fold is the validation set once, "
        f"while the other{'s train' if k > 2 else ' trains'} the model."
    )
    said = [
        f"The task: predict {quoted(plan.target)}, {kind}, from {counted(len(plan.task.features), 'feature')} of "
        f"{train + test:,} rows. Which model does it best, and how well will it do on new rows?",
        f"First, {counted(test, 'row')} {'is' if test == 1 else 'are'} sealed as the test set. "
        "No choice may depend on it, so at the end it can stand for new rows.",
        f"{dealt} {turns}",
        *(_raced(race, entry) for entry in race.usual),
    ]
    if race.raced:
        leaders = _named(race.leaders)
        tuning = f" Next, the same folds tune the main setting of {leaders}." if leaders else ""
        said.append(f"At the usual settings, {in_sentence(race.best_of(race.usual))} leads.{tuning}")
    said += [_tuned(race, usual, race.best_of(curve)) for usual, curve in zip(race.leaders, race.curves, strict=False)]
    if race.finished:
        said.append(verdict(race))
    return [*said, tested(found)] if found.exam else said


def _raced(race: Race, entry: Entry) -> str:
    score = f"{score_name(race)} is {written(entry.score, race.measure)}"
    if entry.name == BASELINE:
        answer = "the commonest class" if race.plan.classes else "the mean"
        return f"The baseline ignores the features and always answers {answer}. Its {score}: that is the score to beat."
    training = written(entry.training, race.measure)
    model = capitalised(described(entry))
    return f"{model}: the {score} on the validation sets, and {training} on its own training rows."


def _tuned(race: Race, usual: Entry, best: Entry) -> str:
    before, after = (written(entry.score, race.measure) for entry in (usual, best))
    if best.value == usual.value:
        return f"Tuning {in_sentence(usual)}: the usual setting, {setting_of(usual)}, stays the best, at {after}."
    change = f"scores {after} too, and is simpler than" if before == after and best.score == usual.score else ""
    change = change or f"scores {after} on the validation sets, against {before} at"
    return f"Tuning {in_sentence(usual)}: {setting_of(best)} {change} the usual setting ({setting_of(usual)})."


def verdict(race: Race) -> str:
    winner, best = race.winner, race.best
    score = written(winner.score, race.measure)
    picked = f"{'Your' if race.asked else 'The'} pick is {described(winner)}, at {score}."
    if not race.beats_baseline:
        return f"{_NOTHING}. {picked}"
    if winner is not best:
        gap = "within the folds' noise of" if race.level_with_best(winner) else "clearly behind"
        return f"{picked} It is {gap} {in_sentence(best)}, at {written(best.score, race.measure)}."
    level = [entry for entry in race.ranked(race.standing()) if entry is not best and race.level_with_best(entry)]
    if not level:
        return f"{picked} Its lead over every other model is more than the folds' noise."
    others = _named(level) if len(level) < 3 else f"{len(level)} others"
    return f"{picked} Its lead over {others} is within the folds' noise, so another deal could change the order."


def tested(found: Prediction) -> str:
    race, exam = found.race, found.exam
    if exam is None or math.isnan(exam.score):
        return f"The test set holds only one answer, so its {score_name(race)} is undefined."
    low, high = (written(end, race.measure) for end in exam.interval or (0, 0))
    interval = f" (95% interval {low} to {high})" if exam.interval else ""
    rival = "" if race.winner.name == BASELINE else f", against the baseline's {written(exam.baseline, race.measure)}"
    return (
        f"Trained on the whole training set, {in_sentence(race.winner)} scores {written(exam.score, race.measure)}"
        f"{interval} on the {counted(len(found.plan.parts.test), 'test row')}{rival}."
    )


def arithmetic(found: Prediction) -> list[str]:
    race, steps = found.race, Steps.of(found)

    def mean(entry: Entry) -> str:
        scores = [written(score, race.measure) for score in entry.folds if math.isfinite(score)]
        model, total = capitalised(described(entry)), " + ".join(scores)
        return f"{model}: ({total}) / {len(scores)} = {written(entry.score, race.measure)}"

    sums = [*[""] * FIRST_MODEL, *map(mean, race.usual), "", *(mean(race.best_of(curve)) for curve in race.curves)]
    if race.finished:
        gaps = (
            f"{entry.contender.title}: gap {written(abs(race.best.score - entry.score), race.measure)}, "
            f"noise {written(race.noise(entry), race.measure) if math.isfinite(race.noise(entry)) else 'unknown'}"
            for entry in race.ranked(race.standing())[1:]
        )
        sums += ["\n".join(gaps), ""]
    return sums[: steps.frames]


def metrics(found: Prediction, used: bool, frames: range) -> list[Metric]:
    """As they stand at these `frames` of the method."""
    race, steps, exam = found.race, Steps.of(found), found.exam

    def best(frame: int) -> str:
        known = race.standing(steps.tuned_by(frame))[: max(frame + 1 - FIRST_MODEL, 0)]
        return (
            written((race.winner if frame >= steps.pick else race.best_of(known)).score, race.measure) if known else "–"
        )

    def test(frame: int) -> str:
        if exam and frame >= steps.test:
            return written(exam.score, race.measure) + " (used)" * used
        return "used" if used else "sealed"

    baseline = [written(race.baseline.score, race.measure) if frame >= FIRST_MODEL else "–" for frame in frames]
    name, meaning = MEASURES[race.measure].title, MEASURES[race.measure].meaning
    return [
        Metric("Baseline", Frames(baseline), "The validation score of a model that ignores the features."),
        Metric(
            f"Validation {name}",
            Frames([best(frame) for frame in frames]),
            f"{meaning} Being the best of many, it is a little too kind.",
        ),
        Metric(
            f"Test {name}",
            Frames([test(frame) for frame in frames]),
            "The score to report, if nothing was changed after seeing it.",
        ),
    ]


def notices(found: Prediction, used: bool) -> list[Notice]:
    race, said = found.race, [Notice(USED)] * used
    if not race.finished or race.beats_baseline:
        return said
    why, remedy = f": these features say too little about {quoted(race.plan.target)}, or the rows are too few.", None
    if race.learned and race.measure == "accuracy":
        why = ", though accuracy can hide a model that finds a rare class."
        remedy = Button.setting("Score by ROC area", {"measure": "roc_area"})
    return [*said, Notice(_NOTHING + why, remedy, born=Steps.of(found).pick)]
