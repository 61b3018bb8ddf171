"""Every model on the same folds, with its scores and the time that it took."""

from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module

import numpy as np

from .....engine.arrays import Array
from .....engine.classification.models import MODELS, warm_up
from .....engine.classification.own import model_named
from .....engine.classification.studies.compare import Contest, contest_in_stages
from .....engine.classification.studies.plane import Framing
from .....engine.classification.studies.question import Question
from .....engine.data.features import sample_rows
from .....engine.validation.cross import cross_validate
from ....scene import Code, Counter, Download, Metric, Scene
from ....scene.words import number, percent
from ...painting import with_painting
from ...task import copies_notices
from ...view import View
from ..shared.curves import baseline_metric
from ..shared.picture import label_of, notes_on
from .guide import GUIDE
from .panels import MOST_DOTS, duration, model_maps, score_plot
from .settings import MEASURES, Settings


@with_painting
def build(s: Settings) -> Iterator[Scene]:
    question = Question(s.table_task, seed=s.seed)
    framing = Framing(window=s.window, brushes=s.brushes)
    for contest in contest_in_stages(s.table, question, s.contestants, framing, k=s.folds, most_rows=s.rows):
        yield _scene(contest, s)


def _scene(contest: Contest, s: Settings) -> Scene:
    """The folds that are done, one a frame, and then their means."""
    folds, done = len(contest.folds.splits), len(contest.outcomes)
    scores, measure = contest.scores(s.measure), MEASURES[s.measure].lower()
    titles = [model_named(name).title for name in s.contestants]
    baseline = contest.baseline(s.measure)

    def leaders(values: Array) -> str:
        best = [model_named(name).title for name in contest.leaders(values)]
        return f"{percent(values.max())}, by {f'{len(best)} models' if len(best) > 2 else ' and '.join(best)}"

    captions = [
        f"Fold {fold + 1} of {folds}: every model trains on the same {len(split.train):,} examples and is validated "
        f"on {len(split.test):,} others. Best: {leaders(scores[:, fold])}."
        for fold, split in enumerate(contest.folds.splits[:done])
    ]
    means = scores.mean(axis=1)
    swing = 100 * np.ptp(scores[means.argmax()])
    spread = f"differ by up to {number(swing, 2)} percentage points, so" if swing else "agree, but"
    captions.append(
        f"Best mean {measure}: {leaders(means)}. Its {done} folds {spread} small gaps may be luck."
        if done == folds
        else f"Best {measure} so far: {leaders(means)}. The other folds are still training."
    )
    # The best and the worst stay beside the ranking, but a map that is being painted on must keep its place.
    order = np.arange(len(means)) if s.window is not None else np.argsort(-means, kind="stable")
    staying = [int(order[0]), int(order[-1])]
    maps = [replace(plot, detail=place not in staying) for place, plot in enumerate(model_maps(contest, s))]
    across = int(np.ceil(np.sqrt(len(maps))))
    cells = [maps[place].name for place in order] + ["."] * (-len(maps) % across)
    layout = [" ".join([*["scores"] * max(across, 2), *cells[k : k + across]]) for k in range(0, len(cells), across)]
    label, seconds = label_of(contest.plane), duration(contest.seconds("fit_seconds").sum())
    return Scene(
        [score_plot(contest, s), *maps],
        captions,
        guide=GUIDE,
        counter=Counter("Fold", [*range(1, done + 1), done]),
        layout=layout,
        simple_layout=[f"scores scores {maps[place].name}" for place in staying],
        seconds=0.9,
        phases=["Next fold"] * (done - 1) + ["Average", ""],
        hint="The maps are those of the best and the worst model. Details shows them all.",
        metrics=[
            baseline_metric(baseline),
            Metric("Examples", f"{len(contest.tested):,}", "Each is in the validation set of one fold."),
            *([Metric("Each map is a", label, "The models see more features than a map can show.")] if label else []),
            Metric("Total training time", seconds, "Of all models on all folds. Each bar is one model.", detail=True),
        ],
        notes=[
            *contest.notes,
            *notes_on(contest.plane),
            *contest.data_notes,
            *sample_rows(len(contest.tested), MOST_DOTS, purpose="The maps show").notes,
        ],
        notices=copies_notices(contest.folds.copies),
        chosen={"split": "stratified"} if contest.folds.scheme.name == "shuffled" else {},
        formula=[r"\frac{1}{k} \sum_{i=1}^{k} \text{score on fold } i \text{, trained without it}"],
        arithmetic=[
            "\n".join(f"{title}: {percent(score)}" for title, score in zip(titles, each, strict=True))
            for each in [*scores.T, means]
        ],
        code=Code.of(cross_validate),
        results=contest.results,
        downloads=[Download("Scores", "scores.csv", contest.score_table)],
        draft=done < folds,
    )


def warm() -> None:
    for name in MODELS:
        warm_up(name)
    import_module("sklearn.neighbors")  # for wide tables


VIEW = View("Nine models on the very same folds: who wins, by how much, and at what cost.", Settings, build)
