"""k-means on a photo: the finished repainting and its scores, at one k or at many, and SLIC beside it."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Matrix, Vector
from ...cache import cached
from ...data.photo import Photo
from ...data.wording import counted
from ...once import cached_property
from ...progress import stage, tracked
from ...run import Run, record, spaced
from ..kmeans import Assign, Move
from ..nearest import nearest
from ..photo import fidelity
from ..photo.colours import ColourSpace, hex_code
from ..photo.reduced import reduced_labels
from ..photo.segmentation import (
    Cloud,
    Segmentation,
    Totals,
    best_attempt,
    colour_cloud,
    ending,
    shuffled,
    with_position,
)
from ..photo.superpixels import count_pieces, mean_colours, superpixels
from ..starts import MOST_HALF_STEPS, Attempt, Seed, Start

MOST_COLOURS = 64
_KS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, MOST_COLOURS)
_ROUNDS = 10

_shuffled, _colour_cloud, _with_position = cached(shuffled), cached(colour_cloud), cached(with_position)
# These are cached one by one, since a cached Repainting would be charged for the whole photo at every k.
_attempt, _totals, _ssim = cached(best_attempt), cached(Segmentation.totals), cached(fidelity.ssim)


def cloud_of(photo: Photo, space: ColourSpace, position: float = 0.0, shuffle: bool = False, seed: int = 0) -> Cloud:
    cloud = _colour_cloud(_shuffled(photo, seed) if shuffle else photo, space)
    return _with_position(cloud, position, seed) if position else cloud


@dataclass(frozen=True)
class ColourStarts:
    k: int = 8
    restarts: int | None = None
    seed: int = 0
    start: Start = "kmeans++"
    picks: tuple[tuple[int, int], ...] = ()  # the pixels, as (column, row), on which the first centres start


@dataclass(frozen=True, eq=False)
class Repainting:
    starts: ColourStarts
    attempt: Attempt
    segmentation: Segmentation

    @property
    def cloud(self) -> Cloud:
        return self.segmentation.cloud

    @cached_property
    def palette(self) -> Matrix:
        return self.segmentation.palette

    @cached_property
    def totals(self) -> Totals:
        return _totals(self.segmentation)

    @cached_property
    def ssim(self) -> float:
        return _ssim(self.segmentation)

    @property
    def scored(self) -> bool:
        """Whether the slow scores are known yet."""
        return "ssim" in vars(self) or _ssim.known(self.segmentation)

    def score(self) -> None:
        _ = self.totals, self.ssim

    @property
    def psnr(self) -> float:
        return fidelity.psnr(self.totals)

    @property
    def ratio(self) -> float:
        return fidelity.compression_ratio(self.cloud.visible, len(self.palette))

    def standing(self, step: Seed | Assign | Move) -> tuple[Vector, float]:
        """Each cluster's share of the pixels, and the inertia per pixel, over the colours that are fitted."""
        cloud, total = self.cloud, self.cloud.weights.sum()
        if isinstance(step, Seed):
            labels, costs = nearest(cloud.points, step.centres)
            sizes, inertia = np.bincount(labels, cloud.weights, len(step.centres)), cloud.weights @ costs
        else:
            sizes, inertia = step.sizes, step.inertia
        return sizes / total, float(inertia + cloud.scatter) / total

    def results(self) -> dict[str, Any]:
        return {
            "palette": self.palette,
            "hex": [hex_code(colour) for colour in self.palette],
            "shares": self.totals.sizes / self.totals.sizes.sum(),
            "psnr": self.psnr,
            "ssim": self.ssim,
            "compression_ratio": self.ratio,
            "inertia": self.totals.inertia,
            "colours": len(self.cloud.colours),
            "width": self.cloud.photo.width,
            "height": self.cloud.photo.height,
        }

    @property
    def notes(self) -> list[str]:
        cloud, photo = self.cloud, self.cloud.photo
        notes = list(photo.notes)
        if hidden := photo.width * photo.height - cloud.visible:
            notes.append(f"Left out {counted(hidden, 'fully transparent pixel')}.")
        if cloud.counts.sum() < cloud.visible:
            notes.append("A partly transparent pixel counts for as much as it shows.")
        if len(cloud.points) < (cloud.visible if cloud.position else len(cloud.colours)):
            fitted = (
                f"a weighted sample of {len(cloud.points):,} pixels that favours rare colours"
                if cloud.position
                else f"the {len(cloud.colours):,} colours pooled into {len(cloud.points):,} near-identical shades"
            )
            notes.append(f"The centroids are fitted on {fitted}. Final scores and downloads use every pixel.")
        if photo.width * photo.height > fidelity.EXACT_SSIM_PIXELS:
            notes.append(f"SSIM is estimated from {fidelity.SSIM_WINDOWS:,} windows at full resolution.")
        return notes

    def palette_table(self) -> pd.DataFrame:
        sizes, (red, green, blue) = self.totals.sizes, self.palette.T
        table = {"cluster": np.arange(1, len(sizes) + 1), "hex": [hex_code(colour) for colour in self.palette]}
        table |= {"red": red, "green": green, "blue": blue, "pixels": np.rint(sizes).astype(int)}
        table["share"] = sizes / sizes.sum()
        return pd.DataFrame(table)

    def replay(self) -> Run[Assign | Move]:
        """The winning run again, with the half-steps of some of its rounds."""
        rounds = spaced(max(self.attempt.half_steps // 2 - 1, 0), _ROUNDS)
        keep = {2 * round_ + half for round_ in rounds for half in (0, 1)}
        return record(self.cloud.steps(self.attempt.start), MOST_HALF_STEPS, keep=keep)


def repainting(cloud: Cloud, starts: ColourStarts) -> Repainting:
    k, picks = starts.k, starts.picks[: starts.k]
    attempt = _attempt(cloud, k, restarts=starts.restarts, seed=starts.seed, start=starts.start, picks=picks)
    return Repainting(starts, attempt, ending(cloud, attempt))


@dataclass(frozen=True, eq=False)
class ColourSweep:
    chosen: Repainting
    repaintings: list[Repainting]  # by k, the chosen one among them

    def table(self) -> dict[str, Vector]:
        psnr, ssim, ratio = np.array([(each.psnr, each.ssim, each.ratio) for each in self.repaintings]).T
        ks = np.array([len(each.palette) for each in self.repaintings])
        return {"k": ks, "psnr": psnr, "ssim": ssim, "compression_ratio": ratio}

    def results(self) -> dict[str, Any]:
        return {**self.chosen.results(), "sweep": self.table()}


@stage("Repainting the photo for every k")
def colour_sweep(chosen: Repainting) -> ColourSweep:
    cloud, starts = chosen.cloud, chosen.starts
    most = MOST_COLOURS if cloud.position else len(cloud.colours)
    ks, repaintings = sorted({min(k, most) for k in (*_KS, starts.k)}), []
    for k in tracked(ks, len(ks)):
        repaintings.append(chosen if k == min(starts.k, most) else repainting(cloud, replace(starts, k=k)))
        repaintings[-1].score()
    return ColourSweep(chosen, repaintings)


@dataclass(frozen=True, eq=False)
class SlicComparison:
    """Regions and pieces are found on the photo's reduced copy."""

    ours: Repainting
    pieces: int  # the connected patches that k-means' clusters lie in
    regions: Matrix  # (height, width)
    colours: Matrix  # of each region

    @property
    def notes(self) -> list[str]:
        (height, width), photo = self.regions.shape, self.ours.cloud.photo
        note = f"Regions and pieces are found on a copy of {width} × {height} pixels; SLIC's PNG is enlarged from it."
        return self.ours.notes if photo.reduced() is photo else [*self.ours.notes, note]

    def results(self) -> dict[str, Any]:
        theirs = {"slic_regions": len(self.colours), "slic_palette": self.colours}
        return {**self.ours.results(), "pieces": self.pieces, **theirs}


_superpixels = cached(superpixels)


@stage("Finding superpixels")
def slic_comparison(ours: Repainting, count: int = 150, compactness: float = 10.0) -> SlicComparison:
    small = ours.cloud.photo.reduced()
    regions = _superpixels(small, count, compactness)
    pieces = count_pieces(small, reduced_labels(ours.cloud, small, ours.segmentation.centres))
    return SlicComparison(ours, pieces, regions, mean_colours(small, regions))
