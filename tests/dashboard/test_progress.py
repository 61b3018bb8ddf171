"""No picture works for long without a progress report, which is where it can be cancelled or give way to others.

Work is counted, not timed. Each array that goes to a library or comes out of one of our functions counts its cells,
and the library calls that do more than pass over their input count by the formulas in COSTS.
"""

import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import mlscope
from mlscope.dashboard.scene.packing import pack
from mlscope.dashboard.views.catalogue import find_view
from mlscope.engine import neighbours
from mlscope.engine.cache import forget
from mlscope.engine.data.files import read_file
from mlscope.engine.errors import InputError
from mlscope.engine.progress import Cancelled, watching
from mlscope.tests.dashboard.test_contract import pictures_of_tables

MOST_WORK = 150e6  # operations, of which an ordinary laptop does about a billion a second
MOST_REPORTS = 400  # by then a long job is repeating itself
SOURCE = tuple(str(Path(mlscope.__file__).with_name(folder)) for folder in ("engine", "dashboard"))
BLAS = 20  # how many multiplications of a matrix product take as long as one elsewhere


def factorising(a, *_):
    return a.size * min(a.shape[-2:])


COSTS = {
    "cdist": lambda a, b, *_: len(a) * b.size,
    "pdist": lambda a, *_: len(a) * a.size / 2,
    "kneighbors": lambda model, a, *_: model.n_samples_fit_ * a.size / BLAS,
    "query": lambda tree, a, *_: a.size * min(tree.n, 16 * 2**tree.m),
    "linkage": lambda a, *_: len(a) * a.size / 2 if a.ndim == 2 else 10 * a.size,
    "dijkstra": lambda graph, *_: 20 * graph.nnz,
    **dict.fromkeys(["eigh", "svd", "qr", "lstsq", "pinv"], factorising),
}


def cells(values):
    return sum(value.size for value in values if isinstance(value, np.ndarray))


class Meter:
    def __init__(self):
        self.work, self.reports, self.place, self.longest = 0, 0, "the start", (0, "", "")

    def count(self, frame, event, result):
        ours = frame.f_code.co_filename.startswith(SOURCE)
        if event == "return" and ours:
            self.work += cells(result if isinstance(result, tuple) else [result])
        elif event == "call" and not ours and frame.f_back and frame.f_back.f_code.co_filename.startswith(SOURCE):
            given, cost = list(frame.f_locals.values()), COSTS.get(frame.f_code.co_name)
            self.work += cost(*given) if cost else cells(given)

    def report(self, _share=None):
        frame = sys._getframe(1)
        while Path(frame.f_code.co_filename).name in ("progress.py", "contextlib.py"):
            frame = frame.f_back
        place = f"{Path(frame.f_code.co_filename).name}:{frame.f_lineno}"
        self.longest = max(self.longest, (self.work, self.place, place))
        self.work, self.reports, self.place = 0, self.reports + 1, place
        if self.reports == MOST_REPORTS:
            raise Cancelled


@cache
def wide_table():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(2500, 120)).round(2)).add_prefix("c")
    frame["kind"] = np.where(frame.c0 + frame.c1 * frame.c2 > 0, "elm", "oak")
    return read_file(frame.to_csv(index=False).encode(), "wide.csv")


def longest_stretch(name, picture):
    """The work in it, and the reports at its two ends."""
    view, table, meter = find_view(name), wide_table(), Meter()
    forget()
    with suppress(Cancelled, InputError), watching(meter.report):
        sys.setprofile(meter.count)
        try:
            pack(view.scene(picture | {"sample": "upload"}, table))
            meter.report()
        finally:
            sys.setprofile(None)
    return meter.longest


@pytest.mark.parametrize(("name", "picture"), list(pictures_of_tables()))
def test_no_stretch_between_two_reports_is_long(name, picture):
    stretch = longest_stretch(name, picture)
    assert stretch[0] < MOST_WORK, stretch


def test_a_table_of_distances_made_in_one_go_is_caught(monkeypatch):
    monkeypatch.setattr(neighbours, "blocks", lambda count, _: [slice(0, count)])
    assert longest_stretch("clustering/points", {"method": "agglomerative"})[0] > MOST_WORK
