"""Polynomial and multiple regression, from too stiff to too supple."""

from typing import Any

import numpy as np

from ....engine.data.features import choose_columns
from ....engine.data.samples import SAMPLES
from ....engine.data.targets import numeric_target
from ....engine.data.wording import listed
from ....engine.estimation import regression
from ....engine.estimation.regression import coefficients, r_squared, standard_errors
from ...scene import Button, Code, Download, Frames, Metric, Notice, Scene
from ...scene.words import counted, number
from ..exports import keywords
from ..held_out import USED_UP, asked_split, chosen_split, copies_notices, group_setting, split_setting
from ..painting import PaintedSettings, with_painting
from ..settings import Choice, Flag, Number
from ..sources import column, columns, source
from ..view import View
from .fit_panels import BESIDE, Drawn, error_panel, main_panel, with_truth
from .fit_study import Study, study_of
from .model_settings import DEGREE, PENALTY, STRENGTH, degree_for, loss_formula
from .parts import PREVIEW_HINT, previewed

HIDDEN_IN_SAMPLE = {"weather": "sky"}
MEANINGS = {
    "underfitting": "The model is too stiff to follow the pattern.",
    "overfitting": "The model follows the noise in its training rows.",
    "poor fit": "Their own mean would do as well.",
    "good fit": "None here does clearly better.",
}


def _from_table(s: Any) -> bool:
    return s.window is None


def _generated_curve(s: Any) -> bool:
    sample = SAMPLES.get(s.sample)
    return sample is not None and sample.group == "Curves" and s.target in (None, sample.target)


def _may_hide(s: Any) -> bool:
    return _from_table(s) and (s.reveal or s.sample in HIDDEN_IN_SAMPLE or bool(s.columns or s.hidden))


class Settings(PaintedSettings):
    paints_classes = False

    sample = source("sine", "used_cars", "weather", "line", "tips", "diabetes", paintable=True)
    target = column(
        "Predict", "The number to predict.", kinds=("number",), resets=("columns", "hidden"), when=_from_table
    )
    columns = columns("Learn from", "The columns to predict it from. Labels are one-hot encoded.", when=_from_table)
    degree = DEGREE
    penalty = PENALTY
    strength = STRENGTH
    reveal = Flag(False, "Reveal the hidden variable", "Gives the model a column that it was denied.", when=_may_hide)
    truth = Flag(
        False, "Show the true rule", "The rule behind generated data. No model sees it.", when=_generated_curve
    )
    beside = Choice(
        "paths", "Lower panel", "What to show under the error.",
        options={"paths": "Weights", "residuals": "Residuals", "coefficients": "Table"},
    )  # fmt: skip
    timeline = Choice(
        "penalty", "Timeline", "What the timeline varies.",
        options={"penalty": "Penalty", "degree": "Degree"}, more=True, when=lambda s: s.penalty != "none",
    )  # fmt: skip
    test_share = Number(0.2, "Held-out share", "The share of rows kept back for testing.", range=(0, 0.9), more=True)
    split = split_setting("shuffled")
    group = group_setting()
    hidden = column(
        "Hidden variable", "A column that the model gets only once it is revealed.", more=True, when=_from_table
    )


@with_painting
def build(s: Settings) -> Scene:
    target = numeric_target(s.table, s.column_names[1] if s.window else s.target)
    named, asked = s.column_names[:1] if s.window else s.columns or (), asked_split(s)
    chosen = choose_columns(s.table, named, target=target.name, group=asked["group"])
    hidden = _hidden_column(s, target.name, chosen.names)
    known = [name for name in chosen.names if name != hidden]
    degree = degree_for(s.degree, s.table, known)

    def study_with(names: list[str]) -> Study:
        return study_of(
            s.table, target, names, degree=degree, penalty=s.penalty, strength=s.strength,
            over_penalty=s.penalty != "none" and s.timeline == "penalty", test_share=s.test_share, seed=s.seed,
            **asked,
        )  # fmt: skip

    used = [*known, hidden] if hidden and s.reveal else known
    study = study_with(used)
    focus = int(np.searchsorted(study.places, s.strength if study.over_penalty else degree))
    drawn, frames = Drawn(s, study), range(len(study.places))
    titles = [f"{_model_name(study, frame)}: {study.verdict(frame)}" for frame in frames]
    captions = [_caption(study, frame) for frame in frames]
    if hidden and s.reveal:
        before = study_with(known)
        same = min(focus, len(before.places) - 1)
        captions[focus] = (
            f"{_model_name(study, focus)}. Knowing {hidden} takes the training error from "
            f"{number(before.training[same], 3)} to {number(study.training[focus], 3)}: "
            "what it explains had passed for noise."
        )
    main = main_panel(drawn, previewed(titles, focus))
    if s.truth and s.applies("truth"):
        main = with_truth(main, drawn)
    movable = any(getattr(track, "on_drag", None) for track in main.tracks)
    return Scene(
        [main, error_panel(study, focus), BESIDE[s.beside](drawn)],
        captions,
        results=lambda: _results(study, focus),
        seconds=0.15 if study.over_penalty else 0.6,
        focus=focus,
        hint=f"Drag a point to move it. {PREVIEW_HINT}" if movable else PREVIEW_HINT,
        metrics=_metrics(study),
        buttons=[Button("Use the model shown", lambda at: {study.swept: study.places[at.frame].item()})],
        notes=[
            *target.notes,
            *chosen.notes,
            *study.encoder.notes,
            *study.split.notes,
            *drawn.notes,
            *_hidden_notes(s, hidden),
        ],
        notices=[*_notices(s, study, degree, hidden), *copies_notices(study.split.copies, study.split.scheme.name)],
        chosen={"target": target.name, "columns": known, "degree": degree}
        | chosen_split(study.split.scheme)
        | ({"hidden": hidden} if hidden else {}),
        formula=_formula(s.penalty),
        arithmetic=[_equation(study, frame) for frame in frames],
        code=Code.following(study.run, regression.solve, *_solver(s.penalty)),
        script=lambda: _script(s, target.name, used, degree),
        downloads=[
            Download.table("Coefficients", "coefficients.csv", lambda: _coefficient_table(study, focus)),
            Download.table("Predictions", "predictions.csv", lambda: _predictions(study, focus)),
        ],
    )


def _hidden_column(s: Settings, target: str, names: list[str]) -> str | None:
    """The column held back: the one named, the sample's own, or once revealed the first that is not in use."""
    hidden = s.hidden or (None if s.columns else HIDDEN_IN_SAMPLE.get(s.sample))
    if hidden is None and s.reveal:
        hidden = next((name for name in choose_columns(s.table, target=target).names if name not in names), None)
    return None if hidden == target or names == [hidden] else hidden


def _hidden_notes(s: Settings, hidden: str | None) -> list[str]:
    return [f"{listed([hidden])} is hidden from the model until it is revealed."] if hidden and not s.reveal else []


def _formula(penalty: str) -> list[str]:
    model = r"\hat y = b + \sum_{j} w_j\, t_j(x) \qquad t_j = \text{a power of one centred column}"
    return [model, loss_formula(penalty)]


def _metrics(study: Study) -> list[Metric]:
    metrics = []
    for part in ("training", "held-out") if len(study.split.test) else ("training",):
        values = [number(round(value, 12), 3) for value in _r_squared(study, part)]
        meaning = "1 − mean squared error ÷ variance." + (f" {USED_UP}" if part == "held-out" else "")
        metrics.append(Metric(f"{part.capitalize()} R²", Frames(values), meaning))
    in_use = 1 + np.count_nonzero(study.weights[:, 1:], axis=1)
    return [*metrics, Metric("Terms in use", Frames([str(count) for count in in_use]))]


def _solver(penalty: str) -> list[Any]:
    return {"none": [], "ridge": [regression.ridge], "lasso": [regression.lasso]}[penalty]


def _model_name(study: Study, frame: int) -> str:
    fit = study.run.steps[frame]
    return f"Degree {fit.degree}" + (f", λ = {number(fit.strength, 2)}" if fit.strength else "")


def _caption(study: Study, frame: int) -> str:
    errors = study.training[frame], study.held_out[frame]
    training, held_out = (number(0 if error <= study.rounding else error, 3) for error in errors)
    opening = f"{_model_name(study, frame)}: the mean squared error is {training} on the training rows"
    if study.best is None:
        return f"{opening}. With no rows held out, overfitting cannot be seen."
    return f"{opening} and {held_out} on the held-out rows. {MEANINGS[study.verdict(frame)]}"


def _r_squared(study: Study, part: str) -> list[float]:
    errors, rows = (study.training, study.split.train) if part == "training" else (study.held_out, study.split.test)
    return r_squared(errors, study.target.values[rows]).tolist()


def _terms(study: Study, frame: int) -> list[str]:
    names = study.problem.powers.names(study.encoder.names)
    return [names[term] for term in study.problem.powers.reading_order(study.run.steps[frame].degree)]


def _equation(study: Study, frame: int, most: int = 16) -> str:
    values, names = coefficients(study.problem, study.run.steps[frame]).tolist(), _terms(study, frame)
    terms = [
        f" {'−' if value < 0 else '+'} {number(abs(value), 5)}·{f'[{name}]' if ' ' in name else name}"
        for value, name in zip(values[1:], names[1:], strict=True)
        if value
    ]
    if len(terms) > most:
        terms[most:] = [" + …"]
    return f"{study.target.name} ≈ {number(values[0], 5)}{''.join(terms)}"


def _notices(s: Settings, study: Study, degree: int, hidden: str | None) -> list[Notice]:
    problem, notices = study.problem, []
    power = problem.powers.power
    spare = np.setdiff1d(np.flatnonzero(power <= degree), problem.independent)
    if spare.size and s.penalty == "none":
        names = problem.powers.names(study.encoder.names)
        which, supported = listed([names[term] for term in spare], 3), int(power[spare].min()) - 1
        if supported:
            text = f"{counted(problem.rows, 'training row')} like these cannot support degree {degree}"
            remedy = Button.setting(f"Use degree {supported}", {"degree": supported})
        else:
            short = len(problem.independent) == problem.rows
            text = "There are more terms than training rows" if short else "Some columns are constant or collinear"
            remedy = Button.setting("Use ridge", {"penalty": "ridge"})
        notices.append(
            Notice(f"{text}: the other terms already determine {which}, so the coefficient there is 0.", remedy)
        )
    if s.reveal and not hidden:
        notices.append(Notice("Nothing is hidden. Take a column out of the model first, then reveal it."))
    return notices


def _coefficient_table(study: Study, frame: int) -> dict[str, Any]:
    fit = study.run.steps[frame]
    return {
        "term": _terms(study, frame),
        "coefficient": coefficients(study.problem, fit),
        "standard_error": standard_errors(study.problem, fit),
    }


def _predictions(study: Study, frame: int) -> dict[str, Any]:
    rows = study.target.rows
    predicted = regression.predict(study.problem.powers, study.weights[frame], study.encoder.transform(rows))
    actual, held = study.target.values[rows], np.isin(rows, study.split.test)
    return {"row": rows + 1, "actual": actual, "predicted": predicted, "residual": actual - predicted, "held_out": held}


def _results(study: Study, frame: int) -> dict[str, Any]:
    table, swept = _coefficient_table(study, frame), study.swept
    return {
        "target": study.target.name,
        "degree": study.run.steps[frame].degree,
        "terms": table["term"],
        "coefficients": table["coefficient"],
        "standard_errors": table["standard_error"],
        "r_squared": _r_squared(study, "training")[frame],
        "test_r_squared": _r_squared(study, "held-out")[frame],
        "training_error": study.training[frame],
        "test_error": study.held_out[frame],
        "verdict": study.verdict(frame),
        f"best_{swept}": None if study.best is None else study.places[study.best],
        "sweep": {swept: study.places, "training_error": study.training, "test_error": study.held_out},
    }


def _script(s: Settings, target: str, names: list[str], degree: int) -> str:
    parting = keywords({**asked_split(s), "seed": s.seed})
    return f"""from mlscope.engine.validation.holdout import part_rows
from mlscope.engine.data.encoder import fit_encoder
from mlscope.engine.data.targets import numeric_target
from mlscope.engine.estimation.regression import coefficients, pose, solve

target = numeric_target(data, {target!r})
train = part_rows(data, target.rows, {names!r}, target.name, {s.test_share!r}, {parting}).train
encoder = fit_encoder(data, {names!r}, train, drop_first=True)
problem = pose(encoder.transform(train), target.values[train], {degree}, indicators=~encoder.numeric)
fit = solve(problem, {degree}, {s.penalty!r}, {s.strength!r})
results = {{"coefficients": coefficients(problem, fit)}}
"""


VIEW = View("Fit a curve, and watch it go from too stiff to too supple on rows it has not seen.", Settings, build)
