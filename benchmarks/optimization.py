"""The optimization engine beside what one would otherwise write with SymPy and scikit-learn."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
import sympy
from sklearn.linear_model import SGDRegressor

from benchmarks.timing import Comparison, compare, report
from mlscope.engine.arrays import Array
from mlscope.engine.optimization.descent import Plan
from mlscope.engine.optimization.formulas.formula import read_formula
from mlscope.engine.optimization.landscapes import LANDSCAPES, grid
from mlscope.engine.optimization.line import fit_line
from mlscope.engine.optimization.optimizers import OPTIMIZERS
from mlscope.engine.optimization.surveys import survey

HIMMELBLAU = "(x**2 + y - 11)**2 + (x + y**2 - 7)**2"
BEALE = "(1.5 - x + x*y)**2 + (2.25 - x + x*y**2)**2 + (2.625 - x + x*y**3)**2"


def _typed_formula() -> Comparison:
    def ours() -> Array:
        read_formula.cache_clear()
        return read_formula(BEALE).hessian(np.ones(2))

    def theirs() -> Array:
        sympy.core.cache.clear_cache()
        f, symbols = sympy.sympify(BEALE), sympy.symbols("x y")
        return sympy.lambdify(symbols, [f, [f.diff(s) for s in symbols], sympy.hessian(f, symbols)])(1.0, 1.0)[2]

    gap = f"Hessians differ by {np.abs(ours() - theirs()).max():.0e}"
    return compare("Typed formula to gradient and Hessian", ours, "SymPy", theirs, target=2, quality=gap)


def _basins() -> Comparison:
    starts, plan = grid(LANDSCAPES["himmelblau"].window, 64), Plan(OPTIMIZERS["gd"], 0.003, 120)
    symbols = sympy.symbols("x y")
    gradient = sympy.lambdify(symbols, [sympy.sympify(HIMMELBLAU).diff(s) for s in symbols], "math")

    def ours() -> Array:
        return survey(read_formula(HIMMELBLAU), starts, plan.learning_rate, plan, plan.steps).ends

    def theirs() -> Array:
        ends = []
        for x, y in starts.tolist():
            for _ in range(plan.steps):
                dx, dy = gradient(x, y)
                x, y = x - plan.learning_rate * dx, y - plan.learning_rate * dy
            ends.append((x, y))
        return np.array(ends)

    gap = f"ends differ by {np.abs(ours() - theirs()).max():.0e}"
    return compare(f"Basin map, {len(starts):,} starts", ours, "SymPy, start by start", theirs, target=2, quality=gap)


def _line(rows: int) -> Comparison:
    x, noise = np.random.default_rng(0).normal(size=(2, rows))
    y = 0.8 * x + 1 + 0.4 * noise

    def ours() -> Array:
        steps = fit_line(x, y, np.zeros(2), OPTIMIZERS["gd"], learning_rate=0.02, batch_size=1)
        return np.array([step.position for step in islice(steps, 301)])

    def theirs() -> Array:
        model, path = SGDRegressor(penalty=None, learning_rate="constant", eta0=0.04), []
        for row in np.resize(np.random.default_rng(0).permutation(rows), 300):
            model.partial_fit(x[[row], None], y[[row]])
            path.append([model.coef_[0], model.intercept_[0]])
        return np.array(path)

    gap = f"lines differ by {np.abs(ours()[-1] - theirs()[-1]).max():.0e}"
    return compare(f"Line, 300 recorded steps, {rows:,} rows", ours, "partial_fit loop", theirs, target=2, quality=gap)


def comparisons() -> Iterator[Comparison]:
    yield _typed_formula()
    yield _basins()
    yield _line(400)
    yield _line(100_000)


if __name__ == "__main__":
    report(comparisons())
