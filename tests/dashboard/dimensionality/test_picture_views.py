import io

import numpy as np
import PIL.Image
import pytest

from mlscope.engine.data.photo import Photo
from mlscope.engine.errors import InputError

PIXELS = np.random.default_rng(0).integers(0, 256, (16, 24, 3))


def test_twenty_components_remove_most_of_the_noise_from_unseen_digits(results):
    found = results("compress", sample="digits", components=20, added_noise=4)
    assert (found["noisy_mse"], found["mse"]) == pytest.approx((16.02, 7.24), abs=0.005)


def test_every_component_gives_the_photo_back_and_saves_nothing(scene):
    built = scene("compress", Photo.from_array(PIXELS), patch=2, components=12)
    np.testing.assert_array_equal(PIL.Image.open(io.BytesIO(built.downloads[0].make())), PIXELS)
    assert built.results()["mse"] == 0
    assert built.results()["numbers_stored"] == 96 * 12 + 12 * 12 + 12


def test_a_grey_photo_counts_one_number_a_pixel(results):
    assert results("compress", Photo.from_array(PIXELS[..., [0, 0, 0]]), patch=4)["numbers_raw"] == 16 * 24


def test_hidden_colours_under_transparency_are_not_compressed(results):
    with pytest.raises(InputError, match="Every patch of this photo is the same"):
        results("compress", Photo.from_array(PIXELS, alpha=np.zeros((16, 24))), patch=4)


def test_a_table_that_is_not_images_is_refused(results):
    with pytest.raises(InputError, match="178 rows of 13 numbers"):
        results("compress", sample="wine")


def test_the_farthest_point_is_hardly_farther_than_the_nearest(results):
    found = results("curse", show="distances")
    places = [found["dimensions"].index(d) for d in (2, 10, 100, 1000)]
    assert np.take(found["contrast"], places) == pytest.approx([67.1, 3.03, 1.39, 1.12], rel=2e-3)
    assert found["cube_side"][places[2]] == pytest.approx(0.955, abs=5e-4)


@pytest.mark.parametrize("bins", [2, 5, 10])
def test_the_shaded_cells_are_the_occupied_ones(scene, bins):
    built = scene("curse", bins=bins)
    assert [len(boxes) for boxes in built.panels[0].tracks[0].xy.values] == built.results()["occupied"].tolist()


def test_copying_neighbours_learns_a_coarse_board_but_not_a_fine_one(results):
    coarse, fine = (results("curse", show="chequerboard", points=200, squares=squares) for squares in (2, 30))
    assert coarse["accuracy"] > 0.9 and coarse["empty_squares"] == 0
    assert fine["accuracy"] < 0.55 and fine["empty_squares"] >= 700


def test_no_random_image_is_as_like_a_digit_as_any_real_one(results):
    found = results("curse", show="random")
    assert found["closest_random"] > found["farthest_real"]


def test_a_photo_given_to_the_curse_is_shuffled(results):
    ramp = np.broadcast_to(np.arange(200)[None, :, None], (50, 200, 3))
    found = results("curse", Photo.from_array(ramp))
    assert (found["neighbour_correlation"], found["shuffled_correlation"]) == pytest.approx((1, 0), abs=0.04)
