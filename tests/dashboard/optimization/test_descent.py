import subprocess
import sys

import numpy as np
import pytest

from mlscope.dashboard.scene import Gesture, Text
from mlscope.dashboard.scene.files import results_of
from mlscope.dashboard.scene.packing import pack
from mlscope.dashboard.session.state import State
from mlscope.dashboard.views.catalogue import find_view
from mlscope.engine.errors import InputError
from mlscope.engine.optimization.landscapes import LANDSCAPES, contains
from mlscope.tests.dashboard.scenes import view_scene

PARABOLA = {"formula": "2x^2+0.5x-2", "optimizer": "gd", "start": 2, "steps": 20}
NO_CLOSED_FORM = {"formula": "e^-x + x**2", "optimizer": "gd", "start": -0.5, "steps": 200}
pytestmark = pytest.mark.filterwarnings("error")


def scene(settings):
    return view_scene("optimization/descent", **settings)


def only_run(settings):
    [run] = results_of(scene(settings))["runs"]
    return run


@pytest.mark.parametrize(
    ("rate", "end", "status"),
    [
        (0.1, -0.124922, "out_of_steps"),
        (0.25, -0.125, "converged"),
        (0.45, -0.100500, "out_of_steps"),
        (0.5, 2, "out_of_steps"),
        (0.55, 81.3424, "diverged"),
    ],
)
def test_the_speed_limit_of_the_parabola(rate, end, status):
    run = only_run(PARABOLA | {"learning_rate": rate})
    assert run["position"] == pytest.approx([end], abs=1e-6, rel=1e-6)
    assert (run["status"], run["rate_limit"]) == (status, 0.5)


def test_the_best_rate_lands_in_one_step_and_the_limit_bounces():
    run = only_run(PARABOLA | {"learning_rate": 0.25})
    assert (run["steps"], run["value"], run["ended_at"]) == (1, -2.03125, "minimum")
    assert "bounces between −2.25 and 2" in scene(PARABOLA | {"learning_rate": 0.5}).captions[-1]


def test_a_diverged_run_says_why_and_its_remedy_works():
    settings = PARABOLA | {"learning_rate": 3, "steps": 100}
    [notice] = scene(settings).notices
    assert notice.text == "Gradient descent diverged at step 6: the step size must be below 0.5 here, and it is 3."
    assert notice.remedy.label == "Use 0.25"
    assert only_run(settings | notice.remedy.action(Gesture()))["status"] == "converged"


def test_a_slow_blow_up_is_divergence_but_a_bounded_bounce_is_not():
    [notice] = scene(PARABOLA | {"learning_rate": 0.501}).notices
    assert notice.text == "Gradient descent diverged by step 20: the step size must be below 0.5 here, and it is 0.501."
    assert only_run({"formula": "x^2 - y^2", "optimizer": "gd", "learning_rate": 0.03})["status"] == "diverged"
    assert only_run({"function": "plateau", "optimizer": "gd", "learning_rate": 1.1})["status"] == "out_of_steps"


@pytest.mark.parametrize(
    ("function", "optimizer", "least"),
    [("two_valleys", "momentum", 0.1), ("parabola", "momentum", 0.1), ("rosenbrock", "gd", 0.001)],
)
def test_the_offered_rate_is_bold_and_under_the_limit(function, optimizer, least):
    run = only_run({"function": function, "optimizer": optimizer, "learning_rate": 1.1})
    assert least <= run["suggested_rate"] < run["rate_limit"]


@pytest.mark.parametrize(
    "settings",
    [
        {"optimizer": "gd", "learning_rate": 0.001},
        {"optimizer": "gd", "steps": 3},
        {"optimizer": "gd", "noise": 0.5, "learning_rate": 0.5},
        {"optimizer": "adagrad", "schedule": "cosine"},
        {"optimizer": "stride", "learning_rate": 2},
        {"optimizer": "gd,momentum,adam"},
    ],
)
def test_a_run_that_stops_short_says_so_and_its_button_gets_there(settings):
    settings = {"function": "bowl", "steps": 120} | settings
    assert "stopped short of a minimum" in scene(settings).notices[0].text
    finished = scene(settings | scene(settings).notices[0].remedy.action(Gesture()))
    assert not finished.notices
    assert all(np.hypot(*run["position"]) < 0.16 for run in results_of(finished)["runs"])


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"formula": "ln x", "start": 1, "learning_rate": 2}, "left the domain at step 1: at −1, ln(−1) is undefined"),
        ({"formula": "x^2 - y^2", "learning_rate": 0.3}, "f falls without end"),
    ],
)
def test_no_rate_is_offered_where_none_helps(settings, cause):
    [notice] = scene(settings | {"optimizer": "gd"}).notices
    assert cause in notice.text and notice.remedy is None


def test_the_fixed_stride_table():
    table = results_of(scene(NO_CLOSED_FORM | {"optimizer": "stride", "learning_rate": 0.25}))["table"]
    assert [row["f"] for row in table[:5]] == pytest.approx([1.898721, 1.346525, 1, 0.841301, 0.856531], abs=1e-6)
    assert [row["slope"] for row in table[:5]] == pytest.approx(
        [-2.648721, -1.784025, -1, -0.278801, 0.393469], abs=1e-6
    )
    assert [(row["x"], row["direction"]) for row in table[3:7]] == [(0.25, "right"), (0.5, "left")] * 2


@pytest.mark.parametrize(("rate", "steps"), [(0.1, 43), (0.25, 12), (0.7, 122)])
def test_steps_to_a_minimum_with_no_closed_form(rate, steps):
    results = results_of(scene(NO_CLOSED_FORM | {"learning_rate": rate}))
    [run], [minimum] = results["runs"], results["stationary_points"]
    assert (run["steps_to_arrive"], run["rate_limit"]) == (steps, pytest.approx(0.73979, abs=1e-5))
    assert [*minimum["position"], minimum["value"]] == pytest.approx([0.3517337112, 0.8271840261], abs=1e-10)


def test_a_diverged_run_keeps_its_finite_steps():
    run = only_run(NO_CLOSED_FORM | {"learning_rate": 1})
    assert (run["status"], run["steps"], int(run["position"][0])) == ("diverged", 5, 15_719)


@pytest.mark.parametrize(("start", "end"), [(0.16, (-1.30084, -3.51391)), (0.18, (1.13090, -1.07023))])
def test_the_watershed(start, end):
    settings = {"function": "two_valleys", "optimizer": "gd", "start": start, "learning_rate": 0.01, "steps": 500}
    results = results_of(scene(settings | {"show": "basins"}))
    assert [*results["runs"][0]["position"], results["runs"][0]["value"]] == pytest.approx(end, abs=1e-5)
    assert results["stationary_points"][2]["position"] == pytest.approx([0.16994], abs=1e-5)
    left, right = LANDSCAPES["two_valleys"].window
    assert results["basins"][0]["share"] == pytest.approx((0.16994 - left) / (right - left), abs=0.002)


@pytest.mark.parametrize(("y", "end", "kind"), [(0, [0, 0], "saddle"), (1e-6, [0, 1], "minimum")])
def test_a_hair_off_the_ridge_escapes_the_saddle(y, end, kind):
    run = only_run({"function": "saddle", "optimizer": "gd", "start": (1, y), "learning_rate": 0.1, "steps": 300})
    assert (run["position"], run["ended_at"]) == (pytest.approx(end, abs=1e-6), kind)


@pytest.mark.parametrize(("formula", "named"), [("x^4 - 3x^2 + x", ["argmin = −1.30084"]), ("x^3/3 - x", [])])
def test_only_the_lowest_point_in_view_is_called_the_argmin(formula, named):
    texts = [track.text[0] for track in scene({"formula": formula}).panel("curve").tracks if isinstance(track, Text)]
    assert [text for text in texts if "argmin" in text] == named


def test_the_sweep_finds_the_best_rate_and_nothing_converges_past_the_limit():
    [sweep] = results_of(scene(PARABOLA | {"show": "sweep"}))["sweep"]
    assert sweep["fastest_rate"] == 0.25
    assert [steps is None for steps in sweep["steps"]] == [rate >= 0.5 for rate in sweep["rates"]]


def test_each_racer_can_have_its_own_settings():
    settings = {"formula": "x^2", "start": 1, "steps": 2, "learning_rate": 0.1, "optimizer": "gd,momentum,adam,newton"}
    runs = results_of(scene(settings | {"adam.learning_rate": 0.5, "momentum.beta": 0.5}))["runs"]
    assert [run["learning_rate"] for run in runs] == [0.1, 0.1, 0.5, 1]
    assert runs[1]["position"] == pytest.approx([0.8 - 0.1 * (0.5 * 2 + 1.6)])


@pytest.mark.parametrize("function", LANDSCAPES)
@pytest.mark.parametrize("racers", ["gd,momentum,adam", "adam,newton"])
def test_setting_the_rate_to_what_its_slider_shows_changes_nothing(function, racers):
    settings = {"function": function, "optimizer": racers, "steps": 5}
    untouched = scene(settings)
    state = State("optimization/descent").changed(settings)
    touched = scene(state.changed({"learning_rate": untouched.chosen["learning_rate"]}).texts)
    assert results_of(touched)["runs"] == results_of(untouched)["runs"]


def test_adam_has_a_larger_rate_on_steep_ground_until_one_is_set_for_all():
    def rates(settings):
        return [run["learning_rate"] for run in results_of(scene({"function": "himmelblau"} | settings))["runs"]]

    assert rates({}) == [0.003, 0.003, 0.1]
    assert rates({"learning_rate": 0.002}) == [0.002] * 3
    assert any("Adam rescales the gradient" in note for note in scene({"function": "himmelblau"}).notes)


def test_the_shared_slider_leaves_adams_own_rate_alone_and_in_sight():
    before = State("optimization/descent", {"function": "himmelblau"})
    after = before.changed({"learning_rate": 0.002})
    assert [run["learning_rate"] for run in results_of(scene(after.texts))["runs"]] == [0.002, 0.002, 0.1]
    for state in (before, after):
        assert not find_view(state.view).settings(state.texts).is_under_more("adam.learning_rate")
    assert after.changed({"function": "valley"}).texts == {"function": "valley"}


@pytest.mark.parametrize("function", LANDSCAPES)
def test_on_every_built_in_function_the_usual_racers_reach_a_minimum(function):
    race = scene({"function": function})
    assert not race.notices
    assert [run["ended_at"] for run in results_of(race)["runs"]] == ["minimum"] * 3


@pytest.mark.parametrize(
    "settings",
    [
        {"function": "himmelblau", "learning_rate": 0.0001},
        {"function": "himmelblau", "learning_rate": 0.5},
        {"function": "parabola", "learning_rate": 3, "adam.learning_rate": 0.0001},
    ],
)
def test_one_click_mends_every_racer(settings):
    [notice] = scene(settings).notices
    race = scene(settings | notice.remedy.action(Gesture()))
    assert not race.notices
    assert [run["ended_at"] for run in results_of(race)["runs"]] == ["minimum"] * 3


def test_in_the_default_race_only_momentum_rolls_past_the_local_minimum():
    assert "local minimum, not the best: Adam (f = 0.545), Gradient descent" in scene({}).captions[-1]
    results = results_of(scene({"show": "basins"}))
    assert [round(run["position"][0]) for run in results["runs"]] == [-3, 0, -3]
    assert all(basin["ends_at"].startswith("minimum") and basin["share"] > 0.3 for basin in results["basins"][:2])


def test_the_default_race_stays_in_view_and_follows_a_drag():
    opening = scene({})
    steps = opening.downloads[0].make()
    assert contains(LANDSCAPES["valley"].window, steps[["x", "y"]].to_numpy()).all()
    changes = opening.panel("map").track("start").on_drag(Gesture(x=-3.14159, y=99))
    assert scene(changes).chosen["start"].tolist() == [-3.14, 2.4]


def test_the_first_picture_needs_no_slow_library():
    check = (
        "import sys; from mlscope.dashboard.views.catalogue import find_view;"
        "find_view('optimization/descent').scene({});"
        "print(sorted({'sympy', 'scipy', 'sklearn', 'numba', 'pandas'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "[]"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"formula": "x^2", "start": (1, 2)}, "start must be one number"),
        ({"formula": "ln x", "start": -1}, "outside the domain"),
        ({"formula": "sqrt(-1 - x^2)"}, "no finite value"),
        ({"window": (1, 0, 0, 1)}, "each pair rising"),
    ],
)
def test_bad_input_names_its_cause(settings, cause):
    with pytest.raises(InputError, match=cause):
        scene(settings)


AWKWARD = ["1/x", "abs(x)", "x", "0x", "tan x", "e^(x^4)", "1e200 x^2", "1e-200 x^2", "x^x", "(x+y)^2", "x/y"]
AWKWARD += ["sqrt(x^2+y^2)", "ln(xy)", "sqrt(1-x^2-y^2)", "(x-1e7)^2 + y^2", "e^(e^(xy))", "sign(x) + y"]


@pytest.mark.parametrize("formula", AWKWARD)
def test_awkward_formulas_give_a_picture_with_finite_results(formula):
    rng = np.random.default_rng(AWKWARD.index(formula))
    for show in ("paths", rng.choice(["surface", "basins", "sweep"])):
        racers = rng.choice(["stride", "gd", "nesterov", "rmsprop", "newton"], 2, replace=False)
        built = scene({"formula": formula, "show": str(show), "optimizer": racers.tolist(), "steps": 30})
        assert pack(built).message({})
        assert all(None not in [*run["position"], run["value"]] for run in results_of(built)["runs"])
