"""The clusters, found again in a notebook. Methods that need a start get the one that was shown."""

import numpy as np

from .....engine.clustering.studies.dbscan import DbscanFit
from .....engine.clustering.studies.kmeans import KMeansFit
from .....engine.clustering.studies.merging import TreeCut
from .....engine.clustering.studies.mixture import MixtureFit
from .....engine.errors import InputError
from ...ipynb import Cell, Code, Words, comparison, data_cells, literal, preparation
from .outcome import Fit
from .settings import Settings

_MOST_MERGED = 20_000  # scikit-learn keeps the distance between every pair

_MEDIANS = """
for _ in range(300):  # scikit-learn has no k-medians, so here are its two steps
    found = pairwise_distances_argmin(points, centres, metric="manhattan")
    centres = pd.DataFrame(points).groupby(found).median().to_numpy()
"""
_PICTURE = """
clusters = pd.Series(found).where(found < 0, found + 1)  # counted from 1; -1 is noise
sizes = clusters[clusters > 0].value_counts()
x, y = table.columns[0], table.columns[:2][-1]
figure = go.Figure(
    [go.Scatter(x=rows[x], y=rows[y], mode="markers", name=str(cluster)) for cluster, rows in table.groupby(clusters)]
)
figure.update_layout(xaxis_title=text(x), yaxis_title=text(y), legend_title="cluster")
"""


def cells(s: Settings, fit: Fit) -> list[Cell]:
    space, labels, sizes = fit.grouping.space, fit.grouping.labels, fit.grouping.sizes
    code, path = _method(s, fit)
    found = {
        "clusters": ("len(sizes)", np.count_nonzero(sizes)),
        "largest": ("max(sizes, default=0)", sizes.max(initial=0)),
        "noise": ("(clusters < 0).sum()", np.count_nonzero(labels < 0)),
        "squares within clusters": (
            "((inside - inside.groupby(clusters).transform('mean')) ** 2).to_numpy().sum()",
            fit.grouping.squares.sum(),
        ),
    }
    if isinstance(fit, MixtureFit):
        found["log_likelihood"] = "model.score(points)", fit.results()["log_likelihood"]
    return [
        Words("# Clustering\n\nThis repeats mlscope's clustering with scikit-learn."),
        *data_cells(space.encoder.table, space.columns, space.notes),
        *preparation(space.scaled, space.encoder),
        Words("## The clusters\n\nWhere the method needs a start, it has the one that mlscope showed."),
        Code(f"points = prepare.fit_transform(table)\n{code}", [f"sklearn.{path}"]),
        Code(_PICTURE),
        Code("inside = pd.DataFrame(points)[clusters > 0]\ntable[NUMBERS].groupby(clusters).mean()"),
        *comparison(found, "On a large table mlscope may work from a sample, and then the two can differ."),
    ]


def _method(s: Settings, fit: Fit) -> tuple[str, str]:
    """The code that defines `found`, and what it imports."""
    space = fit.grouping.space
    order = np.argsort(~space.encoder.numeric, kind="stable")  # the notebook puts numbers before labels
    match fit:
        case KMeansFit():
            centres = fit.grouping.centres
            start = centres if s.edits or len(fit.seeds[-1]) != len(centres) else fit.seeds[-1]
            placed = f"centres = {literal(start[:, order])}"
            if fit.distance == "manhattan":
                return placed + _MEDIANS, "metrics.pairwise_distances_argmin"
            model, path = "KMeans(len(centres), init=centres, tol=0)", "cluster.KMeans"
        case MixtureFit():
            shares, means, covariances = fit.run.steps[0].mixture
            precisions = np.linalg.inv(covariances)[:, order][:, :, order]
            diagonals = precisions.diagonal(0, 1, 2)
            shaped = {"full": precisions, "tied": precisions[0], "diagonal": diagonals, "spherical": diagonals[:, 0]}
            start = {"weights_init": shares, "means_init": means[:, order], "precisions_init": shaped[fit.covariance]}
            placed, kind = f"start = {literal(start)}", fit.covariance.removesuffix("onal")
            model = f"GaussianMixture({len(means)}, covariance_type={kind!r}, reg_covar={float(fit.floor)!r}, "
            model, path = model + "tol=1e-6, max_iter=500, **start)", "mixture.GaussianMixture"
        case DbscanFit():
            placed, model, path = "", f"DBSCAN({float(fit.radius)!r}, min_samples={s.min_points})", "cluster.DBSCAN"
        case _:
            assert isinstance(fit, TreeCut)
            if len(space.points) > _MOST_MERGED:
                raise InputError(f"A notebook can merge {_MOST_MERGED:,} rows, not {len(space.points):,}. Use k-means.")
            placed, path = "", "cluster.AgglomerativeClustering"
            model = f"AgglomerativeClustering({fit.k}, linkage={str(s.linkage)!r})"
    return f"{placed}\nmodel = {model}\nfound = model.fit_predict(points)".lstrip(), path
