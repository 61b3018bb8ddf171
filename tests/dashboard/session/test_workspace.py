import gc
import platform
import subprocess
import sys
import weakref

import pytest

from mlscope import InputError
from mlscope.dashboard.session import workspace
from mlscope.dashboard.session.state import State

TABLE = b"x,y\n" + b"1,2\n3,5\n" * 500


@pytest.fixture
def tabs(monkeypatch):
    monkeypatch.setattr(workspace, "_by_token", workspace.WeakValueDictionary())
    connected = [True] * 5
    tabs = [workspace.register(workspace.Workspace(is_open=lambda at=place: connected[at])) for place in range(5)]
    return connected, tabs


def test_closed_tabs_give_up_their_uploads_oldest_first_and_open_ones_never(tabs, monkeypatch):
    connected, tabs = tabs
    for tab in tabs[:4]:
        tab.load(TABLE, "a.csv")
    assert tabs[0].bytes_held >= len(TABLE) + 2 * 8 * 1000
    monkeypatch.setattr(workspace, "MOST_CLOSED_BYTES", 1.5 * tabs[0].bytes_held)
    connected[1:4] = [False] * 3
    tabs[4].load(TABLE, "b.csv")
    assert [bool(tab.uploads) for tab in tabs] == [True, False, False, True, True]


def test_all_tabs_share_one_budget_and_a_refusal_loses_nothing(tabs, monkeypatch):
    connected, (first, second, third, *_) = tabs
    kept, size = third.load(b"x\n1\n2\n", "small.csv"), first.load(TABLE, "a.csv").bytes_held
    monkeypatch.setattr(workspace, "MOST_BYTES", 2.5 * size)
    second.load(TABLE, "b.csv")
    for load in (third.load, third.load_new_rows):
        with pytest.raises(InputError, match=r"no room for c\.csv: all open tabs share .* MB"):
            load(TABLE, "c.csv")
    assert third.files == [kept]
    second.load(TABLE, "in the place of b.csv")
    assert workspace.Workspace().load(TABLE, "in a notebook.csv")
    connected[0] = False
    third.load(TABLE, "c.csv")
    assert not first.uploads and second.uploads


def test_the_studies_of_a_dropped_file_go_with_it(tabs, monkeypatch):
    connected, (tab, *_) = tabs
    upload = tab.load(TABLE + b"4,4\n", "a.csv")
    tab.scene(State("dimensionality/pca", {"sample": "upload"}, upload.ref))
    table = weakref.ref(upload.data)
    monkeypatch.setattr(workspace, "MOST_CLOSED_BYTES", 0)
    connected[0], upload = False, None
    workspace.release_closed_tabs()
    gc.collect()
    assert table() is None


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="other allocators give memory back by themselves")
def test_freed_memory_goes_back_to_the_system():
    program = """
from mlscope.dashboard.serving.memory import trim
resident = lambda: int(open("/proc/self/statm").read().split()[1])
blocks = [b"x" * 100_000 + bytes([number % 256]) for number in range(2000)]
del blocks[:-1]  # the last one pins the top of the heap
before = resident()
trim()
assert resident() < before / 2
"""
    subprocess.run([sys.executable, "-c", program], check=True)
