"""The frame on screen comes first, and the other frames of large pictures follow."""

import numpy as np
import pytest

from mlscope.dashboard.scene import Lazy
from mlscope.dashboard.session import conversation


def array(message, value):
    kind, shape, offset = message["arrays"][value["array"]]
    return np.frombuffer(message["bytes"], kind, int(np.prod(shape)), offset).reshape(shape)


def held(value):
    if isinstance(value, dict) and "held" in value:
        return [value]
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return [found for part in parts for found in held(part)]


@pytest.mark.parametrize(
    ("view", "texts"),
    [
        *(("boundary", {"model": model}) for model in ("logistic", "naive_bayes", "svm", "network")),
        ("network", {"sample": "iris", "steps": "100"}),
    ],
)
def test_a_first_frame_is_that_frame_of_the_whole_run(new_player, view, texts):
    player = new_player()
    player.send("open", view=f"classification/{view}", texts=texts, showing=7)
    first, rest = player.next_with("scene"), player.next_with("scene")
    assert rest["type"] == "rest"
    assert len(first["bytes"]) < len(rest["bytes"])
    pictures = held(first["scene"])
    assert len(pictures) == len(rest["scene"]["held"]) >= 2
    for picture in pictures:
        whole, index = array(rest, rest["scene"]["held"][picture["held"]]["values"]), array(first, picture["index"])
        assert np.flatnonzero(index >= 0).tolist() == [0, 7, len(whole) - 1]  # new data may open at either end
        assert np.abs(array(first, picture["values"]).astype(int) - whole[index >= 0]).max() <= 1


def test_a_moving_timeline_gets_whole_scenes(new_player):
    shown = new_player().ask("open", view="classification/boundary", texts={"model": "logistic"}, showing=None)
    assert shown["scene"]["panels"]
    assert not held(shown["scene"])


def test_a_drag_works_out_the_other_frames_only_once_it_rests(new_player, monkeypatch):
    player, wholes, values = new_player(), [], Lazy.values.fget
    player.ask("open", view="classification/boundary", texts={"model": "naive_bayes"})
    monkeypatch.setattr(Lazy, "values", property(lambda self: wholes.append(self) or values(self)))
    monkeypatch.setattr(conversation, "NEXT_MOVE_SECONDS", 60)
    for seed in "123":
        player.send("change", changes={"seed": seed}, stroke="drag", showing=-1)
        assert held(player.next_with("scene")["scene"])
    assert not wholes
    monkeypatch.setattr(conversation, "NEXT_MOVE_SECONDS", 0)
    player.ask("change", changes={"seed": "4"}, stroke="drag", showing=-1)
    assert len(wholes) == 2
