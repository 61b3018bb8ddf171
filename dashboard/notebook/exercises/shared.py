"""How every exercise's picture tells the student's answer from the reference."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ....engine.arrays import Array
from ....engine.exercises.checking import Trial
from ...scene import theme
from ...scene.marks import padded, xy
from ...scene.panels import Axis, Key, Plot
from ...scene.tracks import Track
from ...scene.words import capitalised

# The reference is a broad pale band, so that a right answer is seen to lie on top of it.
REFERENCE: dict[str, Any] = {"name": "reference", "colour": theme.MUTED, "opacity": 0.45}
YOURS: dict[str, Any] = {"name": "yours", "colour": theme.ACCENT}
BROAD = 8.0
KEYS = Key("Reference", theme.MUTED, dash="solid"), Key("Yours", theme.ACCENT, dash="solid")


def heading(trial: Trial) -> str:
    return capitalised(trial.case.name)


def flat(points: ArrayLike) -> Array:
    """The first two coordinates. A single one is laid along a line."""
    points = np.asarray(points, float)
    return points[..., :2] if points.shape[-1] > 1 else xy(points[..., 0], 0)


def drawable(numbers: ArrayLike) -> Array:
    """What has blown up is hidden."""
    return np.where(np.abs(numbers) < 1e12, numbers, np.nan)


def cloud_plot(trial: Trial, tracks: Sequence[Track], legend: Sequence[Key] = KEYS) -> Plot:
    """The case's points, and its queries if it has any, fill the panel."""
    arguments = trial.case.arguments
    points = np.vstack([arguments[name] for name in ("points", "queries") if name in arguments])
    features, (across, up) = points.shape[1], flat(points).T
    title = heading(trial) + f" (the first 2 of {features} features)" * (features > 2)
    x, y = Axis("feature 0", padded(across, 0.15)), Axis("feature 1", padded(up, 0.15), hidden=features == 1)
    return Plot("picture", title, tracks, x=x, y=y, equal=True, legend=legend)
