"""An estimate is a random thing: draw samples and watch its distribution build up."""

from ...view import View
from .bootstrap import bootstrap_scene
from .estimates import estimates_scene
from .intervals import intervals_scene
from .settings import Settings

SCENES = {"estimates": estimates_scene, "intervals": intervals_scene, "bootstrap": bootstrap_scene}

VIEW = View(
    "Draw sample after sample, and watch an estimator's distribution build up.", Settings, lambda s: SCENES[s.show](s)
)
