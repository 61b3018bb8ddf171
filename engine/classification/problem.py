"""From a table to a classification problem: labels, a split, and features prepared on the training rows alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..arrays import Matrix, Vector
from ..data.encoder import Encoder, fit_encoder
from ..data.features import choose_columns
from ..data.table import Table
from ..data.targets import class_labels
from ..data.wording import counted, listed
from ..errors import InputError, Remedy
from .folds import Split, hold_out
from .scoring import majority_accuracy

SPLITS = {"stratified": "Shuffled, by class", "grouped": "Identical rows together", "in_order": "The last rows"}


@dataclass(frozen=True, eq=False)
class Problem:
    target: str
    classes: list[str]
    columns: list[str]  # of the table; `encoder.names` are the features made of them
    encoder: Encoder
    rows: Matrix  # (rows, features): every row of the table, as the model sees it
    labels: Vector  # each row's place in `classes`, or -1
    train: Vector  # row numbers
    test: Vector
    notes: list[str]

    @property
    def training(self) -> tuple[Matrix, Vector]:
        return self.rows[self.train], self.labels[self.train]

    @property
    def held_out(self) -> tuple[Matrix, Vector]:
        return self.rows[self.test], self.labels[self.test]

    @cached_property
    def baseline(self) -> float:
        """What always answering the commonest training class scores: on the held-out rows, if there are any."""
        judged = self.test if len(self.test) else self.train
        return majority_accuracy(self.labels[self.train], self.labels[judged])


def pose(
    table: Table,
    target: str | None = None,
    columns: Sequence[str] = (),
    *,
    test_share: float = 0.25,
    split: str = "stratified",
    scale: bool = True,
    seed: int = 0,
) -> Problem:
    """Predict `target` (guessed, if None) from `columns` (all that are usable, if none are named)."""
    labels = class_labels(table, target)
    chosen = choose_columns(table, columns, target=labels.name)
    codes, prints = labels.codes[labels.rows], _fingerprints(table, [*chosen.names, labels.name])[labels.rows]
    train, test = _split(codes, prints, test_share, split, seed)
    if unseen := _absent(labels.classes, codes[train]):
        raise InputError(
            f"Holding out the last rows leaves no row of {listed(unseen)} to train on.",
            Remedy("Shuffle the rows", {"split": "stratified"}),
        )
    encoder = fit_encoder(table, chosen.names, labels.rows[train], scale=scale)
    notes = [*labels.notes, *chosen.notes, *encoder.notes]
    if test_share and (untested := _absent(labels.classes, codes[test])):
        why = "it has no row among the last" if split == "in_order" else "too few rows to hold one out"
        notes.append(f"There is no held-out score for {listed(untested)}: {why}.")
    if copies := np.count_nonzero(pd.Index(prints[test]).isin(prints[train])):
        notes.append(
            f"The training rows hold an exact copy of {counted(int(copies), 'held-out row')}. If these are repeated "
            "records, the held-out score is too kind: set “split” to “grouped”."
        )
    rows, train, test = encoder.transform(), labels.rows[train], labels.rows[test]
    return Problem(labels.name, labels.classes, chosen.names, encoder, rows, labels.codes, train, test, notes)


def _split(codes: Vector, prints: Vector, test_share: float, split: str, seed: int) -> Split:
    if split == "in_order":
        return hold_out(len(codes), test_share, shuffle=False)
    if split == "stratified":
        return hold_out(len(codes), test_share, labels=codes, seed=seed)
    _, firsts, group = np.unique(prints, return_index=True, return_inverse=True)
    held = np.isin(group, hold_out(len(firsts), test_share, labels=codes[firsts], seed=seed).test)
    return Split(np.flatnonzero(~held), np.flatnonzero(held))


def _fingerprints(table: Table, columns: Sequence[str]) -> Vector:
    """A number for each row, equal where the rows are equal in these columns."""
    prints = np.ones(table.rows, np.uint64)
    for name in columns:
        cells = table.numbers(name) if table.kinds[name] in ("number", "date") else table.levels(name).codes
        prints = (prints ^ (cells + 0.0).view(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing
        prints ^= prints >> np.uint64(29)
    return prints


def _absent(classes: Sequence[str], codes: Vector) -> list[str]:
    return [name for name, count in zip(classes, np.bincount(codes, minlength=len(classes)), strict=True) if not count]
