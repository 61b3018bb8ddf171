"""The picture of polynomial and multiple regression, from underfitting to overfitting."""

from typing import cast

from .....engine.estimation.regression import Penalty, lasso, least_squares, ridge, training_errors
from .....engine.estimation.studies.fit.polynomial import Sweep as Polynomials
from .....engine.estimation.studies.fit.polynomial import polynomial_fit
from ....scene import Code, Counter, Download, Panel, Scene, Sweep
from ... import ipynb
from .charts import coefficients_panel, error_panel, paths_panel, residuals_panel
from .guide import polynomial_guide
from .notebook import polynomial_cells
from .panels import Drawn, drag_hint, main_panel
from .settings import Settings
from .words import captions, equation, formula, metrics, notices, titles, withheld

SOLVERS = {"none": least_squares, "ridge": ridge, "lasso": lasso}


def polynomial_scene(s: Settings) -> Scene:
    fit = polynomial_fit(
        s.table, s.table_task, degree=s.degree, penalty=cast(Penalty, s.penalty), strength=s.strength,
        over_penalty=s.penalty != "none" and s.timeline == "penalty",
        hidden=s.hidden_column, reveal=s.reveal,
        test_share=s.test_share, seed=s.seed,
    )  # fmt: skip
    sweep, hidden, drawn = fit.sweep, fit.columns.hidden, Drawn(s, fit.sweep)
    main = main_panel(drawn, titles(fit))
    return Scene(
        [main, error_panel(sweep), _beside(s.beside, sweep, drawn)],
        captions(fit),
        results=fit.results,
        guide=polynomial_guide(main.name, s.beside, s.penalty, tested=sweep.best is not None),
        counter=Counter("λ" if sweep.over_penalty else "Degree", sweep.places),
        seconds=0.15 if sweep.over_penalty else 0.6,
        focus=fit.frame,
        sweep=Sweep(sweep.swept, sweep.places.tolist()),
        hint=drag_hint(main) + "Click the error chart, or step, to choose another model.",
        metrics=metrics(sweep),
        notes=[*fit.notes, *drawn.notes, *withheld(s, hidden)],
        notices=notices(s, fit),
        chosen={"columns": fit.columns.known, "degree": fit.degree} | ({"hidden": hidden} if hidden else {}),
        formula=formula(s.penalty),
        arithmetic=[equation(sweep, frame) for frame in range(len(sweep.places))],
        code=Code.following(sweep.run, SOLVERS[s.penalty], training_errors),
        trained=fit.trained,
        downloads=[
            Download.table("Coefficients", "coefficients.csv", fit.coefficient_table),
            Download("Predictions", "predictions.csv", fit.prediction_table),
            ipynb.download(s, "fit", lambda: polynomial_cells(fit, s.penalty)),
        ],
    )


def _beside(kind: str, sweep: Polynomials, drawn: Drawn) -> Panel:
    if kind == "residuals":
        return residuals_panel(drawn)
    return paths_panel(sweep) if kind == "paths" else coefficients_panel(sweep)
