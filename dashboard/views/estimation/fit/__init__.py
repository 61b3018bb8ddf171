"""Regression: a polynomial from underfitting to overfitting, or neighbours and trees, step by step."""

from ....scene import Scene
from ...painting import with_painting
from ...view import View
from .models import model_scene
from .polynomial import polynomial_scene
from .settings import Settings


@with_painting
def build(s: Settings) -> Scene:
    return polynomial_scene(s) if s.model == "polynomial" else model_scene(s)


VIEW = View(
    "Fit a curve, and watch it go from underfitting to overfitting on examples it has not seen.", Settings, build
)
