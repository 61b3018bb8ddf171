"""Uniform points: the cells they leave empty, the distances between them, and the chequerboard they cannot learn."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Matrix, Vector
from ...cache import cached
from ...progress import stage
from ...run import Run, record
from ..curse import Cells, Distances, Guess, filling_cells, guessing, pixel_centres, side_holding, spreading_distances

_MOST_CUTS = 260  # of a page that shows every other axis; finer lines would only be a grey wash
_LADDER = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000)
_SAMPLE_SIZES, _TEST_SIDE = 16, 110


@dataclass(frozen=True)
class Occupancy:
    points: Matrix  # (points, dimensions)
    run: Run[Cells]  # one step a dimension

    @property
    def shares(self) -> Vector:
        """Of the cells, that hold a point."""
        return self.run.stack("occupied") / self.run.stack("total")

    def results(self) -> dict[str, Any]:
        return {
            "dimensions": np.arange(1, len(self.run.steps) + 1),
            "cells": self.run.stack("total"),
            "occupied": self.run.stack("occupied"),
            "expected": self.run.stack("expected"),
        }

    def table(self) -> pd.DataFrame:
        return pd.DataFrame(self.results())


@dataclass(frozen=True)
class Concentration:
    dimensions: list[int]
    run: Run[Distances]
    nearest: Vector
    farthest: Vector
    cube_sides: Vector  # that hold 1% of the volume

    def results(self) -> dict[str, Any]:
        return {
            "dimensions": self.dimensions,
            "nearest": self.nearest,
            "farthest": self.farthest,
            "contrast": self.run.stack("contrast"),
            "cube_side": self.cube_sides,
        }

    def table(self) -> pd.DataFrame:
        return pd.DataFrame(self.results())


@dataclass(frozen=True)
class Smoothness:
    points: Matrix
    counts: Vector  # how many of them each step knows
    side: int  # of the grid of test places
    run: Run[Guess]

    def results(self) -> dict[str, Any]:
        last = self.run.last
        return {"points": self.counts[-1], "accuracy": last.accuracy, "empty_squares": last.empty_squares}

    def table(self) -> pd.DataFrame:
        scores = {name: self.run.stack(name) for name in ("accuracy", "empty_squares")}
        return pd.DataFrame({"points": self.counts, **scores})


@cached
def occupancy(count: int, bins: int, seed: int = 0) -> Occupancy:
    dimensions = 2 * int(np.log(_MOST_CUTS) / np.log(bins))
    points = np.random.default_rng(seed).random((dimensions, count)).T
    return Occupancy(points, record(filling_cells(points, bins), dimensions))


@cached
@stage("Measuring distances")
def concentration(count: int, dimensions: int, seed: int = 0) -> Concentration:
    ladder = [*(d for d in _LADDER if d < dimensions), dimensions]
    run = record(spreading_distances(count, ladder, seed), len(ladder))
    lengths = run.stack("distances")
    return Concentration(ladder, run, lengths.min(axis=1), lengths.max(axis=1), side_holding(0.01, np.array(ladder)))


@cached
@stage("Finding the nearest examples")
def smoothness(count: int, squares: int, seed: int = 0) -> Smoothness:
    points = np.random.default_rng(seed).random((count, 2))
    counts = np.unique(np.geomspace(min(8, count), count, _SAMPLE_SIZES).round().astype(int))
    side = squares * round(_TEST_SIDE / squares)  # every square gets the same number of test places
    run = record(guessing(points, squares, counts, pixel_centres(side)), _SAMPLE_SIZES)
    return Smoothness(points, counts, side, run)
