"""A chord tests convexity; a window tells local minima from the global one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...cache import cached
from ...data.wording import significant
from ...errors import InputError, Remedy
from ..convexity import Chord, chord, lowest_between
from ..terrain import Terrain


class Neighbourhood(NamedTuple):
    centre: float
    epsilon: float
    nearby: tuple[float, float]  # the lowest point in the window
    overall: tuple[float, float]  # the lowest in view or in the window
    verdict: str


@dataclass(frozen=True)
class Convexity:
    ends: tuple[float, float]
    chord: Chord
    near: Neighbourhood

    def results(self) -> dict[str, Any]:
        return {
            "cuts_under": bool(self.chord.under.any()),
            "share_under": self.chord.under.mean(),
            "lowest_nearby": self.near.nearby,
            "lowest_overall": self.near.overall,
            "verdict": self.near.verdict,
        }


@cached
def convexity(
    terrain: Terrain, ends: Sequence[float] | None = None, centre: float | None = None, epsilon: float | None = None
) -> Convexity:
    """What is not given is placed where it shows something."""
    defined = terrain.cells[np.isfinite(terrain.values), 0]
    usual = [float(terrain.snapped(x)[0]) for x in np.quantile(defined, [0.17, 0.81], method="nearest")]
    a, b = ends or usual
    minima = terrain.visible.positions[terrain.visible.kinds == "minimum", 0]
    if centre is None:
        centre = float(terrain.snapped(minima[-1] if len(minima) else np.median(defined))[0])
    near = _neighbourhood(terrain, centre, epsilon or significant(terrain.width / 8, 1))
    test = chord(terrain.formula, a, b)
    if not np.isfinite(test.line).all():
        raise InputError("An end of the chord is where f has no value.", Remedy("Use the usual one", {"chord": None}))
    return Convexity((a, b), test, near)


def _neighbourhood(terrain: Terrain, centre: float, epsilon: float) -> Neighbourhood:
    nearby = lowest_between(terrain.formula, centre - epsilon, centre + epsilon)
    overall = lowest_between(terrain.formula, *terrain.window)
    if nearby[1] < overall[1] and terrain.window[0] <= nearby[0] <= terrain.window[1]:
        overall = nearby
    if not np.isfinite(nearby[1]):
        verdict = "no lowest point"
    elif abs(nearby[0] - centre) > epsilon * (1 - 1e-6):
        verdict = "only the window's edge"
    else:
        is_lowest = nearby[1] - overall[1] <= 1e-9 * (terrain.relief.high - terrain.relief.low)
        verdict = "the global minimum in view" if is_lowest else "a local minimum"
    return Neighbourhood(centre, epsilon, nearby, overall, verdict)
