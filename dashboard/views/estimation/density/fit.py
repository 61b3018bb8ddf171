"""From too sharp to too smooth: a density at every bandwidth, and its likelihood."""

import numpy as np

from .....engine.data.wording import counted
from .....engine.estimation.density import score
from .....engine.estimation.studies.density.fitting import DensityFit, Setup, density_sweep
from ....scene import Axis, Code, Counter, Download, Frames, Key, Metric, Plot, Scene, Sweep, marks, theme
from ....scene.words import number
from ..shared.parts import ROW_KEYS, SCORE_KEYS, score_curves
from .panels import Picture, heights_at
from .settings import WIDEST, Settings
from .words import density_code


def fit_scene(s: Settings, fit: DensityFit, picture: Picture) -> Scene:
    sweep, setup, mixture = density_sweep(fit), fit.setup, s.method == "mixture"
    settings, training, validation, best = sweep.settings, sweep.training, sweep.validation, sweep.best
    heights = np.array([heights_at(setup, setting) for setting in settings.tolist()])
    verdicts = [sweep.verdict(frame) for frame in range(len(settings))]
    names = [counted(int(each), "Gaussian") if mixture else f"Bandwidth {number(each, 2)}" for each in settings]
    train, test = (picture.drawn[np.isin(picture.drawn, part)] for part in setup.split)
    tracks = [
        picture.density(heights, moving=True),
        picture.rows(train),
        picture.rows(test, 1, colour=theme.TEST, marker=theme.TRIANGLE, hollow=True, name="test"),
    ]
    high = float(max(training.max(), validation[best]))
    limits = marks.padded(
        [max(min(validation.min(), training.min()), validation[best] - 1.5), min(high, validation[best] + 1.5)]
    )
    if mixture:
        x = marks.whole_axis("Gaussians", 1, int(settings[-1]))
    else:
        x = Axis("bandwidth, in standard deviations", (settings[0] / 1.15, settings[-1] * 1.15), log=True)
    scores = Plot(
        "scores",
        "Log-likelihood",
        score_curves(settings, training, validation, best, limits, theme.VALIDATION),
        x=x,
        y=Axis("per example; higher is better", limits),
        timeline=settings,
        legend=[SCORE_KEYS[0], Key("validation", theme.VALIDATION, dash="solid")],
    )
    meanings = {
        "good fit": "No other density here does much better.",
        "overfitting": "The density memorises its training set.",
        "underfitting": "Real structure is smoothed away.",
    }
    titles = Frames([f"{name}: {verdict}" for name, verdict in zip(names, verdicts, strict=True)])
    uses = [each if mixture or each <= WIDEST else None for each in settings.tolist()]
    return Scene(
        [picture.panel(titles, tracks, ROW_KEYS, strips=2), scores],
        [
            f"{name}: the mean log-likelihood is {number(seen)} in training and {number(unseen)} in validation. "
            + meanings[verdict]
            for name, seen, unseen, verdict in zip(names, training, validation, verdicts, strict=True)
        ],
        results=sweep.results,
        seconds=0.7 if mixture else 0.3,
        focus=sweep.frame,
        counter=Counter("Gaussians" if mixture else "Bandwidth", settings),
        sweep=Sweep("components" if mixture else "bandwidth", uses),
        hint="Click the chart, or step along the timeline, to choose another density.",
        metrics=[
            Metric(f"{name} log-likelihood", Frames.of(number, values), help)
            for name, values, help in (
                ("Training", training, "The mean over the examples that the density was fitted to."),
                ("Validation", validation, "By cross-validation within the training set. This chooses the default."),
                ("Test", sweep.held_out, "The mean over the test set, which has no part in fitting or choosing."),
            )
        ],
        arithmetic=() if mixture else [_in_units(setup, setting) for setting in settings],
        formula=[r"\text{score} = \frac{1}{m} \sum_j \log \hat p(x_j)"],
        code=Code.of(*density_code(fit.chosen.model), score),
        downloads=[Download.table("Likelihoods", "likelihoods.csv", sweep.likelihood_table)],
    )


def _in_units(setup: Setup, bandwidth: float) -> str:
    return "\n".join(
        f"along {name}: h = {number(bandwidth, 3)} × {number(spread, 3)} = {number(bandwidth * spread, 3)}"
        for name, spread in zip(setup.data.names, setup.spread, strict=True)
    )
