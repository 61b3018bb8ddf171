import base64
import io

import numpy as np
import plotly.io as pio
import pytest
from PIL import Image as Pillow

from mlscope.dashboard.cli import main
from mlscope.dashboard.scene import Axis, Field, Frames, Image, Lines, Plot, Points, Scene, Text, marks
from mlscope.dashboard.scene.figure import figure_of
from mlscope.engine.errors import InputError


def figure_with(*tracks, frames=3, text="words"):
    plot = Plot("main", text, tracks, x=Axis(text))
    return figure_of(Scene([plot], [text] * frames, results=dict), title=text)


def test_a_growing_path_gains_a_vertex_a_frame_and_still_points_are_stored_once():
    figure = figure_with(Points([[5, 6]], hover={"mass": [2.5]}), marks.growing([[0, 0], [1, 2], [3, 1]]))
    assert figure.data[0].hovertext == ("mass: 2.5",)
    assert [frame.data[0].x[:-1].tolist() for frame in figure.frames] == [[0], [0, 1], [0, 1, 3]]
    assert all(0 not in frame.traces for frame in figure.frames)
    assert len(figure.layout.sliders[0].steps) == 3


def test_a_line_that_is_born_later_is_hidden_until_then():
    figure = figure_with(Lines([[0, 0], [1, 1]], born=2))
    assert [frame.data[0].visible for frame in figure.frames] == [False, False, True]


def test_contours_lie_at_their_level():
    x, y = marks.cell_centres((-2, 2, 0, 3), 80, 60)
    cone = Field(np.hypot(x, y[:, None] - 1.5), extent=(-2, 2, 0, 3), limits=(0, 3), levels=[1])
    circle = figure_with(cone).data[1]
    assert np.hypot(circle.x, circle.y - 1.5)[:-1] == pytest.approx(1, abs=0.01)


def test_the_top_row_of_an_image_is_at_the_top():
    (trace,) = figure_with(Image(np.array([[255], [0]], np.uint8), extent=(0, 1, 0, 2))).data
    rows = np.asarray(Pillow.open(io.BytesIO(base64.b64decode(trace.source.partition(",")[2]))))[:, 0, 0]
    assert {trace.y0 + trace.dy * place: grey for place, grey in enumerate(rows)} == {0.5: 0, 1.5: 255}


def test_a_long_run_is_thinned_and_keeps_both_ends():
    clouds = np.random.default_rng(0).normal(size=(300, 10_000, 2))
    figure = figure_with(Points(Frames(clouds)), frames=300)
    assert 3e6 < len(figure.to_json()) < 5e6
    assert (figure.frames[0].name, figure.frames[-1].name) == ("0", "299")


def test_users_text_stays_text():
    text = '<a href="x">%{y}</a>'
    written = figure_with(Text([[0, 0]], text), Points([[0, 0]], hover={text: [text]}), text=text).to_plotly_json()
    assert "<a" not in str(written)
    assert "%{" not in str(written)


def test_the_command_writes_a_figure_with_true_3d(tmp_path):
    assert main(["run", "optimization/descent", "show=surface", "steps=5", "--out", str(tmp_path / "x.json")]) == 0
    assert {"surface", "scatter3d"} < {trace.type for trace in pio.read_json(tmp_path / "x.json").data}


def test_a_wrong_panel_is_refused_by_name():
    with pytest.raises(InputError, match="Choose from main"):
        figure_of(Scene([Plot("main", "", [])], [""], results=dict), "side")
