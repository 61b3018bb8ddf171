"""The handwritten digits, on which the codes are learned."""

import numpy as np

from ...arrays import Matrix, Vector
from ...cache import cached
from ...data.samples import load_sample
from ...data.table import Table

INKIEST = 16  # the digits' pixels run from 0 to this


@cached
def digits() -> tuple[Matrix, Vector]:
    """The 1,797 digits as (rows, 64) pixels, and which digit each is."""
    table = load_sample("digits")
    assert isinstance(table, Table)
    return np.ascontiguousarray(table.frame.iloc[:, :64]), table.frame["digit"].astype(int).to_numpy()
