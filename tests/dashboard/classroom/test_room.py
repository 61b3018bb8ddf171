"""The room, with no sockets: what is accepted, what each side is told, and what is kept."""

import gzip
import json
import struct
import time
from datetime import datetime

import numpy as np
import pytest

from mlscope import InputError
from mlscope.dashboard.classroom import asking
from mlscope.dashboard.classroom.exhibits import exhibit
from mlscope.dashboard.classroom.keeping import keep, recall
from mlscope.dashboard.classroom.news import for_phone, for_presenter, nearness
from mlscope.dashboard.classroom.poll import typed_number
from mlscope.dashboard.classroom.room import Room, end_of_day
from mlscope.dashboard.classroom.stills import still
from mlscope.dashboard.classroom.tables import class_table
from mlscope.dashboard.lessons.course import course
from mlscope.dashboard.scene import Frames, Lines, Plot, Points, Text
from mlscope.dashboard.scene.packing import pack
from mlscope.dashboard.session.state import State
from mlscope.dashboard.session.workspace import Workspace
from mlscope.dashboard.views.catalogue import find_view, view_names
from mlscope.engine.data.export import to_csv

TABLE_VIEWS = [
    "optimization/line",
    "classification/boundary",
    "clustering/points",
    "estimation/fit",
    "dimensionality/pca",
]


def quick(kind, choices=()):
    order = {"purpose": "quick", "kind": kind, "text": "Well?", "choices": choices, "view": "", "texts": {}}
    return asking.poll_for(order, Workspace())[0]


def unpacked(picture):
    """The outline of a picture's plot, and all the numbers that come with it."""
    content = gzip.decompress(picture)
    start = 4 + struct.unpack_from("<I", content)[0]
    header = json.loads(content[4:start])
    arrays = [np.frombuffer(content, kind, np.prod(shape), start + at) for kind, shape, at in header["arrays"].values()]
    return header["scene"], np.concatenate([[], *arrays])


@pytest.mark.parametrize(("text", "value"), [("4", 4), (" −0,5 ", -0.5), ("0,125", 0.125), ("1E3", 1000), (".5", 0.5)])
def test_numbers_are_read_as_phones_type_them(text, value):
    assert typed_number(text) == value


@pytest.mark.parametrize("text", ["1,000", "1 2", "nan", "inf", "1e999", "", "1_0", "=1+1"])
def test_what_is_ambiguous_or_no_number_is_refused(text):
    with pytest.raises(InputError):
        typed_number(text)


@pytest.mark.parametrize("parts", [[2], [-1], [True], ["0"], [0.0], [], [0, 0], None, {"0": 0}, [[0, 0]]])
def test_a_reply_must_be_one_of_the_choices(parts):
    with pytest.raises(InputError):
        quick("choice", ["a", "b"]).vote("ann", parts)


def test_one_answer_a_device_changeable_until_the_vote_closes():
    room = Room()
    room.ask(quick("number"), b"")
    for device, text in [("ann", "7"), ("bo", "271828"), ("ann", "314159")]:
        room.poll.vote(device, [text])
    told = json.dumps([for_presenter(room, 2), for_phone(room, "cy")])
    assert "314159" not in told and "271828" not in told and room.secret not in told
    assert for_presenter(room, 2)["poll"]["count"] == 2
    room.poll.close()
    with pytest.raises(InputError, match="closed"):
        room.poll.vote("ann", ["1"])
    assert for_presenter(room, 2)["poll"]["rounds"] == [[[271828], [314159]]]
    assert "271828" not in json.dumps(for_phone(room, "ann"))


def test_no_question_of_the_course_gives_its_key_to_a_phone_before_the_reveal():
    asked = 0
    for lesson in course().values():
        for place, step in enumerate(lesson.steps):
            if step.ask and step.ask.kind != "place" and not asking.blanks(lesson, place):
                order = {"purpose": "lesson", "lesson": 0, "step": place, "view": lesson.view, "texts": {}}
                room, asked = Room(), asked + 1
                room.ask(*asking.poll_for(order, Workspace(on_show=[lesson])))
                room.poll.close()
                told = for_phone(room, "ann")["poll"]
                assert not {"key", "answer", "told"} & {*told, *told["cards"][0]}
                assert '"right"' not in json.dumps(told)
    assert asked > 0


@pytest.mark.parametrize(
    ("answer", "reply", "words"),
    [
        ([[3.999, 4.001]], [2], "The answer is 4. You said 2: 2 too low."),
        ([[150, 230]], [250], "The answer is from 150 to 230. You said 250: 20 too high."),
        ([[10, None]], [12], "The answer is 10 or more. You said 12."),
        ([[-1, -1]], [-1.5], "The answer is −1. You said −1.5: 0.5 too low."),
    ],
)
def test_a_phone_is_told_how_near_it_was(answer, reply, words):
    poll = quick("number")
    poll.answer = answer
    assert nearness(poll, reply) == words


def test_a_phones_picture_holds_nothing_of_later_frames_or_hidden_marks():
    tracks = [
        Lines([[1, 2], [3, 4], [701, 702]], reveal=Frames([1, 2, 3])),
        Points(Frames(np.array([[[5, 6]], [[7, 8]], [[703, 704]]])), hover={"name": ["Ann"]}),
        Points([[9, 10], [705, 706]], born=[0, 2]),
        Text([[11, 12], [707, 708]], ["early", "late"], born=[1, 2]),
        Points([[709, 710]]),
    ]
    scene, numbers = unpacked(still(Plot("map", "Ends at 711", tracks), 1, [0, 1, 2, 3], [[0, 20], [0, 20]]))
    assert {1, 2, 3, 4, 7, 8, 9, 10, 11, 12} <= set(numbers)
    assert not (numbers > 700).any()
    assert [word for word in ("early", '"late"', "Ann", "Ends at") if word in json.dumps(scene)] == ["early"]


@pytest.mark.parametrize("view", view_names())
def test_every_flat_plot_can_go_to_a_phone_within_its_budget(view):
    scene = find_view(view).scene({})
    for plot in [panel for panel in scene.panels if isinstance(panel, Plot) and not panel.z]:
        for frame in (0, len(scene.captions) - 1):
            picture = still(plot, frame)
            assert len(picture) < 600_000  # Plotly and the stage take 1.6 of the 2.2 MB
            assert '"Frames"' not in json.dumps(unpacked(picture)[0])


def test_the_kept_file_is_private_whole_and_gone_the_next_day(tmp_path):
    room, file = Room(), tmp_path / "mlscope" / "class-1.json"
    room.ask(quick("choice", ["ä", "b"]), b"\x00picture")
    room.poll.vote("ann", [1])
    keep(room, file)
    assert [path.stat().st_mode & 0o077 for path in (file, file.parent)] == [0, 0]
    again = recall(file)
    assert json.dumps(for_phone(again, "ann")) == json.dumps(for_phone(room, "ann"))
    assert (again.code, again.picture, again.device_of(room.issue_pass("ann"))) == (room.code, room.picture, "ann")
    room.ends = time.time() - 1
    keep(room, file)
    assert recall(file.with_name("class-2.json")).polls == {}
    assert not file.exists()
    file.write_text("{")
    assert recall(file).polls == {}


def test_the_day_ends_in_the_small_hours():
    assert end_of_day(datetime(2030, 3, 1, 23, 30)) == datetime(2030, 3, 2, 4).timestamp()
    assert end_of_day(datetime(2030, 3, 2, 0, 30)) == datetime(2030, 3, 2, 4).timestamp()


@pytest.mark.parametrize("survey", [False, True])
def test_the_classs_table_opens_on_all_five_pages(survey):
    fields = {"fields": [["Height (cm)", []], ["Shoe size (EU)", [""]], ["Tea or coffee?", ["Tea", " Coffee"]]]}
    poll, _ = asking.poll_for({"purpose": "table", **(fields if survey else {})}, Workspace())
    for student, (x, y) in enumerate(np.random.default_rng(0).uniform(0, 10, (24, 2)).round(1).tolist()):
        place = [f"{160 + 3 * x:.0f}", f"{36 + (x + y) / 2:.0f}"] if survey else [[x, y]]
        poll.vote(str(student), [*place, int(x > y)])
    assert exhibit(poll).panels[0].tracks == []
    poll.close()
    assert pack(exhibit(poll)).arrays
    workspace = Workspace()
    file = workspace.load(to_csv(class_table(poll)), "class.csv").ref
    for view in TABLE_VIEWS:
        scene = workspace.scene(State(view, {"sample": "upload"}, file))
        if view != "dimensionality/pca":
            assert {scene.panels[0].x.title, scene.panels[0].y.title} == set(class_table(poll).columns[:2]), view


def test_the_race_agrees_with_descent_worked_by_hand():
    texts = {"formula": "x^2 + y^2", "optimizer": "gd", "learning_rate": "0.25", "window": "-5,5,-5,5"}
    poll, _ = asking.poll_for({"purpose": "race", "view": asking.RACE_VIEW, "texts": texts}, Workspace())
    for device, start in {"near": [1, 0], "far": [0, 400]}.items():
        poll.vote(device, [start])
    poll, _ = asking.revealed(poll, {}, Workspace())
    paths = exhibit(poll).panels[0].track("paths").xy
    np.testing.assert_allclose(paths[:, :4], np.array([[1, 0], [0, 5]])[:, None] * 0.5 ** np.arange(4)[:, None])
    # Each step halves the distance, and within a fiftieth of the window's width a run has arrived.
    assert "in 3 steps. It came number 1 of 2" in poll.outcomes["near"]
    assert "in 5 steps. It came number 2 of 2" in poll.outcomes["far"]


def test_a_start_outside_the_domain_does_not_stop_the_race():
    texts = {"formula": "x - ln(x)", "optimizer": "gd", "learning_rate": "0.5", "window": "-1,4", "start": "2"}
    poll, _ = asking.poll_for({"purpose": "race", "view": asking.RACE_VIEW, "texts": texts}, Workspace())
    for device, start in {"in": [3, 0], "out": [-0.5, 0]}.items():
        poll.vote(device, [start])
    poll, picture = asking.revealed(poll, {}, Workspace())
    assert "minimum at 1 " in poll.outcomes["in"] and "domain" in poll.outcomes["out"] and picture


def test_an_upload_is_handed_out_only_with_consent_and_without_its_other_columns():
    workspace = Workspace()
    rows = "".join(f"Student {n},{n % 9},{40 + n * 7 % 31}\n" for n in range(30))
    file = workspace.load(f"name,hours,mark\n{rows}".encode(), "marks.csv").ref
    order = {"view": "estimation/fit", "texts": {"sample": "upload", **file.link()}}
    with pytest.raises(asking.NeedsConsent, match=r"2 columns of marks\.csv"):
        asking.handout_for(order, workspace)
    [given] = asking.handout_for(order | {"consent": True}, workspace).files
    assert given.data.columns == ["hours", "mark"]
    shown = {
        "panel": workspace.scene(State.from_link(**{"view": order["view"], "link": order["texts"]})).panels[0].name
    }
    guess = {
        "purpose": "quick",
        "kind": "place",
        "text": "?",
        "shown": shown | {"frame": 0, "tracks": [], "ranges": []},
    }
    with pytest.raises(asking.NeedsConsent, match="this plot"):
        asking.poll_for(order | guess, workspace)
