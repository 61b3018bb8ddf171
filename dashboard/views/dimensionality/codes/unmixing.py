"""Two microphones hear two sources. PCA makes the recordings uncorrelated; only ICA separates them."""

import numpy as np

from .....engine.arrays import Array
from .....engine.dimensionality.codes.ica import whiten
from .....engine.dimensionality.studies.separation import separation
from ....scene import Axis, Code, Counter, Download, Frames, Lines, Metric, Plot, Points, Scene, marks, theme
from ....scene.frames import Texts, Values
from ....scene.words import fixed, number
from ..shared.rows import SHADES
from .guide import UNMIXING
from .settings import Settings

_DRAWN_MOMENTS = 180


def unmixing(s: Settings) -> Scene:
    study = separation(s.leak)
    sources, run, signals = study.sources, study.run, study.signals
    correlations, shared, matches = study.correlations, study.shared_bits, study.matches
    turns = study.turns
    captions = [
        f"Two microphones record a hum and a sawtooth. The recordings have correlation {fixed(correlations[0], 2)}.",
        f"PCA turns the cloud until the correlation is 0. Yet the signals share {shared[1]:.2f} bits: what knowing one "
        "says about the other.",
        "Whitening gives both signals variance 1. Now every turn leaves them uncorrelated, so PCA cannot choose.",
        *(
            f"ICA turns the axes by {number(turn, 2)}°, towards signals that "
            f"are less Gaussian. They now share {bits:.2f} bits."
            for turn, bits in zip(turns, shared[3:], strict=True)
        ),
    ]
    if study.recovered:
        captions[-1] += " The sources are back, up to order and sign."
    titles = ["What the microphones hear", "After PCA", "Whitened", *["After ICA"] * len(turns)]
    cloud = Points(
        Frames(signals, glide=True),
        rgb=marks.shades(sources[:, 1], SHADES),
        size=5,
        link="moment",
        given=True,
        name="data",
    )
    x, y = Axis("first signal", (-2.8, 2.8)), Axis("second signal", (-2.8, 2.8))
    return Scene(
        [
            Plot(
                "cloud",
                Frames([f"{title}: one dot for each moment" for title in titles]),
                [cloud],
                x=x,
                y=y,
                equal=True,
            ),
            _waves("signals", Frames(titles), Frames(_stacked(signals), glide=True), given=True),
            _waves("sources", "The true sources", _stacked(sources)),
        ],
        captions,
        results=study.results,
        guide=UNMIXING,
        counter=Counter("Step", np.arange(len(captions))),
        seconds=1.1,
        phases=["PCA", "Whiten", *["ICA step"] * len(turns), ""],
        hint="Dots are coloured by the sawtooth's true value. Once unmixed, colour follows one axis only.",
        metrics=[
            Metric(
                "Correlation",
                Frames.of(fixed, correlations, 2),
                "Between the two signals. At 0 they may still be dependent.",
            ),
            Metric(
                "Mutual information",
                Frames([f"{bits:.2f} bits" for bits in shared]),
                "What one signal says about the other, counted on an 8 × 8 grid.",
            ),
            Metric(
                "Match with the sources",
                Frames([f"{match:.3f}" for match in matches]),
                "The size of the correlation between a source and its best signal, for the worse source.",
            ),
        ],
        formula=[
            r"W^{+} = E[\tanh(Wz) \, z^\top] - \mathrm{diag}(E[1 - \tanh^2(Wz)]) \, W",
            r"W \leftarrow (W^{+} W^{+\top})^{-1/2} W^{+}",
        ],
        arithmetic=["", "", *(f"W = {np.round(step.rotation, 3).tolist()}" for step in run.steps)],
        code=Code.following(run, whiten, steps=[0, 0, *range(len(run.steps))]),
        downloads=[Download("Signals", "signals.csv", study.table)],
    )


def _stacked(signals: Array) -> Array:
    """The start of (..., moments, 2) signals as two curves, the first above the second."""
    heights = signals[..., :_DRAWN_MOMENTS, :] + np.array([2.8, -2.8])
    return marks.xy(np.arange(_DRAWN_MOMENTS), heights.swapaxes(-1, -2))


def _waves(name: str, title: Texts, curves: Values, given: bool = False) -> Plot:
    y = Axis(range=(-5.8, 5.8), ticks={2.8: "first", -2.8: "second"})
    return Plot(
        name, title, [Lines(curves, colour=theme.INK, width=1.8, given=given, name="waves")], x=Axis("time"), y=y
    )
