"""k-means beside SLIC: groups of colours, against regions that are each in one piece."""

from PIL import Image

from .....engine.clustering.photo.superpixels import superpixels
from .....engine.clustering.studies.photo import Repainting, slic_comparison
from .....engine.data.wording import counted
from ....scene import Code, Download, Metric, Scene, marks
from . import guides
from .film import Shot, extent, film, painted
from .result import chosen, downloads, notices, png
from .settings import Settings


def scene(s: Settings, result: Repainting) -> Scene:
    found, photo = slic_comparison(result, s.regions, s.compactness), result.cloud.photo
    regions, colours, pieces, k = found.regions, found.colours, found.pieces, len(result.palette)
    shot = Shot(result.segmentation.centres, result.palette)
    (ours,) = film(result.cloud, [shot], first=0, sharp=0, outlines=s.outlines)
    theirs = painted(photo, regions, colours, s.outlines)

    def full_size() -> bytes:
        enlarged = Image.fromarray(colours[regions]).resize((photo.width, photo.height), Image.Resampling.NEAREST)
        return png(enlarged, photo.alpha)

    advice = (
        "Raise the position weight to make its groups local too."
        if not s.position
        else "SLIC's centroids search only nearby."
    )
    return Scene(
        [
            marks.board("photo", f"k-means: {counted(k, 'cluster')}", [ours], extent(photo)),
            marks.board("slic", f"SLIC: {counted(len(colours), 'region')}", [theirs], extent(photo)),
        ],
        [
            f"k-means' {counted(k, 'cluster')} lie in {counted(pieces, 'separate piece')}, "
            f"while each SLIC region is in one piece. {advice}"
        ],
        layout=["photo slic"],
        guide=guides.SLIC,
        results=found.results,
        hint="Colour groups are not objects: turn on the outlines to see what each method follows.",
        metrics=[
            Metric("k-means pieces", f"{pieces:,}", "Connected patches of one cluster."),
            Metric("SLIC regions", str(len(colours)), "Superpixels: small regions of similar colour."),
        ],
        notes=found.notes,
        notices=notices(result),
        chosen=chosen(result),
        formula=[
            r"\text{SLIC: } d^2 = d_{\text{Lab}}^2 + \left( "
            r"\frac{\text{compactness}}{\text{spacing}} \right)^2 d_{xy}^2"
        ],
        code=Code.of(superpixels),
        downloads=[Download("SLIC regions", "slic.png", full_size), *downloads(result)],
    )
