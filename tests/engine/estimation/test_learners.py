import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.feature_selection import SelectKBest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from mlscope.engine.data.table import Table
from mlscope.engine.estimation import learners, selection
from mlscope.engine.validation.cross import cross_validate, mean_loss, mistakes, squared_error
from mlscope.engine.validation.folds import Split
from mlscope.engine.validation.splitter import IN_ORDER, Splitter


def test_leaving_one_out_of_a_mean_matches_the_hand_solution():
    y = np.array([0.0, 3, 6])
    learn = learners.polynomials(Table.from_frame(pd.DataFrame({"x": y})), ["x"], y, "none", [(0, 0)])
    tested = list(cross_validate(IN_ORDER.folds(np.arange(3), 3), learn, y, squared_error))
    assert [fold.losses.item() for fold in tested] == pytest.approx([20.25, 0, 20.25])


def test_a_degree_sweep_matches_pipelines_that_fill_gaps_inside_each_fold():
    rng = np.random.default_rng(0)
    x = rng.normal(size=47)
    y = np.sin(2 * x) + rng.normal(0, 0.2, 47)
    x[::9] = np.nan
    folds = Splitter().folds(np.arange(47), 5)
    table = Table.from_frame(pd.DataFrame({"x": x}))
    learn = learners.polynomials(table, ["x"], y, "none", [(degree, 0) for degree in range(5)])
    pipelines = [make_pipeline(SimpleImputer(), PolynomialFeatures(degree), LinearRegression()) for degree in range(5)]
    right = [np.mean((cross_val_predict(pipeline, x[:, None], y, cv=folds) - y) ** 2) for pipeline in pipelines]
    assert mean_loss(list(cross_validate(folds, learn, y, squared_error))) == pytest.approx(right)


def test_iris_on_scikit_learns_folds_gets_its_score():
    x, labels = load_iris(return_X_y=True)
    folds = [Split(*fold) for fold in StratifiedKFold(3, shuffle=True, random_state=0).split(x, labels)]
    table = Table.from_frame(pd.DataFrame(x))
    tested = list(
        cross_validate(folds, learners.logistic_models(table, table.columns, labels, [None]), labels, mistakes)
    )
    right = cross_val_predict(make_pipeline(StandardScaler(), LogisticRegression()), x, labels, cv=folds)
    assert 1 - mean_loss(tested)[0] == pytest.approx(np.mean(right == labels)) == pytest.approx(0.953, abs=5e-4)


def test_a_fold_that_saw_one_class_predicts_that_class():
    labels = np.repeat([0, 1], 4)
    learn = learners.logistic_models(Table.from_frame(pd.DataFrame({"x": range(8)})), ["x"], labels, [None])
    assert mean_loss(list(cross_validate(IN_ORDER.folds(np.arange(8), 2), learn, labels, mistakes))) == [1]


def test_the_best_columns_are_those_of_the_f_test():
    x, labels = selection.pure_noise(61, 500, 0)
    assert selection.best_columns(x, labels, 20).tolist() == SelectKBest(k=20).fit(x, labels).get_support(True).tolist()
