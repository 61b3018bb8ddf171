"""What each method hands to the view, and the small picture of k-means that it is held against."""

from dataclasses import dataclass

import numpy as np

from .....engine.arrays import Vector
from .....engine.clustering.studies.dbscan import DbscanFit
from .....engine.clustering.studies.grouping import Grouping
from .....engine.clustering.studies.kmeans import KMeansFit, usual_grouping
from .....engine.clustering.studies.merging import TreeCut
from .....engine.clustering.studies.mixture import MixtureFit
from .....engine.clustering.studies.own import OwnClusters
from .....engine.data.wording import counted
from ....scene import Notice, Plot, Points, Scene, theme
from ....scene.words import number
from ..shared.canvas import Canvas

Fit = KMeansFit | MixtureFit | DbscanFit | TreeCut | OwnClusters


@dataclass(frozen=True)
class Outcome:
    """A method's scene of steps, and the study behind it."""

    scene: Scene
    fit: Fit | None  # None while there is nothing to cluster around


def too_few(found: int, asked: int) -> list[Notice]:
    if found >= asked:
        return []
    return [
        Notice(
            f"The data has only {counted(found, 'distinct point')}, "
            f"so it gets {counted(found, 'cluster')}, not {asked}."
        )
    ]


def beside(canvas: Canvas, k: int, seed: int, rival: Grouping) -> Plot:
    """k-means, with its colours in the order that best matches the rival's."""
    grouping = usual_grouping(canvas.space, k, seed)
    labels, theirs = grouping.labels[canvas.rows], rival.labels[canvas.rows]
    commonest = [
        np.bincount(theirs[(labels == n) & (theirs >= 0)], minlength=1).argmax() for n in range(len(grouping.centres))
    ]
    return small_kmeans(canvas, f"k-means, k = {k}", grouping, np.argsort(np.argsort(commonest, kind="stable")))


def small_kmeans(canvas: Canvas, title: str, grouping: Grouping, colours: Vector | None = None) -> Plot:
    colours = np.arange(len(grouping.centres)) if colours is None else colours
    centres = Points(canvas.to_plot(grouping.centres), name="centres", group=colours, size=11, edge=theme.INK)
    dots = canvas.dots(colours[grouping.labels[canvas.rows]], small=True, given=False)
    title += "" if grouping.ari is None else f": ARI {number(round(grouping.ari, 2))}"
    return canvas.plot("kmeans", title, [dots, centres], small=True)
