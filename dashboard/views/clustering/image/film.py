"""A photo repainted frame by frame, in few enough bytes to follow a slider."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .....engine.arrays import Array, Matrix
from .....engine.cache import cached
from .....engine.clustering.nearest import nearest
from .....engine.clustering.photo.reduced import reduced_labels, swatches_of
from .....engine.clustering.photo.segmentation import Cloud
from .....engine.data.photo import Photo
from ....scene import Frames, Gesture, Image, Lines, Text, Track, marks, theme

_PASSING_PIXELS = 2_500_000  # for all the frames together, when each needs a picture of its own
_OUTLINE, _CLEAR = 127, 255  # a cluster's outline is this far along the palette from it; the last place is clear


class Shot(NamedTuple):
    """One frame: pixels join the nearest of `centres`, and take its colour from `palette`."""

    centres: Matrix
    palette: Matrix


def original(photo: Photo, **style: Any) -> Image:
    small = photo.reduced()
    pixels = small.pixels if small.alpha is None else np.dstack([small.pixels, small.alpha])
    return Image(pixels, name="photo", extent=extent(photo), smooth=_smooth(photo), given=True, **style)


def extent(photo: Photo) -> tuple[int, int, int, int]:
    return 0, photo.width, 0, photo.height


@cached
def film(
    cloud: Cloud, shots: Sequence[Shot], *, first: int, sharp: int, outlines: bool, isolate: int = 0
) -> list[Image]:
    """The shots, from frame `first` on. Shot `sharp` is exact; the others pass quickly and may be coarser."""
    count, photo = len(shots), cloud.photo
    palettes = np.array([_palette(shot.palette, isolate) for shot in shots])
    exact = _labelled(reduced_labels(cloud, photo.reduced(), shots[sharp].centres), photo.reduced(), outlines)
    style: dict[str, Any] = {"extent": extent(photo), "smooth": _smooth(photo)}
    tracks = [
        Image(exact, name="repainting", palette=palettes[sharp], born=first + sharp, dies=first + sharp + 1, **style)
    ]
    if count == 1:
        return tracks

    # A Move keeps the clusters of the Assign before it, so their pictures are shared.
    distinct = {id(shot.centres): shot.centres for shot in shots}
    which = [list(distinct).index(id(shot.centres)) for shot in shots]
    index = np.r_[np.zeros(first, int), np.arange(count)]
    shown = Frames(np.r_[np.zeros(first), np.arange(count) != sharp])
    if cloud.position or outlines:
        small = photo.reduced(_side_for(photo, len(distinct)))
        pictures = [_labelled(reduced_labels(cloud, small, centres), small, outlines) for centres in distinct.values()]
        pixels, palette = Frames(np.array(pictures), np.take(which, index)), palettes
    else:
        # Without position, a pixel's shade decides its cluster: one picture of shades, and a palette a frame.
        small = swatches_of(photo.reduced(), cloud.space)
        clusters = [np.append(nearest(small.shades, centres)[0], _CLEAR) for centres in distinct.values()]
        pixels = small.shade_of
        palettes = palettes[..., :3] if photo.alpha is None else palettes
        palette = np.array([colours.take(clusters[at], axis=0) for colours, at in zip(palettes, which, strict=True)])
    return [Image(pixels, name="passing", palette=Frames(palette, index), opacity=shown, **style), *tracks]


def wipe(photo: Photo, share: float, first: int, after: str | Frames) -> list[Track]:
    """The original left of a handle that can be dragged. Before frame `first` it fills the panel."""
    width, height, x = photo.width, photo.height, share * photo.width

    def drag(gesture: Gesture) -> dict[str, float]:
        return {"wipe": round(min(max(gesture.x / width, 0), 1), 3)}

    top, gap = 0.975 * height, 0.008 * width
    return [
        original(photo, clip=Frames(np.array([[0, width, 0, height]] * first + [[0, x, 0, height]], float))),
        Lines([(x, 0), (x, height)], colour="#ffffff", width=2, born=first),
        Text(
            [(x - gap, top)], "photo", place="below left", bold=True, size=1.2, born=first, opacity=float(share > 0.12)
        ),
        Text(
            [(x + gap, top)], after, place="below right", bold=True, size=1.2, born=first, opacity=float(share < 0.84)
        ),
        marks.handles([(x, height / 2)], drag, name="wipe", size=26, edge="#ffffff", born=first, given=False),
        Text([(x, height / 2)], "‹ ›", colour=theme.PAPER, halo=False, bold=True, born=first),
    ]


def _labelled(labels: Matrix, small: Photo, outlines: bool) -> Matrix:
    """A picture of palette places: clusters, their outlines, and nothing where the photo is mostly transparent."""
    picture = labels.astype(np.uint8)
    if outlines:
        picture += _borders(labels) * np.uint8(_OUTLINE)
    if small.alpha is not None:
        picture[small.alpha == 0] = _CLEAR
    return picture


def painted(photo: Photo, regions: Matrix, colours: Matrix, outlines: bool) -> Image:
    """Any number of regions of the display copy, in their colours."""
    small, places = photo.reduced(), regions.astype(np.uint16)
    if outlines:
        places[_borders(regions)] += len(colours)
    if small.alpha is not None:
        places[small.alpha == 0] = 2 * len(colours)
    palette = np.zeros((2 * len(colours) + 1, 4), np.uint8)
    palette[:-1, :3], palette[:-1, 3] = np.vstack([colours, _outline_colours(colours)]), 255
    return Image(places, name="regions", palette=palette, extent=extent(photo), smooth=_smooth(photo))


def _borders(labels: Matrix) -> Matrix:
    border = np.zeros(labels.shape, bool)
    border[1:] = labels[1:] != labels[:-1]
    border[:, 1:] |= labels[:, 1:] != labels[:, :-1]
    return border


def _outline_colours(colours: Matrix) -> Matrix:
    """They keep some of their cluster's colour, or a speckled area would turn solid black."""
    return np.where(luminance(colours)[:, None] > 45, 0.45 * colours, 0.7 * colours + 75)


def _palette(colours: Matrix, isolate: int) -> Matrix:
    """256 RGBA colours. Clusters other than the isolated one fade to a ghost."""
    palette = np.zeros((256, 4), np.uint8)
    palette[: len(colours), :3], palette[: len(colours), 3] = colours, 255
    if isolate:
        others = np.flatnonzero(np.arange(len(colours)) != isolate - 1)
        # Dark colours show best against light, and light ones against dark.
        light = isolate <= len(colours) and luminance(colours[isolate - 1]) > 150
        palette[others, :3] = (0.12 * luminance(colours[others]) + (20 if light else 222))[:, None]
    outlines = palette[_OUTLINE : _OUTLINE + len(colours)]
    outlines[:, :3], outlines[:, 3] = _outline_colours(palette[: len(colours), :3]), 255
    return palette


def luminance(rgb: Array) -> Array:
    return rgb @ np.array([0.299, 0.587, 0.114])


def _side_for(photo: Photo, pictures: int) -> int:
    shape = min(photo.width, photo.height) / max(photo.width, photo.height)
    return next((side for side in (640, 480, 400) if pictures * shape * side**2 <= _PASSING_PIXELS), 320)


def _smooth(photo: Photo) -> bool:
    """A tiny picture shows its pixels."""
    return max(photo.width, photo.height) > 200
