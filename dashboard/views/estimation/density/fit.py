"""From too sharp to too smooth: a density at every bandwidth, and its likelihood."""

import numpy as np

from .....engine.data.wording import counted
from .....engine.estimation.density import score
from .....engine.estimation.studies.density.fitting import DensityFit, Setup, density_sweep
from ....scene import Axis, Code, Download, Frames, Metric, Plot, Scene, Sweep, marks, theme
from ....scene.words import number
from ..shared.parts import ROW_KEYS, SCORE_KEYS, score_curves
from .panels import Picture, heights_at
from .settings import WIDEST, Settings
from .words import density_code


def fit_scene(s: Settings, fit: DensityFit, picture: Picture) -> Scene:
    sweep, setup, mixture = density_sweep(fit), fit.setup, s.method == "mixture"
    settings, training, held_out, best, focus = sweep.settings, sweep.training, sweep.held_out, sweep.best, sweep.frame
    heights = np.array([heights_at(setup, setting) for setting in settings.tolist()])
    verdicts = [sweep.verdict(frame) for frame in range(len(settings))]
    names = [counted(int(each), "Gaussian") if mixture else f"Bandwidth {number(each, 2)}" for each in settings]
    train, test = (picture.drawn[np.isin(picture.drawn, part)] for part in setup.split)
    tracks = [
        picture.density(heights, moving=True),
        picture.rows(train),
        picture.rows(test, 1, colour=theme.HELD_OUT, marker=theme.TRIANGLE, hollow=True, name="held out"),
    ]
    high = float(max(training.max(), held_out[best]))
    limits = marks.padded(
        [max(min(held_out.min(), training.min()), held_out[best] - 1.5), min(high, held_out[best] + 1.5)]
    )
    if mixture:
        x = marks.whole_axis("Gaussians", 1, int(settings[-1]))
    else:
        x = Axis("bandwidth, in standard deviations", (settings[0] / 1.15, settings[-1] * 1.15), log=True)
    scores = Plot(
        "scores",
        "Log-likelihood",
        score_curves(settings, training, held_out, best, limits),
        x=x,
        y=Axis("per row; higher is better", limits),
        timeline=settings,
        legend=SCORE_KEYS,
    )
    meanings = {
        "good fit": "Nothing here predicts new rows much better.",
        "memorising": "The density memorises its own points.",
        "too smooth": "Real structure is smoothed away.",
    }
    titles = Frames([f"{name}: {verdict}" for name, verdict in zip(names, verdicts, strict=True)])
    uses = [each if mixture or each <= WIDEST else None for each in settings.tolist()]
    return Scene(
        [picture.panel(titles, tracks, ROW_KEYS, strips=2), scores],
        [
            f"{name}: mean log-likelihood {number(seen)} on training rows and {number(unseen)} on held-out rows. "
            + meanings[verdict]
            for name, seen, unseen, verdict in zip(names, training, held_out, verdicts, strict=True)
        ],
        results=sweep.results,
        seconds=0.7 if mixture else 0.3,
        focus=focus,
        sweep=Sweep("components" if mixture else "bandwidth", uses),
        hint="Click the chart, or step along the timeline, to choose another density.",
        metrics=[
            Metric(f"{name} log-likelihood", Frames([number(each) for each in values]), help)
            for name, values, help in (
                ("Training", training, "The mean over the rows."),
                (
                    "Held-out",
                    held_out,
                    "The mean over the rows. They also pick the best setting, which flatters its score.",
                ),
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
