"""One optimizer descends from many starts."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ...arrays import Array, Matrix, Vector
from ...cache import cached
from ...errors import InputError
from ..descent import Plan, Trail, descend
from ..terrain import NEAR, Terrain


@dataclass(frozen=True)
class Crowd:
    terrain: Terrain
    plan: Plan
    positions: Array  # (starts, steps + 1, variables); a run that has settled stays put, and one that failed is NaN
    values: Matrix  # (starts, steps + 1)
    ends: Vector  # which of the terrain's visible stationary points each run ended next to, or -1
    arrivals: Vector  # the step from which it stayed next to that point, or infinity


@cached
def crowd_descent(terrain: Terrain, starts: Matrix, plan: Plan) -> Crowd:
    trails: dict[int, Trail] = {}
    for place, start in enumerate(starts):
        with suppress(InputError):  # a start where f has no slope goes nowhere, and the others still run
            trails[place] = descend(terrain.formula, start, plan)
    frames = max((len(trail.positions) for trail in trails.values()), default=1)
    positions = np.full((len(starts), frames, starts.shape[1]), np.nan)
    values = np.full((len(starts), frames), np.nan)
    ends, arrivals, reach = np.full(len(starts), -1), np.full(len(starts), np.inf), NEAR * terrain.width
    positions[:, 0] = starts
    for place, trail in trails.items():
        taken = len(trail.positions)
        positions[place, :taken], values[place, :taken] = trail.positions, trail.values
        if trail.run.ending.failed:
            values[place, -1] = np.nan
            continue
        positions[place, taken:], values[place, taken:] = trail.positions[-1], trail.values[-1]
        [ends[place]] = terrain.visible.nearest(trail.positions[-1:], reach)
        if ends[place] >= 0 and (arrival := trail.arrival(terrain.visible.positions[ends[place]], reach)) is not None:
            arrivals[place] = arrival
    return Crowd(terrain, plan, positions, values, ends, arrivals)
