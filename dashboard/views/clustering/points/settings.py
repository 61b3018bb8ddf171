"""The settings of the points view."""

from collections.abc import Mapping
from typing import Any, cast

from .....engine.clustering.nearest import Distance
from .....engine.clustering.starts import Start
from .....engine.clustering.studies.kmeans import Starts
from .....engine.clustering.studies.steering import MOST_CLUSTERS
from .....engine.own.kinds import CLUSTERER, takes_as_is
from ...settings import Auto, Choice, Flag, Integer, Names, Number, Numbers
from ..shared.settings import TableSettings

RESTARTS_SAMPLE = "stretched"  # on round blobs every start ends alike


def _using(*methods: str) -> Any:
    return lambda s: s.method in methods


def _by_hand(s: "Settings") -> bool:
    return s.method in ("kmeans", "mixture") and (s.start == "hand" or bool(s.centres))


def _restarting(s: "Settings") -> bool:
    return s.method in ("kmeans", "mixture") and not _by_hand(s)


_AFRESH = ("edits", "attempt")


class Settings(TableSettings):
    columns = TableSettings.columns.but(resets=(*_AFRESH, "centres", "radius", "cut"))
    scale = TableSettings.scale.but(resets=(*_AFRESH, "radius", "cut", "variance_floor"))
    seed = TableSettings.seed.but(resets=_AFRESH)
    method = Choice(
        "kmeans", "Method", "How the groups are found.", subject=True, resets=("show",), takes=CLUSTERER,
        options={
            "kmeans": "k-means", "mixture": "Gaussian mixture", "dbscan": "DBSCAN", "agglomerative": "Hierarchical",
        },
    )  # fmt: skip
    k = Integer(
        3, "Clusters, k", "How many groups to look for.", range=(1, MOST_CLUSTERS), slider=(1, 12), live=True,
        when=lambda s: s.method != "dbscan" and not s.own_in_use() and not _by_hand(s), resets=(*_AFRESH, "cut"),
    )  # fmt: skip
    start = Choice(
        "kmeans++", "Initialisation", "k-means++ prefers points far from those it has; random takes any points.",
        options={"kmeans++": "k-means++", "random": "Random", "hand": "By hand"},
        when=_using("kmeans", "mixture"), resets=(*_AFRESH, "centres"),
    )  # fmt: skip
    covariance = Choice(
        "full", "Covariance", "The shape of the ellipses: each its own, one shared by all, along the axes, or round.",
        options={"full": "Full", "tied": "Tied", "diagonal": "Diagonal", "spherical": "Spherical"},
        when=_using("mixture"),
    )  # fmt: skip
    radius = Auto(
        Number(
            0.3, "Radius, ε", "How near a neighbour must be, in the space that is clustered.",
            range=(1e-100, 1e100), slider=(0.02, 3), log=True, live=True, when=_using("dbscan"), of_data=True,
        )
    )  # fmt: skip
    min_points = Integer(
        5, "Min points", "How many points, itself included, a core point has within the radius.",
        range=(1, 200), slider=(1, 30), live=True, when=_using("dbscan"),
    )  # fmt: skip
    linkage = Choice(
        "ward", "Linkage", "The distance between clusters: added inertia, or their nearest, farthest or average pair.",
        options={"ward": "Ward", "single": "Single", "complete": "Complete", "average": "Average"},
        when=_using("agglomerative"), resets=("cut",),
    )  # fmt: skip
    show = Choice(
        "steps", "Show", "The run, restarts side by side, each cluster's profile, or three unsupervised tasks.",
        options={"steps": "Steps", "restarts": "Restarts", "profiles": "Profiles", "three": "Three tasks"},
        subject=True,
    )  # fmt: skip
    restarts = Integer(
        10, "Restarts", "Runs from different starts; the best is shown.",
        range=(1, 100), slider=(1, 30), more=True, when=_restarting, resets=_AFRESH,
    )  # fmt: skip
    distance = Choice(
        "euclidean", "Distance", "Squared Euclidean distance calls for means; Manhattan (L1) calls for medians.",
        options={"euclidean": "Euclidean", "manhattan": "Manhattan"}, more=True, when=_using("kmeans"), resets=_AFRESH,
    )  # fmt: skip
    variance_floor = Auto(
        Number(
            1e-6, "Variance floor", "No component may be thinner than this, in the space that is clustered.",
            range=(1e-210, 1e210), slider=(1e-6, 10), log=True, more=True, when=_using("mixture"), of_data=True,
        )
    )  # fmt: skip
    show_labels = Flag(
        False, "Shapes show known labels", "Colour stays the cluster; shape becomes the label.", more=True
    )
    centres = Numbers(
        (), "Starting centroids", "Centroids to start from, in the file's units: each column of the first, and so on.",
        hidden=True, of_data=True, when=_using("kmeans", "mixture"),
    )  # fmt: skip
    edits = Names(
        (), "Changes in mid-run", "After a frame: FRAME:move:CENTRE:X:Y, FRAME:add:X:Y or FRAME:remove:CENTRE.",
        hidden=True, of_data=True, when=_using("kmeans"),
    )  # fmt: skip
    attempt = Integer(
        0, "Restart shown", "Show this restart, counted from 1; 0 shows the best.",
        range=(0, 100), hidden=True, of_data=True, when=lambda s: s.method == "kmeans" and _restarting(s),
    )  # fmt: skip
    cut = Auto(
        Number(
            1.0, "Cut", "The height at which the dendrogram is cut; it overrides k.",
            range=(0, 1e100), hidden=True, of_data=True, when=_using("agglomerative"),
        )
    )  # fmt: skip

    def implied(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        sample = {"sample": RESTARTS_SAMPLE} if texts.get("show") == "restarts" else {}
        return {**sample, **super().implied(texts)}

    @property
    def keeps_units(self) -> bool:
        return takes_as_is(self.method) or super().keeps_units

    @property
    def by_hand(self) -> bool:
        return _by_hand(self)

    @property
    def starts(self) -> Starts:
        distance = cast(Distance, self.distance) if self.applies("distance") else "euclidean"
        if self.by_hand:
            return Starts(distance=distance, centres=tuple(self.centres))
        return Starts(self.k, self.restarts, self.seed, cast(Start, self.start), distance)
