"""Rows of totals and statistics. A label says which statistic to check; only the numbers can make a row a summary."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pyarrow as pa

from ...arrays import Vector
from .rows import Row
from .values.cells import parse_numeral

Statistic = Callable[[Vector], Any]

TOTAL = re.compile(
    r"(?i)((grand |overall )?totals?( général| general)?|totale|totaal|sum|summe|(ins)?gesamt|gesamtergebnis|suma"
    r"|итого|всего|合計|合计|总计|합계)( ?\(.*\))?:?"
)
_STATISTICS: dict[str, tuple[Statistic, ...]] = {
    "(class )?(mean|average)|avg|mittelwert|promedio|moyenne|среднее|平均|평균": (np.mean,),
    "median": (np.median,),
    "min(imum)?": (np.min,),
    "max(imum)?": (np.max,),
    r"s\.?d|std?\.? ?(dev|deviation)?|standard deviation": (np.std, lambda values: np.std(values, ddof=1)),
    "standard error": (lambda values: np.std(values, ddof=1) / np.sqrt(len(values)),),
    "variance": (np.var, lambda values: np.var(values, ddof=1)),
    "count|n(?= ?[=:])": (len,),
}


def statistics_named(label: str) -> tuple[Statistic, ...]:
    if TOTAL.fullmatch(label):
        return (np.sum,)
    return next((each for name, each in _STATISTICS.items() if re.fullmatch(rf"(?i)({name})\.? ?[=:]?", label)), ())


def is_summary(row: Row, columns: Sequence[int], above: pa.Table, statistics: Sequence[Statistic]) -> bool:
    share = agreement(row, columns, above, statistics)
    if np.sum in statistics:
        # Chance hardly ever gives a sum, and beside the sums there is often a mean for a rate, or a count.
        return share >= 0.5 or (share > 0 and agreement(row, columns, above, (np.sum, np.mean, len)) > 0.5)
    return share > 0.5


def agreement(row: Row, columns: Sequence[int], above: pa.Table, statistics: Sequence[Statistic]) -> float:
    """The share of the row's cells in `columns` that are one of these statistics of the column above."""
    columns = columns[:: len(columns) // 20 + 1]
    return sum(_agrees(row[column], above.column(column), statistics) for column in columns) / max(len(columns), 1)


def _agrees(cell: str, column: Any, statistics: Sequence[Statistic]) -> bool:
    if not (numeral := parse_numeral(cell.strip())):
        return False
    for mark, claimed, values in zip(".,", numeral[:2], _under_each_mark(column), strict=True):
        values = values[np.isfinite(values)]
        if claimed is not None and len(values) > 1:
            decimals = re.search(rf"[{mark}](\d+)", cell)
            rounding = 0.51 * 10.0 ** -len(decimals[1] if decimals else "")
            if any(abs(statistic(values) - claimed) <= rounding + 1e-4 * abs(claimed) for statistic in statistics):
                return True
    return False


def _under_each_mark(column: Any) -> Sequence[Vector]:
    """A column's numbers with a decimal point, and with a decimal comma. NaN where a cell is no number."""
    if len(column) > 1000:
        with suppress(pa.ArrowInvalid):
            return [column.cast(pa.float64()).to_numpy()] * 2
    encoded = column.drop_null().combine_chunks().dictionary_encode()
    numerals = [parse_numeral(cell.strip()) for cell in encoded.dictionary.to_pylist()]
    values = np.array([numeral[:2] if numeral else (None, None) for numeral in numerals], float).reshape(-1, 2)
    return list(values[encoded.indices.to_numpy()].T)
