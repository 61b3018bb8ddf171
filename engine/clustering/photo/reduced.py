"""A reduced copy of a photo, made ready so that it can be labelled again at every step."""

from typing import NamedTuple

import numpy as np

from ...arrays import Matrix
from ...cache import cached
from ...data.photo import Photo
from ..nearest import nearest
from .colours import ColourSpace, look_up
from .segmentation import Cloud, colour_cloud

_SHADES = 4000  # few enough to send a colour for each in every frame


class Swatches(NamedTuple):
    coordinates: Matrix  # (m, 3) of the copy's distinct colours
    colour_of: Matrix  # (height, width) places in `coordinates`
    shades: Matrix  # (s, 3)
    shade_of: Matrix  # (height, width) places in `shades`; s where the pixel is transparent


@cached
def swatches_of(small: Photo, space: ColourSpace) -> Swatches:
    own = colour_cloud(Photo(small.name, small.pixels, None, small.digest), space, _SHADES)
    colour_of = look_up(small.pixels, own.colours, np.arange(len(own.colours), dtype=np.int32))
    shade_of = own.shades.astype(np.uint16).take(colour_of)
    if small.alpha is not None:
        shade_of[small.alpha == 0] = len(own.points)
    return Swatches(own.coordinates, colour_of, own.points, shade_of)


def reduced_labels(cloud: Cloud, small: Photo, centres: Matrix) -> Matrix:
    """(height, width): the cluster of each pixel of `small`, a copy of the cloud's photo."""
    if cloud.position:
        return nearest(_placed(cloud, small), centres)[0].reshape(small.height, small.width)
    swatches = swatches_of(small, cloud.space)
    return nearest(swatches.coordinates, centres)[0].astype(np.uint8).take(swatches.colour_of)


@cached
def _placed(cloud: Cloud, small: Photo) -> Matrix:
    swatches = swatches_of(small, cloud.space)
    y, x = np.indices((small.height, small.width)).reshape(2, -1) + 0.5
    x, y = x * cloud.photo.width / small.width - 0.5, y * cloud.photo.height / small.height - 0.5
    return cloud.placed(swatches.coordinates.T.take(swatches.colour_of.ravel(), axis=1).T, x, y)
