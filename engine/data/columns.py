"""Giving each column of cells its type."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from ..arrays import Vector
from ..errors import InputError
from .body import Cells, compute
from .cells import MISSING_LABELS, MISSING_VALUES, parse_numeral, shape_of
from .dates import iso_dates, numbered_dates, written_dates
from .labels import merge_spellings, na_is_a_code, tidy
from .numerals import Mark, plain_numbers, written_numbers
from .options import Account, Options
from .roles import MOST_CATEGORIES, Kind, label_kind
from .wording import counted, listed, quoted

_MOST_STRAYS = 0.25  # the share of a number column's cells that may be something else


class Column(NamedTuple):
    values: Any  # an array that pandas takes as it is
    kind: Kind


class _Distinct(NamedTuple):
    """A column's different cells, so that each is parsed once."""

    cells: Cells
    codes: Vector  # each row's place among them; -1 for an empty cell
    counts: Vector

    @classmethod
    def of(cls, cells: Cells) -> "_Distinct":
        encoded = cells.combine_chunks().dictionary_encode()
        codes = encoded.indices.fill_null(-1).to_numpy()
        return cls(encoded.dictionary, codes, np.bincount(codes + 1, minlength=len(encoded.dictionary) + 1)[1:])

    def spread(self, values: Vector, missing: Any) -> Vector:
        return np.append(values, missing)[self.codes]


class ColumnReader:
    """Reads one column as numbers if it can, else as dates, else as labels, unless the user has said which."""

    def __init__(self, name: str, mark: Mark, options: Options, account: Account) -> None:
        self.name, self.mark, self.options, self.account = name, mark, options, account
        self.wanted = options.type.get(name) or options.type.get("")
        self.marked = {*options.missing.get("", ()), *options.missing.get(name, ())}
        self.kept = {*options.keep.get("", ()), *options.keep.get(name, ())}

    def read(self, cells: Cells) -> Column:
        if self.wanted not in ("category", "text") and (values := plain_numbers(cells, self.mark)) is not None:
            return self._from_numbers(values)
        cells = self._without_marked(compute.utf8_trim_whitespace(cells))
        typed = (
            None if self.wanted in ("category", "text") else self._values(_without(cells, MISSING_VALUES - self.kept))
        )
        return typed or self._labels(cells)

    def _values(self, cells: Cells) -> Column | None:
        present = cells.drop_null()
        if not len(present):
            return None if not self.wanted else self._from_numbers(np.full(len(cells), np.nan))
        probe = present.take(np.linspace(0, len(present) - 1, min(len(present), 100)).astype(int)).to_pylist()
        shapes = [shape_of(cell).partition(" ")[0] for cell in probe]
        if self.wanted == "date" and "date" in shapes or (not self.wanted and 2 * shapes.count("date") >= len(shapes)):
            return self._dates(cells)
        if self.wanted or 2 * shapes.count("number") >= len(shapes):
            return self._numbers(cells)
        return None

    def _numbers(self, cells: Cells) -> Column | None:
        if (values := plain_numbers(cells, self.mark)) is not None:
            return self._from_numbers(values)
        distinct = _Distinct.of(cells)
        texts = distinct.cells.to_pylist()
        values, unit = written_numbers(texts, distinct.counts, self.mark, self.account)
        if not self._accept(texts, distinct.counts, np.isnan(values), "number"):
            return None
        if unit:
            self.account.note(f"{quoted(self.name)} is in {quoted(unit)}: the numbers are read as written, without it.")
        return self._from_numbers(distinct.spread(values, np.nan))

    def _dates(self, cells: Cells) -> Column | None:
        if (dates := iso_dates(cells)) is not None:
            return Column(dates, "date")
        distinct = _Distinct.of(cells)
        texts = distinct.cells.to_pylist()
        dates = written_dates(texts, self.options.dates, self.account)
        accepted = self._accept(texts, distinct.counts, np.isnat(dates), "date")
        return Column(distinct.spread(dates, np.datetime64("NaT", "us")), "date") if accepted else None

    def _accept(self, texts: Sequence[str], counts: Vector, stray: Vector, kind: Kind) -> bool:
        """Whether a column is of this kind despite its stray cells. 1, 2, 3+ are labels; 1.7, 1.8, "tall" are not."""
        if not stray.any():
            return True
        examples = listed([texts[place] for place in np.flatnonzero(stray)[:100]], 3)
        strays, fitting, different = int(counts[stray].sum()), int(counts[~stray].sum()), int((~stray).sum())
        if self.wanted and not fitting:
            raise InputError(f"{quoted(self.name)} cannot be read as a {self.wanted}: it holds {examples}.")
        text = f"{counted(strays, 'cell')} in {quoted(self.name)} that {'is' if strays == 1 else 'are'} not a {kind} like the rest"
        if self.wanted:
            self.account.note(f"Took as missing {text}: {examples}.")
            return True
        few = strays <= _MOST_STRAYS * (strays + fitting) and stray.sum() <= max(1, different / 5)
        varied = different > 12 or (different > 2 and counts[stray].max() == 1) or (strays == 1 and fitting > 20)
        if few and varied:
            self.account.doubt(
                f"Took as missing {text}: {examples}.", f"type.{self.name}", {"category": f"Read {self.name} as labels"}
            )
        elif fitting > strays:
            self.account.doubt(
                f"Read as labels, because of {text}: {examples}.",
                f"type.{self.name}",
                {kind: f"Read {self.name} as {kind}s"},
            )
        return few and varied

    def _from_numbers(self, values: Vector) -> Column:
        numerals = [numeral for text in self.marked if (numeral := parse_numeral(text))]
        if (
            numerals
            and (
                marked := np.isin(values, [each.comma if each.point is None else each.point for each in numerals])
            ).any()
        ):
            self._note_marked(int(marked.sum()))
            values = np.where(marked, np.nan, values)
        if (infinite := np.isinf(values)).any():
            self.account.note(
                f"Took {counted(int(infinite.sum()), 'infinite value')} in {quoted(self.name)} as missing."
            )
            values = np.where(infinite, np.nan, values)
        if self.wanted != "number" and (dates := numbered_dates(values, self.name, self.wanted == "date")) is not None:
            if not self.wanted:
                self.account.doubt(
                    f"Read the numbers in {quoted(self.name)} as dates.",
                    f"type.{self.name}",
                    {"number": f"Read {self.name} as numbers"},
                )
            return Column(dates, "date")
        if self.wanted == "date" and not np.isnan(values).all():
            raise InputError(f"{quoted(self.name)} cannot be read as dates: it holds plain numbers.")
        return Column(values, "number")

    def _labels(self, cells: Cells) -> Column:
        missing = MISSING_LABELS - self.kept
        if "NA" in missing and compute.any(compute.equal(cells, "NA")).as_py():
            others = [label for label in cells.unique()[:500].to_pylist() if label and label not in missing]
            if na_is_a_code(others):
                missing -= {"NA"}
                self.account.doubt(
                    f"Kept NA in {quoted(self.name)} as a code, like {listed(others[:2])}.",
                    f"missing.{self.name}",
                    {"NA": f"NA in {self.name} is missing"},
                )
        cells = _without(cells, missing)
        present = len(cells) - cells.null_count
        if not present and not self.wanted:
            return Column(np.full(len(cells), np.nan), "number")
        distinct = _Distinct.of(cells)
        if self.wanted == "category" or (not self.wanted and len(distinct.cells) <= 10 * MOST_CATEGORIES):
            texts = distinct.cells.to_pylist()
            groups, labels = merge_spellings(texts, distinct.counts, self.options.case == "keep")
            if self.wanted or label_kind(len(labels), present) == "category":
                if merged := [
                    f"{quoted(text)} as {quoted(labels[group])}"
                    for text, group in zip(texts, groups, strict=True)
                    if tidy(text) != labels[group] and len(labels) < len(texts)
                ]:
                    self.account.note(
                        f"Merged spellings in {quoted(self.name)}: read {', '.join(merged[:3])}. Set read.case to keep to tell them apart."
                    )
                codes = distinct.spread(groups, -1)
                return Column(pd.Categorical.from_codes(codes, pd.Index(labels, dtype="str")), "category")
        return Column(pd.array(cells, dtype="str"), "text")

    def _without_marked(self, cells: Cells) -> Cells:
        cleared = _without(cells, self.marked) if self.marked else cells
        self._note_marked(cleared.null_count - cells.null_count)
        return cleared

    def _note_marked(self, count: int) -> None:
        if count:
            self.account.note(f"Took {counted(count, 'cell')} in {quoted(self.name)} as missing, as read.missing says.")


def _without(cells: Cells, texts: frozenset[str] | set[str]) -> Cells:
    return compute.if_else(
        compute.is_in(cells, pa.array(list(texts), pa.string())), pa.scalar(None, pa.string()), cells
    )
