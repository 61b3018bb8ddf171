import numpy as np
import pytest
import sympy
from scipy.stats import linregress
from sklearn.linear_model import Lasso, Ridge
from sklearn.preprocessing import StandardScaler

from mlscope.dashboard.views.catalogue import find_view
from mlscope.engine.data.files import read_file
from mlscope.engine.errors import InputError
from mlscope.engine.estimation.regression import (
    by_degree,
    coefficients,
    mean_squared_errors,
    pose,
    predict,
    solve,
    standard_errors,
    training_errors,
)
from mlscope.engine.validation.scoring import r_squared

# NIST's Wampler sets 3 to 5 add 1, 100 and 10,000 times this, which no quintic can follow, to 1 + x + ... + x⁵.
WAMPLER_NOISE = np.full(21, -2048.0)
WAMPLER_NOISE[::2] = [759, 2048, 2523, 2048, 1838, 2048, 1838, 2048, 2523, 2048, 759]
WAMPLER_ERRORS = [2152.32624678170, 2363.55173469681, 779.343524331583, 101.475507550350, 5.64566512170752]


def fitted(x, y, degree, *penalty):
    problem = pose(np.reshape(x, (len(y), -1)).astype(float), np.asarray(y, float), degree)
    return problem, solve(problem, degree, *penalty)


def in_fractions(x, y, degree):
    powers = sympy.Matrix([[sympy.Rational(each) ** power for power in range(degree + 1)] for each in x.tolist()])
    targets = sympy.Matrix([sympy.Rational(each) for each in y.tolist()])
    gram = (powers.T * powers).to_DM().to_field()
    return np.array(gram.lu_solve((powers.T * targets).to_DM().to_field()).to_Matrix(), float).ravel()


def test_a_line_through_five_points_matches_the_hand_solution():
    x, y = np.arange(1, 6), np.array([2, 4, 5, 4, 5])
    problem, fit = fitted(x, y, 1)
    assert coefficients(problem, fit) == pytest.approx([2.2, 0.6])
    assert training_errors(problem, fit.weights[None]) == pytest.approx([0.48])
    peer = linregress(x, y)
    assert standard_errors(problem, fit) == pytest.approx([peer.intercept_stderr, peer.stderr])


@pytest.mark.parametrize(("noise", "digits"), [(0, 8), (1, 8), (100, 8), (10_000, 7)])
def test_wampler_sets_give_the_certified_values(noise, digits):
    x = np.arange(21.0)
    problem, fit = fitted(x, np.polyval(np.ones(6), x) + noise * WAMPLER_NOISE, 5)
    assert coefficients(problem, fit) == pytest.approx(np.ones(6), rel=10.0**-digits)
    assert standard_errors(problem, fit)[:5] == pytest.approx(noise * np.array(WAMPLER_ERRORS), rel=1e-10, abs=1e-8)


@pytest.mark.parametrize(
    ("draw", "degree"),
    [
        (lambda rng: rng.uniform(-9, -3, 82), 10),
        (lambda rng: rng.uniform(1e5, 3e6, 40), 2),
        (lambda rng: rng.lognormal(7, 0.8, 60), 6),
        (lambda rng: 1.7e9 + rng.uniform(0, 1e4, 30), 3),
    ],
)
def test_badly_scaled_inputs_agree_with_exact_arithmetic(draw, degree):
    rng = np.random.default_rng(0)
    x = draw(rng)
    y = np.sin(3 * (x - x.mean()) / x.std()) + rng.normal(0, 0.01, len(x))
    assert coefficients(*fitted(x, y, degree)) == pytest.approx(in_fractions(x, y, degree), rel=1e-9, abs=0)


def like_nist(name):
    """Data of the shape of NIST's polynomial sets: (x, y, degree, digits that must be right)."""
    rng, steps = np.random.default_rng(5), np.arange(21.0)
    if name == "Norris":
        x = rng.uniform(0, 1000, 36).round(1)
        return x, (x - 0.26 + rng.normal(0, 0.9, 36)).round(1), 1, 11
    if name == "Pontius":
        x = np.tile(np.arange(1, 21) * 150_000.0, 2)
        return x, (6.7e-4 + 7.3e-7 * x - 3.2e-15 * x**2 + rng.normal(0, 2e-4, 40)).round(5), 2, 11
    if name == "Filip":
        x = rng.uniform(-8.8, -3.1, 82).round(9)
        return x, (0.84 + 0.07 * np.tanh(2 * (x + 6.4)) + rng.normal(0, 0.003, 82)).round(4), 10, 9
    if name == "Wampler2":
        return steps, np.polyval(10.0 ** np.arange(-5, 1), steps).round(5), 5, 11
    noise = {"Wampler1": 0, "Wampler3": 1, "Wampler4": 100, "Wampler5": 10_000}[name]
    return steps, np.polyval(np.ones(6), steps) + noise * WAMPLER_NOISE, 5, 7


@pytest.mark.parametrize("name", ["Norris", "Pontius", "Filip", *(f"Wampler{number}" for number in range(1, 6))])
def test_a_file_like_each_nist_polynomial_set_agrees_with_exact_arithmetic(name):
    x, y, degree, digits = like_nist(name)
    lines = ["y,x", *(f"{b!r},{a!r}" for a, b in zip(x.tolist(), y.tolist(), strict=True))]
    settings = {"sample": "upload", "target": "y", "columns": "x", "degree": str(degree), "test_share": "0"}
    found = find_view("estimation/fit").scene(settings, read_file("\n".join(lines).encode(), "nist.csv")).results()
    assert found["coefficients"] == pytest.approx(in_fractions(x, y, degree), rel=10.0**-digits, abs=0)


def test_a_parabola_over_years_is_fitted_exactly():
    years = np.arange(2000, 2011)
    problem, fit = fitted(years, (years - 2005) ** 2, 2)
    assert coefficients(problem, fit) == pytest.approx([2005**2, -4010, 1], rel=1e-13)
    assert r_squared(training_errors(problem, fit.weights[None]), (years - 2005.0) ** 2).tolist() == [1.0]


def test_every_degree_of_a_long_table_matches_plain_least_squares():
    rng = np.random.default_rng(1)
    x = np.column_stack([rng.normal(size=(9000, 2)), rng.random(9000) < 0.3])
    y = np.sin(x[:, 0]) + x[:, 1] ** 2 + x[:, 2] + rng.normal(size=9000)
    problem = pose(x, y, 3, np.array([False, False, True]))
    for fit in list(by_degree(problem))[1:]:
        powers = np.arange(1, fit.degree + 1)
        design = np.column_stack([np.ones(len(x)), x[:, :1] ** powers, x[:, 1:2] ** powers, x[:, 2]])
        right, squares, *_ = np.linalg.lstsq(design, y)
        assert coefficients(problem, fit) == pytest.approx(right)
        assert training_errors(problem, fit.weights[None]) == pytest.approx(squares / len(x))
        assert mean_squared_errors(problem.powers, fit.weights[None], x, y) == pytest.approx(squares / len(x))
        variances = squares / (len(x) - len(right)) * np.diag(np.linalg.inv(design.T @ design))
        assert standard_errors(problem, fit) == pytest.approx(np.sqrt(variances))


@pytest.mark.parametrize("strength", [1e-3, 0.05, 0.7, 5])
@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
@pytest.mark.parametrize("rows", [7, 60])
def test_penalised_fits_match_scikit_learn(penalty, strength, rows):
    rng = np.random.default_rng(2)
    x = rng.normal(50, 7, (rows, 3))
    y = 100 * np.sin(x[:, 0] / 7) + 5 * x[:, 1] + rng.normal(0, 10, rows)
    problem, fit = fitted(x, y, 3, penalty, strength)
    terms = StandardScaler().fit_transform(np.hstack([(x - x.mean(axis=0)) ** power for power in (1, 2, 3)]))
    peer = Ridge(rows * strength) if penalty == "ridge" else Lasso(strength / 2, tol=1e-13, max_iter=10**6)
    peer.fit(terms, y / y.std())
    assert predict(problem.powers, fit.weights, x) == pytest.approx(y.std() * peer.predict(terms), rel=1e-6)
    assert (fit.weights[1:] == 0).tolist() == (peer.coef_ == 0).tolist()
    assert np.isnan(standard_errors(problem, fit)).all()


@pytest.mark.parametrize("strength", [1e-8, 1e-6, 1e-3])
def test_lasso_is_optimal_even_on_nearly_equal_terms(strength):
    x = np.linspace(-1, 1, 25)
    y = np.sin(np.pi * x) + np.random.default_rng(3).normal(0, 0.3, 25)
    problem, fit = fitted(x, y, 15, "lasso", strength)
    design = problem.powers.design(x[:, None])
    pull = 2 * (y - design @ fit.weights) @ StandardScaler().fit_transform(design[:, 1:]) / len(y) / y.std()
    active = fit.weights[1:] != 0
    assert pull[active] == pytest.approx(strength * np.sign(fit.weights[1:][active]), rel=1e-2)
    assert np.abs(pull).max() < 1.01 * strength


def test_a_collinear_column_gets_no_weight_and_no_standard_error():
    rng = np.random.default_rng(4)
    celsius, other = rng.normal(15, 5, (2, 30))
    problem, fit = fitted(np.column_stack([celsius, 1.8 * celsius + 32, other]), 1 + 2 * celsius - other, 1)
    assert coefficients(problem, fit) == pytest.approx([1, 2, 0, -1])
    assert np.isnan(standard_errors(problem, fit)).tolist() == [False, False, True, False]


def test_a_degree_above_the_distinct_inputs_gives_the_lowest_curve_through_their_means():
    problem, fit = fitted([0, 0, 1, 1, 2, 2], [-1, 1, 0, 2, 3, 5], 7)
    assert coefficients(problem, fit) == pytest.approx([0, 0, 1, 0, 0, 0, 0, 0], abs=1e-12)


def test_too_many_terms_are_refused():
    with pytest.raises(InputError, match="700 terms"):
        pose(np.eye(100), np.arange(100.0), 7)
