"""The `density` view, through its settings and gestures alone."""

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KernelDensity

from mlscope.engine.data.table import Table
from mlscope.engine.data.task import task_for
from mlscope.engine.estimation.studies.density.fitting import density_fit

X, NOISE = np.random.default_rng(0).normal(size=(2, 200))


@pytest.mark.parametrize("method", ["histogram", "kernel", "mixture"])
def test_held_out_likelihood_is_in_the_columns_own_units(results, method):
    found = results("density", {"x": 1000 * np.random.default_rng(1).normal(size=3000)}, method=method)
    assert found["held_out_log_likelihood"] == pytest.approx(-np.log(1000 * np.sqrt(2 * np.pi * np.e)), abs=0.1)


@pytest.mark.parametrize("method", ["histogram", "kernel"])
@pytest.mark.parametrize("seed", range(3))
def test_a_planted_point_is_flagged_whether_or_not_it_was_trained_on(results, method, seed):
    table = {"a": np.append(X, 2), "b": np.append(X + 0.1 * NOISE, -2)}
    assert 201 in results("density", table, show="anomalies", method=method, cutoff=0.01, seed=seed)["anomalies"]


@pytest.mark.parametrize("method", ["histogram", "kernel", "mixture"])
def test_the_density_imputes_better_than_the_mean_which_loses_all_spread(results, method):
    found = results("density", {"a": X, "b": 2 * X + 0.3 * NOISE}, show="impute", method=method)
    assert found["density_rmse"] < found["mean_rmse"] / 2
    assert found["spreads"]["mean"] == 0


@pytest.mark.parametrize("method", ["kernel", "mixture"])
def test_the_test_set_has_no_say_in_the_choice(scene, results, method):
    tested = scene("density", {"x": X}, method=method).panel("density").track("test").ids
    moved = X.copy()
    moved[tested] = 3 + NOISE[tested]
    before, after = (results("density", {"x": x}, method=method) for x in (X, moved))
    assert after["sweep"]["validation"] == pytest.approx(before["sweep"]["validation"])
    assert after["training_log_likelihood"] == pytest.approx(before["training_log_likelihood"])
    assert after["held_out_log_likelihood"] < before["held_out_log_likelihood"] - 1


def test_the_bandwidth_is_the_one_that_scikit_learns_search_picks_on_the_same_folds():
    table = Table.from_frame(pd.DataFrame({"x": X}))
    fit = density_fit(table, task_for(table, "nothing"))
    setup = fit.setup
    assert np.array_equal(np.sort(np.concatenate([fold.test for fold in setup.folds])), setup.split.train)
    search = GridSearchCV(KernelDensity(), {"bandwidth": setup.settings}, cv=setup.folds, refit=False)
    assert fit.setting == search.fit(setup.points).best_params_["bandwidth"]


def test_the_caption_counts_the_anomalies_that_lie_inside_the_line(scene):
    made = scene("density", {"x": X}, show="anomalies", bandwidth=0.1, cutoff=0.1)
    fit = scene("density", {"x": X}, bandwidth=0.1).panel("density").track("data").ids
    kernels = KernelDensity(bandwidth=0.1 * X[fit].std()).fit(X[fit, None])
    found = made.results()
    above = kernels.score_samples(X[found["anomalies"] - 1, None]) > found["cutoff_log_density"] + 1e-9
    assert f" {above.sum()} lie above the line" in made.captions[made.focus]
