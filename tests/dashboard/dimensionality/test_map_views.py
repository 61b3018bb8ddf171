import numpy as np
import pytest

from mlscope.dashboard.scene import Gesture, Points
from mlscope.dashboard.views.catalogue import find_view


def test_isomap_straightens_the_string_until_its_links_jump_between_turns(results):
    few, many = (results("manifold", sample="string", neighbours=count)["rank_correlation"] for count in (6, 60))
    assert (few["pca"], few["isomap"], many["isomap"]) == pytest.approx((0.234, 1, 0.290), abs=1e-3)


def test_two_clicks_choose_the_ends_of_the_path_among_sampled_rows(scene):
    settings = {"sample": "s_curve", "rows": 200}
    for place in (10, 150):
        dots = next(track for track in scene("manifold", **settings).panels[0].tracks if isinstance(track, Points))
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
    assert "each row has only 15" in found["notes"][0]


def test_tsne_has_a_frame_for_every_iteration(scene):
    built = scene("manifold", show="tsne", sample="iris", steps=300)
    places = built.panels[0].tracks[0].xy
    assert len(built.captions) == len(places.index) == 301
    last = built.downloads[0].make()["tsne_1"]
    assert np.corrcoef(places.values[places.index[-1], :, 0], last)[0, 1] > 1 - 1e-8


def test_isomap_finds_both_angles_and_a_cross_fade_leaves_the_ducks(results):
    assert min(results("manifold", show="angles")["rank_correlation"].values()) > 0.98
    wide, narrow = (results("manifold", show="blend", gap=gap) for gap in (150, 10))
    assert wide["rotation_distance"] == 0
    assert wide["cross_fade_distance"] > 3 * narrow["cross_fade_distance"]


def test_dragging_in_the_latent_map_decodes_without_training_again(scene):
    built = scene("codes", updates=600)
    changes = built.panels[0].on_click(Gesture(x=1.5, y=-0.25))
    view = find_view("dimensionality/codes")
    [moved] = view.scenes(view.settings({"updates": "600", "code": ",".join(map(str, changes["code"]))}))
    assert moved.results()["loss"] == built.results()["loss"]
    assert np.abs(moved.results()["decoded"] - built.results()["decoded"]).max() > 0.2


def test_too_strong_a_pull_collapses_the_codes_and_says_so(scene):
    assert "collapsed" in scene("codes", updates=300, kl_weight=10).notices[0].text


def test_the_three_codes_hold_as_many_numbers_and_ica_rebuilds_what_pca_does(results):
    found = results("codes", show="kinds", numbers=5)
    assert [(len(code), np.count_nonzero(code)) for code in found["codes"].values()] == [(5, 5), (80, 5), (5, 5)]
    assert found["mse"]["independent"] == pytest.approx(found["mse"]["low_dimensional"])


@pytest.mark.parametrize("leak", [0.1, 0.6, 0.95])
def test_ica_unmixes_what_pca_only_decorrelates(results, leak):
    found = results("codes", show="ica", leak=leak)
    assert found["correlation"]["pca"] == pytest.approx(0, abs=1e-9)
    assert found["mutual_information"]["pca"] > 0.1 > 0.03 > found["mutual_information"]["ica"]
    assert found["match"]["ica"] > 0.999
