"""`estimation/predict` beside scikit-learn: the same search for time, and its three usual models for quality."""

import time
import warnings
from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

import numpy as np
import pandas as pd
from sklearn import datasets, ensemble, linear_model
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from threadpoolctl import threadpool_limits

from benchmarks.timing import Comparison, report
from mlscope.dashboard.scene.packing import pack
from mlscope.dashboard.views.catalogue import find_view
from mlscope.engine import cache
from mlscope.engine.classification.neural.training import suited_recipe
from mlscope.engine.data.samples import load_sample
from mlscope.engine.data.table import Table
from mlscope.engine.data.task import task_for
from mlscope.engine.estimation.studies.predict.contenders import contenders, settings_of
from mlscope.engine.estimation.studies.predict.outcome import Prediction, prediction_in_stages
from mlscope.engine.estimation.studies.predict.plan import Plan, plan_for

T = TypeVar("T")

SEED = 7319  # no default of the race was chosen on a table drawn with this seed
NOISE_TABLES = 20


def tables(seed: int = SEED) -> Iterator[Table]:
    def table(name: str, drawn: Any, classes: bool) -> Table:
        x, y = drawn
        frame = pd.DataFrame(x).add_prefix("x").assign(y=[f"class {each}" for each in y] if classes else y)
        return Table.from_frame(frame, name, "y", made_up=True)

    make = datasets.make_classification
    yield table("three classes", make(600, 12, n_informative=6, n_classes=3, random_state=seed), True)
    yield table("rare class", make(3000, 20, n_informative=8, weights=[0.85], flip_y=0.05, random_state=seed), True)
    yield table("nested spheres", datasets.make_hastie_10_2(20_000, random_state=seed), True)
    yield table("linear", datasets.make_regression(500, 25, noise=80, random_state=seed), False)
    yield table("Friedman 1", datasets.make_friedman1(3000, noise=1, random_state=seed), False)
    x, y = datasets.make_friedman3(20_000, noise=0.1, random_state=seed)
    rng = np.random.default_rng(seed)
    kind = rng.integers(6, size=len(y))
    mixed = pd.DataFrame(np.where(rng.random(x.shape) < 0.03, np.nan, x)).assign(kind=np.array(list("abcdef"))[kind])
    yield table("labels and gaps", (mixed, y * (1 + kind % 3 / 2)), False)


def predicted(table: Table) -> Prediction:
    cache.forget()
    task = task_for(table)
    measure = "accuracy" if task.classes else "r_squared"
    *_, last = prediction_in_stages(plan_for(table, task), measure, list(contenders(task.classes)))
    return last.with_test()


def peer_of(plan: Plan, name: str, value: Any) -> Any:
    """The same model with the same settings. Boosting is scikit-learn's quicker kind, by histograms."""
    rows, classes = len(plan.folds[0].train), bool(plan.classes)
    match name:
        case "baseline":
            return DummyClassifier() if classes else DummyRegressor()
        case "ridge":
            return linear_model.Ridge(value)
        case "logistic":
            return linear_model.LogisticRegression(C=1 / value, max_iter=200)
        case "knn":
            return (KNeighborsClassifier if classes else KNeighborsRegressor)(value)
        case "tree":
            return (DecisionTreeClassifier if classes else DecisionTreeRegressor)(max_depth=value)
        case "forest" if classes:
            return ensemble.RandomForestClassifier(max_depth=value)
        case "forest":
            forest: Any = ensemble.RandomForestRegressor
            return forest(max_depth=value, max_features=1 / 3)
        case "boosting":
            ours = settings_of(plan, name, value, rows)
            kind: Any = ensemble.HistGradientBoostingClassifier if classes else ensemble.HistGradientBoostingRegressor
            return kind(
                learning_rate=ours["shrinkage"],
                max_iter=value,
                max_depth=ours["depth"],
                min_samples_leaf=ours["leaf_rows"],
                early_stopping=False,
            )
        case "network":
            recipe = suited_recipe(rows, 1)
            network: Any = MLPClassifier
            epochs = -(-recipe.updates * recipe.batch_size // rows)
            return network((value,), "tanh", batch_size=recipe.batch_size, learning_rate_init=0.02, max_iter=epochs)
        case _:
            return (
                SVC(C=value) if name == "svm" else GaussianNB() if name == "naive_bayes" else linear_model.Perceptron()
            )


def pipeline(plan: Plan, model: Any) -> Pipeline:
    prepare: Any = make_pipeline(SimpleImputer(), StandardScaler())
    if any(plan.table.kinds[name] != "number" for name in plan.task.features):
        labels = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
        numbers, others = make_column_selector(dtype_include="number"), make_column_selector(dtype_exclude="number")
        prepare = make_column_transformer((prepare, numbers), (labels, others))
    return Pipeline([("prepare", prepare), ("model", model)])


def test_score(plan: Plan, model: Any) -> float:
    x, (train, test, *_) = plan.table.frame[plan.task.features], plan.parts
    return float(pipeline(plan, model).fit(x.iloc[train], plan.y[train]).score(x.iloc[test], plan.y[test]))


def same_search(found: Prediction) -> float:
    """Each model and setting that the race tried, once, on its folds; then its winner on the test set."""
    plan, race = found.plan, found.race
    tried = dict.fromkeys((entry.name, entry.value) for entries in (race.usual, *race.curves) for entry in entries)
    models = {"model": [peer_of(plan, name, value) for name, value in tried]}
    search = GridSearchCV(pipeline(plan, models["model"][0]), models, cv=plan.folds, refit=False)
    search.fit(plan.table.frame[plan.task.features], plan.y)
    return test_score(plan, peer_of(plan, race.winner.name, race.winner.value))


def best_usual_score(plan: Plan) -> float:
    if plan.classes:
        usual = (
            linear_model.LogisticRegression,
            ensemble.RandomForestClassifier,
            ensemble.HistGradientBoostingClassifier,
        )
    else:
        usual = linear_model.Ridge, ensemble.RandomForestRegressor, ensemble.HistGradientBoostingRegressor
    return max(test_score(plan, kind(random_state=0)) for kind in usual)


def timed(work: Callable[..., T], *arguments: Any) -> tuple[T, float]:
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def first_picture(table: Table) -> None:
    view = find_view("estimation/predict")
    cache.forget()
    pack(next(view.scenes(view.settings({"sample": "upload"}, table))))


def race(table: Table) -> Comparison:
    found, our_seconds = timed(predicted, table)
    _, their_seconds = timed(same_search, found)
    ours, theirs = found.exam.score if found.exam else np.nan, best_usual_score(found.plan)
    quality = (
        f"{found.race.winner.name} {ours:.3f} against {theirs:.3f}{'' if ours >= theirs - 0.02 else ' **missed**'}; "
        f"first picture {1000 * timed(first_picture, table)[1]:.0f} ms"
    )
    what = f"Race, tune and test: {table.name}, {table.rows:,} x {len(found.plan.task.features)}"
    return Comparison(what, "GridSearchCV", our_seconds, their_seconds, 3, quality)


def false_alarms() -> int:
    """How many tables of pure noise are said to hold a model that beats the baseline."""
    rng, alarms = np.random.default_rng(SEED), 0
    for turn in range(NOISE_TABLES):
        rows = int(rng.integers(40, 600))
        y = rng.choice(["no", "yes"], rows) if turn % 2 else rng.normal(size=rows)
        frame = pd.DataFrame(rng.normal(size=(rows, rng.integers(2, 12)))).add_prefix("x").assign(y=y)
        alarms += predicted(Table.from_frame(frame, target="y")).race.beats_baseline
    return alarms


def comparisons() -> Iterator[Comparison]:
    """In processor time on one thread, once each, after a small table of each kind for imports and compiling."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning), threadpool_limits(1):
        for name in ("iris", "tips"):
            race(cast(Table, load_sample(name)))
        yield from map(race, tables())
        print(f"\nPure noise was said to beat the baseline in {false_alarms()} of {NOISE_TABLES} tables.\n")


if __name__ == "__main__":
    report(comparisons())
