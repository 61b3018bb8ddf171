"""Bias and variance: of fits to fresh samples, against the amount of data, and on a dartboard."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...arrays import Matrix, Vector
from ...cache import cached
from ...progress import stage
from ...run import Run, counts_up_to, record
from ..tradeoff import CURVES, Darts, Expected, Pile, Simulation, expected, pile_up, simulate, throw_darts

SIZES = (4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 70, 100, 150, 200, 300, 500, 700, 1000)
TOP_DEGREE = 15


@dataclass(frozen=True)
class ManyFits:
    degree: int  # the one asked for, or the highest that a sample determines
    noise: float
    simulation: Simulation
    run: Run[Pile]
    exact: Expected | None  # known only for evenly spaced inputs

    def error_table(self) -> dict[str, Any]:
        return {"degree": range(len(self.run.last.variance)), **self._by_degree()}

    def results(self) -> dict[str, Any]:
        best = int((self.exact or self.run.last).test_error.round(12).argmin())
        return {"degree": self.degree, "noise": self.noise**2, "best_degree": best, **self._by_degree()}

    def _by_degree(self) -> dict[str, Any]:
        pile, exact = self.run.last, self.exact._asdict() if self.exact else {}
        simulated = {"bias_squared": pile.bias_squared, "variance": pile.variance, "test_error": pile.test_error}
        return simulated | {f"exact_{name}": values for name, values in exact.items()}


@cached
@stage("Fitting each sample")
def many_fits(curve: str, degree: int, size: int, noise: float, repeats: int, *, even: bool, seed: int) -> ManyFits:
    top = min(max(degree, 11), size - 1)
    simulation, run = _piled_up(curve, top, size, noise, repeats, even, seed)
    return ManyFits(min(degree, top), noise, simulation, run, _expected(curve, size, noise, top) if even else None)


@cached
@stage("Refitting on fresh samples")
def _piled_up(
    curve: str, top: int, size: int, noise: float, repeats: int, even: bool, seed: int
) -> tuple[Simulation, Run[Pile]]:
    simulation = simulate(CURVES[curve], size, noise, top, repeats, even=even, seed=seed)
    counts = counts_up_to(repeats, 60)
    return simulation, record(pile_up(simulation, CURVES[curve], counts.tolist()), len(counts))


@cached
def _expected(curve: str, size: int, noise: float, top: int) -> Expected:
    return expected(CURVES[curve], size, noise, top)


@dataclass(frozen=True)
class LearningCurves:
    degree: int
    floor: float  # the noise's variance
    test: Matrix  # (sizes, degrees); NaN where so few points do not determine the degree
    training: Matrix

    @property
    def best_degrees(self) -> Vector:
        return np.nanargmin(self.test, axis=1)

    @property
    def least_errors(self) -> Vector:
        return np.nanmin(self.test, axis=1)

    def error_table(self) -> dict[str, Any]:
        return {
            "sizes": list(SIZES),
            "test_error": self.test[:, self.degree],
            "training_error": self.training[:, self.degree],
            "best_degree": self.best_degrees,
            "best_test_error": self.least_errors,
        }

    def results(self) -> dict[str, Any]:
        return {**self.error_table(), "noise": self.floor}


@cached
def learning_curves(curve: str, degree: int, noise: float) -> LearningCurves:
    test, training = np.full((2, len(SIZES), TOP_DEGREE + 1), np.nan)
    for row, size in enumerate(SIZES):
        top = min(TOP_DEGREE, size - 1)
        exact = _expected(curve, size, noise, top)
        test[row, : top + 1], training[row, : top + 1] = exact.test_error.round(12), exact.training_error.round(12)
    return LearningCurves(degree, noise**2, test, training)


@dataclass(frozen=True)
class Dartboard:
    darts: Darts
    theory: tuple[float, float]  # bias² and variance

    def hit_table(self) -> dict[str, Any]:
        return {"x": self.darts.hits[:, 0], "y": self.darts.hits[:, 1]}

    def results(self) -> dict[str, Any]:
        darts = self.darts
        measured = {"bias_squared": darts.bias_squared[-1], "variance": darts.variance[-1], "mse": darts.error[-1]}
        return measured | {"exact_mse": sum(self.theory)}


@cached
def dartboard(aim: Sequence[float], spread: float, throws: int, seed: int) -> Dartboard:
    point = np.array(aim)
    return Dartboard(throw_darts(point, spread, throws, seed), (float(point @ point), spread**2))
