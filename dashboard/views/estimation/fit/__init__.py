"""Polynomial and multiple regression, from too stiff to too supple."""

from typing import cast

from .....engine.data.wording import listed
from .....engine.estimation.regression import (
    Penalty,
    lasso,
    least_squares,
    ridge,
    training_errors,
)
from .....engine.estimation.studies.fit import polynomial_fit
from ....scene import Code, Download, Scene, Sweep
from ...painting import with_painting
from ...view import View
from .panels import BESIDE, Drawn, error_panel, main_panel, with_truth
from .settings import HIDDEN_IN_SAMPLE, Settings
from .words import captions, equation, formula, metrics, notices, titles

SOLVERS = {"none": least_squares, "ridge": ridge, "lasso": lasso}


@with_painting
def build(s: Settings) -> Scene:
    fit = polynomial_fit(
        s.table, s.table_task, degree=s.degree, penalty=cast(Penalty, s.penalty), strength=s.strength,
        over_penalty=s.penalty != "none" and s.timeline == "penalty",
        hidden=s.hidden or (None if s.columns else HIDDEN_IN_SAMPLE.get(s.sample)), reveal=s.reveal,
        test_share=s.test_share, seed=s.seed,
    )  # fmt: skip
    sweep, hidden, drawn = fit.sweep, fit.columns.hidden, Drawn(s, fit.sweep)
    withheld = [f"{listed([hidden])} is hidden from the model until it is revealed."] if hidden and not s.reveal else []
    main = main_panel(drawn, titles(fit))
    if s.truth and s.applies("truth"):
        main = with_truth(main, drawn)
    movable = any(getattr(track, "on_drag", None) for track in main.tracks)
    return Scene(
        [main, error_panel(sweep), BESIDE[s.beside](drawn)],
        captions(fit),
        results=fit.results,
        seconds=0.15 if sweep.over_penalty else 0.6,
        focus=fit.frame,
        sweep=Sweep(sweep.swept, sweep.places.tolist()),
        hint="Drag a point to move it. " * movable + "Click the error chart, or step, to choose another model.",
        metrics=metrics(sweep),
        notes=[*fit.notes, *drawn.notes, *withheld],
        notices=notices(s, fit),
        chosen={"columns": fit.columns.known, "degree": fit.degree} | ({"hidden": hidden} if hidden else {}),
        formula=formula(s.penalty),
        arithmetic=[equation(sweep, frame) for frame in range(len(sweep.places))],
        code=Code.following(sweep.run, SOLVERS[s.penalty], training_errors),
        downloads=[
            Download.table("Coefficients", "coefficients.csv", fit.coefficient_table),
            Download("Predictions", "predictions.csv", fit.prediction_table),
        ],
    )


VIEW = View("Fit a curve, and watch it go from too stiff to too supple on rows it has not seen.", Settings, build)
