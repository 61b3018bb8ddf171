"""What a Scene gives away as data: its results as JSON values, its downloads as bytes, and its model."""

import io
import math
import textwrap
import zipfile
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from ...engine.errors import InputError
from .scene import Download, Scene
from .theme import INK, ON_PAPER

if TYPE_CHECKING:
    from PIL.Image import Image

    from ...engine.applying.trained import Trained


def results_of(scene: Scene) -> dict[str, Any]:
    return plain({**scene.results(), "notes": [*scene.notes, *(notice.text for notice in scene.notices)]})


def plain(value: Any) -> Any:
    """`value` in JSON's own types. A number that is not finite becomes None."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def content_of(download: Download, credit: str = "", *, signed: bool = False) -> bytes:
    """A picture or a zip carries `credit`. A program gets the run's pixels alone; for people, a picture is `signed`."""
    from ...engine.data.export import to_csv

    made = download.make()
    if not isinstance(made, bytes):
        return to_csv(made)
    file = io.BytesIO(made)
    if credit and download.filename.endswith(".png"):
        from PIL import Image, PngImagePlugin

        (words := PngImagePlugin.PngInfo()).add_text("Copyright", credit)
        image = Image.open(io.BytesIO(made))
        (_signed(image, credit) if signed else image).save(file := io.BytesIO(), "PNG", pnginfo=words, compress_level=2)
    elif credit and download.filename.endswith(".zip"):
        with zipfile.ZipFile(file, "a") as archive:
            archive.writestr("credit.txt", credit + "\n")
    return file.getvalue()


def _signed(image: "Image", credit: str) -> "Image":
    """The picture, above a white strip that holds the credit."""
    from PIL import ImageDraw, ImageFont, ImageOps

    size = max(image.width // 50, 10)
    lines = textwrap.wrap(credit, max(int(image.width / (0.55 * size)), 1))
    signed = ImageOps.expand(image.convert("RGB"), (0, 0, 0, (size + 4) * len(lines) + 6), "white")
    ImageDraw.Draw(signed).text((4, image.height + 3), "\n".join(lines), ON_PAPER[INK], ImageFont.load_default(size))
    return signed


def model_of(scene: Scene) -> "Trained":
    if scene.trained is None:
        raise InputError(
            "This run has no model for new rows. These have one: estimation/predict, estimation/fit, "
            "classification/boundary, the training of classification/network, clustering/points with k-means "
            "or a mixture, and dimensionality/pca."
        )
    return scene.trained()


def png_of(image: "Image") -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=2)  # nearly as small as the default, and several times quicker
    return file.getvalue()
