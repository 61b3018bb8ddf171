"""Playlists: saving a screen, the file and its limits, and the offline export."""

import base64
import json
import random
import re
import zlib
from dataclasses import replace
from pathlib import Path

import pytest

from mlscope.dashboard.lessons.cards import lesson_card
from mlscope.dashboard.lessons.course import course
from mlscope.dashboard.lessons.lesson import DataFile, Lesson, Step
from mlscope.dashboard.lessons.playlist import (
    MAX_CARRIED_BYTES,
    MAX_LESSONS,
    MAX_PLAYLIST_BYTES,
    Playlist,
    read_playlist,
    write_playlist,
)
from mlscope.dashboard.session.carrying import what_is_carried
from mlscope.dashboard.session.errands import run_errand
from mlscope.dashboard.session.playlists import adopt_browser_copy, browser_copy
from mlscope.dashboard.session.screen import Screen
from mlscope.dashboard.session.state import State
from mlscope.dashboard.session.workspace import Workspace
from mlscope.dashboard.site.pages import lessons_page
from mlscope.dashboard.site.recorder import Budget
from mlscope.engine.errors import InputError

# Written by the release that introduced version 1. Never regenerate it: change the reader until it opens again.
VERSION_1 = Path(__file__).with_name("playlists") / "version-1.mlscope.json"
MARKS = b"hours|mark|remark\n1|3|secret-a\n2|5|secret-b\n3|7|secret-c\n4|9|secret-d\n5|11|secret-e\n"
FIT = {"sample": "upload", "target": "mark", "columns": "hours", "degree": "1", "test_share": "0"}
FORM = {"title": "Größe <b>", "question": "Why?", "explanation": "", "controls": ["degree"], "guess": False}
PLAIN = Lesson("Race", "optimization/descent", {"steps": "3"}, (Step("Who wins?"),))


def saved(workspace, state, kept="", **form):
    message = {"type": "save_lesson", "lesson": FORM | {"carry": True} | form, "kept": kept}
    return run_errand(message, state, workspace)[0]


@pytest.fixture
def workspace():
    """A tab that has saved one lesson on its own table."""
    workspace = Workspace()
    saved(workspace, State("estimation/fit", FIT, workspace.load(MARKS, "marks.csv", {"separator": "|"}).ref))
    return workspace


def results_in_a_new_tab(playlist, place):
    screen, lesson = Screen(Workspace(on_show=playlist.lessons)), playlist.lessons[place]
    screen.handle({"type": "open", "view": lesson.view, "texts": lesson.settings, "lesson": place})
    return screen.workspace.scene(screen.state).results()


def test_a_saved_screen_spells_out_its_defaults_and_reopens_with_its_data(workspace):
    reopened = read_playlist(write_playlist(workspace.playlist))
    assert reopened == workspace.playlist
    assert reopened.lessons[0].settings.items() >= {"penalty": "none", "seed": "0", "upload": "marks.csv"}.items()
    assert [what_is_carried(file) for file in reopened.files] == ["2 columns of marks.csv: “hours”, “mark”"]
    assert list(results_in_a_new_tab(reopened, 0)["coefficients"]) == pytest.approx([1, 2])


@pytest.mark.parametrize("texts, carry", [(FIT, False), ({"sample": "sine"}, True)])
def test_a_file_is_carried_only_if_that_was_chosen_and_the_lesson_draws_it(texts, carry):
    workspace = Workspace()
    saved(workspace, State("estimation/fit", texts, workspace.load(MARKS, "marks.csv").ref), carry=carry)
    assert json.loads(write_playlist(workspace.playlist))["files"] == []


def test_a_lesson_without_its_file_asks_for_it_by_name(workspace):
    bare = read_playlist(browser_copy(workspace).encode(), {})
    with pytest.raises(InputError, match=r"marks\.csv"):
        results_in_a_new_tab(bare, 0)
    with pytest.raises(InputError, match=r"lesson 1, Größe <b>, needs marks\.csv.*Carry it"):
        lessons_page(Workspace(), "Week 1", {"a": bare.lessons[0]})


def test_saving_joins_what_another_tab_saved_and_keeps_the_carried_file(workspace):
    other_tabs = write_playlist(workspace.playlist.extended([PLAIN]), by_digest=True).decode()
    for _ in "twice":
        answer = saved(workspace, State("estimation/fit"), other_tabs, title="Third")
    assert [lesson.title for lesson in workspace.playlist.lessons] == ["Größe <b>", "Race", "Third"]
    assert "lesson 3" in answer["message"]
    assert [file["digest"] for file in json.loads(answer["kept"])["files"]] == [workspace.playlist.files[0].digest]


@pytest.mark.parametrize(
    "texts, form, cause", [({}, {"title": " "}, "title is empty"), ({"degree": "many"}, {}, "degree cannot be")]
)
def test_a_faulty_screen_is_not_saved(workspace, texts, form, cause):
    before = workspace.playlist
    with pytest.raises(InputError, match=cause):
        saved(workspace, State("estimation/fit", texts), **form)
    assert workspace.playlist == before


def test_lessons_that_share_a_file_carry_it_once(workspace):
    twice = workspace.playlist.extended([PLAIN, replace(workspace.playlist.lessons[0], title="Again")])
    document = json.loads(write_playlist(twice))
    assert ([lesson.get("file") for lesson in document["lessons"]], len(document["files"])) == ([0, None, 0], 1)


def test_the_offline_page_holds_the_words_and_only_the_data_that_is_drawn(workspace):
    lessons = {"a": workspace.playlist.lessons[0], "b": PLAIN, "c": PLAIN}
    page = lessons_page(Workspace(), "</title><script>", lessons, budget=Budget(1, 1)).content.decode()
    pieces = [zlib.decompress(base64.b64decode(each), -15) for each in re.findall(r'\["\w{12}"\]="(.*?)"', page)]
    scenes = [piece for piece in pieces if b'"scene"' in piece]
    assert "<title>&lt;/title&gt;&lt;script&gt;</title>" in page
    assert [b"hours" in scene for scene in scenes] == [True, False]
    assert "Who wins?" in page
    assert "Größe <b>" not in page
    assert b"secret" not in b"".join(pieces)
    assert base64.b64encode(MARKS).decode() not in page


def test_a_version_1_file_opens_whole_and_every_lesson_in_it_runs():
    playlist = read_playlist(VERSION_1.read_bytes())
    stored = json.loads(VERSION_1.read_bytes())
    assert [
        (each.title, step.text, step.explanation, list(step.controls), bool(step.ask), step.conceals)
        for each in playlist.lessons
        for step in each.steps
    ] == [
        (each["title"], each["question"], each["explanation"], each["controls"], each["guess"], True)
        for each in stored["lessons"]
    ]
    assert read_playlist(write_playlist(playlist)) == playlist
    table, photo, painted, *_ = (results_in_a_new_tab(playlist, place) for place in range(len(playlist.lessons)))
    assert list(table["coefficients"]) == pytest.approx([1, 2])
    assert sorted(map(tuple, photo["palette"])) == [(0, 0, 255), (255, 0, 0)]
    assert (painted["train_rows"], painted["train_accuracy"]) == (4, 1)


def test_the_browsers_version_1_copy_opens_whole():
    document = json.loads(VERSION_1.read_bytes()) | {"files": []}
    for lesson in document["lessons"]:
        lesson.pop("file", None)
    adopt_browser_copy(workspace := Workspace(), json.dumps(document))
    whole = read_playlist(VERSION_1.read_bytes())
    assert workspace.playlist == replace(whole, lessons=tuple(replace(each, data=None) for each in whole.lessons))


@pytest.mark.parametrize(
    "old, new, cause",
    [
        ('"version": 2', '"version": 3', "version 3.*Upgrade"),
        ('"version": 2', '"version": true', "version must be a whole number"),
        ("mlscope-playlist", "other", "not an mlscope playlist"),
        ('"files"', "files", "damaged.*line"),
        ('"hold"', '"held"', "Lesson 1: Step 1: There is no field “held”"),
        ('"degree": "1"', '"degree": 1', "Lesson 1: Every value in settings"),
        ("estimation/fit", "estimation/fat", "Lesson 1: There is no view"),
        ('"file": 0', '"file": -1', "does not hold"),
        ('"name": "marks.csv"', '"name": "other.csv"', "do not name"),
        ('"base64": "', '"base64": "é', "File 0: Its content is damaged"),
        ("Why?", "\\ud800", "damaged"),
        ('"Why?"', "[" * 100_000, "damaged"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_faulty_playlist_is_refused_with_its_cause(workspace, old, new, cause):
    with pytest.raises(InputError, match=cause):
        read_playlist(write_playlist(workspace.playlist).decode().replace(old, new).encode())


def test_limits_hold_when_a_playlist_is_made_and_when_it_is_read():
    with pytest.raises(InputError, match="at most 200 lessons"):
        Playlist(lessons=(PLAIN,) * MAX_LESSONS).extended([PLAIN])
    with pytest.raises(InputError, match="limit is 40 MB"):
        Playlist(lessons=(replace(PLAIN, data=DataFile("big.csv", bytes(MAX_CARRIED_BYTES + 1))),))
    with pytest.raises(InputError, match="limit of 1 MB"):
        Playlist(lessons=(replace(PLAIN, settings={"formula": "x" * 2**20}),))
    with pytest.raises(InputError, match="limit of 64 MB"):
        read_playlist(bytes(MAX_PLAYLIST_BYTES + 1))


def test_the_largest_playlist_fits_the_file_limit():
    wordy = replace(PLAIN, steps=(Step("\0" * 2000, "\0" * 2000),), settings={"formula": "x" * 5000})
    carrier = replace(wordy, data=DataFile("big.csv", bytes(MAX_CARRIED_BYTES)))
    assert len(write_playlist(Playlist(lessons=(carrier,) * MAX_LESSONS))) <= MAX_PLAYLIST_BYTES


def mangled(value, rng):
    """`value` with one part, somewhere inside it, dropped or replaced."""
    if not isinstance(value, dict | list) or not value or rng.random() < 0.12:
        return rng.choice([None, True, 0, -1, 10**30, 1.5, float("nan"), "", "x", "\ud800", [], [[]], {}, {"": {}}])
    copy = value.copy()
    key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if rng.random() < 0.1:
        del copy[key]
    else:
        copy[key] = mangled(copy[key], rng)
    return copy


def test_any_damage_gives_a_playlist_that_can_be_saved_again_or_a_message(workspace):
    rng, whole, opened = random.Random(0), write_playlist(workspace.playlist.extended([course()["recipe"]])), 0
    for _ in range(600):
        at = rng.randrange(len(whole))
        cut = whole[:at] + rng.randbytes(rng.randrange(2)) + whole[at + rng.randrange(4) :]
        for content in (cut, json.dumps(mangled(json.loads(whole), rng)).encode()):
            try:
                playlist = read_playlist(content)
            except InputError:
                continue
            opened += 1
            assert read_playlist(write_playlist(playlist)) == playlist
            assert all(json.dumps(lesson_card(lesson), allow_nan=False) for lesson in playlist.lessons)
    assert 30 < opened < 1000
