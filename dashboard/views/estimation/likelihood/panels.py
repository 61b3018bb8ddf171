"""Prior, likelihood and posterior over one parameter."""

import numpy as np

from .....engine.arrays import Array, Matrix, Vector
from ....scene import Frames, Key, Lines, Text, Track, marks, theme

PRIOR, LIKELIHOOD, POSTERIOR = theme.MUTED, theme.ORANGE, theme.BLUE
MLE, MAP = "Maximum likelihood (MLE)", "Posterior peak (MAP)"

BELIEF_KEYS = [
    Key("prior", PRIOR, dash="dash"),
    Key("likelihood", LIKELIHOOD, dash="solid"),
    Key("posterior", POSTERIOR, dash="solid"),
]


def peak_at_one(heights: Array) -> Array:
    peaks = heights.max(axis=-1, keepdims=True)
    return heights / np.where(peaks > 0, peaks, 1)


def belief_tracks(
    x: Vector, prior: Vector, likelihood: Matrix, posterior: Matrix, mle: Vector, peak: Vector
) -> list[Track]:
    """The three curves, each scaled to a peak of 1, with MLE and MAP marked. The last four have a row a frame."""
    tracks: list[Track] = [
        Lines(marks.xy(x, peak_at_one(prior)), colour=PRIOR, dash="dash", width=2.5, given=True, name="prior"),
        Lines(
            Frames(marks.band(x, 0, peak_at_one(posterior))), colour=POSTERIOR, fill=0.18, width=2.5, name="posterior"
        ),
        Lines(Frames(marks.xy(x, peak_at_one(likelihood))), colour=LIKELIHOOD, width=2.5, name="likelihood"),
    ]
    for name, at, colour in (("MAP", peak, POSTERIOR), ("MLE", mle, LIKELIHOOD)):
        place = "above left" if (peak[-1] <= mle[-1]) == (name == "MAP") else "above right"
        stem = marks.segments(marks.xy(at, 0), marks.xy(at, 1.03))
        tracks.append(Lines(Frames(stem), colour=colour, width=1.5, dash="dot", name=name))
        tracks.append(Text(Frames(stem[:, 1:]), [name], colour=colour, place=place, bold=True, name=name))
    return tracks
