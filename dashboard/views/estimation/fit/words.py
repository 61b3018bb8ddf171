"""What the `fit` view says."""

import numpy as np

from .....engine.data.wording import counted, listed
from .....engine.estimation.studies.fit.polynomial import PolynomialFit, Sweep
from .....engine.estimation.studies.fit.shared import Fits
from ....scene import Button, Frames, Metric, Notice
from ....scene.words import number
from ...task import USED_UP, copies_notices
from ..shared.polynomial import loss_formula
from .settings import Settings

PRINTED_DIGITS = 9  # at most, before powers such as (year − 1990) take over
MEANINGS = {
    "underfitting": "The model is too simple to follow the pattern.",
    "overfitting": "The model follows the noise in its training set.",
    "poor fit": "Predicting the test set's mean would do as well.",
    "good fit": "No other model here does better by more than luck could explain.",
}


def formula(penalty: str) -> list[str]:
    model = r"\hat y = b + \sum_{j} w_j\, t_j(x) \qquad t_j = \text{a power of one centred column}"
    return [model, loss_formula(penalty)]


def r_squared_metrics(sweep: Fits) -> list[Metric]:
    metrics = []
    for part in ("training", "test") if len(sweep.split.test) else ("training",):
        values = [number(round(value, 12), 3) for value in sweep.r_squared(held_out=part == "test")]
        meaning = "1 − mean squared error ÷ variance." + (f" {USED_UP}" if part == "test" else "")
        metrics.append(Metric(f"{part.capitalize()} R²", Frames(values), meaning))
    return metrics


def metrics(sweep: Sweep) -> list[Metric]:
    in_use = 1 + np.count_nonzero(sweep.weights[:, 1:], axis=1)
    return [
        *r_squared_metrics(sweep),
        Metric(
            "Terms in use",
            Frames.of(str, in_use),
            "The weights that are not zero, with the intercept.",
        ),
    ]


def titles(fit: PolynomialFit) -> Frames:
    sweep = fit.sweep
    return Frames([f"{_model_name(sweep, frame)}: {sweep.verdict(frame)}" for frame in range(len(sweep.places))])


def captions(fit: PolynomialFit) -> list[str]:
    said = [_caption(fit.sweep, frame) for frame in range(len(fit.sweep.places))]
    if fit.error_before is not None:
        said[fit.frame] = (
            f"{_model_name(fit.sweep, fit.frame)}. Knowing {fit.columns.hidden} takes the training error from "
            f"{number(fit.error_before, 3)} to {number(fit.sweep.training[fit.frame], 3)}: "
            "what it explains had passed for noise."
        )
    return said


def _model_name(sweep: Sweep, frame: int) -> str:
    fit = sweep.run.steps[frame]
    return f"Degree {fit.degree}" + (f", λ = {number(fit.strength, 2)}" if fit.strength else "")


def _caption(sweep: Sweep, frame: int) -> str:
    errors = sweep.training[frame], sweep.held_out[frame]
    training, held_out = (number(0 if error <= sweep.rounding else error, 3) for error in errors)
    opening = f"{_model_name(sweep, frame)}: the mean squared error is {training} on the training set"
    if sweep.best is None:
        return f"{opening}. With no test set, overfitting cannot be seen."
    return f"{opening} and {held_out} on the test set. {MEANINGS[sweep.verdict(frame)]}"


def equation(sweep: Sweep, frame: int, most: int = 20) -> str:
    names, values, _, digits = sweep.written(frame, PRINTED_DIGITS)
    digits = max(digits, 5)
    terms = [
        f" {'−' if value < 0 else '+'} "
        f"{number(abs(value), digits)}·{f'[{name}]' if ' ' in name and name[0] != '(' else name}"
        for value, name in zip(values[1:], names[1:], strict=True)
        if value
    ]
    if len(terms) > most:
        terms[most:] = [" + …"]
    return f"{sweep.target.name} ≈ {number(values[0], digits)}{''.join(terms)}"


def notices(s: Settings, fit: PolynomialFit) -> list[Notice]:
    sweep, spare, degree, found = fit.sweep, fit.redundant, fit.degree, []
    problem, power = sweep.problem, sweep.problem.powers.power
    if spare.size and s.penalty == "none":
        names = problem.powers.names(sweep.encoder.names)
        which, supported = listed([names[term] for term in spare], 3), int(power[spare].min()) - 1
        if supported:
            text = f"{counted(problem.rows, 'training example')} like these cannot support degree {degree}"
            remedy = Button.setting(f"Use degree {supported}", {"degree": supported})
        else:
            short = len(problem.independent) == problem.rows
            text = "There are more terms than training examples" if short else "Some columns are constant or collinear"
            remedy = Button.setting("Use ridge", {"penalty": "ridge"})
        found.append(
            Notice(f"{text}: the other terms already determine {which}, so the coefficient there is 0.", remedy)
        )
    if s.reveal and not fit.columns.hidden:
        found.append(Notice("Nothing is hidden. Take a column out of the model first, then reveal it."))
    return [*found, *copies_notices(sweep.split.copies)]


def withheld(s: Settings, hidden: str | None) -> list[str]:
    return [f"{listed([hidden])} is hidden from the model until it is revealed."] if hidden and not s.reveal else []
