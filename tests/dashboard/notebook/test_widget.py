"""A run's widget, with the test in the browser's place."""

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.neighbors import NearestCentroid

import mlscope

RANDOM = np.random.default_rng(0)
X, Y = RANDOM.normal(size=(40, 3)), np.arange(40) % 2


class Browser:
    def __init__(self, run):
        self.widget, self.heard = run.widget(), []
        self.widget.send = lambda message, buffers=None: self.heard.append(message)
        self.setup = self.call("setup")["answer"]
        self.request("open", view=self.setup["view"], texts=self.setup["texts"])

    def say(self, buffers=(), **message):
        self.widget._handle_custom_msg({"player": 0.5, **message}, buffers)

    def call(self, method, content=None, **details):
        if content is not None:
            self.say([content], piece=1)
        self.say(call=1, method=method, details=details, sizes=[] if content is None else [len(content)])
        return next(message for message in reversed(self.heard) if "call" in message)

    def request(self, kind, **details):
        self.say(request={"type": kind, "number": len(self.heard), **details})


@pytest.mark.parametrize(
    ("view", "data", "settings", "change"),
    [
        (mlscope.classification.boundary, (X, Y), {"model": "knn"}, {"k": 7}),
        (mlscope.classification.boundary, (X, Y), {"model": NearestCentroid()}, {"seed": 3}),
        (mlscope.estimation.fit, pd.DataFrame(X, columns=["a", "b", "c"]), {"target": "a"}, {"degree": 2}),
        (mlscope.estimation.predict, (X, Y), {"models": ["knn"]}, {"seed": 3}),
        (mlscope.clustering.image, Image.fromarray(RANDOM.integers(0, 255, (20, 20, 3), np.uint8)), {}, {"k": 2}),
    ],
)
def test_a_change_in_the_player_gives_the_run_that_a_call_would(view, data, settings, change):
    run = view(data, **settings)
    before = run.results
    Browser(run).request("change", changes={key: str(value) for key, value in change.items()})
    assert run.results == view(data, **settings, **change).results != before


def test_a_refused_change_leaves_the_last_whole_run():
    run = mlscope.clustering.points(X, k=2)
    Browser(run).request("change", changes={"k": "many"})
    assert run.settings["k"] == 2


def test_opening_an_older_player_does_not_take_the_run_back():
    run = mlscope.clustering.points(X, k=2)
    older, newer = Browser(run), Browser(run)
    newer.request("change", changes={"k": "4"})
    assert run.settings["k"] == 4
    older.request("open", view=older.setup["view"], texts=older.setup["texts"])
    older.widget._conversations[0.5].wait()
    assert (run.settings["k"], Browser(run).setup["texts"]["k"]) == (4, "4")


def test_a_changed_run_still_refuses_to_overwrite_its_file(tmp_path):
    (path := tmp_path / "rows.csv").write_text("a;b\n" + "".join(f"{a:.3f};{b:.3f}\n" for a, b, _ in X))
    run = mlscope.clustering.points(path, k=2, read__separator=";")
    Browser(run).request("change", changes={"k": "3"})
    assert run.table()["cluster"].nunique() == 3
    with pytest.raises(mlscope.InputError, match="overwrite"):
        run.save(path)


def test_an_upload_that_cannot_be_read_is_answered_with_the_cause():
    assert "empty" in Browser(mlscope.clustering.points()).call("upload", b"", name="none.csv")["failure"]
