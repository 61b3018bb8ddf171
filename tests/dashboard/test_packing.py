import json
import struct

import numpy as np
import pytest

from mlscope.dashboard.scene import Frames, Plot, Points, Scene
from mlscope.dashboard.scene.packing import pack
from mlscope.dashboard.site.pages import scene_page


def scene_of(*tracks, caption="."):
    return Scene([Plot("main", "", tracks)], [caption], results=dict)


def received(message):
    (length,) = struct.unpack_from("<I", message)
    header, body = json.loads(message[4 : 4 + length]), message[4 + length :]
    assert (4 + length) % 8 == 0
    return [
        np.frombuffer(body, kind, int(np.prod(shape)), offset).reshape(shape)
        for kind, shape, offset in header["arrays"].values()
    ]


@pytest.mark.parametrize("offset", [0, 2000, 1e9])
def test_points_far_from_zero_stay_apart(offset):
    points = np.random.default_rng(0).random((5000, 2)) + np.array([offset, 0])
    (sent,) = [array for array in received(pack(scene_of(Points(points))).message({})) if array.ndim == 2]
    np.testing.assert_allclose(sent - [offset, 0], points - [offset, 0], atol=1e-6)


def test_only_changed_arrays_are_sent_again():
    points = np.arange(20.0).reshape(10, 2)
    first = pack(scene_of(Points(points, group=Frames(np.zeros((3, 10), int)))))
    second = pack(scene_of(Points(points.copy(), group=Frames(np.ones((3, 10), int)))))
    assert [array.shape for array in received(second.message({}, first.arrays))] == [(3, 10)]


def test_text_cannot_break_out_of_an_exported_page():
    markup = "</title></script><script>alert(1)</script>"
    assert b"<script>alert" not in scene_page(markup, scene_of(caption=markup))
