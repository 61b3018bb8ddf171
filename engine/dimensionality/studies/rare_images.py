"""Real images are rare: random pixels never make one, and shuffling one's pixels destroys it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Array, Matrix, Vector
from ...cache import cached
from ...data.photo import Photo
from ...errors import InputError
from ..compression import on_white
from ..curse import brightness, neighbour_correlation, random_images, shuffled
from ..distances import distance_to_nearest
from .digits import digits

KNOWN_DIGITS = 1200  # those that the others are compared with
_PHOTO_SIDE = 340


@dataclass(frozen=True)
class Rarity:
    images: dict[str, Matrix]  # "real" and "random"
    gaps: dict[str, Vector]  # from each of them to the nearest known digit

    def records(self, drawn: Vector) -> tuple[Vector, Vector]:
        """The least gap of a random image and the greatest of a real one, after so many draws."""
        return np.minimum.accumulate(self.gaps["random"])[drawn - 1], np.maximum.accumulate(self.gaps["real"])[
            drawn - 1
        ]

    def results(self) -> dict[str, Any]:
        real, random = self.gaps["real"], self.gaps["random"]
        return {"closest_random": random.min(), "farthest_real": real.max(), "draws": len(random)}

    def table(self) -> pd.DataFrame:
        return pd.DataFrame(self.gaps)


@dataclass(frozen=True)
class Shuffling:
    shares: Vector  # of the pixels that are shuffled, from none to all
    images: Array  # (shares, height, width, 3)
    correlations: list[float]
    notes: list[str]

    def results(self) -> dict[str, Any]:
        return {"neighbour_correlation": self.correlations[0], "shuffled_correlation": self.correlations[-1]}

    def table(self) -> pd.DataFrame:
        return pd.DataFrame({"shuffled": self.shares, "correlation": self.correlations})


@cached
def rarity(count: int, seed: int = 0) -> Rarity:
    known, others = np.split(digits()[0], [KNOWN_DIGITS])
    images = {"real": others[:count], "random": random_images(count, seed)}
    return Rarity(images, {name: distance_to_nearest(rows, known) for name, rows in images.items()})


@cached
def shuffling(photo: Photo, seed: int = 0) -> Shuffling:
    pixels, notes = on_white(photo, _PHOTO_SIDE)
    if np.isnan(neighbour_correlation(brightness(pixels))):
        raise InputError("This photo is of one shade, or too narrow, so neighbouring pixels cannot be correlated.")
    shares = np.linspace(0, 1, 11)
    images = np.array(list(shuffled(pixels, shares, seed)))
    return Shuffling(shares, images, [neighbour_correlation(grey) for grey in brightness(images)], notes)
