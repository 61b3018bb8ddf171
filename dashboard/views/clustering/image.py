"""k-means on a photo: every pixel is a point, and every cluster becomes one colour."""

from collections.abc import Iterator

from ...scene import Scene
from ..view import View
from . import image_slic, image_steps, image_sweep
from .image_result import result_for
from .image_settings import Settings


def build(s: Settings) -> Iterator[Scene]:
    if s.show == "sweep":
        yield from image_sweep.scenes(s)
        return
    result = result_for(s, s.k)
    if s.show == "slic":
        yield image_slic.scene(s, result)
        return
    if not result.scored:
        yield image_steps.scene(s, result)  # the picture does not wait for SSIM
        result.score()
    yield image_steps.scene(s, result)


def warm() -> None:
    VIEW.scene({})


VIEW = View(
    "k-means repaints your photo with k colours, half-step by half-step, beside its colour cloud.", Settings, build
)
