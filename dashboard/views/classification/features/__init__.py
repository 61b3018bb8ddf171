"""What a model is given matters as much as the model: six pictures about features."""

from dataclasses import replace

from .....engine.data.samples import SAMPLES
from .....engine.errors import InputError, Remedy
from .....engine.progress import stage
from ....scene import Scene
from ...view import View
from . import encoding, example, kinds, learned, lift, task
from .guide import GUIDES
from .settings import PICTURES, Settings

_PICTURES = {"lift": lift, "learned": learned, "encoding": encoding, "kinds": kinds, "example": example, "task": task}


def build(s: Settings) -> Scene:
    try:
        with stage("Fitting the models"):
            return replace(_PICTURES[s.show].build(s), guide=GUIDES[s.show])
    except InputError as problem:
        _, suited = PICTURES[s.show]
        if problem.remedy or s.sample == suited:
            raise
        # The data stays when the picture changes, and may not suit the new one.
        remedy = Remedy(f"Use the {SAMPLES[suited].title} sample", {"sample": None})
        raise InputError(str(problem), remedy) from problem


VIEW = View("The same straight rule fails in one space of features and succeeds in another.", Settings, build)
