"""What is shown and offered of any finished grouping."""

from .....engine.clustering.studies.grouping import Grouping
from ....scene import Download, Metric

_ARI_HELP = "Adjusted Rand index against the known labels: 1 is the same grouping, 0 is no better than chance."


def agreement(grouping: Grouping) -> list[Metric]:
    return [] if grouping.ari is None else [Metric("Final ARI", f"{grouping.ari:.3f}".replace("-", "−"), _ARI_HELP)]


def downloads(grouping: Grouping) -> list[Download]:
    return [
        Download("Table with clusters", "clusters.csv", grouping.labelled_table),
        Download("Cluster profiles", "profiles.csv", grouping.profile_table),
    ]
