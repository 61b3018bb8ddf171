"""k-means on a photo: every pixel is a point, and every cluster becomes one colour."""

from collections.abc import Iterator

from ....scene import Scene
from ...view import View
from . import slic, steps, sweep
from .settings import Settings


def build(s: Settings) -> Iterator[Scene]:
    result = s.repainted()
    if s.show == "sweep":
        yield from sweep.scenes(s, result)
        return
    if s.show == "slic":
        yield slic.scene(s, result)
        return
    if not result.scored:
        yield steps.scene(s, result).as_draft()  # the picture does not wait for SSIM
        result.score()
    yield steps.scene(s, result)


def warm() -> None:
    VIEW.scene({})


VIEW = View(
    "k-means repaints your photo with k colours, half-step by half-step, beside its colour cloud.", Settings, build
)
