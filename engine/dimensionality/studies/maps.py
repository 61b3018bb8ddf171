"""Maps of a table's rows by PCA, Isomap and t-SNE, and how good each map is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Matrix, Vector
from ...cache import cached
from ...data.export import with_columns
from ...data.features import sample_rows
from ...errors import InputError
from ...progress import stage
from ...run import Run, record
from ..distances import rank_correlation, trustworthiness
from ..graph import shortest_path
from ..isomap import Linked, isomap
from ..pca import PrincipalAxes, fit_pca
from ..tsne import MapStep, tsne
from .measurements import Measurements

_FEWEST_ROWS = 5


@dataclass(frozen=True)
class MapRows:
    """The rows that are mapped."""

    drawn: Vector  # their numbers in the table
    axes: PrincipalAxes
    rows: Matrix  # centred and, if it was asked for, standardised
    plane: Matrix  # PCA's map
    notes: list[str]

    @property
    def axes_judged(self) -> int:
        """Of PCA's map and Isomap's. Two columns fit on two axes whatever the method, so only the first says much."""
        return 1 if self.rows.shape[1] == 2 else 2

    def allowed_perplexity(self, wanted: float) -> float:
        others = len(self.rows) - 1
        return wanted if wanted < others else max(others // 3, 1)

    def start(self, kind: str, seed: int) -> Matrix:
        """Where t-SNE's points begin: at "random", or from "pca"."""
        return np.random.default_rng(seed).normal(size=(len(self.rows), 2)) if kind == "random" else self.plane


@dataclass(frozen=True)
class IsomapFit:
    neighbours: int
    run: Run[Any]

    @property
    def linked(self) -> Linked:
        return self.run.steps[0]


@dataclass(frozen=True)
class TsneFit:
    perplexity: float
    run: Run[MapStep]

    def results(self) -> dict[str, Any]:
        return {"kl_divergence": self.run.last.divergence, "perplexity": self.perplexity}


@dataclass(frozen=True)
class MapComparison:
    data: Measurements
    mapped: MapRows
    places: dict[str, Matrix]  # by method, as are the scores
    trust: dict[str, float]
    agreement: dict[str, float]  # of each first axis with a column of numbers, if one was named

    @property
    def scores(self) -> dict[str, float]:
        """The more telling of the two."""
        return self.agreement or self.trust

    def beats_pca(self, method: str) -> bool:
        """Whether it closes at least half of PCA's gap to a perfect map."""
        return 1 - self.scores[method] < (1 - self.scores["pca"]) / 2

    def results(self) -> dict[str, Any]:
        found = {"rows": len(self.mapped.rows), "trustworthiness": self.trust}
        return found | ({"rank_correlation": self.agreement} if self.agreement else {})

    def table(self) -> pd.DataFrame:
        drawn = self.mapped.drawn
        places = {f"{name}_{axis + 1}": points[:, axis] for name, points in self.places.items() for axis in (0, 1)}
        return with_columns(self.data.table, places, drawn)


@dataclass(frozen=True)
class Geodesic:
    """The shortest way between two rows along Isomap's graph."""

    path: list[int]  # places among the mapped rows
    row_numbers: Vector  # of the same rows in the table, counted from 1
    hops: Vector  # the length of each link
    length: float
    straight: float
    pieces: int
    notes: list[str]

    def results(self) -> dict[str, Any]:
        lengths = {"path_length": self.length, "straight_distance": self.straight}
        return {"pieces": self.pieces, "path": self.row_numbers, **lengths}


def map_rows(data: Measurements, *, scale: bool, most: int = 2000, seed: int = 0) -> MapRows:
    if len(data.placed) < _FEWEST_ROWS:
        raise InputError(f"A map needs at least {_FEWEST_ROWS} rows; {data.table.name} has {len(data.placed)}.")
    return _sampled(data, scale, min(most, len(data.placed)), seed)


@cached
def _sampled(data: Measurements, scale: bool, count: int, seed: int) -> MapRows:
    drawn, notes = sample_rows(data.placed, count, seed, "Mapping")
    rows = data.at(drawn)
    axes = fit_pca(rows, 2, scale=scale)
    return MapRows(drawn, axes, axes.prepare(rows), axes.encode(rows), [*notes, *data.notes])


@cached
@stage("Unrolling the rows with Isomap")
def isomap_fit(mapped: MapRows, neighbours: int) -> IsomapFit:
    neighbours = min(neighbours, len(mapped.rows) - 1)
    return IsomapFit(neighbours, record(isomap(mapped.rows, neighbours), 3))


@cached
@stage("Placing the rows with t-SNE")
def tsne_fit(mapped: MapRows, perplexity: float, steps: int, start: str = "pca", seed: int = 0) -> TsneFit:
    perplexity = mapped.allowed_perplexity(perplexity)
    return TsneFit(perplexity, record(tsne(mapped.rows, perplexity, mapped.start(start, seed)), steps))


def compare_maps(data: Measurements, mapped: MapRows, *fits: IsomapFit | TsneFit, along: str = "") -> MapComparison:
    """PCA's map beside these. If `along` names a column of numbers, each first axis is compared with it."""
    places = {"isomap" if isinstance(fit, IsomapFit) else "tsne": fit.run.last.points for fit in fits}
    return compare_places(data, mapped, places, along)


def compare_places(data: Measurements, mapped: MapRows, maps: dict[str, Matrix], along: str = "") -> MapComparison:
    places, agreement = {"pca": mapped.plane, **maps}, {}
    if data.table.kinds.get(along) == "number":
        values = data.table.numbers(along)[mapped.drawn]
        agreement = {name: rank_correlation(points[:, 0], values) for name, points in places.items()}
    return MapComparison(data, mapped, places, _trust(mapped, places), agreement)


@cached
@stage("Scoring the maps")
def _trust(mapped: MapRows, places: dict[str, Matrix]) -> dict[str, float]:
    judged = [points[:, : mapped.axes_judged if name in ("pca", "isomap") else 2] for name, points in places.items()]
    return dict(zip(places, trustworthiness(mapped.rows, judged, min(5, (len(mapped.rows) - 1) // 2)), strict=True))


@cached
def geodesic(mapped: MapRows, fit: IsomapFit, ends: Sequence[float] = ()) -> Geodesic:
    """Between two rows of the table, counted from 1, or else between the two that lie farthest apart."""
    places, notes = np.searchsorted(mapped.drawn, np.array(ends) - 1).clip(0, len(mapped.drawn) - 1), []
    if not ends or np.any(mapped.drawn[places] + 1 != ends):
        places = np.array(fit.run.steps[1].farthest)
        if ends:
            notes.append("The rows named in “ends” are not both mapped, so the path joins the farthest two.")
    path, length = shortest_path(fit.linked.graph, *places)
    passed = mapped.rows[path]
    hops, straight = np.linalg.norm(np.diff(passed, axis=0), axis=1), float(np.linalg.norm(passed[0] - passed[-1]))
    return Geodesic(path, mapped.drawn[path] + 1, hops, length, straight, fit.linked.pieces, notes)
