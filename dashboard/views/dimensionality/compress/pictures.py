"""Rows of numbers as pictures again: a photo from its patches, or a sheet of small images."""

from .....engine.arrays import Array, Matrix
from .....engine.cache import cached
from .....engine.dimensionality.compression import from_patches
from .....engine.dimensionality.studies.compression import Compressor, Patches
from ..shared.pictures import mosaic, patterns, shaded, squares

_ACROSS, _DOWN = 5, 4


@cached
def clean_and_noisy(fit: Compressor) -> tuple[Array, Array]:
    return _picture(fit, fit.clean[: _drawn(fit)]), _picture(fit, fit.seen[: _drawn(fit)])


@cached
def rebuilt_picture(fit: Compressor, count: int) -> Array:
    return _picture(fit, fit.rebuilt(count, _drawn(fit)))


def tiles_of(fit: Compressor, count: int) -> Array:
    """The first components, as pictures."""
    return _unless_grey(patterns(fit.axes.components[:count]).reshape(count, fit.source.side, fit.source.side, -1))


def _drawn(fit: Compressor) -> int:
    """How many rows the picture is made of."""
    rows = len(fit.clean)
    return rows if isinstance(fit.source, Patches) or rows < _ACROSS else _ACROSS * min(_DOWN, rows // _ACROSS)


def _picture(fit: Compressor, rows: Matrix) -> Array:
    source = fit.source
    if isinstance(source, Patches):
        return _unless_grey(from_patches(shaded(rows), source.side, source.across))
    return mosaic(squares(rows - source.darkest, source.brightest - source.darkest), min(_ACROSS, len(rows)))


def _unless_grey(image: Array) -> Array:
    return image[..., 0] if image.shape[-1] == 1 else image
