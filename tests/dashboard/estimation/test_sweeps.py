"""Timelines that sweep a setting."""

import pytest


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
def test_a_frame_is_the_model_of_its_value(scene, view, settings, frame):
    before = scene(view, **settings)
    after = scene(view, **settings, **{before.sweep.key: before.sweep.values[frame]})
    assert before.focus != after.focus == frame
    assert after.captions[frame] == before.captions[frame]
