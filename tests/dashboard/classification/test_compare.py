import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mlscope.dashboard.views.classification.compare import VIEW
from mlscope.engine.classification.models import MODELS
from mlscope.engine.data.samples import load_sample
from mlscope.engine.data.table import Table
from mlscope.engine.data.targets import class_labels
from mlscope.engine.data.task import task_for
from mlscope.engine.validation.holdout import deal_folds


def test_every_model_gets_a_score_and_a_time():
    found = VIEW.scene({"folds": "2"}).results()
    assert list(found["accuracy"]) == list(MODELS)
    assert min(found["accuracy"].values()) > found["baseline_accuracy"] + 0.2
    assert min(found["fit_seconds"].values()) > 0


@pytest.mark.parametrize("measure", ["accuracy", "balanced_accuracy"])
def test_scores_agree_with_a_scikit_learn_pipeline_on_the_same_folds(measure):
    table = load_sample("breast_cancer")
    labels = class_labels(table)
    folds = deal_folds(table, task_for(table, "classes"), 5).splits
    peer = make_pipeline(StandardScaler(), KNeighborsClassifier())
    expected = cross_val_score(peer, table.frame.drop(columns=labels.name), labels.codes, cv=folds, scoring=measure)
    found = VIEW.scene({"sample": "breast_cancer", "models": "knn"}).results()
    assert found[measure]["knn"] == pytest.approx(expected.mean())


def test_tiny_classes_reduce_the_folds_and_say_so():
    table = Table.from_frame(pd.DataFrame({"x": [0.0, 1, 5, 6, 9], "class": list("aabbc")}))
    scene = VIEW.scene({"sample": "upload", "models": "tree,logistic"}, table)
    assert scene.results()["folds"] == 2
    assert any("no test score for “c”" in note for note in scene.notes)


def test_keeping_repeated_records_together_removes_their_unearned_score():
    rng = np.random.default_rng(0)
    once = pd.DataFrame({"a": rng.normal(size=80), "b": rng.normal(size=80), "class": rng.choice(["p", "q"], 80)})
    table = Table.from_frame(pd.concat([once.assign(person=[f"p{each}" for each in range(80)])] * 3))
    texts = {"sample": "upload", "target": "class", "models": "tree"}
    leaky, grouped = VIEW.scene(texts | {"split": "stratified"}, table), VIEW.scene(texts | {"group": "person"}, table)
    assert leaky.results()["accuracy"]["tree"] > 0.9
    assert any("too kind" in note for note in leaky.notes)
    assert grouped.results()["accuracy"]["tree"] < 0.65
    assert grouped.results()["features"] == ["a", "b"]
