"""The conversation and its scheduling, on a made-up view whose work the test controls."""

import threading
import time
from collections import Counter
from itertools import count

import pytest

from mlscope.dashboard.scene import Button, Scene
from mlscope.dashboard.session import conversation, scheduler, state, workspace
from mlscope.dashboard.session.scheduler import Job, Scheduler, Share
from mlscope.dashboard.views.settings import Choice, Integer, Settings
from mlscope.dashboard.views.view import View
from mlscope.engine.cache import cached
from mlscope.engine.progress import stage, tracked

SEEN = Counter()
GATE = threading.Event()


class Work(Settings):
    work = Choice(
        "quick", "Work", "Which.", options=dict.fromkeys(["endless", "shared", "quick", "gated", "broken"], "")
    )
    total = Integer(0, "Total", "Clicks so far.", range=(0, 100))


def endless():
    SEEN["running"] += 1
    try:
        with stage("Counting sheep"):
            for _ in tracked(count(), 10**9):
                time.sleep(0.001)
    finally:
        SEEN["running"] -= 1


shared = cached(endless)


def build(s):
    SEEN["built"] += 1
    {"endless": endless, "shared": shared, "gated": GATE.wait, "quick": int}[s.work]()
    return Scene([], [str(s.total)], results=dict, buttons=[Button.setting("+", {"total": s.total + 1})])


@pytest.fixture(autouse=True)
def made_up_view(monkeypatch):
    SEEN["built"] = 0
    GATE.clear()
    for module in (conversation, state, workspace):
        monkeypatch.setattr(module, "find_view", lambda _: View("", Work, build))


def eventually(condition):
    end = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.005)


def start(player, work):
    player.send("open", view="any/view", texts={"work": work})
    return player


def test_long_work_is_named_stops_when_replaced_and_a_crash_shows_no_traceback(new_player):
    player = start(new_player(), "endless")
    assert player.next_with("share")["doing"] == "Counting sheep"
    assert player.ask("change", changes={"work": "quick"})["scene"]["captions"] == ["0"]
    assert SEEN["running"] == 0
    assert player.ask("change", changes={"work": "broken"})["message"] == conversation.UNEXPECTED


def test_work_stops_when_the_tab_closes(new_player):
    player = start(new_player(), "endless")
    player.next_with("share")
    player.conversation.close()
    eventually(lambda: SEEN["running"] == 0)


def test_a_flood_of_requests_is_one_running_job_and_one_waiting(new_player):
    player = start(new_player(), "gated")
    eventually(lambda: SEEN["built"] == 1)
    threads = threading.active_count()
    for total in range(70):
        player.send("change", changes={"total": total})
    assert threading.active_count() <= threads
    GATE.set()
    assert (player.settle()["texts"]["total"], SEEN["built"]) == ("69", 2)


def test_gestures_made_before_the_last_run_arrives_all_apply(new_player):
    player = start(new_player(), "quick")
    [button] = player.settle()["scene"]["buttons"]
    player.send("change", changes={"work": "gated", "total": 10})
    for _ in range(4):
        player.send("gesture", action=button["action"]["action"], gesture={})
    GATE.set()
    assert player.settle()["texts"]["total"] == "14"
    assert player.ask("undo")["texts"]["total"] == "13"


@pytest.mark.parametrize("work", ["endless", "shared", "gated"])
def test_quick_work_is_answered_beside_more_long_work_than_there_are_turns(new_player, work):
    pool = Scheduler(1)
    for _ in range(5):
        start(new_player(scheduler=pool), work)
    eventually(lambda: SEEN["built"] == 5)
    assert "scene" in start(new_player(scheduler=pool), "quick").settle()
    GATE.set()


def test_turns_go_to_the_presenter_then_to_first_pictures_then_to_whoever_has_had_least(monkeypatch):
    monkeypatch.setattr(scheduler, "SILENT_SECONDS", 1000)
    pool, order, greedy = Scheduler(1), [], Share()
    greedy.charge(1e6, time.monotonic())
    jobs = {
        "greedy": Job(greedy, int),
        "rest": Job(Share(), int, later=True),
        "first": Job(Share(), int),
        "presenter": Job(Share(presenter=True), int, later=True),
    }

    def work(name):
        with pool.running(jobs[name]):
            order.append(name)

    threads = [threading.Thread(target=work, args=[name]) for name in jobs]
    with pool.running(Job(Share(), int)):
        for thread in threads:
            thread.start()
        eventually(lambda: len(pool._waiting) == len(jobs))
    for thread in threads:
        thread.join()
    assert order == ["presenter", "first", "rest", "greedy"]
