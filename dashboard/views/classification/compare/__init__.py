"""Every model on the same folds, with its scores and the time that it took."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from .....engine.arrays import Array
from .....engine.classification.comparison import warm_up
from .....engine.classification.models import MODELS
from .....engine.data.features import sample_rows
from .....engine.validation.cross import cross_validate
from ....scene import Code, Download, Metric, Scene
from ....scene.words import number, percent
from ...exports import keywords
from ...held_out import copies_notices
from ...painting import with_painting
from ...view import View
from ..shared.curves import baseline_metric
from .panels import MOST_DOTS, duration, model_maps, score_plot
from .settings import MEASURES, Contest, Settings


@with_painting
def build(s: Settings) -> Iterator[Scene]:
    contest = Contest(s)
    for _ in contest.run():
        yield _scene(contest)


def _scene(contest: Contest) -> Scene:
    """The folds that are done, one a frame, and then their means."""
    s, folds, done = contest.s, len(contest.folds), len(contest.outcomes)
    scores, measure = contest.scores(s.measure), MEASURES[s.measure].lower()
    titles = np.array([MODELS[name].title for name in s.models])
    baseline = contest.baseline(s.measure)

    def leaders(values: Array) -> str:
        best = titles[np.isclose(values, values.max())]
        return f"{percent(values.max())}, by {f'{len(best)} models' if len(best) > 2 else ' and '.join(best)}"

    captions = [
        f"Fold {fold + 1} of {folds}: every model trains on the same {len(split.train):,} rows and is tested on the "
        f"other {len(split.test):,}. Best: {leaders(scores[:, fold])}."
        for fold, split in enumerate(contest.folds[:done])
    ]
    means = scores.mean(axis=1)
    swing = 100 * np.ptp(scores[means.argmax()])
    spread = f"differ by up to {number(swing, 2)} points, so" if swing else "agree, but"
    captions.append(
        f"Best mean {measure}: {leaders(means)}. Its {done} folds {spread} small gaps may be luck."
        if done > 1
        else f"Best {measure} so far: {leaders(means)}. The other folds are still training."
    )
    maps = model_maps(contest)
    across = int(np.ceil(np.sqrt(len(maps))))
    cells = [plot.name for plot in maps] + ["."] * (-len(maps) % across)
    layout = [" ".join([*cells[k : k + across], *["scores"] * min(across, 2)]) for k in range(0, len(cells), across)]
    return Scene(
        [score_plot(contest), *maps],
        captions,
        layout=layout,
        seconds=0.9,
        phases=["Next fold"] * (done - 1) + ["Average", ""],
        hint="Dots are held-out rows, on a cross if wrong; hover one to find it in every map. The last frame averages.",
        metrics=[
            Metric("Rows", f"{len(contest.tested):,}"),
            baseline_metric(baseline),
            Metric("Total fit time", duration(contest.seconds("fit_seconds").sum())),
            *([Metric("Each map is a", contest.plane.label)] if contest.plane.label else []),
        ],
        notes=[*contest.notes, *sample_rows(len(contest.tested), MOST_DOTS, purpose="The maps show").notes],
        notices=copies_notices(contest.copies, contest.scheme.name),
        chosen=contest.chosen,
        formula=[r"\frac{1}{k} \sum_{i=1}^{k} \text{score on fold } i \text{, trained on the other folds}"],
        arithmetic=[
            "\n".join(f"{title}: {percent(score)}" for title, score in zip(titles, each, strict=True))
            for each in [*scores.T, means]
        ],
        code=Code.of(cross_validate),
        results=lambda: {
            "features": contest.problem.columns,
            "classes": contest.problem.classes,
            "folds": folds,
            "baseline_accuracy": contest.baseline("accuracy"),
            "fold_accuracies": dict(zip(s.models, contest.scores("accuracy"), strict=True)),
            **{
                key: dict(zip(s.models, values.mean(axis=1), strict=True)) for key, values in _measured(contest).items()
            },
        },
        script=lambda: _script(contest),
        downloads=[Download("Scores", "scores.csv", lambda: _table(contest))],
    )


def _measured(contest: Contest) -> dict[str, Array]:
    """Each is (models, folds)."""
    times = {key: contest.seconds(key) for key in ("fit_seconds", "predict_seconds")}
    return {key: contest.scores(key) for key in MEASURES} | times


def _table(contest: Contest) -> pd.DataFrame:
    done = len(contest.outcomes)
    names = {"model": np.repeat(contest.s.models, done), "fold": np.tile(np.arange(done) + 1, len(contest.s.models))}
    return pd.DataFrame(names | {key: values.ravel() for key, values in _measured(contest).items()})


def _script(contest: Contest) -> str:
    s = contest.s
    dealing = keywords({**contest.asked, "most_rows": s.rows, "seed": s.seed})
    return f"""\
from mlscope.engine.data.targets import class_labels

models, columns = {list(s.models)!r}, {contest.problem.columns!r}
labels = class_labels(data, {contest.problem.target!r})
folds, _ = deal_folds(data, labels, {s.folds}, columns=columns, {dealing})
accuracies = {{name: [] for name in models}}
for trial in cross_validate(data, columns, labels.codes, folds, models, seed={s.seed}):
    accuracies[trial.name].append((trial.predicted == labels.codes[folds[trial.fold].test]).mean())
results = {{"fold_accuracies": accuracies}}
"""


def warm() -> None:
    for name in MODELS:
        warm_up(name)


VIEW = View("Nine models on the very same folds: who wins, by how much, and at what cost.", Settings, build)
