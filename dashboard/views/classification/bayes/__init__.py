"""Naive Bayes on categories: count the rows, multiply the factors, normalise the scores."""

from collections.abc import Iterator
from dataclasses import replace

from .....engine.classification.bayes.categorical import posterior, smoothed
from .....engine.classification.bayes.categories import UNKNOWN
from .....engine.classification.studies.bayes import MOST_ROWS, Reasoning, reasoning, shown_rows
from .....engine.classification.studies.question import Question
from ....scene import Button, Code, Counter, Download, Frames, Metric, Notice, Scene
from ....scene.words import percent
from ...sources import NO_COLUMN
from ...view import View
from .guide import GUIDE
from .panels import MOST_NODES, belief_plot, factor_grid, query_plot, row_grid
from .settings import Settings
from .words import arithmetic, captions, frame_count, phases


def build(s: Settings) -> Scene:
    copies = (s.duplicate,) * s.copies if s.duplicate and s.duplicate != NO_COLUMN else ()
    question = Question(s.table_task)
    story = reasoning(s.table, question, s.query or (), smoothing=s.smoothing, bands=s.bands, copies=copies)
    data, run, honest, answer = story.data, story.run, story.without_copies, story.answer

    def at_the_end(text: str) -> Frames:
        return Frames(["–"] * (frame_count(story) - 1) + [text])

    metrics = [Metric("Prediction", at_the_end(story.prediction or "none"), "The class with the highest posterior.")]
    if answer is not None and honest is not None:
        metrics.append(Metric("Posterior", at_the_end(percent(answer.max())), "Its probability, given the query."))
        if copies:
            once = at_the_end(percent(honest[answer.argmax()]))
            metrics.append(Metric("Without the copies", once, "The posterior when each feature counts once."))
    notices, buttons = _ways_out(story)
    return Scene(
        [query_plot(story), row_grid(story), factor_grid(story), replace(belief_plot(story), detail=True)],
        captions(story),
        layout=["query query query rows rows", "factors factors belief rows rows"],
        simple_layout=["query query query rows rows"] * 5 + ["factors factors factors rows rows"] * 6,
        guide=GUIDE,
        counter=Counter("Factor", [*range(len(story.steps) + 1), len(story.steps)]),
        seconds=1.1,
        phases=phases(story),
        hint=f"Click a value to change the query, {UNKNOWN} to hide it, or a table row to ask about that row.",
        metrics=metrics,
        notes=[*story.notes, *_limits(story)],
        notices=notices,
        buttons=buttons,
        chosen={"query": data.spell(story.query), "duplicate": NO_COLUMN},
        formula=[
            r"P(c \mid x) = \frac{P(c) \prod_j P(x_j \mid c)}{\sum_k P(k) \prod_j P(x_j \mid k)}",
            r"P(x_j \mid c) = \frac{\text{rows of } c \text{ with } x_j + \alpha}"
            r"{\text{rows of } c + \alpha \cdot \text{values of column } j}",
        ],
        arithmetic=arithmetic(story),
        code=Code.following(run, smoothed, posterior, steps=[0, *range(len(run.steps)), -1]),
        results=story.results,
        downloads=[Download("Factors", "bayes_factors.csv", story.factors)],
    )


def _limits(story: Reasoning) -> Iterator[str]:
    if len(story.labels.rows) > MOST_ROWS:
        yield f"The table shows {len(shown_rows(story.labels))} rows; all are counted."
    if len(story.used) > MOST_NODES:
        yield f"The diagram shows the first {MOST_NODES} columns; all are used."


def _ways_out(story: Reasoning) -> tuple[list[Notice], list[Button]]:
    """An empty count is worth a button; no answer at all is trouble."""
    smooth = Button.setting("Smooth with α = 1", {"smoothing": 1})
    if story.answer is None:
        return [Notice("Empty counts rule every class out, so every score is 0.", smooth)], []
    return [], [] if all(step.matches.all() for step in story.steps) else [smooth]


VIEW = View("Naive Bayes counts rows, multiplies the shares, and normalises the scores.", Settings, build)
