"""Ways to set rows aside for testing: one held-out part, or k folds that test every row once.

Each takes the number of rows. `labels` keeps every class at its share on both sides (stratified), and
`shuffle=False` keeps the order of the file, as data in time order needs.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Vector
from ..errors import InputError


class Split(NamedTuple):
    """Row numbers, in rising order."""

    train: Vector
    test: Vector


def hold_out(
    count: int, test_share: float, *, labels: Vector | None = None, shuffle: bool = True, seed: int = 0
) -> Split:
    """Hold out about `test_share` of the rows, or of each class.

    Every class keeps a row to train on, and gives one to the test if it has two, unless the share is 0.
    """
    if not 0 <= test_share < 1:
        raise InputError(f"The test share must be at least 0 and below 1, not {test_share:g}.")
    held = np.zeros(count, dtype=bool)
    for rows in _strata(count, labels, shuffle, seed):
        size = min(max(round(test_share * len(rows)), int(test_share > 0)), len(rows) - 1)
        held[rows[len(rows) - size :]] = True
    return _split(held)


def k_folds(count: int, k: int, *, labels: Vector | None = None, shuffle: bool = True, seed: int = 0) -> list[Split]:
    """Cut the rows into k folds whose sizes differ by at most one, in all and within each class."""
    _check_enough(count, k, "rows")
    order = np.concatenate(_strata(count, labels, shuffle, seed))
    dealt = np.arange(count) % k
    fold = np.empty(count, dtype=np.intp)
    # Dealing like cards spreads each class over all folds; without classes a fold is one block of rows.
    if labels is not None and not shuffle:
        dealt = dealt[np.lexsort((dealt, labels[order]))]
    fold[order] = np.sort(dealt) if labels is None else dealt
    return [_split(fold == number) for number in range(k)]


def forward_folds(count: int, k: int, *, labels: Vector | None = None) -> list[Split]:
    """Cut rows in time order into k + 1 blocks. Each but the first is tested after training on those before it."""
    blocks = [test for _, test in k_folds(count, k + 1, labels=labels, shuffle=False)]
    return [Split(np.sort(np.concatenate(blocks[:turn])), blocks[turn]) for turn in range(1, k + 1)]


def folds_for_classes(labels: Vector, k: int) -> tuple[int, list[str]]:
    """k, or as many folds as can each hold a row of every class that has two or more; with a note."""
    sizes = np.bincount(labels)
    rarest = int(sizes[sizes > 1].min(initial=k))
    return rarest, [f"Using {rarest} folds, not {k}: the rarest class has only {rarest} rows."] if rarest < k else []


def grouped_folds(groups: Vector, k: int, *, labels: Vector | None = None, seed: int = 0) -> list[Split]:
    """k folds that never part the rows of one group, such as the visits of one patient."""
    _, firsts, group, sizes = np.unique(groups, return_index=True, return_inverse=True, return_counts=True)
    _check_enough(len(sizes), k, "groups")
    if 20 * k * sizes.max() <= len(groups):  # groups this small even out by themselves, so they are dealt like rows
        dealt = k_folds(len(sizes), k, labels=None if labels is None else labels[firsts], seed=seed)
        return [_split(np.isin(group, test)) for _, test in dealt]
    shuffled = np.random.default_rng(seed).permutation(len(sizes))
    fold, filled = np.empty(len(sizes), dtype=np.intp), np.zeros(k, dtype=np.intp)
    for largest in shuffled[np.argsort(-sizes[shuffled], kind="stable")]:
        fold[largest] = emptiest = filled.argmin()
        filled[emptiest] += sizes[largest]
    return [_split(fold[group] == number) for number in range(k)]


def _strata(count: int, labels: Vector | None, shuffle: bool, seed: int) -> list[Vector]:
    """The row numbers of each class, or all of them as one class."""
    order = np.random.default_rng(seed).permutation(count) if shuffle else np.arange(count)
    if labels is None:
        return [order]
    _, classes, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    return np.split(order[np.argsort(classes[order], kind="stable")], np.cumsum(sizes)[:-1])


def _split(held: Vector) -> Split:
    return Split(np.flatnonzero(~held), np.flatnonzero(held))


def _check_enough(count: int, k: int, things: str) -> None:
    if k < 2:
        raise InputError(f"Cross-validation needs at least 2 folds, not {k}.")
    if count < k:
        raise InputError(f"{k} folds need at least {k} {things}, but the data has {count}.")
