"""A column as its different cells, so that each is parsed once however long the table is."""

from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from ....arrays import Vector
from ..arrow import Cells, compute

_PART = 2**16  # rows taken at a time, so that NumPy's widened copy of their codes stays in the processor's cache


class Distinct(NamedTuple):
    cells: Cells  # trimmed
    counts: Vector
    codes: Vector  # each row's place in the first list of cells, or `size` where it is empty
    places: Vector  # the places in that list of the cells that are still here
    size: int  # the length of that list

    @classmethod
    def of(cls, cells: Cells) -> "Distinct":
        different, chunks = _encoded(cells)
        size = len(different)
        codes = np.concatenate([(each.fill_null(size) if each.null_count else each).to_numpy() for each in chunks])
        counts = sum(np.bincount(codes[at : at + _PART], minlength=size + 1) for at in range(0, len(codes), _PART))
        return cls(compute.utf8_trim_whitespace(different), np.asarray(counts)[:size], codes, np.arange(size), size)

    def without(self, texts: Collection[str]) -> "Distinct":
        kept = ~compute.is_in(self.cells, pa.array(list(texts), pa.string())).to_numpy(zero_copy_only=False)
        return self._replace(cells=self.cells.filter(kept), counts=self.counts[kept], places=self.places[kept])

    def spread(self, values: Vector, missing: Any) -> Vector:
        """One value for each of `cells`, to one for each row."""
        lookup = np.full(self.size + 1, missing, values.dtype)
        lookup[self.places] = values
        spread = np.empty(len(self.codes), values.dtype)
        for at in range(0, len(spread), _PART):
            lookup.take(self.codes[at : at + _PART], out=spread[at : at + _PART], mode="clip")
        return spread


def _encoded(cells: Cells) -> tuple[Cells, list[Cells]]:
    """The different cells in order of appearance, and each row's place among them, in chunks."""
    # Looking labels up is quicker than collecting them, and the first rows nearly always show them all.
    if len(cells) > _PART:
        first = cells[:5000].unique().drop_null()
        if len(first) < 1000 and compute.all(compute.is_in(cells[-500:].drop_null(), first)).as_py():
            places = compute.index_in(cells, first)
            if places.null_count == cells.null_count:
                return first, places.chunks
    encoded = cells.dictionary_encode().combine_chunks()
    return encoded.dictionary, [encoded.indices]
