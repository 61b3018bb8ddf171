"""The user's scikit-learn estimator, trained on rows of a table and asked about any others."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..arrays import Array, Matrix, Vector
from ..data.encoder import Encoder, fit_encoder
from ..data.table import Table
from ..data.task import task_for
from ..data.wording import listed, quoted
from ..errors import InputError
from ..progress import tracked
from ..run import evenly
from .failures import blaming, failure
from .feed import Feed, Form, first_rows
from .kinds import columns_picked, is_pipeline, last_step, parameters_of, role_of
from .named import Own

_PROBED_ROWS = 1000
_FORMS = {"filled": "the columns with their gaps filled", "encoded": "an array of numbers without gaps"}


class Answers(NamedTuple):
    """What is to be predicted."""

    name: str
    y: Vector  # for every row of the table: a number, or the code of a class
    classes: int  # 0 for numbers


class Stage(NamedTuple):
    """The estimator at one moment of its training."""

    amount: int  # of rounds, estimators, iterations or rows so far
    model: Any
    rows: Vector  # of the table, that it has seen
    output: Array | None = None  # from a clusterer or a transformer, for those rows
    round: int | None = None  # which of the model's own staged answers is meant


@dataclass(frozen=True, eq=False)
class Trainer:
    own: Own
    feed: Feed
    verb: str  # "fit", "fit_predict" or "fit_transform"
    y: Any  # for every row of the table, with classes spelled as the user spells them; or None
    seed: int

    def fresh(self) -> Any:
        """An unset random_state takes the seed, so that all the stages belong to one and the same training."""
        from sklearn.base import clone

        model: Any = clone(self.own.thing, safe=False)
        unset = [key for key, value in parameters_of(model).items() if key.endswith("random_state") and value is None]
        return model.set_params(**dict.fromkeys(unset, self.seed)) if unset else model

    def train(self, model: Any, rows: Vector, count: int) -> Stage:
        output = getattr(model, self.verb)(self.feed.rows(rows), *([] if self.y is None else [self.y[rows]]))
        if self.verb == "fit":
            return Stage(count, model, rows)
        return Stage(count, model, rows, output.toarray() if hasattr(output, "toarray") else np.asarray(output))


@dataclass(frozen=True, eq=False)
class Fitted:
    trainer: Trainer
    final: Stage  # exactly what `fit` gives
    labels: Any  # each class as the user spells it; None unless classes are predicted
    method: str  # where scores come from: "predict_proba", "decision_function" or "predict"
    seconds: float  # that training took
    seconds_a_row: float  # to predict
    notes: list[str]

    def inputs(self, where: Array, encoder: Encoder | None = None) -> Any:
        """From row numbers or, in two dimensions, from places in `encoder`'s space."""
        feed = self.trainer.feed
        return feed.rows(where) if where.ndim == 1 else feed.at(encoder or feed.encoder, where)

    def predict(self, inputs: Any) -> Vector:
        """Numbers, or the codes of classes."""
        with blaming(f"{self.trainer.own} failed in predict"):
            return self._read(self.final.model.predict(inputs), len(inputs))

    def scores(self, inputs: Any, stages: Sequence[Stage] = ()) -> Array:
        """(stages, classes or 1, rows), of the final model unless stages are named."""
        stages = stages or [self.final]
        with blaming(f"{self.trainer.own} failed in {self.method}"):
            staged = dict(self._staged(inputs, {stage.round for stage in stages} - {None}))
            said = (
                getattr(stage.model, self.method)(inputs) if stage.round is None else staged[stage.round]
                for stage in tracked(stages, len(stages))
            )
            scores = np.array([self._by_class(*each, len(inputs)) for each in zip(said, stages, strict=True)])
        if self.method != "predict" and stages[-1].model is self.final.model and stages[-1].round is None:
            # Ties, such as those of a vote, go the way of the model's own `predict`.
            best, codes = scores[-1].max(axis=0), self.predict(inputs)
            tied = np.flatnonzero(scores[-1].argmax(axis=0) != codes)
            scores[-1][codes[tied], tied] = np.nextafter(best[tied], np.inf)
        return scores

    def scores_at(self, encoder: Encoder, stages: Sequence[Stage], where: Array) -> Array:
        """`scores`, in the form that our own models' have."""
        return self.scores(self.inputs(where, encoder), stages)

    def _staged(self, inputs: Any, rounds: set[Any]) -> Iterator[tuple[int, Array]]:
        if rounds:
            answers = zip(range(max(rounds) + 1), staged_answers(self.final.model, self.method, inputs), strict=False)
            yield from ((number, np.array(said)) for number, said in answers if number in rounds)

    def _read(self, said: Any, count: int) -> Vector:
        said = np.asarray(said)
        if said.size != count:
            raise InputError(f"{self.trainer.own} gave answers of the shape {said.shape} for {count:,} rows.")
        if self.labels is None:
            return said.ravel().astype(float)
        codes = pd.Index(self.labels).get_indexer(pd.Index(said.ravel()))
        if np.any(codes < 0):
            odd = quoted(str(said.ravel()[codes.argmin()]))
            raise InputError(f"{self.trainer.own} answered {odd}, which is not one of the classes.")
        return codes

    def _by_class(self, said: Any, stage: Stage, count: int) -> Matrix:
        if self.labels is None:
            return self._read(said, count)[None]
        if self.method == "predict":
            return np.where(self._read(said, count) == np.arange(len(self.labels))[:, None], 1.0, -1.0)
        said = np.asarray(said, float).reshape(count, -1).T
        met = getattr(stage.model, "classes_", None)
        met = np.unique(self.trainer.y[stage.rows]) if met is None else met
        said = np.vstack([-said, said]) if len(said) == 1 < len(met) else said
        # A class that the training rows lack never wins.
        scores = np.zeros((len(self.labels), count)) + (0 if self.method == "predict_proba" else said.min(axis=0) - 1)
        scores[self._read(met, len(met))] = said
        return scores


def staged_answers(model: Any, method: str, inputs: Any) -> Iterator[Array]:
    """A pipeline has no staged methods of its own, though its last step may."""
    while is_pipeline(model):
        inputs, model = model[:-1].transform(inputs) if len(model) > 1 else inputs, model[-1]
    return getattr(model, f"staged_{method}")(inputs)


def fit_own(
    own: Own,
    table: Table,
    columns: Sequence[str],
    rows: Vector,
    answers: Answers | None = None,
    *,
    verb: str = "fit",
    scale: bool = False,
    seed: int = 0,
) -> Fitted:
    """Train a copy on these rows, in the table's order. It gets the rawest form of the columns that it accepts.

    With `scale`, an estimator that is not a pipeline gets standardised numbers.
    """
    if answers and role_of(own.thing) == ("regressor" if answers.classes else "classifier"):
        holds = "classes" if answers.classes else "numbers"
        raise InputError(f"{own} is a {role_of(own.thing)}, but {quoted(answers.name)} is taken as {holds} here.")
    rows, labels = np.sort(rows), _labels(table, answers) if answers and answers.classes else None
    y = None if answers is None else answers.y if labels is None else labels[answers.y]
    failures: dict[Form, Exception] = {}
    for feed in _feeds(own.thing, table, columns, rows, answers, scale):
        trainer = Trainer(own, feed, verb, y, seed)
        try:
            model, start = trainer.fresh(), time.perf_counter()
            final = trainer.train(model, rows, len(rows))
            fitted = Fitted(trainer, final, labels, "predict", time.perf_counter() - start, 0.0, _notes(own, feed))
            if verb == "fit":  # gaps may be in the held-out rows alone
                model.predict(feed.rows(np.union1d(rows[:1], _first_gaps(table, feed.columns))))
        except Exception as cause:
            failures[feed.form] = cause
        else:
            return _with_scores(fitted) if verb == "fit" else fitted
    first, *_, last = [*failures.values()] * 2
    message = str(failure(f"{own} failed", first))
    if str(first) != str(last):
        message += str(failure(f"\nGiven {_FORMS[[*failures][-1]]}, it failed", last))
    raise InputError(message) from first


def _feeds(
    estimator: Any, table: Table, columns: Sequence[str], rows: Vector, answers: Answers | None, scale: bool
) -> list[Feed]:
    scale, picks = scale and not is_pipeline(estimator), columns_picked(estimator)
    given = _with_picked(table, columns, picks, answers)
    snaps = any(key.endswith("__categories") for key in parameters_of(estimator))
    gaps, encoder = len(_first_gaps(table, given)), fit_encoder(table, columns, rows, scale=scale)
    forms: dict[Form, Any] = {"raw": not scale, "filled": gaps and not scale, "encoded": not picks}
    return [Feed(encoder, given, form, snaps) for form, worth_trying in forms.items() if worth_trying]


def _with_picked(table: Table, columns: Sequence[str], picks: list[Any], answers: Answers | None) -> Sequence[str]:
    """A ColumnTransformer was written for the whole table: leaving a column out would shift its positions."""
    target, others = answers and answers.name, {pick for pick in picks if isinstance(pick, str)}
    if any(not isinstance(pick, str) and not callable(pick) for pick in picks):
        usual = task_for(table, "nothing" if answers is None else "classes" if answers.classes else "number", target)
        others |= set(table.columns) - {usual.target} if list(columns) == usual.features else set()
    others -= {target, *columns}
    return [name for name in table.columns if name in others or name in columns] if others else columns


def _first_gaps(table: Table, columns: Sequence[str]) -> Vector:
    gaps = table.frame[list(columns)].isna().to_numpy()
    return gaps.argmax(axis=0)[gaps.any(axis=0)]


def _notes(own: Own, feed: Feed) -> list[str]:
    encoder, notes = feed.encoder, []
    if others := [name for name in feed.columns if name not in encoder.columns]:
        notes.append(f"{own} picks its own columns, so it is also given {listed(others)}.")
    done = {
        "gaps are filled from the training rows": feed.form != "raw" and len(_first_gaps(feed.table, feed.columns)),
        "labels are one-hot encoded": feed.form == "encoded" and not encoder.numeric.all(),
        "dates are counted in days": feed.form == "encoded" and "date" in map(feed.table.kinds.get, feed.columns),
    }
    return notes + [f"For {own}, {' and '.join(filter(done.get, done))}."] * any(done.values())


def _labels(table: Table, answers: Answers) -> Array:
    """The user's own spelling, since an estimator's class_weight names it and its ties follow their order."""
    frame = table.source if isinstance(table.source, pd.DataFrame) else table.frame
    column = frame.iloc[first_rows(answers.y), table.columns.index(answers.name)]
    labels = np.array(column.tolist())
    if labels.dtype.kind == "f" and not np.any(labels % 1):
        return labels.astype(int)
    return labels if labels.dtype.kind in "biu" else np.array([str(label) for label in column], object)


def _with_scores(fitted: Fitted) -> Fitted:
    """Probabilities if it has them, else decision values, as long as its `predict` follows them."""
    model, own, rows = fitted.final.model, fitted.trainer.own, fitted.final.rows
    inputs, start = fitted.inputs(rows[evenly(len(rows), _PROBED_ROWS)]), time.perf_counter()
    codes = fitted.predict(inputs)
    fitted = replace(fitted, seconds_a_row=(time.perf_counter() - start) / _PROBED_ROWS)
    if fitted.labels is None:
        return fitted
    for method, tolerated in (("predict_proba", 0.0), ("decision_function", 0.02)):
        if hasattr(model, method) and getattr(last_step(model)[1], "decision_function_shape", "") != "ovo":
            scored = replace(fitted, method=method)
            with blaming(f"{own} failed in {method}"):
                scores = scored._by_class(getattr(model, method)(inputs), fitted.final, len(codes))
            if np.mean(scores[codes, np.arange(len(codes))] < scores.max(axis=0)) <= tolerated:
                return scored
    note = f"{own} gives no scores whose highest is its answer, so only its answers are drawn."
    return replace(fitted, notes=[*fitted.notes, note])
