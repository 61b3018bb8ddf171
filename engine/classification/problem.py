"""From a table to a classification problem: labels, a split, and features prepared on the training rows alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Matrix, Vector
from ..data.encoder import Encoder, fit_encoder
from ..data.table import Table
from ..data.targets import class_labels
from ..data.task import Task, task_for
from ..data.wording import listed
from ..errors import InputError, Remedy
from ..once import cached_property
from ..own.estimator import Answers
from ..validation.holdout import Parts, part_rows
from ..validation.scoring import majority_accuracy
from ..validation.splitter import Splitter

_WHY_UNTESTED = {
    "shuffled": "too few rows to hold one out",
    "grouped": "too few groups to hold one out",
    "in_order": "it has no row among the last",
}


class Quantity(NamedTuple):
    """A target that is a number, standardised on the training rows."""

    values: Vector  # for every row of the table; NaN where it is missing
    encoder: Encoder

    def in_units(self, values: Array) -> Array:
        return values * self.encoder.spread[0] + self.encoder.centre[0]


@dataclass(frozen=True, eq=False)
class Problem:
    target: str
    classes: list[str]
    columns: list[str]  # of the table; `encoder.names` are the features made of them
    encoder: Encoder
    rows: Matrix  # (rows, features): every row of the table, as the model sees it
    labels: Vector  # each row's place in `classes`, or -1
    parts: Parts
    notes: list[str]
    quantity: Quantity | None = None  # if a number is predicted, not a class

    @property
    def train(self) -> Vector:
        return self.parts.train

    @property
    def test(self) -> Vector:
        return self.parts.test

    @property
    def training(self) -> tuple[Matrix, Vector]:
        return self.rows[self.train], self.labels[self.train]

    @property
    def held_out(self) -> tuple[Matrix, Vector]:
        return self.rows[self.test], self.labels[self.test]

    @property
    def answers(self) -> Answers:
        return Answers(self.target, self.labels, len(self.classes))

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
    split: str | None = None,
    group: str | None = None,
    scale: bool = True,
    seed: int = 0,
) -> Problem:
    """Predict `target` (guessed, if None) from `columns` (all that are usable, if none are named).

    `split` is "stratified", "grouped" (by the `group` column, or by identical rows) or "in_order". Unless given,
    it is the one that the table needs.
    """
    return pose_task(table, task_for(table, "classes", target, columns, split, group), test_share, scale, seed)


def pose_task(table: Table, task: Task, test_share: float, scale: bool = True, seed: int = 0) -> Problem:
    labels = class_labels(table, task.target)
    parts, notes = part_rows(table, task, labels.rows, test_share, seed, labels.codes), [*labels.notes, *task.notes]
    if unseen := _absent(labels.classes, labels.codes[parts.train]):
        end = "newest" if parts.scheme.newest_first else "last"
        held = f"the {end} rows" if parts.scheme.name == "in_order" else "whole groups"
        trouble = f"Holding out {held} leaves no row of {listed(unseen)} to train on."
        if task.scheme.asked:
            raise InputError(trouble, Remedy("Shuffle the rows", {"split": "stratified"}))
        parts = part_rows(table, replace(task, scheme=Splitter().scheme), labels.rows, test_share, seed, labels.codes)
        notes.append(f"{trouble} So they are shuffled, which may flatter the test score.")
    encoder = fit_encoder(table, task.features, parts.train, scale=scale)
    notes += encoder.notes
    if test_share and (untested := _absent(labels.classes, labels.codes[parts.test])):
        why = _WHY_UNTESTED[parts.scheme.name]
        notes.append(f"There is no test score for {listed(untested)}: {why}.")
    rows = encoder.transform()
    return Problem(labels.name, labels.classes, task.features, encoder, rows, labels.codes, parts, notes + parts.notes)


def _absent(classes: Sequence[str], codes: Vector) -> list[str]:
    return [name for name, count in zip(classes, np.bincount(codes, minlength=len(classes)), strict=True) if not count]
