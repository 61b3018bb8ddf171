"""A file's cells are held as Arrow arrays. These are the few operations on them that the readers share."""

from collections.abc import Collection
from typing import Any

import pyarrow as pa
import pyarrow.compute

from ...arrays import Vector

compute: Any = pyarrow.compute  # its functions are made at import, where a type checker cannot see them
Cells = Any  # a pyarrow array of strings, null where a cell is empty


def first_texts(cells: Cells) -> list[str]:
    return [cell for cell in cells[:50].to_pylist() if cell] if cells.type == pa.string() else []


def rows_at(cells: pa.Table, places: Vector) -> pa.Table:
    """`places` rise. A run of them is taken without a copy."""
    part = cells.slice(places[0], places[-1] - places[0] + 1)
    return part if part.num_rows == len(places) else part.take(places - places[0])


def holds(cells: Cells, text: str) -> bool:
    return bool(compute.any(compute.equal(cells, text)).as_py())


def any_matches(cells: Cells, pattern: str) -> bool:
    return bool(compute.any(compute.match_substring_regex(cells.cast(pa.string()), pattern)).as_py())


def blanked(cells: Cells, texts: Collection[str]) -> Cells:
    """The column with nulls in place of these texts."""
    found = compute.is_in(cells, pa.array(list(texts), pa.string()))
    return compute.if_else(found, None, cells) if compute.any(found).as_py() else cells
