import numpy as np
import pytest

from mlscope.dashboard.scene import Gesture


def test_isomap_straightens_the_string_until_its_links_jump_between_turns(results):
    few, many = (results("manifold", sample="string", neighbours=count)["rank_correlation"] for count in (6, 60))
    assert (few["pca"], few["isomap"], many["isomap"]) == pytest.approx((0.234, 1, 0.290), abs=1e-3)


def test_two_clicks_choose_the_ends_of_the_path_among_sampled_rows(scene):
    settings = {"sample": "s_curve", "rows": 200}
    for place in (10, 150):
        dots = scene("manifold", **settings).panel("map").track("data")
        settings |= dots.on_click(Gesture(item=int(dots.ids[place])))
    built = scene("manifold", **settings)
    assert built.results()["path"][[0, -1]].tolist() == (dots.ids[[10, 150]] + 1).tolist()
    assert "200 of the 1,000 rows" in built.notes[0]


def test_a_graph_in_pieces_is_bridged_and_explained(scene):
    [notice] = scene("manifold", sample="blobs", noise=0.05).notices
    assert "3 pieces, joined here by 2 bridges" in notice.text


def test_a_perplexity_above_the_row_count_is_lowered_and_explained(results):
    found = results("manifold", np.random.default_rng(0).normal(size=(16, 3)), show="tsne")
    assert found["perplexity"] == 5
    assert "each example has only 15" in found["notes"][0]


def test_tsne_has_a_frame_for_every_iteration(scene):
    built = scene("manifold", show="tsne", sample="iris", steps=300)
    places = built.panel("map").track("data").xy
    assert len(built.captions) == len(places.index) == 301
    last = built.downloads[0].make()["tsne_1"]
    assert np.corrcoef(places.values[places.index[-1], :, 0], last)[0, 1] > 1 - 1e-8


def test_isomap_finds_both_angles_and_a_cross_fade_leaves_the_ducks(results):
    assert min(results("manifold", show="angles")["rank_correlation"].values()) > 0.98
    wide, narrow = (results("manifold", show="blend", gap=gap) for gap in (150, 10))
    assert wide["rotation_distance"] == 0
    assert wide["cross_fade_distance"] > 3 * narrow["cross_fade_distance"]
