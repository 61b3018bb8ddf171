"""What is asked of a table. Every classification study gets its target, columns and held-out rows here."""

from dataclasses import dataclass

from ...cache import cached
from ...data.features import Columns, choose_columns
from ...data.table import Kind, Table
from ...data.targets import Labels, class_labels
from ..neural.regression import pose_number
from ..problem import Problem, pose


@dataclass(frozen=True)
class Question:
    """What is left unset is chosen from the table, as `pose` describes."""

    target: str | None = None
    columns: tuple[str, ...] = ()
    test_share: float = 0.0
    split: str | None = None
    group: str | None = None
    seed: int = 0


@cached
def posed(table: Table, question: Question, *, scale: bool = True, number: bool = False) -> Problem:
    """The rows split and encoded, to predict a class or else a `number`."""
    asked = vars(question)
    return pose_number(table, **asked) if number else pose(table, **asked, scale=scale)


def labels_of(table: Table, question: Question) -> Labels:
    return class_labels(table, question.target)


def inputs_of(table: Table, question: Question, target: str, *kinds: Kind) -> Columns:
    """The columns to learn from: numbers and categories, unless `kinds` are named."""
    usable = kinds or ("number", "category")
    return choose_columns(table, question.columns, target=target, group=question.group, kinds=usable)
