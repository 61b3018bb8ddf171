"""Giving each column of cells its type."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from ....arrays import Vector
from ....errors import InputError
from ...roles import MOST_CATEGORIES, Kind, label_kind
from ...wording import counted, listed, quoted
from ..arrow import Cells, any_matches, blanked, compute, first_texts, holds
from ..options import Account, Options
from .cells import MISSING_LABELS, MISSING_VALUES, rough_value, shape_of
from .dates import iso_dates, numbered_dates, written_dates
from .distinct import Distinct
from .durations import DURATION, written_durations
from .labels import merge_spellings, na_is_a_code, tidy
from .numerals import Mark, plain_numbers, written_numbers

_MOST_STRAYS = 0.25  # the share of a number column's cells that may be something else


class Column(NamedTuple):
    values: Any  # an array that pandas takes as it is
    kind: Kind


class ColumnReader:
    """Reads one column as numbers or dates if it can, else as labels, unless the user has said which."""

    def __init__(self, name: str, mark: Mark, options: Options, account: Account) -> None:
        self.name, self.mark, self.options, self.account = name, mark, options, account
        self.wanted = options.type.get(name) or options.type.get("")
        self.marked = {*options.missing.get("", ()), *options.missing.get(name, ())}
        self.kept = {*options.keep.get("", ()), *options.keep.get(name, ())}
        self.na_among: Literal["values", "labels", "codes"] | None = None  # where an NA was taken as missing

    def read(self, cells: Cells) -> Column:
        as_labels = self.wanted in ("category", "text")
        if not as_labels and (values := plain_numbers(cells, self.mark)) is not None:
            column = self._from_numbers(values)
            as_labels = column.kind == "number" and not self.wanted and self._holds_codes(cells)
            if not as_labels:
                return column
        if not as_labels and (quick := self._mostly_different(cells)):
            return quick
        distinct = everything = Distinct.of(cells.cast(pa.string()))
        if self.marked:
            distinct = everything.without(self.marked)
            self._note_marked(int(everything.counts.sum() - distinct.counts.sum()))
        typed = None if as_labels else self._values(distinct.without(MISSING_VALUES - self.kept))
        if typed and holds(distinct.cells, "NA"):
            self.na_among = "values"
        return typed or self._labels(distinct)

    def _mostly_different(self, cells: Cells) -> Column | None:
        """Finding the distinct cells saves no work in a long column of measurements with gaps, or of free text."""
        if self.wanted or self.marked or self.kept or len(cells) < 20 * MOST_CATEGORIES:
            return None
        probe = compute.utf8_trim_whitespace(cells[: 20 * MOST_CATEGORIES]).unique().drop_null()
        if len(probe) <= 11 * MOST_CATEGORIES:
            return None
        shapes = set(map(shape_of, texts := probe[:: len(probe) // 40].to_pylist())) - {""}
        if shapes == {"text"} and not any(map(DURATION.fullmatch, texts)) and not holds(cells, "NA"):
            trimmed = blanked(compute.utf8_trim_whitespace(cells), MISSING_LABELS)
            return Column(pd.array(trimmed, dtype="str"), "text")
        values = plain_numbers(blanked(cells, MISSING_LABELS), self.mark) if shapes == {"number"} else None
        if values is None:
            return None
        self.na_among = "values" if holds(cells, "NA") else None
        return self._from_numbers(values)

    def _holds_codes(self, cells: Cells) -> bool:
        """Postcodes and student numbers: as numbers they would lose their leading zeros, or their last digits."""
        probe = first_texts(cells)
        digits = len(probe[0]) if probe else 0
        if digits < 5 or not all(cell.isdecimal() and len(cell) == digits for cell in probe):
            return False
        padded = any_matches(cells, rf"^0\d{{{digits - 1}}}$")
        if padded or digits > 15:
            self._doubt_type(
                f"Read {quoted(self.name)} as codes, like {quoted(probe[0])}, to keep every digit.", "number"
            )
        return padded or digits > 15

    def _values(self, distinct: Distinct) -> Column | None:
        if not len(distinct.cells):
            return self._from_numbers(np.full(len(distinct.codes), np.nan)) if self.wanted else None
        probe = distinct.cells[:: len(distinct.cells) // 40 + 1].to_pylist()
        if self.wanted != "date" and 2 * sum(bool(DURATION.fullmatch(cell)) for cell in probe) > len(probe):
            return self._durations(distinct)
        shapes = [shape_of(cell).partition(" ")[0] for cell in probe]
        dates, numbers = shapes.count("date") / len(shapes), shapes.count("number") / len(shapes)
        if dates > 0 if self.wanted == "date" else dates >= 0.5 and not self.wanted:
            return self._dates(distinct)
        return self._numbers(distinct) if self.wanted or numbers >= 0.5 else None

    def _numbers(self, distinct: Distinct) -> Column | None:
        values, unit = plain_numbers(distinct.cells, self.mark), ""
        if values is None:
            values, unit = written_numbers(distinct.cells.to_pylist(), distinct.counts, self.mark, self.account)
            if not self._accept(distinct, np.isnan(values), "number"):
                return None
        if unit:
            self.account.reading[f"unit.{self.name}"] = unit
            self.account.note(f"{quoted(self.name)} is in {quoted(unit)}: the numbers are read as written, without it.")
        return self._from_numbers(distinct.spread(values, np.nan))

    def _durations(self, distinct: Distinct) -> Column | None:
        values, unit = written_durations(distinct.cells.to_pylist())
        if not self._accept(distinct, np.isnan(values), "number"):
            return None
        self.account.reading[f"unit.{self.name}"] = "seconds" if "seconds" in unit else "hours or minutes"
        said = f"Read the times in {quoted(self.name)} as numbers, {unit}."
        if self.wanted or f"type.{self.name}" in self.account.doubted:
            self.account.note(said)
        else:
            self._doubt_type(said, "category")
        return Column(distinct.spread(values, np.nan), "number")

    def _dates(self, distinct: Distinct) -> Column | None:
        dates = iso_dates(distinct.cells)
        if dates is None:
            dates = written_dates(distinct.cells.to_pylist(), self.options.dates, self.account)
            if not self._accept(distinct, np.isnat(dates), "date"):
                return None
        return Column(distinct.spread(dates, np.datetime64("NaT", "us")), "date")

    def _accept(self, distinct: Distinct, stray: Vector, kind: Kind) -> bool:
        """Whether a column is of this kind despite its stray cells. 1, 2, 3+ are labels; 1.7, 1.8, "tall" are not."""
        if not stray.any():
            return True
        examples, counts = listed(distinct.cells.filter(stray).to_pylist(), 3), distinct.counts
        strays, fitting, different = int(counts[stray].sum()), int(counts[~stray].sum()), int((~stray).sum())
        if self.wanted and not fitting:
            raise InputError(f"{quoted(self.name)} cannot be read as a {self.wanted}: it holds {examples}.")
        odd = f"{counted(strays, 'cell')} in {quoted(self.name)} without a {kind} like the rest: {examples}."
        if self.wanted:
            self.account.note(f"Took as missing {odd}")
            return True
        few = strays <= _MOST_STRAYS * (strays + fitting) and stray.sum() <= max(1, different / 5)
        varied = different > 12 or (different > 2 and counts[stray].max() == 1) or (strays == 1 and fitting > 20)
        if few and varied:
            self._doubt_type(f"Took as missing {odd}", "category")
        elif fitting > strays:
            self._doubt_type(f"Read a column as labels, because of {odd}", kind)
        return bool(few and varied)

    def _from_numbers(self, values: Vector) -> Column:
        if self.marked:
            marked = np.isin(values, [rough_value(cell) for cell in self.marked])
            self._note_marked(int(marked.sum()))
            values = np.where(marked, np.nan, values)
        if infinite := np.count_nonzero(np.isinf(values)):
            self.account.note(f"Took {counted(int(infinite), 'infinite value')} in {quoted(self.name)} as missing.")
            values = np.where(np.isinf(values), np.nan, values)
        if self.wanted != "number" and (dates := numbered_dates(values, self.name, self.wanted == "date")) is not None:
            if not self.wanted:
                self._doubt_type(f"Read the numbers in {quoted(self.name)} as dates.", "number")
            return Column(dates, "date")
        if self.wanted == "date" and not np.isnan(values).all():
            raise InputError(f"{quoted(self.name)} cannot be read as dates: it holds plain numbers.")
        return Column(values, "number")

    def _labels(self, everything: Distinct) -> Column:
        missing = MISSING_LABELS - self.kept
        distinct, with_na = everything.without(missing), everything.without(missing - {"NA"})
        if len(with_na.cells) > len(distinct.cells):
            _, others = merge_spellings(distinct.cells[:500].to_pylist(), distinct.counts[:500], keep_case=False)
            if na_is_a_code(others):
                kept = f"Kept NA in {quoted(self.name)} as a code, like {listed(others[:2])}."
                self.account.doubt(kept, f"missing.{self.name}", {"NA": f"NA in {self.name} is missing"})
                distinct = with_na
            elif others:
                self.na_among = "codes" if any(na_is_a_code([label]) for label in others) else "labels"
        present = int(distinct.counts.sum())
        if not present and not self.wanted:
            return Column(np.full(len(distinct.codes), np.nan), "number")
        if self.wanted == "category" or (not self.wanted and len(distinct.cells) <= 10 * MOST_CATEGORIES):
            texts = distinct.cells.to_pylist()
            groups, labels = merge_spellings(texts, distinct.counts, self.options.case == "keep")
            if self.wanted or label_kind(len(labels), present) == "category":
                self._note_merged(texts, [labels[group] for group in groups])
                codes = distinct.spread(groups.astype(np.min_scalar_type(-len(labels) - 1)), -1)
                categories = pd.Index(labels, dtype="str")
                return Column(pd.Categorical.from_codes(codes, categories, validate=False), "category")
        places = distinct.spread(np.arange(len(distinct.cells)), -1)
        return Column(pd.array(distinct.cells, dtype="str").take(places, allow_fill=True), "text")

    def _note_merged(self, texts: list[str], labels: list[str]) -> None:
        for text, label in zip(texts, labels, strict=True):
            if tidy(text) != label:
                merged = f"Merged spellings of one label, such as {quoted(text)} with {quoted(label)}."
                return self.account.doubt(merged, "case", {"keep": "Tell spellings apart"})

    def _note_marked(self, count: int) -> None:
        if count:
            self.account.note(f"Took {counted(count, 'cell')} in {quoted(self.name)} as missing.")

    def _doubt_type(self, text: str, other: Kind) -> None:
        self.account.doubt(text, f"type.{self.name}", {other: f"Read {self.name} as a {other}"})


def doubt_na(readers: Sequence[ColumnReader], account: Account) -> None:
    """Among labels NA may be an answer, such as North America, unless the file shows that it marks gaps so."""
    marks_gaps = any(reader.na_among == "values" for reader in readers)
    for reader in readers:
        if reader.na_among == "codes" or (reader.na_among == "labels" and not marks_gaps):
            name = reader.name
            account.doubt(f"Took NA in {quoted(name)} as missing.", f"keep.{name}", {"NA": f"NA in {name} is a label"})
