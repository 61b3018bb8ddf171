"""No long stretch of work is silent. Work is counted in multiplications, so that a busy machine changes nothing."""

import numpy as np
import pytest

from mlscope.engine.clustering.agglomerative import agglomerate
from mlscope.engine.clustering.choosing import score_each_k
from mlscope.engine.clustering.dbscan import core_distances, dbscan, suggest_radius
from mlscope.engine.clustering.mixture import em, mixture_from_centres
from mlscope.engine.clustering.starts import restart
from mlscope.engine.progress import Cancelled, watching

ROWS, COLUMNS = 2000, 200
WIDE = np.random.default_rng(0).normal(size=(ROWS, COLUMNS))
PAIRS = ROWS**2 * COLUMNS
FIRST_STEPS = {
    "core distances": (lambda: core_distances(WIDE, 5), PAIRS),
    "suggested radius": (lambda: suggest_radius(WIDE, 5, np.full(ROWS, 9.0)), 2 * PAIRS),
    "dbscan": (lambda: next(dbscan(WIDE, radius=18, min_points=5)), PAIRS),
    "merging": (lambda: next(agglomerate(WIDE)), PAIRS),
    "silhouette": (lambda: next(score_each_k(WIDE, 1, restarts=1)), PAIRS),
    "k-means": (lambda: restart(WIDE, 50, restarts=1), 50 * 5 * ROWS * COLUMNS),
    "em": (lambda: next(em(WIDE, mixture_from_centres(WIDE, WIDE[:20]))), 20 * ROWS * COLUMNS**2),
}


@pytest.mark.parametrize("name", FIRST_STEPS)
def test_even_the_first_step_on_a_wide_table_reports_often(name):
    (work, multiplications), reports = FIRST_STEPS[name], []
    with watching(reports.append):
        work()
    assert len(reports) >= max(multiplications / 4e8, 3)


@pytest.mark.parametrize("name", FIRST_STEPS)
def test_it_can_be_cancelled_part_way(name):
    patience = iter(range(2))

    def cancel(_):
        if next(patience, None) is None:
            raise Cancelled

    with watching(cancel), pytest.raises(Cancelled):
        FIRST_STEPS[name][0]()
