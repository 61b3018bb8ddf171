"""What is said of the maps: their scores, and their troubles."""

from collections.abc import Container

from .....engine.data.wording import counted
from .....engine.dimensionality.studies.maps import IsomapFit, MapComparison, TsneFit
from ....scene import Button, Metric, Notice
from ....scene.words import number
from .settings import Settings

TITLES = {"pca": "PCA", "isomap": "Isomap", "tsne": "t-SNE"}
_TRUST = "1 if every point's 5 nearest neighbours on the map are also its nearest in the data; about 0.5 by chance."
_ONE_AXIS = " With two columns, PCA and Isomap are judged on their first axis alone."


def trust_metrics(study: MapComparison, *, details: Container[str] = ()) -> list[Metric]:
    about = _TRUST + (_ONE_AXIS if study.mapped.axes_judged == 1 else "")
    return [
        Metric(f"Trustworthiness, {TITLES.get(name, name)}", f"{score:.3f}", about, detail=name in details)
        for name, score in study.trust.items()
    ]


def tsne_notices(s: Settings, fit: TsneFit) -> list[Notice]:
    if fit.perplexity == s.perplexity:
        return []
    text = (
        f"Perplexity counts neighbours, and each example has only {len(fit.run.last.points) - 1}: "
        f"{number(s.perplexity)} would make all alike. This map uses {fit.perplexity}."
    )
    return [Notice(text, Button.setting(f"Keep {fit.perplexity}", {"perplexity": fit.perplexity}))]


def isomap_notices(s: Settings, fit: IsomapFit) -> list[Notice]:
    if fit.neighbours < s.neighbours:
        return [
            Notice(f"Each example has only {fit.neighbours} others, so all are linked and Isomap is the same as PCA.")
        ]
    if fit.linked.pieces == 1:
        return []
    text = (
        f"The graph fell into {fit.linked.pieces} pieces, joined here by {counted(fit.linked.bridges, 'bridge')} "
        "across the narrowest gaps. Distances between pieces mean little."
    )
    more = min(2 * fit.neighbours, 100)
    remedy = Button.setting(f"Try {more} neighbours", {"neighbours": more})
    return [Notice(text, remedy if more > fit.neighbours else None)]
