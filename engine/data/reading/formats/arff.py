"""Weka's ARFF files, whose header declares each column's type."""

import re
from typing import Any

import pyarrow as pa

from ....errors import InputError
from ...limits import MAX_SHEET_CELLS, check_cells, check_shape
from ...roles import Kind
from ..body import Body, bare_body

ARFF = re.compile(rb"\s*+(%.*\s+)*+@relation\s", re.IGNORECASE)
# The library knows no dates. As text they are read like those of any other file.
_DATE = re.compile(r"""(?im)^(\s*@attribute\s+(?:'[^']*'|"[^"]*"|\S+)\s+)date\b.*""")


def split_arff(text: bytes) -> Body:
    # This is liac-arff, which has no wheel of its own. SciPy's reader takes no text, accents or sparse rows.
    from sklearn.externals import _arff

    rows, width = text.count(b"\n"), len(re.findall(rb"(?i)@attribute\s", text))
    check_shape(columns=width)
    check_cells(rows, width, MAX_SHEET_CELLS)
    try:
        read: Any = _arff.loads(_DATE.sub(r"\1string", text.decode()).replace("\t", " "))
    except _arff.ArffException as error:
        raise InputError(
            f"line {error.line:,} is not valid ARFF: it does not fit the attributes as declared."
        ) from None
    except (ValueError, IndexError):
        raise InputError("it is not valid ARFF: a declaration is incomplete, or a quote is never closed.") from None
    names = [name for name, _ in read["attributes"]]
    kinds: dict[str, Kind] = {name: "category" for name, kind in read["attributes"] if isinstance(kind, list)}
    numbers = [kind in ("NUMERIC", "REAL", "INTEGER") for _, kind in read["attributes"]]
    columns = [
        pa.array(cells, pa.float64()) if number else pa.array([cell and str(cell) for cell in cells], pa.string())
        for number, cells in zip(numbers, list(zip(*read["data"], strict=True)) or [()] * len(names), strict=True)
    ]
    return bare_body(names, columns, kinds)
