"""What a cross-validation predicts, from which columns, and how its rows may be dealt."""

from dataclasses import dataclass

from ....arrays import Vector
from ....cache import cached
from ....data.encoder import Encoder, fit_encoder
from ....data.features import sample_rows
from ....data.table import Table
from ....data.targets import class_labels, numeric_target
from ....data.task import Task
from ....validation.cross import Loss, mistakes, squared_error
from ....validation.splitter import Splitter, deciles, splitter_for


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
