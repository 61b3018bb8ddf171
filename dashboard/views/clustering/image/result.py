"""What every picture of a repainted photo shows and offers: its scores and its files."""

import io
import zipfile

import numpy as np
from PIL import Image

from .....engine.arrays import Array, Matrix
from .....engine.clustering.photo.colours import hex_code
from .....engine.clustering.photo.segmentation import usual_restarts
from .....engine.clustering.studies.photo import Repainting
from .....engine.data.wording import counted
from .....engine.progress import tracked
from ....scene import Download, Metric, Notice
from ....scene.files import png_of
from ....scene.words import number

PSNR_HELP = "Peak signal-to-noise ratio of the finished picture, over every pixel. Higher is closer to the photo."
SSIM_HELP = "Structural similarity of the finished picture: 1 is a perfect copy."
RATIO_HELP = "How many times smaller than raw 24-bit RGB it is to store a palette and each pixel's cluster."


def metrics(result: Repainting) -> list[Metric]:
    quick = result.scored or not result.cloud.position
    return [
        Metric("Final quality (PSNR)", decibels(result.psnr) if quick else "…", PSNR_HELP),
        Metric("Final SSIM", number(result.ssim, 3) if result.scored else "…", SSIM_HELP, detail=True),
        Metric("Compression", f"{result.ratio:.1f}×", RATIO_HELP),
    ]


def chosen(result: Repainting) -> dict[str, int]:
    return {"restarts": usual_restarts(result.cloud)}


def notices(result: Repainting) -> list[Notice]:
    found, colours, k = len(result.palette), len(result.cloud.colours), result.starts.k
    if found >= k:
        return []
    reason = f"The photo has only {counted(colours, 'distinct colour')}" if colours < k else "Centroids coincide"
    return [Notice(f"{reason}, so it gets {counted(found, 'cluster')}, not {k}.")]


def downloads(result: Repainting) -> list[Download]:
    labels, alpha = result.segmentation.labels, result.cloud.photo.alpha

    def repainted() -> bytes:
        image = Image.fromarray(labels())
        image.putpalette(result.palette.tobytes())
        return png(image, alpha)

    return [
        Download("Segmented photo", "segmented.png", repainted),
        Download("Masks", "masks.zip", lambda: _masks(labels(), result.palette, alpha)),
        Download("Palette", "palette.csv", result.palette_table),
    ]


def decibels(psnr: float) -> str:
    return "exact copy" if np.isinf(psnr) else f"{psnr:.1f} dB"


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
