"""One PCA of the user's table, and what can be taken away from it."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ....engine.data.table import Table
from ....engine.dimensionality.eigen import SMALL
from ....engine.dimensionality.pca import PrincipalAxes, pca
from ....engine.run import Run, record
from ...scene import Download
from ..memo import remember
from .rows import Measured

_FEW = 10  # the components found in a table that is both long and wide


class Fit(NamedTuple):
    data: Measured
    run: Run[Any]

    @property
    def axes(self) -> PrincipalAxes:
        return self.run.last

    @property
    def notes(self) -> list[str]:
        found, possible = len(self.axes.variances), min(self.data.rows.shape)
        if found < possible:
            return [*self.data.notes, f"Found the first {found} of {possible:,} components."]
        return self.data.notes

    @property
    def ruled_by_units(self) -> bool:
        """Whether PC1 is just the one column whose numbers spread the widest."""
        return bool(not self.data.scale and self.axes.components[0].max() > 0.99 and self.axes.ratios[0] > 0.9)

    def needed_for(self, share: float) -> int | None:
        """How many components hold this share of the variance; None if those that were found do not."""
        enough = np.flatnonzero(self.axes.ratios.cumsum() >= share - 1e-12)
        return int(enough[0]) + 1 if len(enough) else None

    def results(self) -> dict[str, Any]:
        return {
            "columns": self.data.names,
            "scale": self.data.scale,
            "explained_variance_ratio": self.axes.ratios,
            "explained_variance": self.axes.variances,
            "divisor": "n - 1",
            "components": self.axes.components,
            "mean": self.axes.mean,
            "components_for_90": self.needed_for(0.9),
            "components_for_95": self.needed_for(0.95),
        }

    def script(self) -> str:
        return (
            f"from mlscope.engine.dimensionality.pca import fit_pca\n{self.data.script}"
            f"axes = fit_pca(rows, {len(self.axes.variances)}, scale={self.data.scale})\n"
            "results = {'explained_variance_ratio': axes.ratios, 'components': axes.components}\n"
        )

    def downloads(self, table: Table) -> list[Download]:
        names = [f"PC{place + 1}" for place in range(len(self.axes.variances))]

        def scores() -> pd.DataFrame:
            return beside_labels(table, self.data, pd.DataFrame(self.axes.encode(self.data.rows), columns=names))

        def loadings() -> pd.DataFrame:
            return pd.DataFrame({"column": self.data.names, **dict(zip(names, self.axes.components, strict=True))})

        return [Download("Scores", "scores.csv", scores), Download("Loadings", "loadings.csv", loadings)]


def fitted(data: Measured, at_least: int) -> Fit:
    count = None if min(data.rows.shape) <= SMALL else max(at_least, _FEW)
    return Fit(data, remember((data.key, count), lambda: record(pca(data.rows, count, scale=data.scale), 3)))


def beside_labels(table: Table, data: Measured, found: pd.DataFrame) -> pd.DataFrame:
    """What was found for the rows in its index, followed by the columns that played no part, to tell rows by."""
    unused = table.frame.drop(columns=data.columns).iloc[found.index]
    return found.join(unused, suffixes=("", " (in the table)"))
