"""The curse of dimensionality: why space is nearly empty, and why real data is no random sample of it."""

from ....scene import Scene
from ...view import View
from .cells import cells
from .chequerboard import chequerboard
from .distances import distances
from .random_pixels import random_pixels
from .settings import Settings
from .shuffle import shuffled_pixels

_PICTURES = {
    "cells": cells,
    "distances": distances,
    "chequerboard": chequerboard,
    "random": random_pixels,
    "shuffle": shuffled_pixels,
}


def build(s: Settings) -> Scene:
    return _PICTURES[s.show](s)


VIEW = View("Each new dimension multiplies the space while the sample stays the same size.", Settings, build)
