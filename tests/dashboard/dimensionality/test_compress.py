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
