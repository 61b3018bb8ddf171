"""The folds of a cross-validation."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from ..arrays import Vector
from ..validation import folds
from .answers import Answer, Unreadable, items_of, numbers_in, written
from .exercise import Arguments, Case, Exercise, Slip


def k_folds(count: int, k: int) -> Sequence[tuple[Vector, Vector]]:
    """Cut the row numbers 0 to count - 1 into k folds for cross-validation.

    Every row is tested in exactly one fold, and each fold trains on all the rows that it does not test.
    The folds' sizes differ by at most one. You may shuffle the rows, but need not.
    Return a list of k pairs (train, test), each part holding row numbers.
    """
    return folds.k_folds(count, k, shuffle=False)


def _read(returned: Any, arguments: Arguments) -> Answer:
    """Two (folds, rows) arrays: how often each fold trains on each row, and how often it tests it."""
    pairs = [items_of(pair) for pair in items_of(returned)]
    if len(pairs) != arguments["k"]:
        raise Unreadable(f"It should return {arguments['k']} folds, but returned {len(pairs)}.")
    if any(len(pair) != 2 for pair in pairs):
        raise Unreadable("Each fold should be a pair, (train, test).")
    counts = np.array([[_tally(numbers_in(part), arguments["count"]) for part in pair] for pair in pairs])
    return {"train": counts[:, 0], "test": counts[:, 1]}


def _tally(rows: Vector, count: int) -> Vector:
    if rows.dtype == bool and rows.shape == (count,):
        return rows.astype(int)
    for row in np.setdiff1d(rows, np.arange(count)):
        raise Unreadable(f"There is no row {row:g}. The rows are numbered from 0 to {count - 1}.")
    return np.bincount(rows.astype(int).ravel(), minlength=count)


def _judge(_: Arguments, answer: Answer, __: Answer) -> str | None:
    train, test = answer["train"], answer["test"]
    for fold, row in np.argwhere(train * test):
        return f"Fold {fold} trains on row {row} and tests it too. That leak would flatter the score."
    for row in np.flatnonzero(test.sum(axis=0) != 1):
        times = test[:, row].sum()
        return f"Row {row} is {f'tested {times} times' if times else 'never tested'}, but it should be tested once."
    for fold, row in np.argwhere(train + test != 1):
        return f"Fold {fold} should train on row {row} once, but does so {train[fold, row]} times."
    if np.ptp(sizes := test.sum(axis=1)) > 1:
        return f"The folds test {written(sizes)} rows, but their sizes should differ by at most one."
    return None


def _has_sizes(arguments: Arguments, answer: Answer, extra: int) -> bool:
    """Whether a remainder is at fault: every fold tests count // k rows of its own, and the last one `extra` more."""
    test, size = answer["test"], arguments["count"] // arguments["k"]
    apart = test.sum(axis=0).max() == 1 and not (answer["train"] * test).any()
    return apart and test.sum(axis=1).tolist() == [size] * (len(test) - 1) + [size + extra]


def _cases(rng: Generator) -> Iterator[Case]:
    drawn = zip(rng.integers(15, 50, 5).tolist(), rng.integers(3, 9, 5).tolist(), strict=True)
    for count, k in ((14, 4), (12, 3), (10, 5), (7, 2), (6, 6), (11, 4), *drawn):
        yield Case(f"{count} rows in {k} folds", {"count": count, "k": k})


EXERCISES = (
    Exercise(
        "k_folds",
        "estimation",
        k_folds,
        ["folds"],
        _cases,
        read=_read,
        judge=_judge,
        slips=[
            Slip(
                "The two parts are swapped. Each pair is (train, test).",
                lambda _, answer: not _judge({}, {"train": answer["test"], "test": answer["train"]}, {}),
            ),
            Slip(
                "The remainder is dropped. Give one more row to each of the first count % k folds.",
                lambda given, answer: _has_sizes(given, answer, 0),
            ),
            Slip(
                "The last fold takes the whole remainder. Give one more row to each of the first count % k folds.",
                lambda given, answer: _has_sizes(given, answer, given["count"] % given["k"]),
            ),
        ],
    ),
)
