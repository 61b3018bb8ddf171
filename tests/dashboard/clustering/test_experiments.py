"""What each "Try this" says to notice really happens."""

import re

import pytest

from mlscope.dashboard.scene.files import results_of
from mlscope.tests.dashboard.scenes import tried


def results(name="points", **picture):
    return map(results_of, tried(f"clustering/{name}", **picture))


def test_kmeans():
    opening, many, stuck, moons = results()
    assert many["inertia"] < opening["inertia"] and many["ari"] < 0.6 < opening["ari"]
    assert stuck["inertia"] == 16 and moons["ari"] < 0.3


def test_mixture():
    _, stretched, circles, moons = (each["ari"] for each in results(method="mixture"))
    assert stretched > 0.95 and circles < 0.23 and moons < 0.3


def test_dbscan():
    _, moons, small, large = results(method="dbscan")
    assert moons["ari"] == 1 and len(small["sizes"]) > 10 and sum(small["sizes"]) < sum(moons["sizes"])
    assert len(large["sizes"]) == 1


def test_merging():
    three, two, single, ward = results(method="agglomerative")
    assert set(two["sizes"]) & set(three["sizes"]) and single["ari"] == 1 and ward["ari"] < 0.5


def test_restarts():
    _, blobs, many, four = (scene.captions[-1] for scene in tried("clustering/points", show="restarts"))
    assert "almost equal" in blobs and "different local minima" in many and "from 1 to 16" in four


def test_profiles():
    _, penguins, wine, raw = tried("clustering/points", show="profiles")
    assert "flipper_length_mm averages 217" in penguins.captions[0] and "proline" in raw.captions[0]
    assert results_of(wine)["ari"] > 0.85 > 0.4 > results_of(raw)["ari"]


def test_three_tasks():
    _, penguins, rings, uniform = tried("clustering/points", show="three")
    assert results_of(penguins)["ari"] > 0.75 and "3 clusters" in uniform.captions[-1]
    assert re.search(r"keeps 5\d%", rings.captions[2])


def test_choosing_k():
    _, many, uniform, penguins = (scene.captions[scene.focus] for scene in tried("clustering/choose"))
    assert "not clearly above" in many and "not clearly above" in uniform
    assert penguins.startswith("k = 2") and "best silhouette" in penguins


def test_photo():
    opening, two, shuffled, placed = results("image")
    assert two["compression_ratio"] == pytest.approx(24, abs=0.05)
    assert shuffled["hex"] == opening["hex"] != placed["hex"]


def test_every_k():
    _, *ratios = (each["compression_ratio"] for each in results("image", show="sweep"))
    assert ratios == pytest.approx([24, 6, 4], abs=0.05)


def test_superpixels():
    opening, _, placed, grid = tried("clustering/image", show="slic")
    before, after = (int(scene.metrics[0].value.replace(",", "")) for scene in (opening, placed))
    assert after < before / 10 and grid.metrics[1].value == "150"
