"""Naive Bayes on categories: count the rows, multiply the factors, normalise the scores."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from .....engine.arrays import Vector
from .....engine.classification.bayes.categorical import MISSING, Counts, posterior, smoothed, weigh_evidence
from .....engine.classification.bayes.categories import UNKNOWN, Categories, categorise
from .....engine.data.features import choose_columns
from .....engine.data.targets import Labels, class_labels
from .....engine.errors import InputError, Remedy
from .....engine.run import record
from ....scene import Button, Code, Download, Frames, Metric, Notice, Scene
from ....scene.words import percent
from ...memo import remember
from ...settings import Auto, Integer, Names, Number
from ...sources import NO_COLUMN, DataSettings, column, columns, source
from ...view import View
from .panels import MOST_NODES, MOST_ROWS, belief_plot, factor_grid, query_plot, row_grid, shown_rows
from .words import Reasoning

MOST_COLUMNS = 100


class Settings(DataSettings):
    sample = source("car_buyers", "penguins", "iris")
    target = column("Predict", "The column that holds the classes.", resets=("query", "columns", "duplicate"))
    columns = columns("Evidence", "The columns to count.", more=True, resets=("query", "duplicate"))
    query = Auto(Names((), "Query", f"One value for each column, or {UNKNOWN} for a missing one.", of_data=True))
    smoothing = Number(
        0.0, "Smoothing, α", "Added to every count of a value, so that one empty count cannot rule a class out.",
        range=(0, 100), slider=(0, 5), live=True,
    )  # fmt: skip
    duplicate = column("Duplicate a column", "Count one column again, as if it were new evidence.", optional=True)
    copies = Integer(
        1, "Copies", "How many times the column is repeated.",
        range=(1, 10), live=True, when=lambda s: s.duplicate not in (None, NO_COLUMN),
    )  # fmt: skip
    bands = Integer(
        3, "Bands", "How many bands a column of measurements is cut into.", range=(2, 8), more=True, resets=("query",)
    )


def build(s: Settings) -> Scene:
    key = (s.table.digest, s.target, s.columns, s.bands)
    labels, data, counts, notes = remember(key, lambda: _counted(s))
    query = data.read(s.query) if s.query else remember(key, lambda: _closest_call(data, counts, labels))
    used = list(range(len(data.columns))) + _copies(s, data)
    repeated = Counts(counts.classes, [counts.values[place] for place in used])
    run = record(weigh_evidence(repeated, [query[place] for place in used], smoothing=s.smoothing), len(used))
    story = Reasoning(labels, data, used, query, run.steps, s.smoothing)
    *_, once = weigh_evidence(counts, query, smoothing=s.smoothing)
    honest, answer = posterior(once.log_scores), story.answer

    def at_the_end(text: str) -> Frames:
        return Frames(["–"] * (story.frames - 1) + [text])

    metrics = [Metric("Prediction", at_the_end("none" if answer is None else labels.classes[answer.argmax()]))]
    if answer is not None and honest is not None:
        metrics.append(Metric("Probability", at_the_end(percent(answer.max()))))
        if len(used) > len(query):
            metrics.append(Metric("Without the copies", at_the_end(percent(honest[answer.argmax()]))))
    notices, buttons = _ways_out(story)
    return Scene(
        [query_plot(story), row_grid(story), factor_grid(story), belief_plot(story)],
        story.captions(),
        layout=["query query query rows rows", "factors factors belief rows rows"],
        seconds=1.1,
        phases=story.phases(),
        hint=f"Click a value to change the query, {UNKNOWN} to hide it, or a table row to ask about that row.",
        metrics=metrics,
        notes=[*notes, *_limits(story)],
        notices=notices,
        buttons=buttons,
        chosen={"target": labels.name, "columns": data.columns, "query": data.spell(query), "duplicate": NO_COLUMN},
        formula=[
            r"P(c \mid x) = \frac{P(c) \prod_j P(x_j \mid c)}{\sum_k P(k) \prod_j P(x_j \mid k)}",
            r"P(x_j \mid c) = \frac{\text{rows of } c \text{ with } x_j + \alpha}"
            r"{\text{rows of } c + \alpha \cdot \text{values of column } j}",
        ],
        arithmetic=story.arithmetic(),
        code=Code.following(run, smoothed, posterior, steps=[0, *range(len(run.steps)), -1]),
        results=lambda: {
            "features": [data.columns[place] for place in used],
            "classes": labels.classes,
            "query": data.spell(query),
            "factors": [step.matches / step.totals for step in run.steps],
            "scores": np.exp(run.last.log_scores),
            "probabilities": answer,
            "probabilities_without_copies": honest,
            "prediction": None if answer is None else labels.classes[answer.argmax()],
        },
        script=lambda: _script(s, story),
        downloads=[Download("Factors", "bayes_factors.csv", lambda: _factor_table(story))],
    )


def _counted(s: Settings) -> tuple[Labels, Categories, Counts, list[str]]:
    labels = class_labels(s.table, s.target)
    chosen = choose_columns(s.table, s.columns or (), target=labels.name)
    if len(chosen.names) > MOST_COLUMNS:
        raise InputError(
            f"This view steps through at most {MOST_COLUMNS} columns, not {len(chosen.names):,}. Choose fewer.",
            Remedy("Use the first 6", {"columns": chosen.names[:6], "query": None}),
        )
    data = categorise(s.table, chosen.names, s.bands)
    notes = labels.notes + chosen.notes + data.notes
    if (data.codes == MISSING).any():
        notes.append("Blank cells are left out of their own column's counts.")
    return labels, data, data.tally(labels.codes, len(labels.classes)), notes


def _limits(story: Reasoning) -> Iterator[str]:
    if len(story.labels.rows) > MOST_ROWS:
        yield f"The table shows {len(shown_rows(story.labels))} rows; all are counted."
    if len(story.used) > MOST_NODES:
        yield f"The diagram shows the first {MOST_NODES} columns; all are used."


def _closest_call(data: Categories, counts: Counts, labels: Labels) -> list[int]:
    """Of the rows on show, the one that the counts are least sure about: the most worth watching."""

    def certainty(row: Vector) -> float:
        *_, last = weigh_evidence(counts, row.tolist(), smoothing=0)
        answer = posterior(last.log_scores)
        return (1.0 if answer is None else round(answer.max(), 9)) + np.count_nonzero(row == MISSING)

    return min(data.codes[shown_rows(labels)], key=certainty).tolist()


def _copies(s: Settings, data: Categories) -> list[int]:
    if s.duplicate in (None, NO_COLUMN):
        return []
    if s.duplicate not in data.columns:
        raise InputError(
            "Only a column that is used as evidence can be duplicated.",
            Remedy(f"Duplicate {data.columns[0]}", {"duplicate": data.columns[0]}),
        )
    return [data.columns.index(s.duplicate)] * s.copies


def _ways_out(story: Reasoning) -> tuple[list[Notice], list[Button]]:
    """An empty count is worth a button; no answer at all is trouble."""
    smooth = Button.setting("Smooth with α = 1", {"smoothing": 1})
    if story.answer is None:
        return [Notice("Empty counts rule every class out, so every score is 0.", smooth)], []
    return [], [] if all(step.matches.all() for step in story.steps) else [smooth]


def _factor_table(story: Reasoning) -> pd.DataFrame:
    rows = [[story.condition(step), *(step.matches / step.totals)] for step in story.steps]
    rows.append(["score", *np.exp(story.steps[-1].log_scores)])
    rows += [] if story.answer is None else [["probability", *story.answer]]
    return pd.DataFrame(rows, columns=["factor", *story.labels.classes])


def _script(s: Settings, story: Reasoning) -> str:
    return f"""\
from mlscope.engine.classification.bayes.categorical import posterior, weigh_evidence
from mlscope.engine.classification.bayes.categories import categorise
from mlscope.engine.data.targets import class_labels

labels = class_labels(data, {story.labels.name!r})
categories = categorise(data, {[story.data.columns[place] for place in story.used]!r}, bands={s.bands})
counts = categories.tally(labels.codes, len(labels.classes))
query = categories.read({[story.data.spell(story.query)[place] for place in story.used]!r})
*_, last = weigh_evidence(counts, query, smoothing={s.smoothing})
results = {{"classes": labels.classes, "probabilities": posterior(last.log_scores)}}
"""


VIEW = View("Naive Bayes counts rows, multiplies the shares, and normalises the scores.", Settings, build)
