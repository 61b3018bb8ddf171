"""scikit-image's SLIC: k-means on colour and position, in which each centre only looks at pixels near it."""

import numpy as np

from ...arrays import Matrix
from ...data.photo import Photo
from .segmentation import opacity


def superpixels(photo: Photo, count: int, compactness: float = 10.0) -> Matrix:
    """(height, width): each pixel's region, numbered from 0. There are about `count`, each in one piece."""
    from skimage.segmentation import slic

    pixels = photo.pixels.astype(np.float32)
    if photo.alpha is not None:
        pixels *= opacity(photo)[..., None]  # colours that hardly show must not draw borders
    # Three channels in Lab, even for a grey photo: on one channel of 0-1, position would drown every edge.
    return slic(pixels, count, compactness, convert2lab=True, start_label=0, channel_axis=-1)


def mean_colours(photo: Photo, regions: Matrix) -> Matrix:
    """(regions, 3) uint8: the mean sRGB colour of each region, in which a pixel weighs as much as it shows."""
    shows, places = opacity(photo).ravel(), regions.ravel()
    sums = [np.bincount(places, shows * channel) for channel in photo.pixels.reshape(-1, 3).T]
    return np.rint(np.stack(sums, axis=1) / np.bincount(places, shows).clip(1 / 255)[:, None]).astype(np.uint8)


def count_pieces(photo: Photo, labels: Matrix) -> int:
    """How many connected patches of one label the visible pixels make."""
    from skimage.measure import label

    patches = labels + 1 if photo.alpha is None else (labels + 1) * (photo.alpha > 0)
    return int(np.asarray(label(patches, connectivity=2)).max())
