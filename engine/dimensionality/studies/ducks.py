"""Pictures of one object: two angles explain all their pixels, and the straight way between two leaves the set."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Array, Matrix, Vector
from ...cache import cached
from ...progress import stage
from ..distances import distance_to_nearest, rank_correlation
from ..isomap import Unrolled, isomap
from ..pca import PrincipalAxes, fit_pca
from ..rendering import angle_grid, cross_fade, render

SIDE, STRIDE, NEIGHBOURS = 40, 5, 8
TURNS, TILTS = np.arange(-60.0, 61, STRIDE), np.arange(-30.0, 31, STRIDE)


@dataclass(frozen=True)
class DuckMap:
    angles: Matrix  # (pictures, 2) turn and tilt
    pictures: Matrix
    places: Matrix  # on Isomap's map
    agreement: dict[str, float]  # of each axis of the map with its angle

    @property
    def notes(self) -> list[str]:
        return [
            f"Isomap sees {len(self.angles)} pictures, {STRIDE}° apart, with {NEIGHBOURS} neighbours, and no angles."
        ]

    def results(self) -> dict[str, Any]:
        return {"pixels": SIDE**2, "pictures": len(self.angles), "rank_correlation": self.agreement}

    def table(self) -> pd.DataFrame:
        return pd.DataFrame(np.hstack([self.angles, self.places]), columns=["turn", "tilt", "isomap_1", "isomap_2"])


@dataclass(frozen=True)
class HalfTurn:
    """A picture for every whole degree from −90° to 90°."""

    tilt: int
    pictures: Matrix
    axes: PrincipalAxes
    arc: Matrix  # the pictures on their principal plane


@dataclass(frozen=True)
class Blend:
    real: HalfTurn
    shares: Vector  # of the way from one picture to the other
    ways: Array  # (2, shares, pixels) the rotation, then the cross-fade
    misses: Matrix  # (2, shares) from each to the nearest real picture

    @property
    def notes(self) -> list[str]:
        return [f"The real pictures are every whole turn from −90° to 90°, at a tilt of {self.real.tilt}°."]

    def results(self) -> dict[str, Any]:
        return {"rotation_distance": self.misses[0].max(), "cross_fade_distance": self.misses[1].max()}

    def table(self) -> pd.DataFrame:
        return pd.DataFrame({"share": self.shares, "rotation": self.misses[0], "cross_fade": self.misses[1]})


@cached
@stage("Mapping the pictures")
def duck_map() -> DuckMap:
    """Isomap is given the pixels alone. The angles only judge its map, and choose among its mirror images."""
    angles = angle_grid(TURNS, TILTS)
    turn, tilt = angles.T
    pictures = render(turn, tilt, SIDE)
    *_, unrolled = isomap(pictures, NEIGHBOURS)
    assert isinstance(unrolled, Unrolled)
    places = unrolled.points * np.sign(np.sum(unrolled.points * angles, axis=0))
    agreement = {"turn": rank_correlation(places[:, 0], turn), "tilt": rank_correlation(places[:, 1], tilt)}
    return DuckMap(angles, pictures, places, agreement)


@cached
def blend(gap: int, tilt: float) -> Blend:
    """Two ways between pictures `gap` degrees apart: turn the duck, or mix the pixels."""
    real = half_turn(STRIDE * round(tilt / STRIDE))
    shares = np.linspace(0, 1, 31)
    turned = real.pictures[np.round(90 + gap // 2 * (2 * shares - 1)).astype(int)]
    faded = cross_fade(turned[0], turned[-1], shares)
    misses = [distance_to_nearest(way, real.pictures) for way in (turned, faded)]
    return Blend(real, shares, np.array([turned, faded]), np.array(misses))


@cached
@stage("Drawing the duck")
def half_turn(tilt: int) -> HalfTurn:
    pictures = render(np.arange(-90.0, 91), np.full(181, tilt), SIDE)
    axes = fit_pca(pictures, 2)
    return HalfTurn(tilt, pictures, axes, axes.encode(pictures))
