"""The derivations on classes, errors and networks: each line's numbers, against finite differences or counting."""

import re

import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize_scalar
from scipy.special import expit
from scipy.stats import norm
from sklearn.svm import SVC

from mlscope.dashboard.lessons.course import course
from mlscope.dashboard.views.catalogue import find_view
from mlscope.engine.data.samples import load_sample

from .claims import at_step, derivation, run_of


def decimals(text):
    return [float(each) for each in re.findall(r"-?\d+\.\d+", text.replace("−", "-"))]


def fractions(text):
    return [(int(top), int(bottom)) for top, bottom in re.findall(r"(\d+)(?:\}\{|/)(\d+)\}", text)]


def holds(name, *expected):
    """Every number with a decimal point, line by line, to three places."""
    assert [decimals(line) for line in derivation(name)] == [pytest.approx(each, abs=0.00051) for each in expected]


def slope(function, at):
    return (function(at + 1e-6) - function(at - 1e-6)) / 2e-6


def log_loss(p, y):
    return -y * np.log(p) - (1 - y) * np.log(1 - p)


def words(table, column):
    return np.array(table.levels(column).names)[table.levels(column).codes]


def six_points():
    table = load_sample("six_points")
    return np.column_stack([table.numbers("x1"), table.numbers("x2"), np.ones(6)]), 1 * (words(table, "class") == "1")


def test_from_the_threshold_to_the_sigmoid():
    run = run_of("sigmoid")
    score = np.dot(run.weights, [*run.query, 1])
    assert f"= {score:g} " in next(derivation("sigmoid"))
    holds("sigmoid", [], [], [1 / (1 + np.exp(-score))])


def test_from_the_likelihood_to_the_log_loss():
    x, y = six_points()
    p = expit(x @ run_of("log-loss").weights)
    q = np.where(y == 1, p, 1 - p)
    values, counts = np.unique(q.round(9), return_counts=True)
    assert list(counts) == [5, 1]
    assert decimals(course()["log-loss"].steps[0].text) == pytest.approx(values[::-1], abs=0.0005)
    holds("log-loss", [], [*values, q.prod()], [*values, np.log(q).sum()], [log_loss(p, y).mean()])


def test_from_the_log_loss_to_the_update():
    (x, y), run, steps = six_points(), run_of("logistic-update"), course()["logistic-update"].steps
    start = np.array(run.weights, float)
    z = x @ start
    p = expit(z)

    def loss(weights):
        return log_loss(expit(x @ weights), y).mean()

    assert slope(lambda p: log_loss(p, y), p) == pytest.approx((p - y) / (p * (1 - p)))
    assert slope(expit, z) == pytest.approx(np.exp(-z) / (1 + np.exp(-z)) ** 2)
    assert slope(expit, z) == pytest.approx(p * (1 - p))
    assert slope(lambda z: log_loss(expit(z), y), z) == pytest.approx(p - y)
    gradient = approx_fprime(start, loss)
    assert gradient == pytest.approx((p - y) @ x / len(y), abs=1e-6)
    after = start - run.learning_rate * gradient
    holds("logistic-update", [], [], [], [], list(gradient[:2]), [run.learning_rate, *after[:2]])
    assert decimals(steps[3].text) == pytest.approx([p[y == 1][0], (p - y)[y == 1][0]], abs=0.0005)
    assert decimals(steps[6].text) == pytest.approx([loss(start)], abs=0.0005)


def test_the_margin_rests_on_its_support_vectors_alone():
    run = run_of("margin")
    table = find_view(run.view).settings(run.settings).table
    x, y = np.column_stack([table.numbers("x1"), table.numbers("x2")]), words(table, "class")
    furthest = np.abs(x @ run["weights"] + run["bias"]).argmax()
    without = SVC(kernel="linear", C=run.c, tol=1e-6).fit(np.delete(x, furthest, 0), np.delete(y, furthest))
    assert without.coef_[0] == pytest.approx(run["weights"], rel=0.01)
    assert (without.dual_coef_ @ without.support_vectors_)[0] == pytest.approx(run["weights"], rel=0.01)


def test_from_bayes_rule_to_naive_bayes():
    table = load_sample("car_buyers")
    yes, female, low = (
        words(table, key) == value for key, value in {"buys": "yes", "gender": "female", "income": "low"}.items()
    )
    everyone = np.ones_like(yes)

    def share(these, among):
        return (these & among).sum(), among.sum()

    both = share(yes & female, everyone)
    assert [fractions(line) for line in derivation("bayes-rule")] == [
        [share(yes, everyone)],
        [share(female, yes)],
        [both],
        [both, share(female, everyone)],
    ]
    holds("bayes-rule", [], [], [], [yes[female].mean()])

    factors = [[share(group, everyone), share(female, group), share(low, group)] for group in (yes, ~yes)]
    scores = [np.prod([top / bottom for top, bottom in each]) for each in factors]
    *_, product, division = derivation("naive-bayes")
    assert fractions(product) == [*factors[0], *factors[1]]
    assert decimals(product) == pytest.approx(scores, abs=0.0005)
    assert decimals(division) == pytest.approx([scores[0], *scores, round(scores[0] / sum(scores), 2)], abs=0.0005)


def test_the_error_of_the_drawn_darts_is_bias_squared_plus_variance():
    run = run_of("bias-and-variance")
    darts = find_view(run.view).scene(run.settings).panels[0].track("darts").xy.astype(float)
    bias, error = darts.mean(axis=0), (darts**2).sum(axis=1).mean()
    variance = ((darts - bias) ** 2).sum(axis=1).mean()
    assert error == pytest.approx(bias @ bias + variance)
    holds("bias-and-variance", [error], [], [], [], [bias @ bias, variance, error])


def test_a_fitted_line_adds_the_noise_to_them():
    run, rng = run_of("many-fits"), np.random.default_rng(1)
    x, grid = np.linspace(-1, 1, run.n), np.linspace(-1, 1, 201)
    lines = np.polyfit(x, np.sin(np.pi * x)[:, None] + rng.normal(0, run.noise, (run.n, 4000)), 1)
    fits, truth = np.outer(lines[0], grid) + lines[1][:, None], np.sin(np.pi * grid)
    parts = [np.mean((fits.mean(axis=0) - truth) ** 2), fits.var(axis=0).mean(), run.noise**2]
    error = np.mean((truth + rng.normal(0, run.noise, fits.shape) - fits) ** 2)
    assert decimals(list(derivation("many-fits"))[-1]) == pytest.approx([*parts, error], abs=0.007)  # other draws


def test_the_likeliest_bell_is_centred_on_the_mean():
    run = at_step("fitting-a-bell", 3)
    x = load_sample(run.sample).numbers(run["column"])
    x = x[np.isfinite(x)]
    constant = norm.pdf(0, scale=run.sd)
    assert run["log_likelihood"] == pytest.approx(
        len(x) * np.log(constant) - ((x - run.mean) ** 2).sum() / (2 * run.sd**2)
    )
    best = minimize_scalar(lambda mean: -norm.logpdf(x, mean, run.sd).sum()).x
    holds("fitting-a-bell", [], [], [], [round(best, 1)])


def test_the_chain_rule_through_one_hidden_layer():
    run = run_of("backpropagation")
    assert run.settings == run_of("forward-pass").settings
    parameters, x = np.array(run["parameters"]), np.array(run["signals.0"])
    v, c, (w, other_w), b = parameters[:4].reshape(2, 2), parameters[4:6], parameters[6:8], parameters[8]
    u, other_u = v @ x + c
    h = expit(u)

    def score(h):
        return w * h + other_w * expit(other_u) + b

    def loss(z):
        return log_loss(expit(z), 0)

    z = score(h)
    holds("forward-pass", [], [u], [h], [z], [expit(z), loss(z)])
    by_z, by_h = slope(loss, z), slope(lambda h: loss(score(h)), h)
    by_u = slope(lambda u: loss(score(expit(u))), u)
    by_v = slope(lambda v1: loss(score(expit(v1 * x[0] + v[0, 1] * x[1] + c[0]))), v[0, 0])
    assert by_v == pytest.approx(expit(z) * w * h * (1 - h) * x[0])
    holds(
        "backpropagation",
        [by_z],
        [by_z, by_z, w, by_h],
        [by_h, by_h, slope(expit, u), by_u],
        [by_v],
        [v[0, 0], run.learning_rate, by_v, v[0, 0] - run.learning_rate * by_v],
    )
