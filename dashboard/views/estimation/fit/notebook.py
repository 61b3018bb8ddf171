"""One regression, fitted again in a notebook."""

from collections.abc import Mapping
from typing import Any

from .....engine.estimation.studies.fit.models import ModelFit
from .....engine.estimation.studies.fit.polynomial import PolynomialFit
from .....engine.estimation.studies.fit.shared import Fits
from ...ipynb import Cell, Words, comparison, data_cells, preparation
from ...ipynb.peers import DIFFERENCES, peer_of
from ...ipynb.supervised import SPLIT, errors, parts_of, training


def model_cells(fit: ModelFit, seed: int) -> list[Cell]:
    peer = peer_of(fit.model, fit.regressor.settings, False, len(fit.split.train), len(fit.encoder.names), seed)
    model = [*preparation(fit.model == "knn"), *training(str(peer), [peer.imported])]
    return _cells(fit, fit.notes, model, fit.scores(-1), DIFFERENCES)


def polynomial_cells(fit: PolynomialFit, penalty: str) -> list[Cell]:
    sweep, strength = fit.sweep, fit.sweep.run.steps[fit.frame].strength
    if fit.degree == 0:
        steps, path = "DummyRegressor()", "dummy.DummyRegressor"
    elif not strength:
        steps, path = "StandardScaler(), LinearRegression(tol=1e-14)", "linear_model.LinearRegression"
    elif penalty == "ridge":  # our λ is charged against the mean squared error of a standardised target
        steps, path = f"StandardScaler(), Ridge(alpha={strength!r} * len(y_train))", "linear_model.Ridge"
    else:
        lasso = f"Lasso(alpha={strength!r} * y_train.std(ddof=0) / 2, tol=1e-8, max_iter=200_000)"
        steps, path = f"StandardScaler(), {lasso}", "linear_model.Lasso"
    model = [*preparation(True, sweep.encoder, fit.degree), *training(steps, [f"sklearn.{path}"])]
    return _cells(sweep, fit.notes, model, sweep.scores(fit.frame))


def _cells(fit: Fits, notes: list[str], model: list[Cell], found: Mapping[str, Any], why: str = "") -> list[Cell]:
    table, (train, test, *_) = fit.encoder.table, fit.split
    scores = {"r_squared": "model.score(X_train, y_train)"}
    scores |= {"test_r_squared": "model.score(X_test, y_test)"} if len(test) else {}
    marks = {"part": parts_of(table.rows, train, test)}
    return [
        Words("# Regression\n\nThis repeats mlscope's fit with scikit-learn."),
        *data_cells(table, fit.encoder.columns, notes, fit.target.name, marks=marks),
        *SPLIT,
        *model,
        *errors(False, bool(len(test))),
        *comparison({key: (code, found[key]) for key, code in scores.items()}, why),
    ]
