"""The user's own generator, in every view that takes an optimizer."""

import functools
import itertools
import linecache
import traceback

import numpy as np
import pytest

import mlscope
from mlscope.dashboard.session.controls import describe
from mlscope.dashboard.session.state import State
from mlscope.dashboard.session.workspace import Workspace
from mlscope.dashboard.views.catalogue import find_view
from mlscope.engine.own import optimizer

descent = mlscope.optimization.descent


def plain(gradient, x, learning_rate):
    while True:
        yield x
        x = x - learning_rate * gradient(x)


def measures_first(gradient, x, learning_rate):
    while True:
        slope = gradient(x)
        yield x
        x = x - learning_rate * slope


def in_place(gradient, x, *, learning_rate):
    while True:
        yield x
        slope = gradient(x)
        slope *= learning_rate
        x -= slope


def forgets_the_start(gradient, x, lr):
    while True:
        x = x - lr * gradient(x)
        yield list(x)


def normalised(gradient, x, learning_rate):
    while True:
        yield x
        x = x - learning_rate * gradient(x) / np.linalg.norm(gradient(x))


def lit(scene, frame):
    first, last = scene.code.lit[frame]
    return [line.strip() for line in scene.code.text.splitlines()[first : last + 1]]


@pytest.mark.parametrize("mine", [plain, measures_first, in_place, forgets_the_start])
@pytest.mark.parametrize(
    ("view", "settings", "keys"),
    [
        ("optimization/line", {"batch": "mini", "learning_rate": 0.05, "steps": 40}, ["slope", "intercept"]),
        ("classification/network", {"steps": 30}, ["train_loss"]),
        ("classification/boundary", {"steps": 30}, ["train_loss", "confusion"]),
    ],
)
def test_gradient_descent_written_any_way_is_our_gradient_descent(mine, view, settings, keys):
    theirs, ours = (find_view(view).scene({**settings, "optimizer": each}) for each in (mine, "gd"))
    for key in keys:
        np.testing.assert_allclose(theirs.results()[key], ours.results()[key], rtol=1e-5)
    assert theirs.code.text.startswith(f"def {mine.__name__}(")
    assert len(theirs.code.lit) == len(theirs.captions)
    assert view != "optimization/line" or theirs.captions == ours.captions


@pytest.mark.parametrize("mine", [plain, measures_first, in_place, forgets_the_start])
def test_it_races_and_follows_the_closed_form(mine):
    run = descent(formula="x^2 + 5y^2", start=(2, 1), learning_rate=0.05, steps=10, optimizer=["adam", mine])
    assert run.results["positions"][mine.__name__] == pytest.approx([2 * 0.9**10, 0.5**10])
    assert list(run.results["positions"]) == ["adam", mine.__name__]


def test_it_converges_at_the_step_that_ours_does_and_has_a_rate_of_its_own():
    ours, theirs = descent(formula="x^2", optimizer=["gd", plain], learning_rate=0.3).results["runs"]
    assert (theirs["status"], theirs["steps"]) == ("converged", ours["steps"])
    runs = descent(optimizer=["gd", plain], learning_rate=0.01, plain__learning_rate=0.02).results["runs"]
    assert [run["learning_rate"] for run in runs] == [0.01, 0.02]


def test_its_lines_are_lit():
    scene = descent(optimizer=["adam", plain]).scene
    assert lit(scene, 0) == ["yield x"]
    assert lit(scene, 1) == ["yield x", "x = x - learning_rate * gradient(x)"]


@pytest.mark.parametrize("kept", [True, False])
def test_a_notebook_cell_shows_and_a_function_without_source_still_runs(kept, monkeypatch):
    cell = "def mine(g, x, rate):\n    while True:\n        yield x\n        x = x - rate * g(x)  # by me\n"
    if kept:
        monkeypatch.setitem(linecache.cache, "<cell 3>", (len(cell), None, cell.splitlines(True), "<cell 3>"))
    exec(compile(cell, "<cell 3>", "exec"), space := {})
    text = descent(optimizer=space["mine"]).scene.code.text
    assert ("# by me" if kept else "Python keeps no source for mine") in text


def test_a_function_that_reads_a_changed_value_is_run_again():
    share = [1.0]

    def mine(gradient, x, learning_rate):
        return plain(gradient, x, share[0] * learning_rate)

    def end():
        return descent(formula="x^2", start=1, steps=1, learning_rate=0.1, optimizer=mine).results["positions"]["mine"]

    before, share[0] = end(), 2.0
    assert (before, end()) == ([0.8], [0.6])


def test_names_never_clash():
    def adam(gradient, x):
        return itertools.repeat(x)

    racers = ["adam", adam, plain, functools.partial(plain)]
    assert list(descent(optimizer=racers).results["positions"]) == ["adam", "adam_2", "plain", "plain_2"]
    assert list(descent(optimizer={"slow & $ure": plain}).results["positions"]) == ["slow & $ure"]


def test_basins_and_rates_run_it_one_start_at_a_time():
    settings = {"function": "himmelblau", "show": "basins", "steps": 12, "learning_rate": 0.2}
    theirs = descent(optimizer=normalised, **settings).results["basins"]
    ours = descent(optimizer="stride", **settings).results["basins"]
    shares = {basin["ends_at"]: basin["share"] for basin in ours}
    assert all(abs(basin["share"] - shares.get(basin["ends_at"], 0)) < 0.04 for basin in theirs)
    gd, mine = descent(formula="x^2", show="sweep", optimizer=["gd", plain]).results["sweep"]
    assert mine["steps"] == gd["steps"]


def test_one_that_ends_has_not_converged():
    def short(gradient, x, learning_rate):
        yield from itertools.islice(plain(gradient, x, learning_rate), 4)

    run = descent(optimizer=short)
    assert (run.results["runs"][0]["status"], run.results["runs"][0]["steps"]) == ("out_of_steps", 3)
    assert "short ended by itself after 3 steps." in run.scene.notes
    assert mlscope.optimization.line(optimizer=short).results["status"] == "out_of_steps"
    assert mlscope.classification.boundary(optimizer=short).results["status"] == "out_of_steps"
    assert mlscope.classification.network(optimizer=short).scene.captions[-1].startswith("Step 3 ")


def test_a_wrong_sign_and_nan_are_explained():
    def uphill(gradient, x, learning_rate):
        return plain(gradient, x, -learning_rate)

    def undefined(gradient, x):
        yield from (x, x * np.nan)

    assert "check the sign" in descent(formula="x^2", optimizer=uphill).scene.notices[0].text
    assert "check the sign" in mlscope.optimization.line(optimizer=uphill).scene.notices[0].text
    assert "it yielded NaN" in descent(optimizer=undefined).scene.notices[0].text


def misspelt(gradient, x):
    yield x
    yield x - gradient(x).lenght


def pair(gradient, x):
    yield x, gradient(x)


def bare(gradient, x):
    yield


def asks_badly(gradient, x):
    yield gradient(x[0])


def stuck(gradient, x):
    yield x
    while True:
        x = x * 1


@pytest.mark.parametrize(
    ("mine", "words"),
    [
        (misspelt, r"misspelt failed in step 1 at line \d+, `yield x - gradient\(x\).lenght`. AttributeError"),
        (pair, r"pair yielded the shape \(2, 2\) at line \d+, `yield x, gradient\(x\)`.*shape \(2,\)"),
        (bare, "bare yielded None at line"),
        (asks_badly, r"asked for the gradient at the shape \(1,\) at line \d+, `yield gradient"),
        (stuck, "stuck was stopped at line .* without yielding"),
        (lambda gradient, x: x, "must yield each position, but it returned a ndarray"),
        (lambda gradient, x: iter(()), "ended without yielding"),
        (lambda x: x, r"optimizer must be a name or a generator function.*takes \(x\)"),
        (plain(None, None, None), "without calling it"),
        (3, "is not a function"),
    ],
)
def test_a_fault_is_shown_with_the_users_line(mine, words, monkeypatch):
    monkeypatch.setattr(optimizer, "MOST_SECONDS_A_STEP", 0.2 if mine is stuck else 60)
    with pytest.raises(mlscope.InputError, match=words) as caught:
        descent(optimizer=mine)
    assert mine is not misspelt or traceback.extract_tb(caught.value.__cause__.__traceback__)[-1].name == "misspelt"


def test_controls_keep_working_but_text_alone_never_reaches_the_function(tmp_path):
    run = descent(optimizer=["adam", plain])
    workspace = Workspace(own=run._settings.own)
    state = State(run.view, run._settings.texts).changed({"steps": 7, "plain.learning_rate": 0.01})
    assert workspace.scene(state).results()["runs"][1]["steps"] == 7
    controls = {each["key"]: each for each in describe(state, workspace.settings(state), {}, workspace)["controls"]}
    assert ("plain", "plain (yours)") in controls["optimizer"]["options"]
    with pytest.raises(mlscope.InputError, match="there is no “plain”"):
        Workspace().scene(state)
    with pytest.raises(mlscope.InputError, match="A script cannot be made of this run: it uses your own code, “plain”"):
        run.save(tmp_path / "run.py")
    assert descent(**run.settings).results == run.results


def test_record_takes_plain_values():
    run = mlscope.record(in_place(lambda x: 2 * x, np.array([1.0]), learning_rate=0.25), 3)
    assert run.stack().tolist() == [[1], [0.5], [0.25], [0.125]]
    assert mlscope.record([1, (2, 3), {"a": 4}]).steps == [1, (2, 3), {"a": 4}]
