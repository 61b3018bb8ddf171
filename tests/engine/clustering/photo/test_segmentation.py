import tracemalloc

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from skimage.color import rgb2lab
from skimage.metrics import peak_signal_noise_ratio, structural_similarity
from sklearn.cluster import KMeans

from mlscope.engine.clustering.photo.colours import count_colours, look_up
from mlscope.engine.clustering.photo.fidelity import psnr, ssim
from mlscope.engine.clustering.photo.segmentation import best_attempt, colour_cloud, ending, shuffled, with_position
from mlscope.engine.clustering.photo.superpixels import mean_colours, superpixels
from mlscope.engine.data.photo import Photo
from mlscope.engine.data.samples import load_sample

CAT = Photo.from_array(load_sample("chelsea").pixels[::2, ::2])


def segment(cloud, k, seed=0):
    return ending(cloud, best_attempt(cloud, k, seed=seed))


def test_colours_are_counted_as_numpy_counts_them():
    colours, counts = count_colours(CAT.pixels)
    expected = np.unique(CAT.pixels.reshape(-1, 3), axis=0, return_counts=True)
    assert np.array_equal(colours, expected[0])
    assert np.array_equal(counts, expected[1])


@pytest.mark.parametrize(("space", "position"), [("rgb", 0), ("lab", 0), ("lab", 0.7)])
def test_labels_and_scores_match_a_pixel_by_pixel_reckoning(space, position):
    painting = segment(with_position(colour_cloud(CAT, space), position), 6)
    points = (rgb2lab(CAT.pixels) if space == "lab" else CAT.pixels).reshape(-1, 3)
    if position:
        y, x = np.indices((CAT.height, CAT.width)).reshape(2, -1) * position * 100 / CAT.width
        points = np.column_stack([points, x, y])
    costs, totals = cdist(points, painting.centres, "sqeuclidean"), painting.totals()
    repainted = painting.palette[painting.labels()]
    assert np.mean(painting.labels().ravel() == costs.argmin(axis=1)) > 0.9999
    assert np.array_equal(totals.sizes, np.bincount(painting.labels().ravel()))
    assert totals.inertia == pytest.approx(costs.min(axis=1).sum(), rel=1e-5)
    assert totals.inertia < 1.03 * KMeans(6, random_state=0).fit(points).inertia_
    assert psnr(totals) == pytest.approx(peak_signal_noise_ratio(CAT.pixels, repainted))
    assert ssim(painting) == pytest.approx(structural_similarity(CAT.pixels, repainted, channel_axis=2), abs=1e-4)


def test_sampled_ssim_is_close_to_the_whole():
    photo = Photo.from_array(np.tile(load_sample("coffee").pixels, (1, 2, 1)))
    painting = segment(colour_cloud(photo, "rgb"), 5)
    whole = structural_similarity(photo.pixels, painting.palette[painting.labels()], channel_axis=2)
    assert ssim(painting) == pytest.approx(whole, abs=0.01)


@pytest.mark.parametrize("space", ["rgb", "lab"])
@pytest.mark.parametrize("seed", range(3))
def test_a_small_red_ball_on_a_lawn_keeps_its_colour(space, seed):
    pixels = np.random.default_rng(seed).integers(-3, 4, (1500, 2000, 3), np.int16) + np.int16([50, 140, 40])
    pixels[700:712, 900:912] = [220, 20, 20]  # one pixel in 20,000
    painting = segment(colour_cloud(Photo.from_array(pixels), space), 8, seed=seed)
    assert painting.palette[painting.labels()[705, 905]].tolist() == [220, 20, 20]


@pytest.mark.parametrize("seed", range(8))
def test_a_ball_that_only_just_earns_a_centre_gets_it(seed):
    pixels = np.random.default_rng(seed).normal([50, 140, 40], 6, (400, 500, 3)).round()
    pixels[:8, :8] = [220, 20, 20]
    assert [220, 20, 20] in segment(colour_cloud(Photo.from_array(pixels), "rgb"), 4, seed=seed).palette.tolist()


def test_shuffling_the_pixels_changes_no_assignment():
    plain, mixed = segment(colour_cloud(CAT), 5), segment(colour_cloud(shuffled(CAT)), 5)
    assert np.array_equal(
        mixed.palette[mixed.labels()], shuffled(Photo.from_array(plain.palette[plain.labels()])).pixels
    )


@pytest.mark.parametrize("position", [0, 0.1])
def test_transparent_pixels_do_not_count(position):
    pixels, alpha = np.zeros((10, 10, 3)), np.zeros((10, 10))
    pixels[:3], alpha[:3] = [200, 10, 10], 255
    painting = segment(with_position(colour_cloud(Photo.from_array(pixels, alpha=alpha)), position), 1)
    assert (painting.palette.tolist(), painting.totals().sizes.tolist()) == ([[200, 10, 10]], [30])


def test_slic_follows_the_edges_of_a_grey_image():
    y, x = np.indices((120, 160))
    photo = Photo.from_array(np.where(np.hypot(x - 71, y - 53) < 37, 170, 70)[..., None].repeat(3, axis=2))
    regions = superpixels(photo, 30)
    assert np.mean(np.abs(mean_colours(photo, regions)[regions].astype(int) - photo.pixels) > 10) < 0.01


@pytest.mark.parametrize("position", [0, 0.1])
def test_faint_pixels_take_no_centre(position):
    pixels, alpha = np.full((8, 8, 3), [0, 255, 0]), np.ones((8, 8))
    pixels[0], pixels[1], alpha[:2] = [200, 0, 0], [0, 0, 200], 255
    palette = segment(with_position(colour_cloud(Photo.from_array(pixels, alpha=alpha), "rgb"), position), 2).palette
    assert np.array(sorted(palette.tolist())) == pytest.approx(np.array([[0, 0, 200], [200, 0, 0]]), abs=7)


@pytest.mark.parametrize("position", [0, 0.1])
def test_a_pixel_weighs_as_much_as_it_shows(position):
    pixels, alpha = CAT.pixels[:40, :40], np.random.default_rng(0).choice([0, 1, 90, 255], (40, 40))
    pixels = np.where(alpha[..., None] < 255, 255 - pixels, pixels)
    photo, colours, weights = Photo.from_array(pixels, alpha=alpha), pixels.reshape(-1, 3), alpha.ravel() / 255
    painting, mean = segment(with_position(colour_cloud(photo, "rgb"), position), 1), np.average(colours, 0, weights)
    assert painting.centres[0, :3] == pytest.approx(mean)
    assert mean_colours(photo, np.zeros((40, 40), int))[0].tolist() == mean.round().tolist()
    error = np.average((colours - mean.round()) ** 2, 0, weights).mean()
    assert psnr(painting.totals()) == pytest.approx(10 * np.log10(255**2 / error))


def test_counting_and_looking_up_colours_needs_no_table_of_all_colours():
    def both():
        colours, _ = count_colours(CAT.pixels)
        return colours[look_up(CAT.pixels, colours, np.arange(len(colours), dtype=np.int32))]

    assert np.array_equal(both(), CAT.pixels)  # and it is compiled before memory is measured
    tracemalloc.start()
    both()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * 2**20
