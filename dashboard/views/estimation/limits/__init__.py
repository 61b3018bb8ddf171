"""Two limits on learning: the Bayes error, and no free lunch."""

from ...view import View
from .cube import cube_scene
from .overlap import overlap_scene
from .settings import Settings

SCENES = {"overlap": overlap_scene, "cube": cube_scene}

VIEW = View(
    "Some error cannot be removed, and no learner is best at everything.", Settings, lambda s: SCENES[s.show](s)
)
