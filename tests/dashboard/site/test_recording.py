import io
import itertools
import re
import zipfile

import av
import numpy as np
import pytest
from PIL import Image

import mlscope
from mlscope.dashboard.cli import main
from mlscope.dashboard.lessons.course import course
from mlscope.dashboard.lessons.lesson import Lesson, Step
from mlscope.dashboard.scene.files import content_of
from mlscope.dashboard.scene.film import joined
from mlscope.dashboard.scene.packing import pack
from mlscope.dashboard.session.state import State
from mlscope.dashboard.session.workspace import Workspace
from mlscope.dashboard.site import folder, pages
from mlscope.dashboard.site.home import home
from mlscope.dashboard.site.recorder import Budget
from mlscope.dashboard.site.takes import playable
from mlscope.dashboard.views.catalogue import find_view, view_names

LESSON = """+++
version = 2
view = "optimization/descent"
controls = ["learning_rate"]
[settings]
steps = 5
+++
# Steps <b>
Try a step size of 0.0123.
"""
CLASS = "Student name,student_id,hours,sleep,mark,passed\n" + "".join(
    f'"Pupil, Zq{n}x",{880000 + 7 * n},{n % 11},{n * 7 % 5 + 5},{n * 13 % 50 + 40},{"yes" if n % 11 > 4 else "no"}\n'
    for n in range(60)
)


@pytest.fixture(autouse=True)
def small_budgets(monkeypatch):
    monkeypatch.setattr(pages, "ONE_VIEW", Budget(250e3, 600))


def test_every_recorded_run_is_the_live_run_of_its_settings(recorded):
    step = Step("Watch.", controls=("learning_rate", "steps"))
    lesson = Lesson("Rates", "optimization/descent", {"steps": "8"}, (step,))
    page = recorded(pages.lessons_page(Workspace(), "Week 1", {"a": lesson}).content)
    (grid,) = page.setup["grids"]
    cells = itertools.product(*([(dial["key"], text) for text, _ in dial["stops"]] for dial in grid["dials"]))
    assert min(len(dial["stops"]) for dial in grid["dials"]) > 1
    for cell, name in zip(cells, grid["runs"], strict=True):
        live, (message, arrays) = pack(Workspace().scene(State(lesson.view, dict(cell)))), page.run(name)
        assert message["scene"]["captions"] == live.outline["captions"]
        assert {key: arrays[key].tobytes() for key in message["uses"]} == {
            key: array.tobytes() for key, array in live.arrays.items()
        }
    stored = [entry for piece in page.pieces.values() for entry in page.split(piece)[0]["arrays"] if entry[3] > 50_000]
    assert 0 < len(stored) == len({entry[0] for entry in stored})


def test_a_page_keeps_to_its_budget_and_says_what_it_is(recorded):
    content = pages.view_page(Workspace(), State("estimation/tradeoff")).content
    page = recorded(content)
    assert len(content) < 2.2e6 + 250e3 * 4 / 3
    assert f"<title>{find_view('estimation/tradeoff').scene({}).guide.method}</title>" in page.html
    assert "<noscript>" in page.html


@pytest.mark.parametrize(
    ("view", "settings"),
    [("dimensionality/pca", {}), ("classification/features", {"show": "kinds"}), ("clustering/points", {})],
)
def test_identifiers_are_left_out_and_the_page_says_what_it_holds(recorded, view, settings):
    workspace = Workspace()
    state = State(view, {"sample": "upload", **settings}, workspace.load(CLASS.encode(), "class.csv").ref)
    export = pages.view_page(workspace, state)
    everything = b"".join(recorded(export.content).pieces.values())
    assert (b"Pupil" in everything, b"880007" in everything) == (False, False)
    assert all(name in export.holds for name in ["class.csv", "hours", "leaves out", "Student name"])
    assert export.holds == recorded(export.content).setup["holds"]


def test_identifiers_are_kept_when_asked_for(recorded, tmp_path):
    (tmp_path / "class.csv").write_text(CLASS)
    mlscope.dimensionality.pca(tmp_path / "class.csv").save(tmp_path / "pca.html", identifiers=True)
    assert b"Pupil, Zq7x" in b"".join(recorded((tmp_path / "pca.html").read_bytes()).pieces.values())


def test_export_replaces_its_own_site_and_nothing_else(tmp_path, capsys):
    (tmp_path / "week.md").write_text(LESSON)
    out, command = tmp_path / "site", ["export", str(tmp_path / "week.md"), "--out"]
    assert main([*command, str(tmp_path)]) == 2
    assert "did not write" in capsys.readouterr().err
    assert main([*command, str(out)]) == 0
    assert 'href="lessons/mine-1.html"' in (out / "index.html").read_text("utf-8")
    assert "Steps <b>" not in (out / "index.html").read_text("utf-8")
    before = set((out / "pieces").iterdir())
    (out / "notes.txt").write_text("Mine")
    (tmp_path / "week.md").write_text(LESSON.replace("steps = 5", "steps = 6"))
    assert main([*command, str(out)]) == 0
    written = {file.relative_to(out).as_posix() for file in out.rglob("*") if file.is_file()}
    assert written == {"notes.txt", folder.MANIFEST, *(out / folder.MANIFEST).read_text().splitlines()}
    assert not all(file.exists() for file in before)


def pngs(frames):
    files = [io.BytesIO() for _ in frames]
    for frame, file in zip(frames, files, strict=True):
        Image.fromarray(frame).save(file, "PNG")
    return files


def gradient(shift):
    ramp = np.linspace([255, 255, 255], [180, 210, 230], 301).round().astype(np.uint8)
    frame = np.tile(ramp, (201, 1, 1))
    frame[:20] = np.random.default_rng(0).integers(0, 256, (20, 301, 3))
    frame[100:140, shift : shift + 40] = (194, 37, 92)
    return frame


def test_a_gif_keeps_a_gradient_smooth():
    frames = [gradient(0), gradient(50)]
    first = np.asarray(Image.open(io.BytesIO(joined(pngs(frames), 100))).convert("RGB"))
    assert np.abs(first.astype(int) - frames[0])[20:].mean() < 1


def test_a_video_is_h264_with_the_frames_colours_and_length():
    frames = [gradient(0), gradient(50), gradient(100)]
    with av.open(io.BytesIO(joined(pngs(frames), 500, "mp4"))) as video:
        stream = video.streams.video[0]
        shown = [frame.to_ndarray(format="yuv444p") for frame in video.decode(stream)]
        assert (stream.codec_context.name, stream.pix_fmt, len(shown)) == ("h264", "yuv420p", 90)
        assert (stream.codec_context.colorspace, stream.codec_context.color_range) == (1, 1)  # BT.709, limited range
    assert shown[20][:, 120, 70].tolist() == pytest.approx([80, 136, 195], abs=2)  # RGB 194, 37, 92 in that form


def test_downloads_of_a_sample_photo_carry_its_credit():
    scene = find_view("clustering/image").scene({"sample": "china_small", "k": 2})
    files = {each.filename[-3:]: io.BytesIO(content_of(each, scene.credit)) for each in scene.downloads}
    assert "CC BY" in Image.open(files["png"]).info["Copyright"]
    assert b"CC BY" in zipfile.ZipFile(files["zip"]).read("credit.txt")
    plain = np.asarray(Image.open(files["png"]).convert("RGB"))
    signed = np.asarray(Image.open(io.BytesIO(content_of(scene.downloads[0], scene.credit, signed=True))))
    assert np.array_equal(signed[: len(plain)], plain)
    assert signed[len(plain) :].min() < 100 and (signed[-1] == 255).all() and (signed[len(plain) :, -1] == 255).all()


def test_a_lesson_that_offers_the_start_can_move_it(recorded):
    lesson = Lesson("Starts", "optimization/descent", {"steps": "4"}, (Step("Watch.", controls=("start",)),))
    (grid,) = recorded(pages.lessons_page(Workspace(), "Week 1", {"a": lesson}).content).setup["grids"]
    starts = [[float(each) for each in text.split(",")] for text, _ in grid["dials"][0]["stops"]]
    assert (grid["handle"], grid["places"]) == ("start", starts)
    assert len(starts) > 4


def test_a_recorded_lesson_has_no_pad_and_no_step_about_drawing(recorded):
    steps = Step("Watch."), Step("Draw.", panels=("pad", "answer"))
    lesson = Lesson("Digits", "classification/network", {"show": "digits", "layers": "0"}, steps)
    page = recorded(pages.lessons_page(Workspace(), "Week 1", {"a": lesson}, budget=Budget(1, 1)).content)
    assert len(page.setup["lessons"][0]["steps"]) == 1
    scene = page.run(page.setup["grids"][0]["runs"][0])[0]["scene"]
    assert "pad" not in repr([[panel["name"] for panel in scene["panels"]], scene["layout"], scene["guide"]])
    assert "Draw" not in scene["hint"]


def test_the_concept_index_leads_to_the_steps_that_teach():
    index = home("Course", course(), view_names(), "").partition('id="concepts"')[2]
    taught = re.findall(r'href="lessons/([\w-]+).html#step=(\d+)"><b>([\w ]+)<', index)
    assert len(taught) > 50
    assert all(concept in playable(course()[name]).steps[int(step) - 1].teaches for name, step, concept in taught)
    assert set(re.findall(r'href="(?!lessons)(.*?).html', index)) <= set(view_names())


def test_a_sites_predict_page_ends_with_the_test_score(recorded, monkeypatch):
    monkeypatch.setattr(pages, "ONE_VIEW", Budget(1, 1))
    files = folder.build_site(Workspace(), "Course", {}, ["estimation/predict"]).files
    page = recorded(b"".join([files["estimation/predict.html"], *(files[name] for name in files if "pieces" in name)]))
    assert "on the 89 test rows" in page.run(page.setup["grids"][0]["runs"][0])[0]["scene"]["captions"][-1]
