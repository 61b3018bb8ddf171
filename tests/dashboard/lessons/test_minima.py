"""The derivations that end in a minimum: each number on a line, against finite differences and a blind search."""

import re

import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize, minimize_scalar

from mlscope.dashboard.lessons.course import course
from mlscope.engine.data.samples import load_sample

from .claims import at_step, derivation, run_of


def shown(name):
    """For each line of a lesson's derivation, the numbers after its last symbol, as a student sees them."""
    lines = []
    for line in derivation(name):
        tail = re.split("[A-Za-z]", re.sub(r"\\[A-Za-z]+", ";", line))[-1].replace("−", "-").replace(" ", "")
        lines.append([float(each) for each in re.findall(r"-?\d+\.?\d*", tail.partition("=")[2].replace("-;{", "-"))])
    return lines


def agree(lines, expected, within=0.00501):
    assert lines == [pytest.approx(list(each), abs=within) for each in expected]


def test_the_gradient_of_the_squared_error():
    run = run_of("line-gradient")
    x, y = (load_sample(run.sample).numbers(column) for column in "xy")

    def residuals(line):
        return y - line[0] * x - line[1]

    def loss(line):
        return np.mean(residuals(line) ** 2)

    start, n = np.array(run.start, float), len(x)
    r, gradient, links = residuals(start), approx_fprime(start, loss), approx_fprime(start, residuals)
    assert links == pytest.approx(np.column_stack([-x, -np.ones(n)]))
    assert [-2 / n * r @ x, -2 / n * r.sum()] == pytest.approx(gradient)
    lines = shown("line-gradient")
    assert "(-1)" in course()["line-gradient"].steps[3].line
    agree(
        lines[:2] + lines[3:],
        [
            r,
            [*r**2, n, loss(start)],
            [-2, n, *r, gradient[1]],
            [-2, n, *np.column_stack([r, x]).ravel(), gradient[0]],
            gradient,
            start - run.learning_rate * gradient,
        ],
    )


def test_standardising():
    x = load_sample(run_of("standardising").sample).numbers("x")
    agree(shown("standardising")[:2], [[*x, len(x), x.mean()], [*(x - x.mean()) ** 2, len(x), x.var()]])
    assert rf"\frac{{x - {x.mean():g}}}{{{x.std():.2f}}}" in course()["standardising"].steps[-1].line
    assert at_step("standardising", -1).painted[::3] == pytest.approx((x - x.mean()) / x.std(), abs=0.005)


def test_the_mean_has_the_least_inertia():
    run = run_of("why-the-mean")
    points, start = np.reshape(run.painted, (-1, 3))[:, :2], np.array(run.centres, float)

    def costs(centre):
        return ((points - centre) ** 2).sum(axis=1)

    best = minimize(lambda centre: costs(centre).sum(), start)
    assert [*run["centres.0"], run["inertia"]] == pytest.approx([*best.x, best.fun], abs=1e-5)
    agree(
        shown("why-the-mean"),
        [
            [*costs(start), costs(start).sum()],
            [-2, *(points - start)[:, 0], approx_fprime(start, costs).sum(axis=0)[0]],
            [],
            [*points[:, 0], len(points), best.x[0]],
        ],
    )


def test_the_axis_with_the_most_variance_has_the_least_error():
    run = run_of("most-variance")
    table = load_sample(run.sample, run.size, None, run.seed)
    points = np.column_stack([table.numbers(column) for column in run["columns"]])
    x = points - points.mean(axis=0)

    def kept_and_error(angle):
        u = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        codes = np.linalg.lstsq(u[:, None], x.T)[0][0]  # the nearest places on the axis
        squares = ((x - codes[:, None] * u) ** 2).sum(axis=1)
        assert codes == pytest.approx(x @ u)
        assert codes**2 + squares == pytest.approx((x**2).sum(axis=1))
        return codes.var(ddof=1), squares.sum() / (len(x) - 1)

    kept, error = kept_and_error(run.angle)
    agree(shown("most-variance")[1:], [[kept], [error], [x.var(axis=0, ddof=1).sum()]], within=0.000501)
    for loss in (lambda angle: -kept_and_error(angle)[0], lambda angle: kept_and_error(angle)[1]):
        assert minimize_scalar(loss, bounds=(0, 90)).x == pytest.approx(run["best_angle"], abs=1e-3)
