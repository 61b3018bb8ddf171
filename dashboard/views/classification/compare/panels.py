"""A small map for each model, and one chart of all their scores."""

import numpy as np
from numpy.typing import ArrayLike

from .....engine.classification.models import MODELS
from .....engine.classification.own import model_named
from .....engine.classification.studies.compare import Contest
from .....engine.data.features import sample_rows
from ....scene import Axis, Frames, Key, Lines, Plot, Points, Text, marks, theme
from ....scene.words import number, percent
from ...painting import paintable
from ..shared.field import regions
from ..shared.picture import bare_plot_of
from .settings import MEASURES, Settings

MOST_DOTS = 400


def duration(seconds: float) -> str:
    return f"{number(1000 * seconds, 2)} ms" if seconds < 1 else f"{number(seconds, 2)} s"


def model_maps(contest: Contest, s: Settings) -> list[Plot]:
    """Each frame shows one fold's model under that fold's held-out rows; the last, their mean under all rows."""
    plane, done = contest.plane, len(contest.outcomes)
    folds = contest.folds.splits[:done]
    fold = np.repeat(np.arange(done), [len(each.test) for each in folds])
    shown = sample_rows(len(fold), MOST_DOTS, s.seed).rows
    rows, fold = contest.tested[shown], fold[shown]
    visible = np.vstack([fold == np.arange(done)[:, None], np.ones(len(rows), bool)])
    labels, places = contest.problem.labels[rows], plane.places[rows]
    dots = Points(
        places, group=plane.groups(labels), size=4.5, opacity=Frames(visible), link="row", ids=rows,
        hover={"row": rows + 1}, given=True, name="data",
    )  # fmt: skip
    plots = []
    for place, name in enumerate(s.contestants):
        outcomes = [each[place] for each in contest.outcomes]
        predicted = np.concatenate([each.predicted for each in outcomes])[shown]
        at_cells = np.array([each.at_cells for each in outcomes])
        scores = np.concatenate([at_cells, at_cells.mean(axis=0, keepdims=True)])
        field = regions(scores, plane, 1.0 if model_named(name).probabilistic else None, width=1.2)
        missed = Frames(visible & (predicted != labels))
        wrong = Points(
            places, group=plane.groups(predicted), marker=theme.CROSS, size=10, opacity=missed, name="errors"
        )
        panel = name if name in MODELS else f"own_{place}"  # a layout takes single words
        plots.append(
            paintable(s, bare_plot_of(plane, panel, model_named(name).title, [field, wrong, dots], equal=False))
        )
    return plots


def score_plot(contest: Contest, s: Settings) -> Plot:
    """A dot for each fold, then the models sort themselves by their mean."""
    scores = 100 * contest.scores(s.measure)
    models, done = scores.shape
    means, baseline = scores.mean(axis=1), 100 * contest.baseline(s.measure)
    ranked = np.argsort(np.argsort(-means, kind="stable"))
    levels = -np.array([np.arange(models)] * done + [ranked], float)  # (frames, models)
    low = 5 * (scores.min() // 5) - 1
    left, right = low - 0.02 * (101 - low), 100 + 0.45 * (101 - low)

    def moving(x: ArrayLike, lift: float = 0.0) -> Frames:
        return Frames(marks.xy(x, levels + lift), glide=True)

    running = np.vstack([(scores.cumsum(axis=1) / np.arange(1, done + 1)).T, means])
    times = contest.seconds("fit_seconds").mean(axis=1)
    by_fold = marks.xy(scores, levels[..., None] - 0.16).reshape(done + 1, -1, 2)
    fold = np.tile(np.arange(done), models)
    tracks = [
        Lines(
            Frames(marks.segments(marks.xy(low, levels - 0.16), marks.xy(100, levels - 0.16)), glide=True),
            colour=theme.FAINT,
            width=1,
        ),
        Lines(marks.vertical(baseline), colour=theme.MUTED, dash="dot", width=1.5),
        Points(
            Frames(by_fold, glide=True),
            colour=theme.MUTED,
            size=7,
            opacity=0.55,
            born=fold,
            name="folds",
            hover={"fold": fold + 1, "score (%)": scores.ravel()},
        ),
        Points(moving(running, -0.16), colour=theme.ACCENT, marker=theme.DIAMOND, size=11, name="means"),
        Text(moving(left, 0.26), [model_named(name).title for name in s.contestants], place="right", given=True),
        Text(
            moving(right, 0.2),
            Frames([[percent(each / 100) for each in frame] for frame in running]),
            place="left",
            bold=True,
        ),
        Text(
            moving(right, -0.2), [f"fit {duration(each)}" for each in times], place="left", colour=theme.MUTED, size=0.9
        ),
    ]
    step = 5 if low > 75 else 10 if low > 40 else 20
    ticks = {float(tick): f"{tick}%" for tick in range(100, int(low), -step)}
    x, y = Axis("", (left, right), ticks=ticks), Axis(range=(0.45 - models, 0.55), hidden=True)
    keys = [Key("one fold", theme.MUTED), Key("mean", theme.ACCENT, theme.DIAMOND)]
    if baseline > low:
        keys.append(Key("majority", theme.MUTED, dash="dot"))
    return Plot("scores", f"Held-out {MEASURES[s.measure].lower()}", tracks, x=x, y=y, legend=keys)
