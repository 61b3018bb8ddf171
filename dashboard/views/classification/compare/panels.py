"""A small map for each model, and one chart of all their scores."""

import numpy as np

from .....engine.classification.models import MODELS
from .....engine.classification.own import model_named
from .....engine.classification.studies.compare import Contest
from .....engine.data.features import sample_rows
from ....scene import Axis, Frames, Key, Lines, Plot, Points, Text, marks, theme
from ....scene.words import number, percent
from ...painting import paintable
from ..shared.field import CORNERED, regions
from ..shared.picture import bare_plot_of
from .settings import MEASURES, Settings

MOST_DOTS = 400
_DOT = 4.5


def duration(seconds: float) -> str:
    return f"{number(1000 * seconds, 2)} ms" if seconds < 1 else f"{number(seconds, 2)} s"


def model_maps(contest: Contest, s: Settings) -> list[Plot]:
    """Each frame shows one fold's model under that fold's validation rows; the last, their mean under all rows."""
    plane, done = contest.plane, len(contest.outcomes)
    folds = contest.folds.splits[:done]
    fold = np.repeat(np.arange(done), [len(each.test) for each in folds])
    shown = sample_rows(len(fold), MOST_DOTS, s.seed).rows
    rows, fold = contest.tested[shown], fold[shown]
    visible = np.vstack([fold == np.arange(done)[:, None], np.ones(len(rows), bool)])
    labels, places = contest.problem.labels[rows], plane.places[rows]
    dots = Points(
        places, group=plane.groups(labels), size=_DOT, opacity=Frames(visible), link="row", ids=rows,
        hover={"row": rows + 1}, given=True, name="data",
    )  # fmt: skip
    plots = []
    for place, name in enumerate(s.contestants):
        outcomes = [each[place] for each in contest.outcomes]
        predicted = np.concatenate([each.predicted for each in outcomes])[shown]
        at_cells = np.array([each.at_cells for each in outcomes])
        scores = np.concatenate([at_cells, at_cells.mean(axis=0, keepdims=True)])
        sure = 1.0 if model_named(name).probabilistic else None
        field = regions(scores, plane, sure, width=1.2, smooth=name not in CORNERED)
        missed = Frames(visible & (predicted != labels))
        wrong = marks.mistakes(places, missed, _DOT, name="errors")
        panel = name if name in MODELS else f"own_{place}"  # a layout takes single words
        plots.append(
            paintable(s, bare_plot_of(plane, panel, model_named(name).title, [field, *wrong, dots], equal=False))
        )
    return plots


def score_plot(contest: Contest, s: Settings) -> Plot:
    """The models from best to worst, each with a bar from the baseline to its mean and a dot for each fold."""
    scores, baseline = 100 * contest.scores(s.measure), 100 * contest.baseline(s.measure)
    models, done = scores.shape
    means = scores.mean(axis=1)
    levels = -np.argsort(np.argsort(-means, kind="stable")).astype(float)
    low = min(scores.min(), baseline)
    span = max(100 - low, 5)
    running = np.vstack([(scores.cumsum(axis=1) / np.arange(1, done + 1)).T, means])
    fold = np.tile(np.arange(done), models)
    times = [duration(each) for each in contest.seconds("fit_seconds").mean(axis=1)]
    texts = Frames([[percent(each / 100) for each in frame] for frame in running])
    tracks = [
        Lines(
            Frames(marks.boxes(baseline, running, levels - 0.3, levels + 0.3)), colour=theme.FAINT, fill=0.55, width=0,
            hover={"time to train": times}, name="means",
        ),
        Lines(marks.vertical(baseline), dash="dash", width=1.5, name="baseline"),
        Text([[baseline, 0.75]], f"baseline, {percent(baseline / 100)}", place="right", name="baseline"),
        Points(
            marks.xy(scores, levels[:, None]).reshape(-1, 2), colour=theme.VALIDATION, size=7, opacity=0.6, born=fold,
            name="folds", hover={"fold": fold + 1, "score (%)": scores.ravel()},
        ),
        Points(Frames(marks.xy(running, levels)), colour=theme.ACCENT, marker=theme.DIAMOND, size=13, name="means"),
        Text(marks.xy(100 + 0.11 * span, levels), texts, bold=True, name="means"),
    ]  # fmt: skip
    step = 5 if low > 75 else 10 if low > 40 else 20
    ticks = {float(tick): f"{tick}%" for tick in range(100, int(low - 0.04 * span), -step)}
    names = {level: model_named(name).title for level, name in zip(levels.tolist(), s.contestants, strict=True)}
    x = Axis(f"validation {MEASURES[s.measure].lower()}", (low - 0.04 * span, 100 + 0.21 * span), ticks=ticks)
    keys = [Key("one fold", theme.VALIDATION), Key("mean", theme.ACCENT, theme.DIAMOND)]
    return Plot("scores", "Ranking", tracks, x=x, y=Axis(range=(0.45 - models, 1.1), ticks=names), legend=keys)
