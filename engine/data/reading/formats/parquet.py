"""Parquet files, whose columns come with names and types."""

from typing import Any

import pyarrow as pa

from ....errors import InputError
from ...limits import MAX_TEXT_CELLS, check_cells, check_shape, check_unpacked
from ...roles import Kind
from ...wording import listed
from ..arrow import Cells, compute
from ..body import Body, bare_body
from ..options import Account

_PER_SECOND = {"s": 1, "ms": 1e3, "us": 1e6, "ns": 1e9}


def split_parquet(content: bytes, account: Account) -> Body:
    import pyarrow.parquet

    try:
        table = _read(pyarrow.parquet, content)
        unfit = [field.name for field in table.schema if not _is_flat(field.type)]
        if unfit:
            account.note(f"Left out {listed(unfit)}, whose cells hold lists or binary data.")
        fields = [(field, cells) for field, cells in zip(table.schema, table.columns, strict=True)]
        fields = [(field, cells) for field, cells in fields if field.name not in unfit]
        columns = [_as_cells(cells) for _, cells in fields]
    except (pa.ArrowException, OSError):
        raise InputError("the Parquet file is truncated or damaged. Fetch it again.") from None
    if timed := [field.name for field, _ in fields if pa.types.is_duration(field.type)]:
        account.note(f"Read the durations in {listed(timed)} as seconds.")
    names = ["row" if field.name == "__index_level_0__" else field.name for field, _ in fields]
    kinds: dict[str, Kind] = {field.name: "category" for field, _ in fields if pa.types.is_dictionary(field.type)}
    return bare_body(names, columns, kinds)


def _read(parquet: Any, content: bytes) -> pa.Table:
    """A small file may unpack to a huge table, so its size is checked first, and again as it is read."""
    file = parquet.ParquetFile(pa.BufferReader(content))
    about = file.metadata
    check_shape(about.num_rows, about.num_columns)
    check_cells(about.num_rows, about.num_columns, MAX_TEXT_CELLS)
    check_unpacked(sum(about.row_group(group).total_byte_size for group in range(about.num_row_groups)))
    batches, text_bytes = [], 0
    for batch in file.iter_batches(2**13):
        batches.append(batch)
        text_bytes += sum(cells.nbytes for cells in batch.columns if not pa.types.is_primitive(cells.type))
        check_unpacked(text_bytes)
    return pa.Table.from_batches(batches, file.schema_arrow)


def _is_flat(kind: pa.DataType) -> bool:
    return not (pa.types.is_nested(kind) or "binary" in str(kind) or isinstance(kind, pa.BaseExtensionType))


def _as_cells(cells: Cells) -> Cells:
    kind = cells.type
    if pa.types.is_integer(kind) or pa.types.is_floating(kind):
        return cells
    if pa.types.is_duration(kind):
        return compute.divide(cells.cast(pa.int64()).cast(pa.float64(), safe=False), float(_PER_SECOND[kind.unit]))
    if pa.types.is_timestamp(kind):
        cells = cells.cast(pa.timestamp("us"), safe=False).cast(pa.string())
        return compute.replace_substring_regex(cells, r"( 00:00:00)?\.000000$", "")
    if pa.types.is_boolean(kind):
        return compute.if_else(cells, "True", "False")
    return cells.cast(pa.string())
