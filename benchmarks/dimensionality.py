"""PCA, Isomap and t-SNE beside scikit-learn's, with its default solvers wherever they find the same answer."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.datasets import load_digits, make_swiss_roll
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE, Isomap, trustworthiness

from benchmarks.timing import Comparison, compare, report
from mlscope.engine.arrays import Matrix
from mlscope.engine.dimensionality.isomap import isomap
from mlscope.engine.dimensionality.pca import fit_pca
from mlscope.engine.dimensionality.tsne import tsne
from mlscope.engine.run import record

PEER = "scikit-learn"


def comparisons() -> Iterator[Comparison]:
    rng, digits = np.random.default_rng(0), load_digits().data
    yield _pca("digits", np.asarray(digits))
    for rows, columns in ((100_000, 50), (5_000, 2_000)):
        factors = rng.normal(size=(rows, 20)) @ rng.normal(size=(20, columns))
        yield _pca(f"{rows:,} x {columns:,}, 20 factors", factors + rng.normal(size=(rows, columns)))
    # Here the default solver stops at axes that hold 5% too little. This is the quickest one that finds the true axes.
    yield _pca("5,000 x 2,000, pure noise, exact solver", rng.normal(size=(5_000, 2_000)), "covariance_eigh")
    yield _isomap("digits", digits)
    yield _isomap("swiss roll of 3,000", make_swiss_roll(3_000, random_state=0)[0])
    yield _tsne(digits)


def _pca(name: str, rows: Matrix, solver: Any = "auto") -> Comparison:
    peer = PCA(10, svd_solver=solver, random_state=0)
    quality = (
        f"variance kept {fit_pca(rows, 10).ratios.sum():.5f}; {peer.fit(rows).explained_variance_ratio_.sum():.5f}"
    )
    ours, theirs = partial(fit_pca, rows, 10), partial(peer.fit, rows)
    return compare(f"PCA, 10 components, {name}", ours, PEER, theirs, target=1, repeats=5, quality=quality)


def _isomap(name: str, rows: Matrix) -> Comparison:
    peer, kept = Isomap(n_neighbors=10), dict[str, Any]()

    def ours() -> None:
        kept["run"] = record(isomap(rows, 10), 3)

    timed = compare(f"Isomap, {name}", ours, PEER, partial(peer.fit, rows), target=2)
    return timed._replace(quality=_trust(rows, kept["run"].last.points, peer.embedding_))


def _tsne(rows: Matrix) -> Comparison:
    peer, kept = TSNE(random_state=0), dict[str, Any]()

    def ours() -> None:
        kept["run"] = record(tsne(rows), 1000)

    timed = compare("t-SNE, digits, 1,000 recorded steps", ours, PEER, partial(peer.fit, rows), target=5, repeats=1)
    last = kept["run"].last
    divergences = f"KL {last.divergence:.3f}; {peer.kl_divergence_:.3f}"
    return timed._replace(quality=f"{divergences}, {_trust(rows, last.points, peer.embedding_)}")


def _trust(rows: Matrix, ours: Matrix, theirs: Matrix) -> str:
    return f"trustworthiness {trustworthiness(rows, ours):.4f}; {trustworthiness(rows, theirs):.4f}"


if __name__ == "__main__":
    report(comparisons())
