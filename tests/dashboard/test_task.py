"""One task for a table, on every page."""

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from mlscope.dashboard.scene.files import results_of
from mlscope.dashboard.views.catalogue import find_view, view_names
from mlscope.dashboard.views.task import with_task
from mlscope.engine.data.table import Table

RNG, ROW = np.random.default_rng(0), np.arange(180)
SHOP = pd.DataFrame(RNG.normal(size=(180, 3)), columns=["a", "b", "c"]).assign(
    town=np.array(["north", "south", "west"])[ROW % 3], bought=RNG.integers(0, 2, 180)
)
TAKERS = [name for name in view_names() if any(s.part == "target" for s in find_view(name).settings.declared.values())]


def run(view, frame, **values):
    return results_of(find_view(view).scene(values, frame))


def settings_of(view, **texts):
    return find_view(view).settings({"sample": "upload", **texts}, Table.from_frame(SHOP))


def carried(view, **parts):
    return {key: text for key, text in with_task(settings_of(view), parts).items() if key != "sample"}


@pytest.mark.parametrize("view", TAKERS)
def test_every_view_calls_a_guess_a_guess_and_takes_a_choice(view):
    show = {"show": "line"} if view == "estimation/likelihood" else {}
    settings = settings_of(view, **show)
    target = "c" if settings.goal == "number" else "bought"
    assert settings.table_task.target == target and target not in settings.table_task.features
    assert any("is a guess" in note for note in next(find_view(view).scenes(settings)).notes)
    other = "a" if settings.goal == "number" else "town"
    assert with_task(settings, {"target": other})["target"] == other


def test_a_choice_follows_the_user_under_each_views_own_keys():
    parts = {"target": "town", "columns": "a,c", "split": "stratified"}
    assert carried("classification/compare", **parts) == parts
    assert carried("estimation/folds", **parts) == {"target": "town", "columns": "a,c", "scheme": "stratified"}
    assert carried("clustering/choose", **parts) == {"target": "town", "columns": "a,c"}
    # A line cannot be fitted to towns, so it guesses "c", which it then cannot learn from.
    assert carried("estimation/fit", **parts) == {"columns": "a", "split": "shuffled"}


def test_the_target_is_not_among_the_columns_on_offer():
    settings = settings_of("classification/boundary")
    assert [name for name, _ in settings.declared["columns"].control(settings)["options"]] == ["a", "b", "c", "town"]


def test_the_class_that_is_predicted_elsewhere_only_judges_clusters_and_colours_scores():
    found = run("clustering/points", SHOP, k=2)
    assert found["columns"] == ["a", "b", "c"] and abs(found["ari"]) < 0.1
    assert run("dimensionality/pca", SHOP)["columns"] == ["a", "b", "c"]


def test_mice_are_held_out_whole_whatever_their_column_is_called():
    mouse = ROW // 3
    frame = pd.DataFrame(RNG.normal(size=(60, 3))[mouse] + RNG.normal(0, 0.02, (180, 3)), columns=["a", "b", "c"])
    frame = frame.assign(beast=[f"m{each}" for each in mouse], arm=RNG.choice(["control", "drug"], 60)[mouse])
    assert run("classification/boundary", frame, model="knn", k=1)["test_accuracy"] < 0.8
    assert run("classification/boundary", frame, model="knn", k=1, split="stratified")["test_accuracy"] > 0.9


def test_a_place_is_learned_from_and_a_job_title_is_not():
    row = np.arange(960)
    homes = pd.DataFrame({"place": [f"area {each % 120}" for each in row], "rooms": RNG.integers(1, 6, 960)})
    homes["price"] = RNG.integers(0, 900, 120)[row % 120] + 20 * homes.rooms
    assert run("estimation/fit", homes)["test_r_squared"] == pytest.approx(1)
    jobs = pd.DataFrame({"Job": list("abcdefghij"), "Grade": ROW[1:11], "Pay": 20 + 3 * ROW[1:11] ** 2})
    assert run("estimation/fit", jobs, degree=2)["coefficients"] == pytest.approx([20, 0, 3], abs=1e-8)


def test_rounding_dust_decides_nothing():
    frame = pd.DataFrame({"x": [0, 1, 2, 1.5, 10, 11, 12, 10.5], "total": [0.3, 0.1 + 0.2] * 4})
    assert sorted(run("clustering/points", frame, k=2)["centres"]) == [[1.125], [10.875]]
    assert run("dimensionality/pca", frame)["explained_variance_ratio"][0] == pytest.approx(1)


def test_a_row_with_no_measurements_gets_no_cluster_and_no_score():
    frame = SHOP.copy()
    frame.loc[4, ["a", "b", "c"]] = np.nan
    clusters, scores = (
        find_view(view).scene({}, frame).downloads[0].make() for view in ("clustering/points", "dimensionality/pca")
    )
    assert np.flatnonzero(clusters["cluster"].isna()).tolist() == np.flatnonzero(scores["PC1"].isna()).tolist() == [4]
    expected = PCA().fit_transform(StandardScaler().fit_transform(frame[["a", "b", "c"]].dropna()))
    assert np.abs(scores[["PC1", "PC2", "PC3"]].dropna().to_numpy(float)) == pytest.approx(np.abs(expected))


def test_choosing_one_axis_leaves_the_other():
    view = find_view("classification/boundary")
    usual = view.scene({"sample": "iris"}).chosen
    assert view.scene({"sample": "iris", "x": "sepal_width"}).chosen["y"] == usual["y"]
    assert view.scene({"sample": "iris", "y": "sepal_width"}).chosen["x"] == usual["x"]
    assert "column" not in find_view("optimization/line").settings.declared["target"].resets
