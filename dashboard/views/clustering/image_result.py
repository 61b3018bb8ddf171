"""The finished segmentation of a photo: its scores, its files, and the script that gives it."""

import io
import zipfile
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

import numpy as np
import pandas as pd
from PIL import Image

from ....engine.arrays import Array, Matrix
from ....engine.clustering import fidelity
from ....engine.clustering.colours import hex_code
from ....engine.clustering.segmentation import Segmentation, Totals, best_attempt, ending, usual_restarts
from ....engine.clustering.starts import Attempt, Start
from ....engine.progress import tracked
from ...scene import Download, Metric, Notice
from ...scene.files import png_of
from ...scene.words import counted, number
from ..memo import remember
from .image_settings import Settings

PSNR_HELP = "Peak signal-to-noise ratio of the finished picture, over every pixel. Higher is closer to the photo."
SSIM_HELP = "Structural similarity of the finished picture: 1 is a perfect copy."
RATIO_HELP = "Raw 24-bit RGB against a cluster number for each pixel, plus the palette."


@dataclass(frozen=True)
class Result:
    attempt: Attempt
    segmentation: Segmentation
    k: int  # as asked for
    known: dict[str, Any]  # scores found so far, kept with the cached run, which holds on to no photo

    @cached_property
    def palette(self) -> Matrix:
        return self.segmentation.palette

    @property
    def totals(self) -> Totals:
        if "totals" not in self.known:
            self.known["totals"] = self.segmentation.totals()
        return self.known["totals"]

    @property
    def ssim(self) -> float:
        if "ssim" not in self.known:
            self.known["ssim"] = fidelity.ssim(self.segmentation)
        return self.known["ssim"]

    @property
    def scored(self) -> bool:
        """Whether the slow scores are known yet."""
        return "ssim" in self.known

    def score(self) -> None:
        _ = self.totals, self.ssim

    @property
    def psnr(self) -> float:
        return fidelity.psnr(self.totals)

    @property
    def ratio(self) -> float:
        return fidelity.compression_ratio(int(self.segmentation.cloud.counts.sum()), len(self.palette))

    def numbers(self) -> dict[str, Any]:
        cloud = self.segmentation.cloud
        return {
            "palette": self.palette,
            "hex": [hex_code(colour) for colour in self.palette],
            "shares": self.totals.sizes / self.totals.sizes.sum(),
            "psnr": self.psnr,
            "ssim": self.ssim,
            "compression_ratio": self.ratio,
            "inertia": self.totals.inertia,
            "colours": len(cloud.colours),
            "width": cloud.photo.width,
            "height": cloud.photo.height,
        }

    def metrics(self) -> list[Metric]:
        quick = self.scored or not self.segmentation.cloud.position
        return [
            Metric("Final PSNR", decibels(self.psnr) if quick else "…", PSNR_HELP),
            Metric("Final SSIM", number(self.ssim, 3) if self.scored else "…", SSIM_HELP),
            Metric("Compression", f"{self.ratio:.1f}×", RATIO_HELP),
        ]

    def notes(self) -> list[str]:
        cloud, photo = self.segmentation.cloud, self.segmentation.cloud.photo
        notes = list(photo.notes)
        if hidden := photo.width * photo.height - int(cloud.counts.sum()):
            notes.append(f"Left out {counted(hidden, 'fully transparent pixel')}.")
        if len(cloud.points) < (cloud.counts.sum() if cloud.position else len(cloud.colours)):
            fitted = (
                f"a weighted sample of {len(cloud.points):,} pixels that favours rare colours"
                if cloud.position
                else f"the {len(cloud.colours):,} colours pooled into {len(cloud.points):,} near-identical shades"
            )
            notes.append(f"The centres are fitted on {fitted}. Final scores and downloads use every pixel.")
        if photo.width * photo.height > fidelity.EXACT_SSIM_PIXELS:
            notes.append(f"SSIM is estimated from {fidelity.SSIM_WINDOWS:,} windows at full resolution.")
        return notes

    def chosen(self) -> dict[str, int]:
        return {"restarts": usual_restarts(self.segmentation.cloud)}

    def notices(self) -> list[Notice]:
        found, colours = len(self.palette), len(self.segmentation.cloud.colours)
        if found >= self.k:
            return []
        reason = f"The photo has only {counted(colours, 'distinct colour')}" if colours < self.k else "Centres coincide"
        return [Notice(f"{reason}, so it gets {counted(found, 'cluster')}, not {self.k}.")]

    def downloads(self) -> list[Download]:
        painting, alpha = self.segmentation, self.segmentation.cloud.photo.alpha
        return [
            Download("Segmented photo", "segmented.png", lambda: png(self._repainted(), alpha)),
            Download("Masks", "masks.zip", lambda: _masks(painting.labels(), self.palette, alpha)),
            Download("Palette", "palette.csv", self._palette_table),
        ]

    def _repainted(self) -> Image.Image:
        image = Image.fromarray(self.segmentation.labels())
        image.putpalette(self.palette.tobytes())
        return image

    def _palette_table(self) -> pd.DataFrame:
        sizes, (red, green, blue) = self.totals.sizes, self.palette.T
        table = {"cluster": np.arange(1, len(sizes) + 1), "hex": [hex_code(colour) for colour in self.palette]}
        table |= {"red": red, "green": green, "blue": blue, "pixels": sizes.astype(int), "share": sizes / sizes.sum()}
        return pd.DataFrame(table)


def result_for(s: Settings, k: int) -> Result:
    cloud = s.pixels

    def fit() -> tuple[Attempt, dict[str, Any]]:
        start = cast(Start, s.start)
        return best_attempt(cloud, k, restarts=s.restarts, seed=s.seed, start=start, picks=s.picked(k)), {}

    attempt, scores = remember(s.run_key(k), fit)
    return Result(attempt, ending(cloud, attempt), k, scores)


def decibels(psnr: float) -> str:
    return "exact copy" if np.isinf(psnr) else f"{psnr:.1f} dB"


def script(s: Settings) -> str:
    photo = f"segmentation.shuffled(data, seed={s.seed})" if s.shuffle else "data"
    cloud = f"segmentation.colour_cloud({photo}, {s.space!r})"
    placed = f"cloud = segmentation.with_position(cloud, {s.position!r}, seed={s.seed})\n" if s.position else ""
    options = f"restarts={s.restarts}, seed={s.seed}, start={s.start!r}"
    picks = f", picks={s.picked(s.k)!r}" if s.picks else ""
    return f"""from mlscope.engine.clustering import fidelity, segmentation

cloud = {cloud}
{placed}attempt = segmentation.best_attempt(cloud, {s.k}, {options}{picks})
painting = segmentation.ending(cloud, attempt)
results = {{"palette": painting.palette.tolist(), "psnr": fidelity.psnr(painting.totals())}}
"""


def png(image: Image.Image, alpha: Array | None) -> bytes:
    """A picture, as transparent as the photo was."""
    if alpha is not None:
        image = image.convert("RGB")
        image.putalpha(Image.fromarray(alpha))
    return png_of(image)


def _masks(labels: Matrix, palette: Matrix, alpha: Array | None) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for cluster, colour in enumerate(tracked(palette, len(palette))):
            mask = labels == cluster if alpha is None else (labels == cluster) & (alpha > 0)
            name = zipfile.ZipInfo(f"mask_{cluster + 1:02}_{hex_code(colour)[1:]}.png")
            archive.writestr(name, png_of(Image.fromarray(mask)))
    return file.getvalue()
