"""Timelines that preview other values of a setting."""

import pytest

from mlscope.dashboard.scene import Gesture


@pytest.mark.parametrize(
    ("view", "settings", "frame"),
    [
        ("fit", {}, 7),
        ("fit", {"penalty": "lasso"}, 5),
        ("density", {}, 3),
        ("density", {"method": "mixture"}, 6),
        ("density", {"show": "anomalies"}, 25),
    ],
)
def test_a_frame_is_a_preview_until_it_is_taken_up(scene, view, settings, frame):
    before = scene(view, **settings)
    titles = before.panel({"fit": "curve", "density": "density"}[view]).title.values
    assert [title.endswith("(preview)") for title in titles].index(False) == before.focus
    after = scene(view, **settings, **before.buttons[0].action(Gesture(frame=frame)))
    assert before.focus != after.focus == frame
    assert after.captions[frame] == before.captions[frame]
