"""Which column a table was made to predict. Its values decide whether a column suits; names and places break ties."""

import re
from collections import Counter
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from ..arrays import Vector
from ..cache import cached
from .giveaways import fixes_the_class
from .roles import ENOUGH_ROWS, FEW_VALUES, MOST_CATEGORIES, MOST_CODES
from .table import Table

Predicted = Literal["classes", "number"]

_JUDGED_ROWS = 2000
_NEARLY_ALL = 0.95

# The likeliest first: a table may have both "survived" and "class".
_ANSWERS = [
    "target", "label", "y", "outcome", "survived", "diagnosis", "churn", "attrition", "exited", "purchased", "admit",
    "default", "class", "species",
]  # fmt: skip
_KINDS = ["cluster", "cultivar", "variety", "category", "group", "type"]
_AMOUNTS = ["sales", "price", "mpg", "medv", "charges", "profit", "salary", "wage", "tip", "cost", "value", "quality"]
_CALENDAR = {"year", "yr", "jahr", "año", "année", "anno", "month", "quarter", "week", "day", "hour"}


class Guesses(NamedTuple):
    """The columns that could be predicted, the likeliest first."""

    classes: list[str]
    numbers: list[str]
    likelier: Predicted  # which of the two the table seems to be about
    labels: str | None  # the first of `classes`, unless it is just one more measurement


class _Column(NamedTuple):
    name: str
    values: Vector  # those of the judged rows, as numbers or label codes; NaN where missing
    distinct: Vector
    counts: Vector
    numeric: bool

    @property
    def words(self) -> list[str]:
        return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.name).casefold())

    def named(self, usual: list[str]) -> int:
        """Higher for a name that comes earlier among the `usual`; 0 for any other."""
        name = " ".join(self.words)
        return len(usual) - usual.index(name) if name in usual else 0

    @property
    def hints_at_an_amount(self) -> bool:
        return not set(self.words).isdisjoint(_AMOUNTS)

    @property
    def lopsided(self) -> bool:
        """Nearly constant, so that always giving one answer would score well."""
        return bool(self.counts.max() >= _NEARLY_ALL * self.counts.sum())

    @property
    def incidental(self) -> bool:
        """Mostly missing, or only saying when a row was recorded."""
        words = self.words
        dated = bool(words) and words[-1] in _CALENDAR and len(words) <= 2 and "per" not in words
        return dated or 2 * self.counts.sum() < len(self.values)

    @property
    def whole(self) -> bool:
        return bool(np.all(self.distinct == np.rint(self.distinct)))

    @property
    def coded(self) -> bool:
        """Labels, or numbers that are used as labels are: two of them, or a short run that keeps coming back."""
        size = len(self.distinct)
        run = self.whole and np.ptp(self.distinct) < 2 * size + 2 and self.counts.sum() >= 3 * size
        return not self.numeric or (size == 2 < self.counts.sum() and self.whole) or bool(run and size <= MOST_CODES)

    @property
    def graded(self) -> bool:
        """Commonest in the middle and rare at both ends, as ratings and counts are, and class codes are not."""
        ends = max(self.counts[0], self.counts[-1])
        peak = int(self.counts.argmax())
        falls = np.all(np.diff(self.counts[: peak + 1]) >= 0) and np.all(np.diff(self.counts[peak:]) <= 0)
        return self.numeric and len(self.counts) >= 5 and bool(falls and 3 * ends < self.counts[peak])

    @property
    def measures(self) -> bool:
        """An amount, rather than a class code."""
        return self.numeric and (len(self.counts) > FEW_VALUES or not self.coded or self.graded)


@cached
def guesses(table: Table) -> Guesses:
    columns = _usable(table)
    if not columns:
        return Guesses([], [], "classes", None)
    first, last = columns[0], columns[-1]
    crowd = _crowd(columns)
    wide = bool(crowd) or len(columns) > MOST_CODES
    coordinates = "z" in map(str.casefold, table.columns)

    def answer(each: _Column) -> int:
        return 0 if coordinates and each.words == ["y"] else each.named(_ANSWERS)

    possible = [each for each in columns if _could_be_classes(table, each, bool(answer(each)) or each is first)]
    leading = any(each is first for each in possible) and _is_foretold(first, last, columns)

    def as_classes(each: _Column) -> tuple[int, ...]:
        marked = bool(answer(each)) or ((each is last or each is first) and each.name not in crowd)
        rare_event = marked and len(each.counts) == 2
        ragged = each.counts.min() == 1 and each.counts.sum() >= ENOUGH_ROWS and not answer(each)
        plain = each.coded and not (ragged and each.numeric and not each.graded) and not each.incidental
        plain = plain and not _is_subject(table, each, possible)
        # In order of weight: what the values say, then the name, then the place, then the plainest classes.
        return (
            rare_event or not each.lopsided, plain or bool(answer(each)), answer(each), leading and each is first,
            each is last, each.named(_KINDS), each.name not in crowd, each is first and each.lopsided,
            not each.numeric, each.numeric and each is first and not each.graded,
            len(each.counts) <= 20, len(each.counts) == 2,
        )  # fmt: skip

    def as_number(each: _Column) -> tuple[int, ...]:
        # Of two columns, the second is the answer whatever it holds.
        suits = each.measures or len(columns) == 2
        return (
            not each.lopsided, not each.incidental, suits, answer(each), each.named(_AMOUNTS), each.hints_at_an_amount,
        )  # fmt: skip

    # Sorting is stable, so among equals the later column wins.
    classes = sorted(possible, key=as_classes)[::-1]
    numbers = sorted((each for each in columns if each.numeric), key=as_number)[::-1]
    likelier: Predicted = "classes" if classes else "number"
    labels = None
    if classes:
        best = classes[0]
        evident = bool(answer(best)) or (leading and best is first) or (best is last and len(best.counts) == 2)
        amount = bool(numbers) and numbers[0].measures and bool(answer(numbers[0]) or numbers[0].hints_at_an_amount)
        placed = bool(best.named(_KINDS)) or (best is last and not best.graded) or (best is first and wide)
        if numbers and not (evident or (placed and best.coded and not amount)):
            likelier = "number"
        if not best.numeric or answer(best) or (best.name not in crowd and all(as_classes(best)[:2])):
            labels = best.name
    return Guesses([each.name for each in classes], [each.name for each in numbers], likelier, labels)


def holds_classes(table: Table, name: str) -> bool:
    """Whether a column that is to be predicted names classes rather than measuring an amount."""
    if table.kinds[name] != "number":
        return True
    column = _column(table, name)
    few = len(column.counts) <= FEW_VALUES or bool(column.named(["label", "class", *_KINDS]))
    return len(column.counts) > 1 and column.coded and few and not column.graded


def _usable(table: Table) -> list[_Column]:
    unfit = {*table.constants, *table.identifiers, *(name for name, role in table.roles.items() if role == "ignore")}
    names = [name for name, kind in table.kinds.items() if kind in ("number", "category") and name not in unfit]
    columns = (_column(table, name) for name in names if not table.is_extreme(name))
    return [each for each in columns if len(each.counts)]


def _column(table: Table, name: str) -> _Column:
    values = table.values(name)[_judged_rows(table.rows)]
    distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    if len(counts) < 2 and table.rows > _JUDGED_ROWS and name == table.columns[-1]:  # a rare event, such as fraud
        distinct, counts = np.unique(table.levels(name).codes, return_counts=True)
    return _Column(name, values, distinct, counts, table.is_numeric(name))


@cached
def _judged_rows(count: int) -> Vector:
    return np.sort(np.random.default_rng(0).choice(count, min(count, _JUDGED_ROWS), replace=False))


def _crowd(columns: list[_Column]) -> set[str]:
    """Pixels, votes, or the answers to one questionnaire: most of the columns, all with the same range."""
    ranges = {each.name: (each.distinct[0], each.distinct[-1]) for each in columns if each.numeric}
    alike = Counter(ranges.values())
    return {name for name, ends in ranges.items() if alike[ends] >= max(4, 0.7 * len(columns))}


def _could_be_classes(table: Table, column: _Column, favoured: bool) -> bool:
    size = len(column.counts)
    if not column.numeric:
        return size < max(table.rows, 3) and size <= MOST_CATEGORIES
    # Letters numbered 0 to 25 are about equally common. Ages are not.
    even = favoured and column.coded and column.counts.max() < 3 * column.counts.min()
    few = size <= min(FEW_VALUES, max(table.rows - 1, 2))
    return column.whole and (few or (even and (bool(column.named(_ANSWERS)) or len(table.kinds) > MOST_CODES)))


def _is_subject(table: Table, column: _Column, possible: list[_Column]) -> bool:
    """Whether these are the mice, and another column holds the class of each."""
    many = not column.numeric and len(column.counts) > FEW_VALUES
    return many and any(fixes_the_class(table, column.name, each.name) for each in possible[:MOST_CODES])


def _is_foretold(first: _Column, last: _Column, columns: list[_Column]) -> bool:
    """Whether the first column follows from another far better than the last does, as an answer put first would."""
    if len(first.values) < ENOUGH_ROWS or not first.coded:
        return False
    between = columns[1:-1][:: len(columns) // 60 + 1]
    ours = max((_foretelling(each, first) for each in between), default=0)
    theirs = max((_foretelling(each, last) for each in between), default=0) if last.coded else 0
    return ours >= 0.5 and ours >= theirs + 0.3


def _foretelling(clue: _Column, answer: _Column) -> float:
    """The share of wrong guesses at `answer` that knowing `clue` saves (Goodman and Kruskal's lambda)."""
    known = ~np.isnan(clue.values + answer.values)
    values, codes = clue.values[known], pd.factorize(answer.values[known])[0]
    if len(codes) < ENOUGH_ROWS:
        return 0.0
    if len(clue.counts) > min(FEW_VALUES, len(codes) / 5):
        values = np.searchsorted(np.quantile(values, [0.2, 0.4, 0.6, 0.8]), values)
    counts = np.zeros((len(clue.counts), codes.max() + 1))
    np.add.at(counts, (pd.factorize(values)[0], codes), 1)
    blind = counts.sum(axis=0).max()
    return float((counts.max(axis=1).sum() - blind) / max(len(codes) - blind, 1))
