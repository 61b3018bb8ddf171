import numpy as np
import pytest

from mlscope.engine.dimensionality import curse
from mlscope.engine.dimensionality.rendering import render


def test_occupied_cells_match_a_histogram():
    points = np.random.default_rng(0).random((200, 5))
    for d, step in enumerate(curse.filling_cells(points, 4), start=1):
        counts = np.histogramdd(points[:, :d], 4, [(0, 1)] * d)[0]
        assert (step.total, step.occupied) == (counts.size, np.count_nonzero(counts))
        assert step.expected == pytest.approx(counts.size * (1 - (1 - 1 / counts.size) ** 200))


def test_distances_concentrate():
    contrasts = [step.contrast for step in curse.spreading_distances(501, [2, 10, 100, 1000])]
    assert contrasts == pytest.approx([67.1, 3.03, 1.39, 1.12], rel=2e-3)
    assert curse.side_holding(0.01, 100) == pytest.approx(0.955, abs=5e-4)


def test_shuffling_keeps_every_colour_and_destroys_neighbourhoods():
    image = np.repeat(np.arange(6000).reshape(60, 100, 1), 3, axis=2)
    untouched, half, whole = curse.shuffled(image, [0, 0.5, 1])
    np.testing.assert_array_equal(untouched, image)
    np.testing.assert_array_equal(np.sort(whole.reshape(-1, 3), axis=0), image.reshape(-1, 3))
    correlations = [curse.neighbour_correlation(curse.brightness(each)) for each in (untouched, half, whole)]
    assert correlations == pytest.approx([1, 0.25, 0], abs=0.04)


def test_the_duck_seen_from_its_other_side_is_its_mirror_image():
    left, right, above = render(np.array([-90.0, 90, -90]), np.array([0.0, 0, 60])).reshape(3, 32, 32)
    np.testing.assert_allclose(left, right[:, ::-1], atol=1e-3)
    assert np.abs(left - above).mean() > 0.05
