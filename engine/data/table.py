"""A table whose columns are typed, and the account of how it was read."""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_datetime64_any_dtype, is_numeric_dtype, is_timedelta64_dtype

from ..arrays import Vector
from ..errors import InputError, Remedy
from ..once import cached_property
from .identifiers import looks_like_identifier
from .limits import LARGEST_SIZE, SMALLEST_SIZE
from .roles import ENOUGH_ROWS, Kind, Role, label_kind
from .wording import listed, number_label, quoted

ROUNDING = 1e-14  # numbers that differ by less than this share of their size differ only by rounding


class Levels(NamedTuple):
    """A column seen as labels."""

    codes: Vector  # each row's place in `names`, or -1 where the cell is missing
    names: tuple[str, ...]  # in order of appearance


@dataclass(frozen=True, eq=False)
class Table:
    """Tables are shared between views and users: read `frame`, never change it."""

    name: str
    frame: pd.DataFrame  # numbers as float64, categories as categoricals, dates as datetime64, text as str
    kinds: Mapping[str, Kind]
    digest: str  # equal digests mean equal content
    identifiers: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    target: str | None = None  # the column that is naturally predicted, where that is known
    roles: Mapping[str, Role] = field(default_factory=dict)  # those that the user has given
    options: Mapping[str, str] = field(default_factory=dict)  # the overrides that it was read with
    reading: Mapping[str, str] = field(default_factory=dict)  # the separator, encoding and so on that were used
    doubts: Mapping[str, tuple[Remedy, ...]] = field(default_factory=dict)  # the other readings, by the note of a guess
    sheets: tuple[str, ...] = ()  # all the sheets of its workbook
    source: bytes | pd.DataFrame | None = field(default=None, repr=False)  # the file or frame as the user gave it

    @classmethod
    def from_frame(
        cls, frame: pd.DataFrame, name: str = "table", target: str | None = None, *, made_up: bool = False
    ) -> "Table":
        """A table from data that is already typed: a sample, painted points, or a notebook's DataFrame.

        In data that was `made_up` to be learned from, every column is a feature, however plainly it gives the answer.
        """
        source = frame.copy(deep=False)
        typed = {str(label): _typed(column) for label, column in frame.reset_index(drop=True).items()}
        frame = pd.DataFrame({label: column for label, (column, _) in typed.items()})
        kinds: dict[str, Kind] = {label: kind for label, (_, kind) in typed.items()}
        content = hashlib.sha256(repr((name, target, kinds, made_up, source.dtypes.tolist(), source.index)).encode())
        if not isinstance(source.index, pd.RangeIndex):
            content.update(repr(source.index.tolist()).encode())
        for column, kind in typed.values():
            values, labels = (column.to_numpy(), ()) if kind in ("number", "date") else pd.factorize(column)
            content.update(values.tobytes() + repr(list(labels)).encode())
        identifiers = [
            label
            for label, (column, kind) in typed.items()
            if label != target and not made_up and looks_like_identifier(label, column.values, kind, len(kinds))
        ]
        roles: dict[str, Role] = {label: "feature" for label in kinds if made_up and label != target}
        return cls(
            name, frame, kinds, content.hexdigest()[:32], tuple(identifiers), target=target, roles=roles, source=source
        )

    @property
    def rows(self) -> int:
        return len(self.frame)

    @property
    def columns(self) -> list[str]:
        return list(self.kinds)

    @property
    def offers(self) -> tuple[Remedy, ...]:
        """The other readings of an ambiguous file, as `read.*` settings."""
        return tuple(offer for offers in self.doubts.values() for offer in offers)

    def with_keys(self, notes: Iterable[str]) -> list[str]:
        """Notes for the command line, where a guess is followed by the settings that undo it."""
        return [" ".join([note, *(offer.as_keys() for offer in self.doubts.get(note, ()))]) for note in notes]

    def only(self, rows: Vector) -> "Table":
        """The table of these rows, to compute with."""
        if len(rows) == self.rows:
            return self
        digest = hashlib.sha256(self.digest.encode() + rows.tobytes()).hexdigest()[:32]
        return replace(self, frame=self.frame.iloc[rows].reset_index(drop=True), digest=digest, source=None)

    def require(self, name: str) -> str:
        """The column that the user means by `name`, whatever its letter case or padding."""
        return find_column(name, self.kinds, self.name)

    def is_numeric(self, name: str) -> bool:
        """Whether a column holds numbers or dates, rather than labels."""
        return self.kinds[name] in ("number", "date")

    def numbers(self, name: str) -> Vector:
        """A number column to compute with, as a read-only array, NaN where missing. Dates count days since 1970."""
        if not self.is_numeric(name):
            raise InputError(f"{quoted(name)} holds labels, not numbers.")
        if self.is_extreme(name):
            size = max(map(abs, self._range(name)))
            raise InputError(
                f"{quoted(name)} reaches {size:.3g}, too {'large' if size > 1 else 'small'} to compute with: the "
                f"limits are {SMALLEST_SIZE:g} and {LARGEST_SIZE:g}. Give it in another unit, or as a logarithm."
            )
        return self.unchecked_numbers(name)

    def is_extreme(self, name: str) -> bool:
        """Whether a column holds a number so large, or only numbers so small, that arithmetic would lose them."""
        if self.kinds[name] != "number":
            return False
        size = max(map(abs, self._range(name)))
        return size > LARGEST_SIZE or 0 < size < SMALLEST_SIZE

    def levels(self, name: str) -> Levels:
        """Any column as labels."""
        if name not in self._levels:
            codes, distinct = pd.factorize(self.frame[name])
            codes.flags.writeable = False
            write = number_label if self.kinds[name] == "number" else str
            labels = distinct.astype(str) if self.kinds[name] == "date" else distinct
            self._levels[name] = Levels(codes, tuple(map(write, labels.tolist())))
        return self._levels[name]

    def values(self, name: str) -> Vector:
        """Any column, to compare its cells: its numbers, or its labels' codes. NaN where missing."""
        if self.is_numeric(name):
            return self.unchecked_numbers(name)
        codes = self.levels(name).codes
        return np.where(codes < 0, np.nan, codes)

    @cached_property
    def constants(self) -> frozenset[str]:
        """The columns with one value or none, from which nothing can be learned."""
        return frozenset(name for name in self.kinds if self.is_constant(name))

    @cached_property
    def clock(self) -> str | None:
        """The column of dates, if any, that the rows are in order of: oldest first, or newest."""
        for name in (name for name, kind in self.kinds.items() if kind == "date" and self.roles.get(name) != "ignore"):
            days = self.unchecked_numbers(name)
            gaps = np.diff(days[~np.isnan(days)])
            if np.count_nonzero(gaps) >= ENOUGH_ROWS and (gaps.min() >= 0 or gaps.max() <= 0):
                return name
        return None

    def describe(self) -> dict[str, Any]:
        """How the table was read, ready for JSON."""
        columns = [
            {
                "name": name,
                "type": kind,
                "identifier": name in self.identifiers,
                "missing": int(pd.isna(self.frame[name].array).sum()),
                "mean": self._mean(name),
            }
            for name, kind in self.kinds.items()
        ]
        return {"kind": "table", "rows": self.rows, "columns": columns, "notes": self.with_keys(self.notes)}

    def _mean(self, name: str) -> float | None:
        if self.kinds[name] != "number":
            return None
        present = self.unchecked_numbers(name)[~np.isnan(self.unchecked_numbers(name))]
        with np.errstate(over="ignore", invalid="ignore"):
            mean = float(present.mean()) if len(present) else np.nan
        return mean if np.isfinite(mean) else None

    def is_constant(self, name: str) -> bool:
        if self.is_numeric(name):
            lowest, highest = self._range(name)
            return not float(highest) - float(lowest) > ROUNDING * max(abs(lowest), abs(highest)) or self._is_dust(name)
        return len(self.frame[name].dropna().unique()) < 2

    def _is_dust(self, name: str) -> bool:
        """Whether it is what is left of zero after rounding, such as 0.1 + 0.2 - 0.3: a few last binary digits."""
        if max(map(abs, self._range(name))) > ROUNDING:
            return False
        digits = self.unchecked_numbers(name) * 2.0**60
        return bool(np.nanmax(np.abs(digits)) >= 1 and np.nanmax(np.abs(digits - np.rint(digits))) < 1e-9)

    def unchecked_numbers(self, name: str) -> Vector:
        """Like `numbers`, but whatever their size: to describe a column, not to compute with it."""
        if name not in self._numbers:
            values = self.frame[name].to_numpy()
            if self.kinds[name] == "date":
                values = (values - np.datetime64(0, "s")) / np.timedelta64(1, "D")
            values.flags.writeable = False
            self._numbers[name] = values
        return self._numbers[name]

    def _range(self, name: str) -> tuple[float, float]:
        """A column's lowest and highest number, NaN if it has none."""
        if name not in self._ranges:
            values = self.unchecked_numbers(name)
            self._ranges[name] = np.fmin.reduce(values, initial=np.nan), np.fmax.reduce(values, initial=np.nan)
        return self._ranges[name]

    # Taking a column out of a DataFrame costs more than a small model's arithmetic, so each is taken once.
    @cached_property
    def _numbers(self) -> dict[str, Vector]:
        return {}

    @cached_property
    def _ranges(self) -> dict[str, tuple[float, float]]:
        return {}

    @cached_property
    def _levels(self) -> dict[str, Levels]:
        return {}


def find_column(name: str, columns: Collection[str], owner: str) -> str:
    if name in columns:
        return name
    alike = [column for column in columns if column.casefold() == name.strip().casefold()]
    if len(alike) != 1:
        raise InputError(f"{owner} has no column {quoted(name)}. Its columns are {listed(list(columns), 12)}.")
    return alike[0]


def _typed(column: pd.Series) -> tuple[pd.Series, Kind]:
    if is_timedelta64_dtype(column):
        column = column.dt.total_seconds()
    if is_datetime64_any_dtype(column):
        return column.dt.tz_localize(None), "date"
    if is_numeric_dtype(column) and not is_bool_dtype(column):
        values = column.to_numpy(dtype=np.float64, na_value=np.nan)
        return pd.Series(np.where(np.isinf(values), np.nan, values)), "number"
    codes, distinct = pd.factorize(column)
    if (
        isinstance(column.dtype, pd.CategoricalDtype)
        or label_kind(len(distinct), int((codes >= 0).sum())) == "category"
    ):
        return pd.Series(
            pd.Categorical.from_codes(codes, pd.Index(map(str, distinct.tolist()), dtype="str"))
        ), "category"
    return column.astype("str"), "text"
