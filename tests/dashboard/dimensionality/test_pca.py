import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris, load_wine
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score

from mlscope.dashboard.scene import Gesture
from mlscope.engine.errors import InputError


def test_wine_is_standardised_and_the_switch_shows_why(scene, results):
    standardised, raw = results("pca", sample="wine"), results("pca", sample="wine", scale=False)
    assert standardised["explained_variance_ratio"][0] == pytest.approx(0.362, abs=5e-4)
    assert standardised["components_for_95"] == 10
    assert raw["explained_variance_ratio"][0] == pytest.approx(0.998, abs=5e-4)
    built = scene("pca", sample="wine", scale=False)
    assert "“proline” (loading 0.9998)" in built.captions[-1]
    assert built.buttons[0].action(Gesture()) == {"scale": True}


def test_standardised_wine_clusters_by_cultivar(scene):
    agreement = []
    for scale in (False, True):
        scores = scene("pca", sample="wine", scale=scale).downloads[0].make().filter(like="PC").to_numpy()
        labels = KMeans(3, n_init=10, random_state=0).fit_predict(scores)
        agreement.append(adjusted_rand_score(load_wine().target, labels))
    assert agreement == pytest.approx([0.371, 0.897], abs=0.02)


def test_pixels_are_only_centred(results):
    found = results("pca", sample="digits")
    assert not found["scale"]
    assert (found["variance_kept"], found["components_for_90"]) == (pytest.approx(0.285, abs=5e-4), 21)


@pytest.mark.parametrize("scale", [False, True])
def test_two_points_far_from_the_origin(results, scale):
    found = results("pca", np.array([[1, -1], [-1, 1]] * 10) + 1e8, scale=scale)
    assert found["components"][0] == pytest.approx([0.5**0.5, -(0.5**0.5)])
    assert found["explained_variance_ratio"] == pytest.approx([1, 0])


@pytest.mark.parametrize("sample", ["iris", "swiss_roll", "spirals", "stretched", "digits"])
def test_the_animation_ends_on_the_scores_with_a_diagonal_covariance(scene, sample):
    built = scene("pca", sample=sample, keep=3)
    drawn = built.panel("cloud").track("data").xy.values[-1]
    scores = built.downloads[0].make().filter(like="PC").to_numpy()[:, : drawn.shape[1]]
    np.testing.assert_allclose(drawn / np.abs(drawn).max(), scores / np.abs(scores).max(), atol=1e-9)
    covariance = built.panel("covariance").track("matrix").values.values[-1, ::-1]
    np.testing.assert_allclose(covariance, np.diag(covariance.diagonal()), atol=1e-6)


def test_scores_download_beside_their_labels_and_the_colour_stays_out(scene):
    scores = scene("pca", sample="iris", scale=False, colour="petal_width").downloads[0].make()
    assert list(scores)[3:] == ["petal_width", "species", "PC1", "PC2", "PC3"]
    np.testing.assert_allclose(scores.iloc[:, 5:], PCA().fit_transform(load_iris().data[:, :3]), atol=1e-9)


def test_the_error_is_what_rebuilding_really_loses(results):
    rows = load_iris().data
    oracle = PCA(2).fit(rows)
    missed = np.sum((rows - oracle.inverse_transform(oracle.transform(rows))) ** 2) / 149
    assert results("pca", sample="iris", scale=False)["reconstruction_error"] == pytest.approx(missed)


def test_long_and_wide_tables_say_what_was_left_out(results):
    rng = np.random.default_rng(0)
    assert "5,000 of the 6,000 rows" in results("pca", rng.normal(size=(6000, 3)))["notes"][0]
    assert results("pca", rng.normal(size=(310, 320)))["notes"] == ["Found the first 10 of 310 components."]


def test_one_column_is_refused(results):
    with pytest.raises(InputError, match="at least 2 columns"):
        results("pca", {"mass": [1.5, 2.5, 4]})


def test_turning_by_hand_trades_variance_for_error(scene, results):
    data = {"a": [-2.5, 2.5, 0, 0], "b": [0, 0, -1.25, 1.25]}
    along, across = (results("pca", data, show="hand", scale=False, angle=angle) for angle in (0, 90))
    assert (along["variance_kept"], across["variance_kept"]) == pytest.approx((0.8, 0.2))
    assert along["reconstruction_error"] == pytest.approx(3.125 / 3)
    canvas = scene("pca", data, show="hand", scale=False).panel("canvas")
    rows, handles = canvas.track("data"), canvas.track("handles")
    assert handles.on_drag(Gesture(x=-1, y=-1)) == {"angle": 45, "frame": 0}
    moved = results("pca", data, show="hand", scale=False, **rows.on_drag(Gesture(x=0, y=0, item=0)))
    assert moved["mean"] == pytest.approx([0.625, 0])


def test_dragging_a_point_of_the_sample_moves_that_point_alone(scene, results):
    rows = scene("pca", show="hand").panel("canvas").track("data")
    points = np.array(rows.xy)
    points[7] = 0.5, 0.25
    changes = {key: value for key, value in rows.on_drag(Gesture(x=0.5, y=0.25, item=7)).items() if value is not None}
    assert results("pca", show="hand", **changes)["mean"] == pytest.approx(points.mean(axis=0), abs=1e-3)


def test_it_opens_on_a_cloud_of_two_features(results):
    found = results("pca")
    assert (len(found["columns"]), found["keep"]) == (2, 1)
