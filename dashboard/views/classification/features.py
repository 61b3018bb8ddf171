"""What a model is given matters as much as the model: six pictures about features."""

from ...scene import Scene
from ..view import View
from . import features_encoding, features_example, features_kinds, features_learned, features_lift, features_task
from .features_settings import Settings

_PICTURES = {
    "lift": features_lift,
    "learned": features_learned,
    "encoding": features_encoding,
    "kinds": features_kinds,
    "example": features_example,
    "task": features_task,
}


def build(s: Settings) -> Scene:
    return _PICTURES[s.show].build(s)


VIEW = View("The same straight rule fails in one space of features and succeeds in another.", Settings, build)
