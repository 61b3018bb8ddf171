"""Where every estimation study picks its target, its columns and the rows to hold out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...arrays import Matrix, Vector
from ...cache import cached
from ...data.encoder import Encoder, fit_encoder
from ...data.features import choose_columns, complete_rows, sample_rows
from ...data.table import Table
from ...data.targets import Labels, Target, class_labels, numeric_target
from ...data.task import Task
from ...data.wording import listed, quoted
from ...errors import InputError, Remedy
from ...validation.cross import Loss, mistakes, squared_error
from ...validation.holdout import Parts, part_rows
from ...validation.splitter import Splitter, deciles, splitter_for


class Values(NamedTuple):
    names: list[str]
    rows: Vector  # the rows of the table that have every one of the columns
    values: Matrix
    notes: list[str]
    table: Table


def number_columns(table: Table, preferred: Sequence[str] = ()) -> list[str]:
    """The columns of numbers worth describing, those `preferred` first."""
    usable = choose_columns(table, kinds=("number",)).names
    return sorted(usable, key=lambda name: name not in preferred)


def complete_values(table: Table, names: Sequence[str], *, fewest: int = 2, varying: bool = True) -> Values:
    rows, notes = complete_rows(table, names)
    values = np.column_stack([table.numbers(name)[rows] for name in names])
    if len(rows) < fewest:
        raise InputError(
            f"This needs at least {fewest} rows with a value for {listed(names)}, and there are {len(rows)}."
        )
    for name, present in zip(names, values.T, strict=True):
        if varying and not np.ptp(present):
            raise InputError(f"{quoted(name)} is the same in every row, so it has no spread. Choose another column.")
    return Values(list(names), rows, values, notes, table)


@dataclass(frozen=True)
class FitColumns:
    target: Target
    known: list[str]
    hidden: str | None  # a column that the model gets only once it is revealed
    notes: list[str]


@cached
def fit_columns(table: Table, task: Task, hidden: str | None, reveal: bool) -> FitColumns:
    """With nothing named as `hidden`, what gets revealed is the first column that is not in use."""
    predicted, names = numeric_target(table, task.target), task.features
    if hidden is None and reveal:
        hidden = next((name for name in choose_columns(table, target=predicted.name).names if name not in names), None)
    if hidden == predicted.name or names == [hidden]:
        hidden = None
    return FitColumns(predicted, [name for name in names if name != hidden], hidden, [*predicted.notes, *task.notes])


@dataclass(frozen=True)
class FitRows:
    target: Target
    parts: Parts
    encoder: Encoder


@cached
def fit_rows(table: Table, task: Task, columns: Sequence[str], test_share: float, seed: int) -> FitRows:
    predicted = numeric_target(table, task.target)
    parts = part_rows(table, task, predicted.rows, test_share, seed)
    return FitRows(predicted, parts, fit_encoder(table, columns, parts.train, drop_first=True))


def density_columns(table: Table, columns: Sequence[str], usual: int, *, imputing: bool) -> list[str]:
    """The columns asked for, or else the `usual` number of them."""
    names = list(columns or number_columns(table, ("bill_length_mm", "flipper_length_mm"))[:usual])
    if len(names) > 2:
        message = f"A density can be drawn for one or two columns, not {len(names)}."
        raise InputError(message, Remedy("Use the last two", {"columns": names[-2:]}))
    if imputing and len(names) < 2:
        message = "Imputing needs two columns of numbers: one that is known, then one to hide and fill in."
        raise InputError(message, Remedy("Choose for me", {"columns": None}) if columns else None)
    return names


def density_rows(
    table: Table, task: Task, data: Values, hide: float, test_share: float, seed: int
) -> tuple[Parts, Parts]:
    """First the rows parted into visible and hidden ones, then the visible ones into training and held-out ones."""
    hiding = part_rows(table, task, data.rows, hide, seed + 1)
    parts = part_rows(table, task, hiding.train, test_share, seed)
    if not len(parts.test):
        remedy = Remedy("Shuffle them", {"split": "shuffled"})
        raise InputError("These rows are all one group, so none can be held out.", remedy)
    return hiding, parts


class Column(NamedTuple):
    name: str
    values: Vector
    label: str | None  # the label that counts as 1, for a rate
    notes: list[str]


def resampled_column(table: Table, column: str | None, label: str | None, statistic: str) -> Column:
    """A column's numbers, or for labels and rates 1 where it holds `label` and 0 elsewhere."""
    labelled = [name for name, kind in table.kinds.items() if kind == "category"]
    wants_labels = labelled and (statistic == "rate" or "number" not in table.kinds.values())
    name = column or (labelled if wants_labels else number_columns(table))[0]
    numeric = table.kinds[name] in ("number", "date")
    if numeric and statistic != "rate":
        found = complete_values(table, [name], varying=False)
        if table.kinds[name] == "date":
            found.notes.append(f"{quoted(name)} is counted in days since 1 January 1970.")
        return Column(name, found.values[:, 0], None, found.notes)
    codes, labels = table.levels(name)
    present = codes[codes >= 0]
    if len(present) < 2:
        raise InputError(f"The bootstrap needs at least 2 values, but {quoted(name)} has {len(present)}.")
    label = label or ("1" if sorted(labels) == ["0", "1"] else labels[np.bincount(present).argmax()])
    if label not in labels:
        message = f"{quoted(name)} has no label {quoted(label)}. It has {listed(labels)}."
        raise InputError(message, Remedy("Use the commonest", {"label": None}))
    notes = []
    if statistic != "rate":
        notes.append(f"{quoted(name)} holds labels, so the estimate is the rate of {quoted(label)}.")
    if len(present) < len(codes):
        notes.append(f"Left out the rows with no value for {quoted(name)}.")
    return Column(name, (present == labels.index(label)).astype(float), label, notes)


def described_column(table: Table, column: str | None) -> Values:
    return complete_values(table, [column or number_columns(table, ["flipper_length_mm"])[0]])


def line_columns(table: Table, task: Task) -> Values:
    """An input and a numeric target."""
    target = numeric_target(table, task.target).name
    data = complete_values(table, [_input(task, "flipper_length_mm"), target], fewest=3)
    return data._replace(notes=[*task.guess, *data.notes])


def logistic_columns(table: Table, task: Task) -> tuple[Values, Labels]:
    data = complete_values(table, [_input(task, "body_mass_g")])
    return data._replace(notes=[*task.guess, *data.notes]), class_labels(table, task.target)


def _input(task: Task, usual: str) -> str:
    return usual if usual in task.features else task.features[0]


@dataclass(frozen=True)
class Question:
    """What is predicted, from what, and what the folds must respect."""

    target: str
    y: Vector  # for every row of the table
    classes: list[str]  # empty for a numeric target
    rows: Vector
    columns: list[str]
    scheme: str
    splitter: Splitter
    encoder: Encoder  # for names and drawing only: each fold fits its own
    sampled: bool  # whether `rows` are only some of those with a target
    notes: list[str]

    @property
    def loss(self) -> Loss:
        return mistakes if self.classes else squared_error

    @property
    def loss_name(self) -> str:
        return "error rate" if self.classes else "mean squared error"


@cached
def fold_question(table: Table, task: Task, *, stratify: bool | None, most_rows: int, seed: int) -> Question:
    """Unless `stratify` is given, classes keep their shares in each fold, and bands of a number do not."""
    if task.classes:
        name, y, classes, rows, notes = class_labels(table, task.target)
    else:
        (name, y, rows, notes), classes = numeric_target(table, task.target), []
    rows, sampled = sample_rows(rows, most_rows, seed)
    strata = y if classes and stratify is not False else deciles(y) if stratify else None
    scheme = "stratified" if task.scheme.name == "shuffled" and strata is not None else task.scheme.name
    encoder = fit_encoder(table, task.features, rows, drop_first=not classes)
    notes = [*notes, *sampled, *task.notes, *encoder.notes, *task.scheme.notes]
    return Question(
        name, y, classes, rows, task.features, scheme, splitter_for(table, task, strata), encoder, bool(sampled), notes
    )
