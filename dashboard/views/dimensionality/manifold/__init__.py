"""Data that lies on a curved sheet: PCA beside Isomap and t-SNE, and pictures that have only two causes."""

from collections.abc import Iterator

import numpy as np

from .....engine.dimensionality.isomap import isomap
from .....engine.dimensionality.tsne import tsne
from ....scene import Scene
from ...view import View
from .angles import two_angles
from .blend import blending
from .gathering import tsne_scenes
from .own import own_scene
from .settings import Settings
from .side_by_side import three_maps
from .unrolling import isomap_scene


def build(s: Settings) -> Scene | Iterator[Scene]:
    builders = {"isomap": isomap_scene, "tsne": tsne_scenes, "all": three_maps, "angles": two_angles, "blend": blending}
    return builders.get(s.show, own_scene)(s)


def warm() -> None:
    list(isomap(np.eye(4), 2))
    next(tsne(np.eye(4), 1))


VIEW = View("Many columns can hide a sheet with few directions. Isomap and t-SNE find it; PCA cannot.", Settings, build)
