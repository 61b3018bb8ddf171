import numpy as np
import pytest

from mlscope.engine.data.photo import Photo


def test_the_farthest_point_is_hardly_farther_than_the_nearest(results):
    found = results("curse", show="distances")
    places = [found["dimensions"].index(d) for d in (2, 10, 100, 1000)]
    assert np.take(found["contrast"], places) == pytest.approx([67.1, 3.03, 1.39, 1.12], rel=2e-3)
    assert found["cube_side"][places[2]] == pytest.approx(0.955, abs=5e-4)


@pytest.mark.parametrize("bins", [2, 5, 10])
def test_the_shaded_cells_are_the_occupied_ones(scene, bins):
    built = scene("curse", bins=bins)
    shaded = built.panel("cells").track("occupied")
    assert [len(boxes) for boxes in shaded.xy.values] == built.results()["occupied"].tolist()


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
