"""Maximum likelihood and MAP: from cookie bags to the losses that models are trained on."""

from ...scene import Scene
from ..view import View
from .likelihood_coin import coin_scene
from .likelihood_cookies import cookies_scene
from .likelihood_gaussian import gaussian_scene
from .likelihood_losses import line_scene, logistic_scene
from .likelihood_settings import Settings

SCENES = {
    "cookies": cookies_scene,
    "coin": coin_scene,
    "gaussian": gaussian_scene,
    "line": line_scene,
    "logistic": logistic_scene,
}


def build(s: Settings) -> Scene:
    return SCENES[s.show](s)


VIEW = View("Which explanation makes the data likeliest, and how does a prior change the answer?", Settings, build)
