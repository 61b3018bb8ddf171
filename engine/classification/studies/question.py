"""What a classification study is asked: the table's task, and how many rows to hold out."""

from dataclasses import dataclass

from ...cache import cached
from ...data.table import Table
from ...data.targets import Labels, class_labels
from ...data.task import Task
from ..neural.regression import pose_number
from ..problem import Problem, pose_task


@dataclass(frozen=True)
class Question:
    task: Task
    test_share: float = 0.0
    seed: int = 0


@cached
def posed(table: Table, question: Question, *, scale: bool = True) -> Problem:
    """The rows split and encoded, to predict a class or a number."""
    task, share, seed = question.task, question.test_share, question.seed
    return pose_task(table, task, share, scale, seed) if task.classes else pose_number(table, task, share, seed)


def labels_of(table: Table, question: Question) -> Labels:
    return class_labels(table, question.task.target)
