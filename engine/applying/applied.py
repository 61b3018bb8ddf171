"""A trained model's answers for new rows: the table to take away, its flags and, where it can be told, its score."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..arrays import Matrix, Vector
from ..data.export import with_columns
from ..data.features import measured_rows
from ..data.reading.new_rows import NewRows, read_new_rows
from ..data.table import Table
from ..data.wording import quoted
from ..once import cached_property
from ..own.feed import as_given
from ..progress import stage, tracked
from ..validation.measures import MEASURES, answers, f1
from .flags import flags_of
from .trained import Classes, Clusters, Components, Number, Trained

_ROWS_AT_ONCE = 50_000
_MOST_LISTED = 100
_SEALED = "This row is in the sealed test set, so it gets no answer until that is opened."


class Score(NamedTuple):
    measure: str
    value: float
    rows: int  # those that have the target


@dataclass(frozen=True, eq=False)
class Applied:
    model: Trained
    new: Table
    rows: Vector  # of `new`: those that have an answer
    outputs: Matrix  # (outputs, rows)
    flags: Vector  # for every row of `new`

    @cached_property
    def columns(self) -> dict[str, Any]:
        """The answers, by the name of their column."""
        match gives := self.model.gives:
            case Classes():
                shown = zip(gives.names, self.outputs, strict=True) if gives.probabilities else ()
                labels = _as_spelled(self.model.table, gives).array.take(answers(self.outputs))
                return {"prediction": labels} | {f"probability of {name}": values for name, values in shown}
            case Number():
                return {"prediction": self.outputs[0]}
            case Clusters():
                cluster = np.where(self.outputs[0] < 0, -1, self.outputs[0] + 1).astype(int)
                shares = enumerate(self.outputs[1:], 1)
                return {"cluster": cluster} | {f"probability of cluster {number}": each for number, each in shares}
            case Components():
                return {f"PC{number}": scores for number, scores in enumerate(self.outputs, 1)}

    @cached_property
    def table(self) -> pd.DataFrame:
        """The rows as they were given, then the answers and, if any row is flagged, a `warning`."""
        ours = pd.DataFrame(self.columns, index=self.rows)
        if len(self.rows) < self.new.rows:
            whole = {name: "Int64" for name, kind in ours.dtypes.items() if kind.kind == "i"}
            ours = ours.astype(whole).reindex(range(self.new.rows))
        return with_columns(self.new, ours.assign(warning=self.flags) if self.flagged else ours)

    @property
    def added(self) -> int:
        """How many of the table's columns, the last ones, are ours."""
        return len(self.columns) + bool(self.flagged)

    @cached_property
    def flagged(self) -> int:
        return int(np.count_nonzero(self.flags != ""))

    @property
    def flagged_places(self) -> Vector:
        """In `table`, which also has the file's blank lines and totals."""
        return np.flatnonzero(self.table.iloc[:, -1].fillna("") != "") if self.flagged else np.empty(0, int)

    @cached_property
    def score(self) -> Score | None:
        """Over the rows that have the target. A class that the model never met counts as a mistake."""
        gives, new, outputs = self.model.gives, self.new, self.outputs
        if not isinstance(gives, Classes | Number) or gives.target not in new.kinds:
            return None
        if self.model.table.kinds[gives.target] == "number" != new.kinds[gives.target]:
            return None
        if isinstance(gives, Classes):
            codes, labels = new.levels(gives.target)
            every = {name: code for code, name in enumerate(dict.fromkeys([*gives.names, *labels]))}
            y = np.array([*map(every.get, labels), -1])[codes[self.rows]]
            known, outputs = y >= 0, np.pad(outputs, [(0, len(every) - len(outputs)), (0, 0)], constant_values=-np.inf)
        else:
            y = new.unchecked_numbers(gives.target)[self.rows]
            known = ~np.isnan(y)
        if not known.any():
            return None
        judged = outputs[:, known], y[known]
        with np.errstate(invalid="ignore", divide="ignore"):
            positive = gives.positive if isinstance(gives, Classes) else None
            value = f1(*judged, positive) if gives.measure == "f1" else MEASURES[gives.measure].of(*judged)
        # One row, or one class, gives no R² or ROC area.
        plainer = "accuracy" if isinstance(gives, Classes) else "rmse"
        measure, value = (gives.measure, value) if np.isfinite(value) else (plainer, MEASURES[plainer].of(*judged))
        return Score(measure, value, int(known.sum()))

    @property
    def notes(self) -> list[str]:
        notes, gives = [*self.new.notes, *self.model.notes], self.model.gives
        if sealed := np.count_nonzero(self.flags == _SEALED):
            notes.append(f"The sealed test set holds {sealed:,} of these rows. They are neither answered nor scored.")
        if self.score and (again := _met_before(self.model, self.new)):
            notes.append(f"The model was trained on {again:,} of these rows, so this score flatters it.")
        if isinstance(gives, Classes | Number) and gives.target in self.new.kinds and len(self.rows) and not self.score:
            notes.append(f"There is no score, because {quoted(gives.target)} is blank or unlike the training table's.")
        return notes

    def results(self) -> dict[str, Any]:
        """Rows are counted from 1, below the header."""
        places = self.flagged_places[:_MOST_LISTED]
        return {
            "rows": self.new.rows,
            "measure": self.score and self.score.measure,
            "score": self.score and self.score.value,
            "scored_rows": self.score.rows if self.score else 0,
            "flagged_rows": self.flagged,
            "flags": [{"row": int(place) + 1, "warning": self.table.iat[place, -1]} for place in places],
            "notes": self.notes,
        }


@stage("Predicting the new rows")
def apply(model: Trained, rows: NewRows) -> Applied:
    """`rows` is a file's path, a file already read, a DataFrame, or one row by column name."""
    new = read_new_rows(model.table, rows, model.columns)
    # As in the views, a row without any measurement has no place among the points.
    placed = isinstance(model.gives, Clusters | Components)
    asked = measured_rows(new, model.columns).rows if placed else np.arange(new.rows)
    sealed = _sealed_rows(model, new)
    asked = asked[~sealed[asked]]
    blocks = np.array_split(asked, len(asked) // _ROWS_AT_ONCE + 1)
    with np.errstate(over="ignore", invalid="ignore"):
        outputs = np.concatenate([model.outputs(new, block) for block in tracked(blocks, len(blocks))], axis=1)
    flags, sound = flags_of(model, new), ~np.isnan(outputs).any(axis=0) & np.isfinite(outputs.max(axis=0))
    flags[asked[~sound]] = [f"{flag} The model's arithmetic overflowed.".lstrip() for flag in flags[asked[~sound]]]
    flags[sealed] = _SEALED
    return Applied(model, new, asked[sound], outputs[:, sound], flags)


def _as_spelled(table: Table, gives: Classes) -> pd.Series:
    """The classes as the user has them: 0 and 1 as numbers, and a DataFrame's True and False as such."""
    names = pd.Series(gives.names, dtype="str")
    if table.kinds[gives.target] != "number":
        return as_given(table, gives.target, names)
    numbers = names.astype(float)
    return numbers if (numbers % 1).any() or numbers.abs().max() > 2**53 else numbers.astype(int)


def _met_before(model: Trained, new: Table) -> int:
    """How many new rows are training rows over again. Where most training rows are repeats, that says nothing."""
    trained = _digests(model.table, new.columns).iloc[model.rows]
    return int(_digests(new, new.columns).isin(trained).sum()) if trained.duplicated().mean() < 0.5 else 0


def _sealed_rows(model: Trained, new: Table) -> Vector:
    """Whether each new row is a sealed one, with its target. One that equals a training row gives nothing away."""
    if model.sealed is None or getattr(model.gives, "target", None) not in new.kinds:
        return np.zeros(new.rows, bool)
    ours, theirs = _digests(model.table, new.columns), _digests(new, new.columns)
    return (theirs.isin(ours.iloc[model.sealed]) & ~theirs.isin(ours.iloc[model.rows])).to_numpy()


def _digests(table: Table, columns: list[str]) -> pd.Series:
    return pd.util.hash_pandas_object(table.frame[columns], index=False)  # pyright: ignore[reportAttributeAccessIssue]
