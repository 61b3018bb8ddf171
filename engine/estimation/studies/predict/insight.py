"""Understanding the winner. All of it comes from the training set, so looking at it leaves the test set sealed."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ....arrays import Matrix, Vector
from ....cache import cached
from ....data.features import sample_rows
from ....progress import stage, tracked
from ....run import evenly
from ....validation.inspection import Outputs, partial_dependence, permutation_importance
from ....validation.measures import MEASURES, answers
from .contenders import Learned, gives_probabilities, learn
from .exam import final_model
from .plan import Plan
from .race import Entry, mean_of, scorer

_ROWS_SHUFFLED, _PREDICTIONS, _MOST_SHUFFLES = 1000, 40_000, 5
_ROWS_AVERAGED, _MOST_VALUES, _MOST_LABELS = 200, 25, 12


@dataclass(frozen=True, eq=False)
class Importances:
    columns: list[str]  # the most important first
    means: Vector  # how much worse the validation score gets when the column is shuffled
    spreads: Vector  # the standard deviation over folds and shuffles
    rows: int  # that were shuffled


@cached
def importances(plan: Plan, measure: str, name: str, value: Any) -> Importances:
    """Columns are shuffled among a fold's validation rows, for as many folds as hold a thousand rows."""
    columns, rng, falls, used = plan.task.features, np.random.default_rng(plan.seed), [], 0
    wanted = max(min(_ROWS_SHUFFLED, _PREDICTIONS // len(columns)), 100)
    shuffles = int(np.clip(_PREDICTIONS // (len(columns) * min(wanted, len(plan.validated))), 1, _MOST_SHUFFLES))
    folds = plan.folds[: -(-wanted // len(plan.folds[0].test))]
    with stage("Shuffling each column"):
        for fold in tracked(folds, len(folds)):
            model, rows = learn(plan, name, (value,), fold.train), sample_rows(fold.test, wanted, plan.seed).rows
            orders = np.array([rng.permutation(len(rows)) for _ in range(shuffles)])
            inputs = [_inputs_of(model, column) for column in columns]
            x, y, used = model.encode(rows), plan.y[rows], used + len(rows)
            falls.append(permutation_importance(_single(model), scorer(plan, measure), x, y, inputs, orders))
    worse = MEASURES[measure].sign * np.hstack(falls) + 0.0
    means = np.array([mean_of(each) for each in worse])
    spreads = np.sqrt([mean_of(each) for each in (worse - means[:, None]) ** 2])
    order = np.argsort(-means, kind="stable")
    return Importances([columns[place] for place in order], means[order], spreads[order], used)


@dataclass(frozen=True, eq=False)
class Dependence:
    column: str
    values: Vector  # the column's numbers, or the places of its `labels`
    labels: list[str]
    means: Matrix  # (outputs, values): the mean prediction, probability or vote
    probabilities: bool  # for classes; if not, the means are the shares of rows that get each class
    deciles: Vector  # of the training rows' numbers
    rows: int  # that were averaged over


@cached
def dependence(plan: Plan, name: str, value: Any, column: str) -> Dependence:
    """Over values that training rows really have: the commonest labels, or numbers from the 2nd to the 98th centile."""
    model, table, train = final_model(plan, name, value), plan.table, plan.parts.train
    if table.kinds[column] in ("number", "date"):
        numbers, labels = table.numbers(column), []
        known = train[~np.isnan(numbers[train])]
        known = known[np.argsort(numbers[known])]
        middle = known[len(known) // 50 : len(known) - len(known) // 50]
        middle = middle if len(middle) and np.ptp(numbers[middle]) else known
        examples = middle[np.union1d(evenly(len(middle), _MOST_VALUES), _evenly_by_value(numbers[middle]))]
        values, firsts = np.unique(numbers[examples], return_index=True)
        examples, deciles = examples[firsts], numbers[known[evenly(len(known), 11)[1:-1]]]
    else:
        codes, names = table.levels(column)
        known = train[codes[train] >= 0]
        _, firsts, sizes = np.unique(codes[known], return_index=True, return_counts=True)
        examples = known[firsts[np.argsort(-sizes, kind="stable")[:_MOST_LABELS]]]
        values, labels, deciles = np.arange(len(examples)), [names[code] for code in codes[examples]], np.empty(0)
    probabilities = gives_probabilities(name)
    if model.fitted and plan.classes:
        probabilities = model.fitted.method == "predict_proba"

    def outputs(x: Matrix) -> Matrix:
        scores = model.predict(x)[0]
        return scores if probabilities else answers(scores) == np.arange(len(scores))[:, None]

    rows, inputs = sample_rows(train, _ROWS_AVERAGED, plan.seed).rows, _inputs_of(model, column)
    grid = model.encode(examples)[:, inputs]
    means = partial_dependence(outputs, model.encode(rows), inputs, grid) if len(grid) else np.empty((plan.outputs, 0))
    return Dependence(column, values, labels, means, probabilities, deciles, len(rows))


def _evenly_by_value(rising: Vector) -> Vector:
    """Places that fill the gaps which evenly spaced ranks leave in a long tail."""
    return rising.searchsorted(np.linspace(rising[0], rising[-1], _MOST_VALUES // 2)) if len(rising) else np.arange(0)


def _inputs_of(model: Learned, column: str) -> Vector:
    return np.flatnonzero([source == column for source in model.sources])


def _single(model: Learned) -> Outputs:
    return lambda x: model.predict(x)[0]


class Mistakes(NamedTuple):
    """Every validated row, the most wrong first."""

    rows: Vector
    truth: Vector
    predicted: Vector
    size: Vector  # the residual; for classes, how far the true class's score falls short of the best other's


def mistakes_of(plan: Plan, entry: Entry) -> Mistakes:
    rows, predicted = plan.validated, answers(entry.outputs)
    truth = plan.y[rows]
    if plan.classes:
        own = truth == np.arange(plan.outputs)[:, None]
        size = np.where(own, -np.inf, entry.outputs).max(axis=0) - entry.outputs.T[own.T]
        order = np.lexsort((-size, predicted == truth))
    else:
        size = truth - predicted
        order = np.argsort(-np.abs(size), kind="stable")
    return Mistakes(rows[order], truth[order], predicted[order], size[order])
