"""The studies, called as a program would call them."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.neighbors import KernelDensity

from mlscope.engine.data.table import Table
from mlscope.engine.data.task import task_for
from mlscope.engine.estimation.sampling import Estimator
from mlscope.engine.estimation.studies.bootstrap import bootstrapped
from mlscope.engine.estimation.studies.density.fitting import density_fit
from mlscope.engine.estimation.studies.density.uses import anomalies
from mlscope.engine.estimation.studies.fit.polynomial import polynomial_fit
from mlscope.engine.estimation.studies.folds.plan import plan_folds
from mlscope.engine.estimation.studies.folds.scores import cross_validation
from mlscope.engine.estimation.studies.tradeoff import many_fits

X, NOISE = np.random.default_rng(0).normal(size=(2, 80))
Y = 2 * X + NOISE
TABLE = Table.from_frame(pd.DataFrame({"x": X, "y": Y}))
TASK = task_for(TABLE, "number", "y")


def test_a_fit_predicts_as_least_squares_on_its_training_rows_does():
    table = polynomial_fit(TABLE, TASK, degree=1).prediction_table()
    line = LinearRegression().fit(X[table["set"] == "training", None], Y[table["set"] == "training"])
    assert table["predicted"].tolist() == pytest.approx(line.predict(X[:, None]))


def test_each_row_is_predicted_by_the_other_folds():
    table = cross_validation(
        plan_folds(TABLE, task_for(TABLE, "number", "y", split="in_order"), k=4, degree=1)
    ).row_table()
    assert table["predicted"].tolist() == pytest.approx(
        cross_val_predict(LinearRegression(), X[:, None], Y, cv=KFold(4))
    )


@pytest.mark.parametrize("split", ["shuffled", "in_order"])
def test_anomalies_are_scored_by_the_density_of_their_own_split(split):
    fit = density_fit(TABLE, task_for(TABLE, "nothing", split=split), ["x"], setting=0.3)
    train, test = fit.setup.split
    kernels = KernelDensity(bandwidth=0.3 * X[train].std()).fit(X[train, None])
    assert anomalies(fit, 0.05).scores[test] == pytest.approx(kernels.score_samples(X[test, None]))


def test_a_dragged_setting_repeats_no_training():
    assert polynomial_fit(TABLE, TASK, degree=2).sweep is polynomial_fit(TABLE, TASK, degree=5).sweep
    assert density_fit(TABLE, TASK, setting=0.2).setup is density_fit(TABLE, TASK, setting=0.7).setup
    low, high = (many_fits("sine", degree, 12, 0.3, 20, even=True, seed=0) for degree in (1, 9))
    assert low.simulation is high.simulation
    narrow, wide = (
        bootstrapped(TABLE, "x", None, Estimator("mean"), repeats=50, level=level, seed=0) for level in (0.5, 0.9)
    )
    assert narrow.resamples is wide.resamples
