"""The frames of the user's estimator: its real stages if it has any, and otherwise ever more rows."""

import copy
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np

from ..arrays import Vector
from ..progress import stage
from ..run import Run, counts_up_to, record
from .estimator import Fitted, Stage, staged_answers
from .feed import first_rows
from .kinds import last_step, parameters_of

Way = Literal["staged", "warm_start", "max_iter", "partial_fit", "rows"]

MOST_STAGES = 20
_SECONDS = 10.0  # a slow model gets fewer stages, so that they take about this long at most
_PICTURE_CELLS = 5000
_MOST_LABELS = 200

UNITS: dict[Way, str] = {
    "staged": "round",
    "warm_start": "estimator",
    "max_iter": "iteration",
    "partial_fit": "row",
    "rows": "row",
}
_HOW: dict[Way, str] = {
    "staged": "The frames are {}'s own staged predictions.",
    "warm_start": "The frames show {} gaining estimators, through warm_start.",
    "max_iter": "Each frame is the same training of {}, stopped early through max_iter.",
    "partial_fit": "The frames show {} learning from one batch of rows after another, through partial_fit.",
    "rows": "{} has no stages to show, so the training set grows: each frame is a new fit on more of the rows.",
}


@dataclass(frozen=True, eq=False)
class Film:
    fitted: Fitted
    way: Way
    run: Run[Stage]

    @property
    def unit(self) -> str:
        return UNITS[self.way]

    @property
    def counts(self) -> Vector:
        return self.run.stack("amount")

    @property
    def notes(self) -> list[str]:
        how = _HOW[self.way].format(self.fitted.trainer.own)
        if len(self.run.steps) == 1:
            return self.fitted.notes
        return [f"{how} The last frame is the model that fit gives.", *self.fitted.notes]

    def born(self, rows: Vector) -> Vector:
        """The frame in which each of these rows of the table is first trained on, or 0 if it never is."""
        return np.argmax([np.isin(rows, each.rows) for each in self.run.steps], axis=0)

    def results(self) -> dict[str, Any]:
        """Not the frames: how many there are depends on the model's speed, and the clock decides no result."""
        return {"stages": self.way}


@stage("Training your model")
def film_of(fitted: Fitted, most: int = MOST_STAGES) -> Film:
    final, (prefix, last) = fitted.final, last_step(fitted.final.model)
    parameters, rows, predicts = parameters_of(last), final.rows, final.output is None
    # A stage costs about a third of the whole fit, and one answer at every row and cell.
    each = fitted.seconds / 3 + fitted.seconds_a_row * (fitted.trainer.feed.table.rows + _PICTURE_CELLS)
    most = min(most, MOST_STAGES, max(int(_SECONDS / max(each, 1e-9)), 2))
    iterations = int(np.max(getattr(last, "n_iter_", 0)) or 0)
    resumes = "warm_start" in parameters or hasattr(last, "partial_fit") or not predicts
    if predicts and hasattr(last, f"staged_{fitted.method}"):
        total = sum(1 for _ in staged_answers(final.model, fitted.method, fitted.inputs(rows[:1])))
        way, stages = "staged", rounds(final, counts_up_to(total, MOST_STAGES).tolist())
    elif "warm_start" in parameters and isinstance(total := parameters.get("n_estimators"), int):
        way, stages = "warm_start", warm_started(fitted, prefix, counts_up_to(total, most).tolist())
    elif "max_iter" in parameters and iterations > 1 and resumes:
        way, stages = "max_iter", stopped_early(fitted, prefix, counts_up_to(iterations, most).tolist())
    else:
        fewest = min(6 + (0 if fitted.labels is None else len(fitted.labels)), len(rows))
        counts = (fewest - 1 + counts_up_to(len(rows) - fewest + 1, most)).tolist()
        way = "partial_fit" if hasattr(final.model, "partial_fit") and predicts else "rows"
        stages = (streamed if way == "partial_fit" else growing)(fitted, _arrivals(fitted), counts)
    return Film(fitted, way, record(stages, MOST_STAGES))


def rounds(final: Stage, counts: Sequence[int]) -> Iterator[Stage]:
    """A boosted model keeps every round, and can answer as it would have after any of them."""
    for count in counts[:-1]:
        yield Stage(count, final.model, final.rows, round=count - 1)
    yield final._replace(amount=counts[-1])


def warm_started(fitted: Fitted, prefix: str, counts: Sequence[int]) -> Iterator[Stage]:
    """With warm_start, each fit keeps the estimators that there are and adds to them."""
    model = fitted.trainer.fresh()
    for count in counts[:-1]:
        model = copy.deepcopy(model).set_params(**{f"{prefix}warm_start": True, f"{prefix}n_estimators": count})
        if reached := attempt(fitted, partial(fitted.trainer.train, model, fitted.final.rows, count)):
            yield reached
    yield fitted.final._replace(amount=counts[-1])


def stopped_early(fitted: Fitted, prefix: str, counts: Sequence[int]) -> Iterator[Stage]:
    """From the same seed, a fit that may take fewer iterations is the beginning of the whole one."""
    for count in counts[:-1]:
        model = fitted.trainer.fresh().set_params(**{f"{prefix}max_iter": count})
        if reached := attempt(fitted, partial(fitted.trainer.train, model, fitted.final.rows, count)):
            yield reached
    yield fitted.final._replace(amount=counts[-1])


def streamed(fitted: Fitted, order: Vector, counts: Sequence[int]) -> Iterator[Stage]:
    """One model meets the rows a batch at a time."""
    model, seen = fitted.trainer.fresh(), 0
    for count in counts[:-1]:
        if reached := attempt(fitted, partial(_fed, fitted, copy.deepcopy(model), order[:count], seen)):
            model, seen = reached.model, count
            yield reached
    yield fitted.final


def growing(fitted: Fitted, order: Vector, counts: Sequence[int]) -> Iterator[Stage]:
    """A new model for each frame, trained on more of the rows."""
    for count in counts[:-1]:
        model, rows = fitted.trainer.fresh(), np.sort(order[:count])
        if reached := attempt(fitted, partial(fitted.trainer.train, model, rows, count)):
            yield reached
    yield fitted.final


def attempt(fitted: Fitted, train: Callable[[], Stage]) -> Stage | None:
    """A stage is left out if it is too early for the model, as three rows are for five neighbours."""
    with warnings.catch_warnings(action="ignore"):
        try:
            reached = train()
            said = fitted.scores(_every_kind(fitted), [reached]) if reached.output is None else reached.output
            return reached if np.isfinite(said).all() else None
        except Exception:
            return None


def _every_kind(fitted: Fitted) -> Any:
    """Rows with each label of each column, since an encoder inside the model may refuse one that it has not met."""
    feed = fitted.trainer.feed
    few = [name for name, _, codes in feed.encoder.codings if codes is not None or feed.snaps]
    firsts = [first_rows(feed.table.levels(name).codes + 1)[:_MOST_LABELS] for name in few]
    return feed.rows(np.unique(np.concatenate([fitted.final.rows[:1], *firsts])))


def _fed(fitted: Fitted, model: Any, rows: Vector, seen: int) -> Stage:
    trainer, batch = fitted.trainer, rows[seen:]
    classes = {} if fitted.labels is None else {"classes": np.unique(trainer.y[fitted.final.rows])}
    model.partial_fit(trainer.feed.rows(batch), trainer.y[batch], **classes)
    return Stage(len(rows), model, rows)


def _arrivals(fitted: Fitted) -> Vector:
    """The training rows shuffled, with one of each class first."""
    order = np.random.default_rng(fitted.trainer.seed).permutation(fitted.final.rows)
    if fitted.labels is None:
        return order
    leaders = np.unique(fitted.trainer.y[order], return_index=True)[1]
    return np.concatenate([order[leaders], np.delete(order, leaders)])
