"""The frames of k-means on a photo: which are shown, and the centres, shares and colours in each."""

from typing import NamedTuple

import numpy as np

from .....engine.arrays import Array, Matrix
from .....engine.cache import cached
from .....engine.clustering.kmeans import Move
from .....engine.clustering.nearest import nearest
from .....engine.clustering.photo.colours import to_srgb
from .....engine.clustering.starts import Seed
from .....engine.clustering.studies.photo import Repainting
from .....engine.clustering.studies.steering import Edited, HalfStep, half_steps_of
from .....engine.run import spaced
from .film import Shot

_DOTS, _SEED_FRAMES = 2200, 8


class Story(NamedTuple):
    """One entry a frame. Frame 0, the photo itself, has no shot."""

    frames: list[HalfStep]
    rounds: list[int]
    shots: list[Shot]
    centres: Array  # (frames, k, 3), NaN until placed
    palettes: Array  # (frames, k, 3)
    shares: Matrix  # (frames, k)
    errors: list[float]  # inertia per pixel
    dots: Matrix  # (n, 3) some of the colours
    dot_colours: Array  # (frames, n, 3)


@cached
def tell(result: Repainting) -> Story:
    cloud, start, run = result.cloud, result.attempt.start, result.replay()
    k = len(start)
    seeds = [HalfStep(Seed(start[:count])) for count in [0, *sorted(spaced(k - 1, _SEED_FRAMES + 1) - {0, k})]]
    frames = seeds + half_steps_of(run)

    # Common colours are likelier to be drawn, but not in full proportion, or the rare ones would never show.
    ladder = np.sqrt(cloud.weights).cumsum()
    dots = cloud.points[np.unique(np.searchsorted(ladder, (np.arange(_DOTS) + 0.5) * ladder[-1] / _DOTS))]
    dots = cloud.points if len(cloud.points) <= _DOTS else dots
    centres = np.full((len(frames), k, 3), np.nan)
    for place, (step, _) in enumerate(frames):
        centres[place, : len(step.centres)] = step.centres[:, :3]
    palettes = to_srgb(np.nan_to_num(centres), cloud.space)
    shares, errors = np.full((len(frames), k), np.nan), [np.nan]
    shots: list[Shot] = []
    dot_colours = [to_srgb(dots[:, :3], cloud.space)]
    for place, (step, _) in enumerate(frames[1:], 1):
        assert not isinstance(step, Edited)
        sizes, error = result.standing(step)
        shots.append(Shot(shots[-1].centres if isinstance(step, Move) else step.centres, palettes[place, : len(sizes)]))
        shares[place, : len(sizes)] = sizes
        errors.append(error)
        dot_colours.append(palettes[place].take(nearest(dots, shots[-1].centres)[0], axis=0))
    rounds = [0] * len(seeds) + [number // 2 + 1 for number in run.numbers]
    return Story(frames, rounds, shots, centres, palettes, shares, errors, dots[:, :3], np.array(dot_colours))


def with_exact_end(story: Story, result: Repainting) -> Story:
    """The last frame's numbers, from every pixel rather than from the shades or the sample."""
    shares, pixels = story.shares.copy(), result.totals.sizes.sum()
    shares[-1, result.attempt.end.sizes > 0] = result.totals.sizes / pixels
    # A sample's inertia can lie below the true one, and must not seem to rise at the end.
    error = story.errors[-1] if result.cloud.position else result.totals.inertia / pixels
    return story._replace(shares=shares, errors=[*story.errors[:-1], error])
