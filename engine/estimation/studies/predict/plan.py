"""Before any model is trained: the test set is sealed, and the other rows are dealt into folds."""

from dataclasses import dataclass

import numpy as np

from ....arrays import Vector
from ....cache import cached
from ....data.dependence import Copies, find_copies
from ....data.encoder import fit_encoder
from ....data.features import sample_rows
from ....data.table import Table
from ....data.targets import class_labels, numeric_target
from ....data.task import Task
from ....data.wording import counted, quoted
from ....errors import InputError, Remedy
from ....validation.folds import Split
from ....validation.holdout import Parts, deal_folds, part_rows
from ....validation.splitter import deciles, splitter_for

FEWEST_ROWS = 10
MOST_INPUTS = 2000
_ROWS_FOR_DECILES = 100


@dataclass(frozen=True, eq=False)
class Plan:
    table: Table
    task: Task
    target: str
    y: Vector  # for every row of the table: its class's number, or its value
    classes: list[str]  # none where a number is predicted
    parts: Parts  # the training set and the test set
    folds: list[Split]  # of the training set, or of a sample of it
    forward: bool  # each fold trains only on the rows before it
    groups: Vector | None  # every row's group, where groups stay together
    copies: Copies
    seed: int
    notes: list[str]

    @property
    def outputs(self) -> int:
        return len(self.classes) or 1

    @property
    def validated(self) -> Vector:
        """Row numbers, fold by fold."""
        return np.concatenate([fold.test for fold in self.folds])

    @property
    def positive(self) -> int | None:
        """Of two classes, the one to find: the rarer in the training set, or else the second."""
        sizes = np.bincount(self.y[self.parts.train], minlength=2) if len(self.classes) == 2 else None
        return None if sizes is None else int(sizes[1] <= sizes[0])


@cached
def plan_for(
    table: Table, task: Task, test_share: float = 0.2, k: int = 5, most_rows: int = 5000, seed: int = 0
) -> Plan:
    """The folds hold at most `most_rows` of the training set."""
    if task.classes:
        target, y, classes, rows, notes = class_labels(table, task.target)
    else:
        (target, y, rows, notes), classes = numeric_target(table, task.target), []
    if len(rows) < FEWEST_ROWS:
        raise InputError(
            f"Choosing a model and testing it needs at least {FEWEST_ROWS} rows with a value for {quoted(target)}, "
            f"and {table.name} has {len(rows)}.",
            Remedy("Use a sample", {"sample": None}),
        )
    # Each class, or each decile of a number, keeps its share, so that less is left to luck.
    strata = y if classes else deciles(y) if len(rows) >= _ROWS_FOR_DECILES else None
    parts, splitter = part_rows(table, task, rows, test_share, seed, strata), splitter_for(table, task, strata)
    if not len(parts.test) or splitter.units(parts.train) < 2:
        remedy = Remedy("Shuffle the rows", {"split": "shuffled"})
        raise InputError("There are too few groups of rows for a training, a validation and a test set.", remedy)
    if y[parts.train].min() == y[parts.train].max():
        raise InputError(f"{quoted(target)} is the same in every training row, so there is nothing to learn.")
    encoder = fit_encoder(table, task.features, parts.train)
    if len(encoder.names) > MOST_INPUTS:
        raise InputError(
            f"The models can race on {MOST_INPUTS:,} encoded columns, not {len(encoder.names):,}. Pick fewer."
        )
    if classes:
        dealt = deal_folds(table, task, k, among=parts.train, most_rows=most_rows, seed=seed)
        folds, scheme, said = dealt.splits, dealt.scheme, dealt.notes
    else:
        scheme, (raced, said) = task.scheme, sample_rows(parts.train, most_rows, seed, "Comparing on")
        folds = splitter.predicting_folds(raced, max(min(k, splitter.units(raced), len(raced) // 4), 2), seed)
        said += [f"Using {counted(len(folds), 'fold')}, not {k}: there are too few rows for more."] * (len(folds) < k)
    copies = find_copies(table, task.features, target, [(parts.train, parts.test)])
    notes = [*notes, *task.notes, *encoder.notes, *parts.notes, *said]
    return Plan(
        table, task, target, y, classes, parts, folds, scheme.name == "in_order", splitter.groups, copies, seed, notes
    )
