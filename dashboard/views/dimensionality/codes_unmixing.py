"""Two microphones hear two sources. PCA makes the recordings uncorrelated; only ICA separates them."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ....engine.arrays import Array
from ....engine.dimensionality.ica import dependence, fast_ica, mixed, two_sources, whiten
from ....engine.dimensionality.pca import fit_pca
from ....engine.run import record
from ...scene import Axis, Code, Download, Frames, Lines, Metric, Plot, Points, Scene, marks, theme
from ...scene.frames import Texts, Values
from ...scene.words import fixed, number
from .rows import SHADES

if TYPE_CHECKING:
    from .codes import Settings

_MOMENTS, _DRAWN_MOMENTS, _MOST_STEPS = 1500, 180, 50


def unmixing(s: "Settings") -> Scene:
    sources = two_sources(_MOMENTS)
    heard = mixed(sources, s.leak)
    axes = fit_pca(heard)
    white = whiten(axes, heard)
    run = record(fast_ica(white), _MOST_STEPS)
    signals = np.array([heard, axes.encode(heard), *(white @ step.rotation.T for step in run.steps)])
    correlations = [round(float(np.corrcoef(pair.T)[0, 1]), 9) for pair in signals]
    shared = [dependence(pair) for pair in signals]
    matches = [_match(pair, sources) for pair in signals]
    angles = [np.degrees(np.arctan2(*step.rotation[0, ::-1])) for step in run.steps]

    captions = [
        f"Two microphones record a hum and a sawtooth. The recordings have correlation {fixed(correlations[0], 2)}.",
        f"PCA turns the cloud until the correlation is 0. Yet the signals share {shared[1]:.2f} bits: what knowing one "
        "says about the other.",
        "Whitening gives both signals variance 1. Now every turn leaves them uncorrelated, so PCA cannot choose.",
        *(
            f"ICA step {step} turns the axes by {number(angles[step] - angles[step - 1], 2)}°, towards signals that "
            f"are less Gaussian. They now share {shared[step + 2]:.2f} bits."
            for step in range(1, len(angles))
        ),
    ]
    if matches[-1] > 0.99:
        captions[-1] += " The sources are back, up to order and sign."
    titles = ["What the microphones hear", "After PCA", "Whitened", *["After ICA"] * (len(angles) - 1)]
    cloud = Points(
        Frames(signals, glide=True), rgb=marks.shades(sources[:, 1], SHADES), size=5, link="moment", given=True
    )
    x, y = Axis("first signal", (-2.8, 2.8)), Axis("second signal", (-2.8, 2.8))
    return Scene(
        [
            Plot("cloud", Frames([f"{title}: one dot a moment" for title in titles]), [cloud], x=x, y=y, equal=True),
            _waves("signals", Frames(titles), Frames(_stacked(signals), glide=True), given=True),
            _waves("sources", "The true sources", _stacked(sources)),
        ],
        captions,
        results=lambda: {
            "correlation": {"mixed": correlations[0], "pca": correlations[1], "ica": correlations[-1]},
            "mutual_information": {"mixed": shared[0], "pca": shared[1], "ica": shared[-1]},
            "match": {"mixed": matches[0], "pca": matches[1], "ica": matches[-1]},
        },
        seconds=1.1,
        phases=["PCA", "Whiten", *["ICA step"] * (len(angles) - 1), ""],
        hint="Dots are coloured by the sawtooth's true value. Once unmixed, colour follows one axis only.",
        metrics=[
            Metric("Correlation", Frames([fixed(value, 2) for value in correlations])),
            Metric("Shared information", Frames([f"{bits:.2f} bits" for bits in shared]), "On an 8 × 8 grid."),
            Metric(
                "Match with the sources", Frames([f"{match:.3f}" for match in matches]),
                "The size of the correlation between a source and its best signal, for the worse source.",
            ),
        ],
        formula=[
            r"W^{+} = E[\tanh(Wz) \, z^\top] - \mathrm{diag}(E[1 - \tanh^2(Wz)]) \, W",
            r"W \leftarrow (W^{+} W^{+\top})^{-1/2} W^{+}",
        ],
        arithmetic=["", "", *(f"W = {np.round(step.rotation, 3).tolist()}" for step in run.steps)],
        code=Code.following(run, whiten, steps=[0, 0, *range(len(angles))]),
        script=lambda: (
            "from mlscope.engine.dimensionality.ica import dependence, fast_ica, mixed, two_sources, whiten\n"
            "from mlscope.engine.dimensionality.pca import fit_pca\nfrom mlscope.engine.run import record\n\n"
            f"heard = mixed(two_sources({_MOMENTS}), leak={s.leak})\nwhite = whiten(fit_pca(heard), heard)\n"
            f"found = white @ record(fast_ica(white), {_MOST_STEPS}).last.rotation.T\n"
            "signals = {'mixed': heard, 'pca': white, 'ica': found}\n"
            "results = {'mutual_information': {name: dependence(pair) for name, pair in signals.items()}}\n"
        ),
        downloads=[
            Download(
                "Signals", "signals.csv",
                lambda: pd.DataFrame(
                    np.hstack([sources, *signals[[0, 1, -1]]]),
                    columns=[f"{name}_{place}" for name in ("source", "mixed", "pca", "ica") for place in (1, 2)],
                ),
            )
        ],
    )  # fmt: skip


def _match(signals: Array, sources: Array) -> float:
    return float(np.abs(np.corrcoef(sources.T, signals.T)[:2, 2:]).max(axis=1).min())


def _stacked(signals: Array) -> Array:
    """The start of (..., moments, 2) signals as two curves, the first above the second."""
    heights = signals[..., :_DRAWN_MOMENTS, :] + np.array([2.8, -2.8])
    return marks.xy(np.arange(_DRAWN_MOMENTS), heights.swapaxes(-1, -2))


def _waves(name: str, title: Texts, curves: Values, given: bool = False) -> Plot:
    y = Axis(range=(-5.8, 5.8), ticks={2.8: "first", -2.8: "second"})
    return Plot(name, title, [Lines(curves, colour=theme.INK, width=1.8, given=given)], x=Axis("time"), y=y)
