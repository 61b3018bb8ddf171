"""Tables in which nothing can be predicted, though a careless split would say otherwise."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.manifold import trustworthiness
from sklearn.preprocessing import scale

from mlscope.dashboard.scene import Gesture
from mlscope.dashboard.scene.files import results_of
from mlscope.dashboard.views.catalogue import find_view
from mlscope.dashboard.views.exports import script_of
from mlscope.dashboard.views.spelling import spell
from mlscope.engine.data.files import open_file
from mlscope.engine.data.samples import load_sample
from mlscope.engine.data.table import Table


def scene_of(view, frame, **texts):
    return find_view(view).scene({"sample": "upload", **texts}, Table.from_frame(frame))


def noise(rows, seed=0):
    return pd.DataFrame(np.random.default_rng(seed).normal(size=(rows, 4)), columns=["a", "b", "c", "y"])


def classes(frame):
    return frame.assign(y=np.where(frame.y > frame.y.median(), "high", "low"))


def visits():
    frame = pd.concat([noise(80)] * 4, ignore_index=True) + 0.01 * noise(320, 1)
    return frame.assign(patient_id=[f"P{row % 80}" for row in range(320)])


def walks():
    drifting = noise(460, 5).rolling(61, win_type="hann").sum()[60:].reset_index(drop=True)
    return drifting.assign(date=pd.date_range("2020-01-01", periods=400))


# The view, whether it classifies, its settings, how to ask for a careless split, and a score where high is good.
SCORED = {
    "boundary": ("classification/boundary", True, {"model": "knn", "k": "1"}, {"split": "stratified"}, "test_accuracy"),
    "compare": ("classification/compare", True, {"models": "forest"}, {"split": "stratified"}, "accuracy"),
    "network": (
        "classification/network", False, {"task": "number", "hidden": "32"}, {"split": "stratified"}, "test_r_squared"
    ),
    "fit": ("estimation/fit", False, {"degree": "8"}, {"split": "shuffled"}, "test_r_squared"),
    "density": ("estimation/density", False, {"columns": "a,b"}, {"split": "shuffled"}, "held_out_log_likelihood"),
    "folds": ("estimation/folds", False, {"degree": "8", "target": "y"}, {"scheme": "shuffled"}, "loss"),
}  # fmt: skip


def score(scene, key):
    value = scene.results()[key]
    return -value if key == "loss" else value["forest"] if isinstance(value, dict) else value


@pytest.mark.parametrize(("make", "column"), [(visits, "patient_id"), (walks, "date")])
@pytest.mark.parametrize("case", SCORED)
def test_subjects_and_time_order_do_not_leak_by_default(case, make, column):
    view, classifies, texts, careless, key = SCORED[case]
    frame = classes(make()) if classifies else make()
    honest, flattered = scene_of(view, frame, **texts), scene_of(view, frame, **texts, **careless)
    assert score(honest, key) < score(flattered, key) - 0.2
    assert any(column in note and ("together" in note or "not shuffled" in note) for note in honest.notes)
    assert column not in honest.chosen["columns"]


@pytest.mark.parametrize("case", SCORED)
def test_copies_stay_together_and_shuffling_them_gets_a_warning(case):
    view, classifies, texts, careless, key = SCORED[case]
    tripled = pd.concat([noise(40)] * 3)
    frame = classes(tripled) if classifies else tripled
    flattered = scene_of(view, frame, **texts, **careless)
    (notice,) = (notice for notice in flattered.notices if "repeat a training row" in notice.text)
    honest = scene_of(view, frame, **texts, **{key: spell(to) for key, to in notice.remedy.action(Gesture()).items()})
    assert score(scene_of(view, frame, **texts), key) == score(honest, key) < score(flattered, key) - 0.2
    assert not any("copy" in note or "repeat a" in note for note in results_of(honest)["notes"])


@pytest.mark.parametrize("make", [visits, walks])
@pytest.mark.parametrize("case", SCORED)
def test_the_exported_script_holds_out_the_same_rows(case, make, tmp_path, monkeypatch):
    view, classifies, texts, *_ = SCORED[case]
    monkeypatch.chdir(tmp_path)
    (classes(make()) if classifies else make()).to_csv("own.csv", index=False)
    settings = find_view(view).settings({"sample": "upload", **texts}, open_file("own.csv"))
    scene, scope = find_view(view).finished(settings), {}
    exec(script_of(view, settings), scope)
    assert scope["run"].results == results_of(scene)


@pytest.mark.parametrize("view", ["classification/boundary", "classification/compare"])
def test_a_series_whose_last_rows_hold_a_whole_class_is_tested_on_the_last_of_each(view):
    frame = walks().assign(y=np.where(np.arange(400) < 350, "before", "after"))
    scene = scene_of(view, frame)
    assert any("last rows of each class" in note for note in scene.notes)


@pytest.mark.parametrize("view", ["classification/boundary", "classification/network", "estimation/folds"])
def test_a_rare_class_comes_with_its_baseline_and_balanced_accuracy(view):
    frame = noise(1000).assign(y=np.where(np.arange(1000) % 20, "no", "yes"))
    found = scene_of(view, frame).results()
    assert found["baseline_accuracy"] == pytest.approx(0.95, abs=0.005)
    assert found["balanced_accuracy"] == pytest.approx(0.5, abs=0.06)
    assert np.shape(found["confusion"]) == (2, 2)


def test_a_subject_that_is_the_target_does_not_also_group_the_rows():
    assert (
        scene_of("classification/boundary", visits(), target="patient_id", model="knn", k="1").results()[
            "test_accuracy"
        ]
        > 0.9
    )


def test_folds_are_fewer_when_a_class_is_tiny():
    scene = scene_of("estimation/folds", noise(40).assign(y=["rare"] * 3 + ["usual"] * 37))
    assert scene.results()["k"] == 3
    assert any("rarest class" in note for note in scene.notes)


@pytest.mark.parametrize("name", ["class", "Cultivar"])
def test_labels_written_as_numbers_are_not_measurements(name):
    wine = load_wine(as_frame=True)
    frame = wine.data.assign(**{name: wine.target + 1})
    expected = PCA().fit(scale(wine.data)).explained_variance_ratio_
    assert scene_of("dimensionality/pca", frame).results()["explained_variance_ratio"] == pytest.approx(expected)
    assert scene_of("clustering/points", frame).results()["ari"] > 0.85
    assert scene_of("estimation/folds", frame).results()["accuracy"] > 0.9


def test_pca_names_every_column_of_labels_that_it_leaves_out():
    notes = " ".join(scene_of("dimensionality/pca", noise(40).assign(p=["u", "v"] * 20, q=list("wxyz") * 10)).notes)
    assert "“p”" in notes
    assert "“q”" in notes


def test_uploaded_pixels_keep_their_unit_on_every_page():
    frame = pd.DataFrame(np.random.default_rng(0).integers(0, 255, (40, 4)), columns=["1x1", "1x2", "2x1", "2x2"])
    assert not scene_of("clustering/points", frame).chosen["scale"]
    assert not scene_of("dimensionality/pca", frame).chosen["scale"]


def test_a_row_with_no_measurements_is_not_given_a_place_on_a_map():
    assert find_view("dimensionality/manifold").scene({"sample": "penguins"}).results()["rows"] == 342
    scene = find_view("dimensionality/pca").scene({"sample": "penguins"})
    (ids,) = (track.ids for track in scene.panels[0].tracks if track.link == "row")
    assert set(range(344)) - set(ids) == {3, 271}


def test_two_columns_are_judged_on_the_line_that_pca_flattens_them_to():
    rows = load_sample("string").frame.iloc[:, :2].to_numpy()
    found = find_view("dimensionality/manifold").scene({"sample": "string", "neighbours": "6"}).results()
    expected = trustworthiness(rows, PCA(1).fit_transform(rows))
    assert found["trustworthiness"] == pytest.approx({"pca": expected, "isomap": 1}, abs=1e-3)
