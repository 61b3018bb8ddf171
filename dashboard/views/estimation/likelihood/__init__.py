"""Maximum likelihood and MAP: from cookie bags to the losses that models are trained on."""

from ...view import View
from .coin import coin_scene
from .cookies import cookies_scene
from .gaussian import gaussian_scene
from .losses import line_scene, logistic_scene
from .settings import Settings

SCENES = {
    "cookies": cookies_scene,
    "coin": coin_scene,
    "gaussian": gaussian_scene,
    "line": line_scene,
    "logistic": logistic_scene,
}


VIEW = View(
    "Which explanation makes the data likeliest, and how does a prior change the answer?",
    Settings,
    lambda s: SCENES[s.show](s),
)
