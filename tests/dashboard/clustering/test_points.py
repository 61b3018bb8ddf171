import io

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.cluster import DBSCAN, KMeans
from sklearn.metrics import adjusted_rand_score

from mlscope.dashboard.scene import Gesture
from mlscope.dashboard.scene.files import content_of, results_of
from mlscope.dashboard.scene.packing import pack
from mlscope.dashboard.views.catalogue import find_view
from mlscope.dashboard.views.clustering.points import METHODS
from mlscope.engine.data.samples import load_sample
from mlscope.engine.errors import InputError
from mlscope.tests.dashboard.scenes import view_scene

BLOBS = load_sample("blobs").frame
XY = BLOBS[["x1", "x2"]].to_numpy()


def scene(table=None, view="points", **settings):
    return view_scene(f"clustering/{view}", table, **settings)


def results(*arguments, **settings):
    return results_of(scene(*arguments, **settings))


def saved(made):
    return pd.read_csv(io.BytesIO(content_of(made.downloads[0])))


def centres(made):
    return made.panel("points").track("centres")


def test_converged_does_not_mean_best():
    stuck = results(sample="four_corners", centres="0,0,0,1")
    assert (stuck["inertia"], stuck["converged"]) == (16, True)
    assert results(sample="four_corners", centres="0,0,4,0")["inertia"] == 1
    assert sorted(stuck["every_start_inertias"]) == [1, 1, 1, 1, 16, 16]
    assert "from 1 to 16" in scene(sample="four_corners", k=2, start="random", show="restarts").captions[-1]


def test_restarts_cannot_fix_moons_but_dbscan_can():
    assert results(sample="moons", noise=0.05, k=2)["ari"] == pytest.approx(0.241, abs=0.03)
    assert results(sample="moons", noise=0.05, method="dbscan")["ari"] > 0.98


@pytest.mark.parametrize(("scale", "ari"), [(False, 0.371), (True, 0.897)])
def test_units_decide_the_wine_clusters(scale, ari):
    found = results(sample="wine", scale=scale)
    assert found["ari"] == pytest.approx(ari, abs=0.002)
    assert len(found["columns"]) == 13
    assert any("principal plane" in note for note in found["notes"])


def test_centres_are_in_the_files_units_and_inertia_in_the_space_clustered():
    table = {"mass": 4000 + 900 * XY[:, 0], "length": 0.2 + 0.01 * XY[:, 1]}
    found, theirs = results(table), KMeans(3, n_init=10, random_state=0).fit((XY - XY.mean(axis=0)) / XY.std(axis=0))
    assert found["inertia"] == pytest.approx(theirs.inertia_)
    means = pd.DataFrame(table).groupby(theirs.labels_).mean().to_numpy()
    assert np.sort(found["centres"], axis=0) == pytest.approx(np.sort(means, axis=0))


@pytest.mark.parametrize("method", ["kmeans", "mixture", "agglomerative"])
@pytest.mark.parametrize("values", [[3, 8], [0, 0, 1, 1]])
def test_two_distinct_values_give_two_clusters_and_a_note(method, values):
    found = results({"x": values}, method=method, k=3)
    assert sorted(np.ravel(found["centres"])) == pytest.approx(sorted(set(values)))
    assert any("only 2 distinct points" in note for note in found["notes"])


def test_a_blank_cell_is_counted():
    found = results({"a": [1, 2, None, 9, 10], "b": [1, 2, 2, 9, 9]}, k=2)
    assert sum(found["sizes"]) == 5
    assert any("1 missing cell" in note for note in found["notes"])


def test_the_variance_floor_holds_in_the_files_units():
    found = results({"x": [9999, 0]}, method="mixture", k=2, scale=False, variance_floor=0.1)
    assert np.ravel(found["variances"]) == pytest.approx([0.1, 0.1])


@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize("method", METHODS)
def test_a_huge_offset_changes_no_cluster(method, scale):
    plain, shifted = (scene({"a": XY[:, 0] + by, "b": XY[:, 1] + by}, method=method, scale=scale) for by in (0, 1e9))
    assert adjusted_rand_score(saved(plain)["cluster"], saved(shifted)["cluster"]) == 1


def test_the_saved_table_keeps_a_column_that_is_already_called_cluster():
    table = saved(scene({"a": XY[:, 0], "b": XY[:, 1], "cluster": BLOBS["class"]}))
    assert list(table) == ["a", "b", "cluster", "cluster_2"]
    assert table["cluster"].astype(str).tolist() == BLOBS["class"].astype(str).tolist()
    assert set(table["cluster_2"]) == {1, 2, 3}


def test_labels_are_never_clustered_on():
    table = {"a": XY[:, 0], "b": XY[:, 1], "kind": np.arange(300) % 3 * 1000}
    found = results(table, target="kind")
    assert (found["columns"], found["ari"] > 0.9) == (["a", "b"], True)
    with pytest.raises(InputError, match="known labels"):
        scene(table, target="kind", columns="a,kind")


def test_a_dragged_centre_keeps_the_past_and_continues_from_there():
    before = scene()
    changes = centres(before).on_drag(Gesture(x=2.0, y=1.5, frame=5, item=1))
    after = scene(**changes)
    assert (after.captions[:6], changes["frame"]) == (before.captions[:6], 6)
    start = centres(before).xy.values[5].copy()
    start[1] = 2, 1.5
    assert results_of(after)["centres"] == pytest.approx(
        KMeans(3, init=start, n_init=1, tol=0).fit(XY).cluster_centers_
    )
    assert len(centres(after).on_drag(Gesture(x=1, y=1, frame=6, item=1))["edits"]) == 1


def test_centres_can_be_added_and_removed_in_mid_run():
    added = scene(**scene().panel("points").on_click(Gesture(x=0, y=0, frame=6)))
    assert len(results_of(added)["sizes"]) == 4
    assert len(results(**centres(added).on_click(Gesture(frame=9, item=0)))["sizes"]) == 3
    assert len(results(**centres(added).on_click(Gesture(frame=5, item=0)))["sizes"]) == 2


@pytest.mark.parametrize("edits", ["3", "3:jump:1", "3:move:9:0:0", "3:add:nan:0", "3:remove:1,4:remove:1,5:remove:1"])
def test_bad_edits_are_named(edits):
    with pytest.raises(InputError, match="edits"):
        scene(edits=edits)


@pytest.mark.parametrize("sample", ["blobs", "wine"])
def test_a_centre_placed_by_hand_appears_where_it_was_clicked(sample):
    changes = scene(sample=sample, start="hand").panel("points").on_click(Gesture(x=0.5, y=-1))
    assert centres(scene(sample=sample, **changes)).xy.values[0, 0] == pytest.approx([0.5, -1], abs=0.01)


def test_an_emptied_cluster_is_explained():
    made = scene(centres="0,0,1,0,90,90")
    assert "Centroid 3 gets no point" in made.captions[1]
    assert "Empty cluster 3 took over" in made.captions[2]
    assert min(results_of(made)["sizes"]) > 0


def test_dbscan_and_a_dragged_cut_agree_with_the_libraries():
    theirs = DBSCAN(0.2, min_samples=6).fit_predict(XY)
    ours = saved(scene(method="dbscan", radius=0.2, min_points=6))["cluster"]
    assert ours.tolist() == np.where(theirs < 0, -1, theirs + 1).tolist()
    changes = scene(method="agglomerative").panel("tree").track("cut").on_drag(Gesture(y=3))
    ours = saved(scene(method="agglomerative", **changes))["cluster"]
    assert adjusted_rand_score(ours, fcluster(linkage(XY, "ward"), 3, "distance")) == 1


def test_profiles_are_in_the_files_units():
    made = scene(sample="iris", show="profiles")
    profiles = pd.read_csv(io.BytesIO(content_of(made.downloads[1])))
    petals = saved(made).groupby("cluster")["petal_length"]
    assert profiles["mean of petal_length"].tolist() == pytest.approx(petals.mean().tolist())
    assert profiles["deviation of petal_length"].tolist() == pytest.approx(petals.std(ddof=0).tolist())


def test_a_rare_distant_group_survives_sampling():
    values = np.random.default_rng(0).normal(size=(200_000, 2))
    values[:3] += 2000
    assert sorted(results({"a": values[:, 0], "b": values[:, 1]}, k=2, restarts=2)["sizes"]) == [3, 199_997]


def test_choosing_finds_three_blobs_and_no_structure_in_a_square():
    blobs = results(view="choose")
    assert (blobs["best_silhouette_k"], blobs["best_bic_k"]) == (3, 3)
    assert all("not clearly above" in caption for caption in scene(view="choose", sample="uniform").captions[1:])
    assert len(results(view="choose", k=scene(view="choose").sweep.values[4])["shown"]["sizes"]) == 5


AWKWARD = {
    "one row": {"a": [1.0], "b": [2.0], "c": [3.0]},
    "two wide rows": {name: [1.0, 2.0] for name in "abcde"},
    "constant": {"a": [5.0] * 6, "b": [0.1] * 6},
    "one missing": {"a": [np.nan] * 4, "b": [1.0, 2, 4, 8]},
    "a line": {"a": [1.0, 2, 3, 4, 9], "b": [2.0, 4, 6, 8, 18], "c": [0.0] * 5},
    "huge": {"a": [1e35, -1e35, 3e34, 0], "b": [1.0, 2, 3, 4]},
    "tiny": {"a": [1e-35, 2e-35, 8e-35, 9e-35]},
    "labels": {"a": [1.0, 2, 8, 9], "b": ["x", "y", "x", None]},
}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_tables_account_for_every_row(name, scale):
    table = AWKWARD[name]
    common, rows = {"columns": list(table), "scale": scale}, len(table["a"])
    shows = [{"method": method, "show": show} for method in METHODS for show in ("steps", "profiles", "three")]
    for settings in [*shows, {"show": "restarts"}, {"distance": "manhattan", "start": "random"}, {"view": "choose"}]:
        made = scene(table, **common, **settings)
        found = results_of(made)
        assert sum(found.get("shown", found)["sizes"]) + found.get("noise", 0) == rows
        assert pack(made).arrays
        assert not [caption for caption in made.captions if "nan" in caption or "undefined" in caption]
        assert all(content_of(each) for each in made.downloads)


def test_numbers_too_large_to_square_are_refused_or_left_out():
    table = {"a": [1e200, -1e200, 3e199]}
    with pytest.raises(InputError, match="too large"):
        scene(table)
    assert results({**table, "b": [1.0, 2, 4]})["sizes"] == [1, 1, 1]


@pytest.mark.parametrize("sample", ["moons", "circles", "spirals"])
def test_dbscan_finds_the_shapes_at_their_defaults(sample):
    for seed in "0123":
        made = find_view("clustering/points").scene({"sample": sample, "method": "dbscan", "seed": seed})
        assert made.results()["ari"] > 0.95
