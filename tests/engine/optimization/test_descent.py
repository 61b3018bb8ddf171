from collections import Counter

import numpy as np
import pytest
from scipy.optimize import minimize, minimize_scalar, rosen

from mlscope.engine.errors import InputError
from mlscope.engine.optimization.convexity import chord, lowest_between
from mlscope.engine.optimization.descent import Plan, descend
from mlscope.engine.optimization.formulas.formula import read_formula
from mlscope.engine.optimization.landscapes import LANDSCAPES, contains, explore, grid
from mlscope.engine.optimization.optimizers import OPTIMIZERS
from mlscope.engine.optimization.stationary import stationary_points
from mlscope.engine.optimization.surveys import survey, sweep, working_rate


def run(text, start, optimizer="gd", *plan, **more):
    return descend(read_formula(text), start, Plan(OPTIMIZERS[optimizer], *plan, **more))


def landmarks(text):
    window = explore(text).window
    found = stationary_points(read_formula(text), grid(window, 32), window[1] - window[0])
    return found.only(contains(window, found.positions))


@pytest.mark.parametrize(("optimizer", "rate"), [("newton", 1), ("momentum", 0.001), ("nesterov", 0.0008)])
def test_reaches_scipys_minimum_of_rosenbrock(optimizer, rate):
    trail = run(LANDSCAPES["rosenbrock"].formula, [-1.2, 1], optimizer, rate, 6000)
    assert trail.run.ending == "converged"
    assert trail.positions[-1] == pytest.approx(minimize(rosen, [-1.2, 1]).x, abs=1e-4)


@pytest.mark.parametrize(
    ("text", "start", "plan", "ending"),
    [
        ("x^2", [1], ("gd", 1.5), "diverged"),
        ("x^2 - y^2", [1, 1], ("gd", 0.2), "diverged"),
        ("e^(2x) - e^x", [-3], ("gd", 1e5), "diverged"),  # ∞ − ∞ is NaN, but not for want of a domain
        ("x", [1], ("newton", 1), "diverged"),
        ("ln x", [1], ("gd", 0.3), "left_domain"),  # its slope, 1/x, carries on below zero
        ("ln x", [1], ("gd", 1), "left_domain"),  # lands on 0 exactly
        ("sqrt x", [1], ("nesterov", 0.1), "left_domain"),
        ("x^2", [1], ("stride", 0.3), "out_of_steps"),
        ("1e-9 x^2", [1], ("gd", 0.1), "out_of_steps"),  # gentle is not the same as converged
        ("x^2", [0], ("adam", 0.1), "converged"),
        ("(x + y)^2", [1, 2], ("newton", 1), "converged"),  # its Hessian is singular
    ],
)
def test_endings(text, start, plan, ending):
    trail = run(text, start, *plan)
    assert trail.run.ending == ending
    assert np.isfinite(trail.positions).all() and np.isfinite(trail.values).all()


def test_momentum_passing_through_the_minimum_has_not_converged():
    trail = run("x^2", [1], "momentum", 0.5, 3)
    assert trail.positions[1] == 0
    assert trail.run.ending == "out_of_steps"


def test_a_start_outside_the_domain_is_refused():
    with pytest.raises(InputError, match="x = -1, is outside the domain"):
        run("ln x", [-1])


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_maximising_is_minimising_the_negative(optimizer):
    up = run("sin(x) cos(y)", [1, 0.3], optimizer, 0.1, 30, maximise=True)
    np.testing.assert_allclose(up.positions, run("-sin(x) cos(y)", [1, 0.3], optimizer, 0.1, 30).positions)


@pytest.mark.parametrize(
    ("schedule", "halfway"),
    [("constant", 1), ("step", 0.25), ("exponential", 0.1), ("inverse", 1 / 5.5), ("cosine", 0.5)],
)
def test_schedules_on_a_constant_slope(schedule, halfway):
    moves = -np.diff(run("x", [0], "gd", 1, 10, schedule=schedule).positions[:, 0])
    assert moves[[0, 5]] == pytest.approx([1, halfway])


def test_noise_has_the_stated_size_and_follows_the_seed():
    first, again, other = (run("x", [0], "gd", 1, 2000, noise=0.5, seed=seed).positions[:, 0] for seed in (1, 1, 2))
    assert (np.diff(first).mean(), np.diff(first).std()) == pytest.approx((-1, 0.5), abs=0.04)
    assert (first == again).all() and (first != other).any()


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("text", [LANDSCAPES["himmelblau"].formula, "x ln x + y^2"])
def test_a_survey_ends_where_single_runs_do(optimizer, text):
    formula, plan = read_formula(text), Plan(OPTIMIZERS[optimizer], 1 if optimizer == "newton" else 0.02, 40)
    starts = np.random.default_rng(0).uniform(0.01, 6, (12, 2))
    outcomes = survey(formula, starts, plan.learning_rate, plan, plan.steps)
    for start, end, steps in zip(starts, *outcomes, strict=True):
        trail = descend(formula, start, plan)
        failed = trail.run.ending in ("diverged", "left_domain")
        np.testing.assert_allclose(end, np.full(2, np.nan) if failed else trail.positions[-1], atol=1e-8)
        np.testing.assert_equal(steps, trail.length if trail.run.ending == "converged" else np.nan)


def test_a_sweep_on_a_parabola_follows_the_error_factor():
    rates = np.array([0.1, 0.25, 0.45, 0.5, 0.6])
    steps = sweep(read_formula("2x^2"), np.array([1.0]), rates, Plan(), 500).steps
    # The slope starts at 4 and is multiplied by 1 − 4η each step.
    first, third = np.ceil(np.log(1e-6 / 4) / np.log([0.6, 0.8]))
    np.testing.assert_equal(steps, [first, 1, third, np.nan, np.nan])


@pytest.mark.parametrize("name", ["parabola", "rosenbrock", "beale", "two_valleys"])
@pytest.mark.parametrize("optimizer", ["gd", "momentum"])
def test_the_rate_offered_works(name, optimizer):
    landscape = LANDSCAPES[name]
    rate = working_rate(read_formula(landscape.formula), np.array(landscape.start), Plan(OPTIMIZERS[optimizer], 5))
    trail = run(landscape.formula, landscape.start, optimizer, rate)
    assert trail.run.ending in ("converged", "out_of_steps")
    assert trail.values[-1] < trail.values[0]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        (LANDSCAPES["himmelblau"].formula, {"minimum": 4, "saddle": 4, "maximum": 1}),
        ("x^2 + y^4/4 - y^2/2", {"minimum": 2, "saddle": 1}),
        ("x^4", {"minimum": 1}),
        ("x^3", {"saddle": 1}),
        ("x^3 - 3xy^2", {"saddle": 1}),
        ("e^(-x^2)", {"maximum": 1}),  # its tails are nearly flat, but never flat
        ("(x - 100)^2 + y^2", {"minimum": 1}),
        ("1/x", {}),
        ("ln(x - 50)", {}),
    ],
)
def test_stationary_points(text, kinds):
    assert Counter(landmarks(text).kinds.tolist()) == kinds


@pytest.mark.parametrize(
    ("name", "lowest"), [("rosenbrock", [1, 1]), ("beale", [3, 0.5]), ("rastrigin", [0, 0]), ("plateau", [0, 0])]
)
def test_built_in_functions_have_their_published_minimum(name, lowest):
    found = landmarks(LANDSCAPES[name].formula)
    assert [*found.positions[0], found.values[0]] == pytest.approx([*lowest, 0], abs=1e-9)


@pytest.mark.parametrize(("text", "under"), [("x^2", 0), ("3x + 0.1", 0), ("abs x", 0), ("-x^2", 1), ("x^3", 0.5)])
def test_the_share_of_a_chord_under_the_curve(text, under):
    assert chord(read_formula(text), -1, 1).under.mean() == pytest.approx(under, abs=0.005)


def test_the_lowest_point_of_an_interval_matches_scipy():
    oracle = minimize_scalar(lambda x: x**4 - 3 * x**2 + x, bounds=(0.5, 2), options={"xatol": 1e-10})
    assert lowest_between(read_formula("x^4 - 3x^2 + x"), 0.5, 2) == pytest.approx((oracle.x, oracle.fun))
