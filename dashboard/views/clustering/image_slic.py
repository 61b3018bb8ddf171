"""k-means beside SLIC: groups of colours, against regions that are each in one piece."""

import numpy as np
from PIL import Image

from ....engine.arrays import Matrix
from ....engine.clustering.superpixels import mean_colours, superpixels
from ...scene import Code, Download, Metric, Plot, Scene
from ...scene.words import counted
from ..memo import remember
from .image_film import Shot, axes, film, painted
from .image_result import Result, png, script
from .image_settings import Settings


def scene(s: Settings, result: Result) -> Scene:
    photo, small, count, compactness = s.picture, s.picture.reduced(), s.regions, s.compactness
    regions = remember((small.digest, count, compactness), lambda: superpixels(small, count, compactness))
    colours = mean_colours(small, regions)
    (ours,) = film(s.pixels, [Shot(result.segmentation.centres, result.palette)], first=0, sharp=0, outlines=s.outlines)
    (bare,) = film(s.pixels, [Shot(result.segmentation.centres, result.palette)], first=0, sharp=0, outlines=False)
    pieces, k = _pieces(np.asarray(bare.pixels)), len(result.palette)
    x, y = axes(photo)
    theirs = painted(photo, regions, colours, s.outlines)

    def full_size() -> bytes:
        enlarged = Image.fromarray(colours[regions]).resize((photo.width, photo.height), Image.Resampling.NEAREST)
        return png(enlarged, photo.alpha)

    notes = result.notes()
    if small is not photo:
        notes.append(
            f"Regions and pieces are found on a copy of {small.width} × {small.height} pixels; "
            f"SLIC's PNG is enlarged from it."
        )
    advice = (
        "Raise the position weight to make its groups local too."
        if not s.position
        else "SLIC's centres search only nearby."
    )
    return Scene(
        [
            Plot("photo", f"k-means: {counted(k, 'cluster')}", [ours], x=x, y=y, equal=True),
            Plot("slic", f"SLIC: {counted(len(colours), 'region')}", [theirs], x=x, y=y, equal=True),
        ],
        [
            f"k-means' {counted(k, 'cluster')} lie in {counted(pieces, 'separate piece')}, "
            f"while each SLIC region is in one piece. {advice}"
        ],
        layout=["photo slic"],
        results=lambda: {**result.numbers(), "pieces": pieces, "slic_regions": len(colours), "slic_palette": colours},
        hint="Colour groups are not objects: turn on the outlines to see what each method follows.",
        metrics=[
            Metric("k-means pieces", f"{pieces:,}", "Connected patches of one cluster."),
            Metric("SLIC regions", str(len(colours))),
        ],
        notes=notes,
        notices=result.notices(),
        chosen=result.chosen(),
        formula=[
            r"\text{SLIC: } d^2 = d_{\text{Lab}}^2 + \left( "
            r"\frac{\text{compactness}}{\text{spacing}} \right)^2 d_{xy}^2"
        ],
        code=Code.of(superpixels),
        script=lambda: script(s),
        downloads=[Download("SLIC regions", "slic.png", full_size), *result.downloads()],
    )


def _pieces(picture: Matrix) -> int:
    from skimage.measure import label

    return int(np.asarray(label(picture, background=255, connectivity=2)).max())
