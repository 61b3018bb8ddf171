"""The estimation sweeps beside loops of library fits."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.polynomial import Legendre
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import PolynomialFeatures

from benchmarks.timing import Comparison, compare, report
from mlscope.engine.arrays import Vector
from mlscope.engine.data.table import Table
from mlscope.engine.estimation import learners, tradeoff
from mlscope.engine.validation.cross import cross_validate, mean_loss, squared_error
from mlscope.engine.validation.splitter import Splitter

SINE = tradeoff.CURVES["sine"]
TOP_DEGREE = 11


def pipeline(degree: int) -> Pipeline:
    return make_pipeline(PolynomialFeatures(degree), LinearRegression())


def bias_variance(size: int, samples: int, even: bool, library: str) -> Comparison:
    drawn = tradeoff.simulate(SINE, size, 0.3, TOP_DEGREE, samples, even=even)

    def ours() -> Vector:
        simulation = tradeoff.simulate(SINE, size, 0.3, TOP_DEGREE, samples, even=even)
        pile = next(tradeoff.pile_up(simulation, SINE, [samples]))
        return pile.bias_squared + pile.variance

    def curve(x: Vector, y: Vector, degree: int) -> Vector:
        if library == "NumPy":
            return Legendre.fit(x, y, degree)(tradeoff.GRID)
        return pipeline(degree).fit(x[:, None], y).predict(tradeoff.GRID[:, None])

    def theirs() -> Vector:
        fits = [
            [curve(x, y, degree) for x, y in zip(drawn.x, drawn.y, strict=True)] for degree in range(TOP_DEGREE + 1)
        ]
        return ((np.array(fits) - SINE(tradeoff.GRID)) ** 2).mean(axis=(1, 2))

    what = f"Bias and variance: {samples} samples of {size} {'even' if even else 'random'} points, 12 degrees"
    return compare(what, ours, f"{library} loop", theirs, target=10, quality=agreement(ours(), theirs()))


def cross_validation(rows: int) -> Comparison:
    rng = np.random.default_rng(rows)
    x = rng.uniform(-1, 1, rows)
    y = SINE(x) + rng.normal(0, 0.3, rows)
    table, folds = Table.from_frame(pd.DataFrame({"x": x})), Splitter().folds(np.arange(rows), 10)
    degrees = range(TOP_DEGREE + 1)

    def ours() -> Vector:
        learn = learners.polynomials(table, ["x"], y, "none", [(degree, 0) for degree in degrees])
        return mean_loss(list(cross_validate(folds, learn, y, squared_error)))

    def theirs() -> Vector:
        predictions = [cross_val_predict(pipeline(degree), x[:, None], y, cv=folds) for degree in degrees]
        return ((np.array(predictions) - y) ** 2).mean(axis=1)

    what = f"10-fold sweep of 12 degrees: {rows:,} rows"
    return compare(what, ours, "scikit-learn loop", theirs, target=10, quality=agreement(ours(), theirs()))


def agreement(ours: Vector, theirs: Vector) -> str:
    return f"errors agree within {np.abs(ours / theirs - 1).max():.0e}"


def comparisons() -> Iterator[Comparison]:
    yield bias_variance(12, 200, True, "scikit-learn")
    yield bias_variance(12, 200, True, "NumPy")
    yield bias_variance(300, 200, False, "NumPy")
    for rows in (100, 3000, 100_000):
        yield cross_validation(rows)


if __name__ == "__main__":
    report(comparisons())
