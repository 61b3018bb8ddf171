"""Bias and variance, and what more data does to them."""

from ...view import View
from .darts import darts_scene
from .fits import fits_scene
from .learning import learning_scene
from .settings import Settings

SCENES = {"fits": fits_scene, "learning": learning_scene, "darts": darts_scene}

VIEW = View(
    "Fits to fresh samples pile up, and their error splits into bias, variance and noise.",
    Settings,
    lambda s: SCENES[s.show](s),
)
