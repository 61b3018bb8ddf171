"""What else a cloud without labels can give: a density, and one number a point."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Matrix, Vector
from ...cache import cached
from ...dimensionality.pca import fit_pca
from ...progress import stage
from ..mixture import Mixture, climb, likeliest_start, log_density, negligible_floor
from ..starts import restart
from .plane import plane_of
from .space import Space


@dataclass(frozen=True, eq=False)
class CloudSummaries:
    mixture: Mixture  # of (xy − corner) / units
    corner: Vector
    units: Vector
    feet: Matrix  # each drawn point's place on the first principal axis
    kept: float  # the share of all the variance that those places keep

    def density(self, xy: Matrix) -> Vector:
        return np.exp(log_density(((xy - self.corner) / self.units)[:, : self.mixture.means.shape[1]], self.mixture))


@cached
@stage("Estimating the density")
def cloud_summaries(space: Space, groups: int, extent: tuple[float, ...], seed: int = 0) -> CloudSummaries:
    """Both are fitted to the points on the plane, rescaled so that `extent` is 1 wide."""
    plane, d = plane_of(space), space.points.shape[1]
    stretch = space.encoder.spread if d == 2 else np.ones(2)
    corner, units = np.array(extent[::2]), (extent[1] - extent[0]) * stretch / stretch[0]
    seen = (plane.xy - corner) / units
    points, floor = seen[:, :d], max(negligible_floor(seen), 1e-4)
    start = likeliest_start(points, restart(points, min(max(groups, 3), 8), seed=seed), floor=floor)
    if d > 1 and np.ptp(seen, axis=0).any():
        axis = fit_pca(seen, 1)
        feet, kept = axis.decode(axis.encode(seen)) * units + corner, float(axis.ratios[0])
    else:
        feet, kept = plane.xy * (1, d > 1), 1.0
    mixture = climb(points, start, floor=floor).mixture
    return CloudSummaries(mixture, corner, units, feet, kept * float(plane.ratios.sum()))
