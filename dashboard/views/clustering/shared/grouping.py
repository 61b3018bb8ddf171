"""What is shown and offered of any finished grouping."""

from .....engine.clustering.studies.grouping import Grouping
from ....scene import Download, Metric

_ARI_HELP = "The adjusted Rand index of the final clusters and the known labels: 1 is a perfect match, 0 is chance."


def agreement(grouping: Grouping) -> list[Metric]:
    return (
        []
        if grouping.ari is None
        else [Metric("Match to labels (ARI)", f"{grouping.ari:.3f}".replace("-", "−"), _ARI_HELP)]
    )


def downloads(grouping: Grouping) -> list[Download]:
    return [
        Download("Table with clusters", "clusters.csv", grouping.labelled_table),
        Download("Cluster profiles", "profiles.csv", grouping.profile_table),
    ]
