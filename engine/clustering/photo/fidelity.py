"""How faithful a repainted photo is, and how much smaller."""

import math

import numpy as np

from ..nearest import nearest
from .segmentation import Segmentation, Totals

WINDOW = 7  # SSIM compares squares of this many pixels a side
EXACT_SSIM_PIXELS = 400_000
SSIM_WINDOWS = 5000  # a larger photo is judged on this many windows, at full resolution


def psnr(totals: Totals) -> float:
    """Peak signal-to-noise ratio in decibels; infinite for a perfect copy."""
    error = totals.squared_error / (3 * totals.sizes.sum())
    return 10 * math.log10(255**2 / error) if error else math.inf


def bits_per_pixel(k: int) -> int:
    return max((k - 1).bit_length(), 1)


def compression_ratio(pixels: int, k: int) -> float:
    """Raw 24-bit RGB against a cluster number for each pixel, plus the palette."""
    return 24 * pixels / (bits_per_pixel(k) * pixels + 24 * k)


def ssim(segmentation: Segmentation) -> float:
    """Mean structural similarity, from 1 for a perfect copy down. NaN if no window fits on the visible photo."""
    from skimage.metrics import structural_similarity

    photo, rim = segmentation.cloud.photo, WINDOW // 2
    if min(photo.width, photo.height) < WINDOW:
        return math.nan
    if photo.width * photo.height <= EXACT_SSIM_PIXELS:
        before, labels, alpha = photo.pixels, segmentation.labels(), photo.alpha
        inner = np.s_[rim:-rim, rim:-rim]
    else:
        # The sampled windows stand side by side in one strip, and only their middles are read.
        rng, (down, across) = np.random.default_rng(0), np.indices((WINDOW, WINDOW))[:, :, None, :]
        y = (down + rng.integers(photo.height - 2 * rim, size=(SSIM_WINDOWS, 1))).reshape(WINDOW, -1)
        x = (across + rng.integers(photo.width - 2 * rim, size=(SSIM_WINDOWS, 1))).reshape(WINDOW, -1)
        before, alpha = photo.pixels[y, x], None if photo.alpha is None else photo.alpha[y, x]
        points = segmentation.cloud.point_at(before.reshape(-1, 3), x.ravel(), y.ravel())
        labels, inner = nearest(points, segmentation.centres)[0].reshape(x.shape), np.s_[rim, rim::WINDOW]
    after = segmentation.palette.take(labels, axis=0)
    if alpha is not None:
        before, after = (picture * (alpha / np.float32(255))[..., None] for picture in (before, after))
    _, local, *_ = structural_similarity(
        before.astype(np.float32), after.astype(np.float32), win_size=WINDOW, data_range=255, channel_axis=2, full=True
    )
    scores = local[inner].mean(axis=-1, dtype=float)
    weights = np.ones(scores.shape) if alpha is None else alpha[inner]
    return float(np.average(scores, weights=weights)) if weights.any() else math.nan
