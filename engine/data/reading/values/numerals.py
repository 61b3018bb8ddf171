"""Columns of numbers, however they are written: 1.234,5 or $1,234.50 or 1248 cc."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ....arrays import Vector
from ...wording import number_label, quoted
from ..arrow import Cells, compute
from ..options import Account
from .cells import Numeral, is_currency, parse_numeral, shape_of, unit_key

# Bare numbers beside 10k or 5 M are not in that unit.
_MULTIPLIERS = {"k", "m", "b", "bn", "mn", "mio", "million", "billion", "thousand", "%"}
_MULTIPLIERS |= {"mil", "mrd", "tsd", "cr", "lac", "lakh", "тыс", "млн", "млрд", *"千万萬亿億천만억"}


class Mark(NamedTuple):
    """The decimal mark to assume where a cell could be read either way."""

    mark: str
    sure: bool
    forced: bool = False


def decimal_marks(probes: Sequence[Sequence[str]], chosen: str | None, account: Account) -> list[Mark]:
    """For each column, given its first cells: the user's mark, or its own, or the table's, or the separator's usual."""
    if chosen:
        account.reading["decimal"] = "comma" if chosen == "," else "point"
        return [Mark(chosen, True, True)] * len(probes)
    own, doubtful = zip(*map(_evidence, probes), strict=True)
    proven = set(own) - {None}
    semicolons = account.reading.get("separator") == "semicolon"
    pointed = next((cell for cell in doubtful if "." in cell), None)
    if len(proven) == 1:
        usual = Mark(proven.pop(), True)
    else:
        usual = Mark("," if semicolons and not pointed else ".", False)
        # Without semicolons, 1.200 is in doubt only beside a bare 950: a program would have written 950.000.
        suspects = (cell for cell, probe in zip(doubtful, probes, strict=True) if semicolons or _grouped(probe))
        if suspect := next((cell for cell in suspects if "." in cell), None):
            _doubt(suspect, ".", account)
    account.reading["decimal"] = "comma" if usual.mark == "," and (usual.sure or any(doubtful)) else "point"
    return [Mark(mark, True) if mark else usual for mark in own]


def plain_numbers(cells: Cells, mark: Mark) -> Vector | None:
    """The column as floats, if every cell is a bare number or null."""
    if cells.type != pa.string():
        return cells.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)
    if any(cell and cell != cell.strip() for cell in cells[:5].to_pylist()):
        cells = compute.ascii_trim_whitespace(cells)
    if mark.mark == ",":
        chunks = [_with_points(chunk, mark.sure) for chunk in getattr(cells, "chunks", [cells])]
        if any(chunk is None for chunk in chunks):
            return None
        cells = pa.chunked_array(chunks, pa.string())
    try:
        # A cast goes on past its first failure, slowly, so a few cells are tried first.
        cells[:20].cast(pa.float64())
        return cells.cast(pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None


def written_numbers(distinct: Sequence[str], counts: Vector, mark: Mark, account: Account) -> tuple[Vector, str]:
    """The value of each distinct cell, NaN for those that are not numbers in the column's unit, and that unit."""
    numerals = [parse_numeral(cell) or _special(cell) for cell in distinct]
    units: Counter[str] = Counter()
    for numeral, count in zip(numerals, counts.tolist(), strict=True):
        if numeral:
            units[numeral.unit] += count
    unit, accepted = _shared_unit(units, numerals)
    proven = {numeral.mark for numeral in numerals if numeral} - {None}
    if len(proven) == 1 and not mark.forced:
        mark = Mark(str(proven.pop()), True)
    elif proven and not mark.forced:
        mark = mark._replace(sure=False)
    values = np.full(len(distinct), np.nan)
    for place, numeral in enumerate(numerals):
        if numeral and (numeral.unit in accepted or numeral.point == 0):
            first, second = (numeral.comma, numeral.point) if mark.mark == "," else (numeral.point, numeral.comma)
            values[place] = second if first is None else first
            if not mark.sure and _two_readings(numeral) and (mark.mark == "," or "," in distinct[place]):
                _doubt(distinct[place], mark.mark, account)
                mark = mark._replace(sure=True)
    return values, unit


def _shared_unit(units: Counter[str], numerals: Sequence[Numeral | None]) -> tuple[str, set[str]]:
    """The column's unit, and the spellings (perhaps none at all) that count as it."""
    keys: Counter[str] = Counter()
    for unit, count in units.items():
        keys[unit_key(unit)] += count
    bare = keys.pop("", 0)
    if not keys:
        return "", {""}
    key, count = keys.most_common(1)[0]
    spellings = [unit for unit, _ in units.most_common() if unit_key(unit) == key]
    # "5 kg" among bare numbers is a measure; "3B" and "5more" are labels.
    surely_a_unit = key not in _MULTIPLIERS and (not key.isalpha() or 1 < len(key) < 4)
    if count < bare and not (surely_a_unit and (is_currency(spellings[0]) or (count > 1 and _alike(numerals, key)))):
        return "", {""}
    return spellings[0], {*spellings, *([] if key in _MULTIPLIERS else [""])}


def _alike(numerals: Sequence[Numeral | None], key: str) -> bool:
    """Whether numbers in a unit lie among the bare ones: 72 kg among 60 and 80, but not 1.2 kg among 450 and 900."""
    marked, bare = (
        [each.point or each.comma or 0.0 for each in numerals if each and unit_key(each.unit) == wanted]
        for wanted in (key, "")
    )
    return bool(min(bare) <= np.median(marked) <= max(bare))


def _evidence(probe: Sequence[str]) -> tuple[str | None, str]:
    """The mark that a column's first cells prove, if any; failing that, a cell that could be read either way."""
    doubtful = ""
    if 2 * sum(shape_of(cell) in ("text", "date") for cell in probe[:6]) <= len(probe[:6]):
        for cell in probe:
            if not cell.isdecimal() and (numeral := parse_numeral(cell.strip())):
                if numeral.mark:
                    return numeral.mark, ""
                doubtful = doubtful or (cell.strip() if _two_readings(numeral) else "")
    return None, doubtful


def _grouped(probe: Sequence[str]) -> bool:
    """Whether the points in a column look like marks of thousands."""
    pointed = [cell for cell in probe if "." in cell]
    return any(map(str.isdecimal, probe)) and any(cell.endswith("0") for cell in pointed)


def _two_readings(numeral: Numeral) -> bool:
    return numeral.mark is None and numeral.point != numeral.comma


def _doubt(cell: str, mark: str, account: Account) -> None:
    numeral = parse_numeral(cell)
    assert numeral
    taken, other = (number_label(value or 0) for value in numeral[:2][:: 1 if mark == "." else -1])
    account.doubt(
        f"{quoted(cell)} is ambiguous: read it as {taken}, not {other}.",
        "decimal",
        {"comma" if mark == "." else "point": f"Read it as {other}"},
    )


def _special(cell: str) -> Numeral | None:
    """Infinity, and numerals too long for the grammar."""
    try:
        return None if "_" in cell else Numeral(float(cell), float(cell), "")
    except ValueError:
        return None


def _with_points(cells: Cells, sure: bool) -> Cells | None:
    """Points for commas, or None if a point is there already or a comma is in doubt. Working on bytes is quickest."""
    valid, offsets, data = cells.buffers()
    start, end = np.frombuffer(offsets, np.int32)[[cells.offset, cells.offset + len(cells)]] if len(cells) else (0, 0)
    characters = np.frombuffer(data or b"", np.uint8)
    commas = characters == ord(",")
    if (characters[start:end] == ord(".")).any() or (not sure and commas[start:end].any()):
        return None
    pointed = characters + commas * np.uint8(ord(".") - ord(","))
    return pa.Array.from_buffers(pa.string(), len(cells), [valid, offsets, pa.py_buffer(pointed)], offset=cells.offset)
