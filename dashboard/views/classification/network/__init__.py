"""A neural network to reshape and watch as it learns."""

from collections.abc import Iterator

from .....engine.classification.studies.network import network_in_stages
from ....scene import Scene
from ...painting import with_painting
from ...view import View
from . import one_pass
from .digits import reading, structure
from .settings import Settings
from .training import judged_training, training_scene


@with_painting
def build(s: Settings) -> Iterator[Scene]:
    if s.show == "pass":
        yield one_pass.build(s)
    elif s.show == "digits":
        yield from reading.build(s)
    elif s.show == "structure":
        yield from structure.build(s)
    else:
        for study in network_in_stages(s.feed, s.recipe, s.by_hand):
            yield from judged_training(training_scene(study, s), study, s)


VIEW = View("Reshape a neural network and watch what every unit learns.", Settings, build)
