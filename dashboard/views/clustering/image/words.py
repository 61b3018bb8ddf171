"""What each frame of k-means on a photo did, in words and in arithmetic."""

import numpy as np

from .....engine.clustering.kmeans import Assign, Move
from .....engine.clustering.nearest import nearest
from .....engine.clustering.photo.colours import hex_code
from .....engine.clustering.photo.segmentation import Cloud
from .....engine.clustering.studies.photo import Repainting
from .....engine.data.wording import counted
from ....scene.words import number, percent, point
from .result import decibels
from .settings import Settings
from .story import Story


def captions(s: Settings, story: Story, result: Repainting) -> list[str]:
    cloud, k = result.cloud, story.shares.shape[1]
    total, picks = cloud.counts.sum(), len(s.picked(s.k))
    captions = [
        f"The photo has {counted(cloud.visible, 'pixel')} in {counted(len(cloud.colours), 'colour')}. "
        f"k-means looks for the {counted(k, 'colour')} that can stand in for them best."
    ]
    for place, (step, _) in enumerate(story.frames[1:], 1):
        count, error, round_ = len(step.centres), number(story.errors[place]), story.rounds[place]
        if isinstance(step, Move):
            what = "colour and position" if cloud.position else "colour"
            revived = " An empty cluster took the pixel farthest from its centroid." if step.revived else ""
            text = (
                f"Move {round_}: each centroid becomes the mean {what} of its pixels. "
                f"Inertia per pixel falls to {error}.{revived}"
            )
        elif isinstance(step, Assign) and place == len(story.frames) - 1:
            settled = (
                "no pixel changes cluster"
                if not step.changed
                else f"only {percent(step.changed / total, 2)} of the pixels change cluster"
            )
            quality = (
                f", at {decibels(result.psnr)}"
                if (result.scored or not s.position) and np.isfinite(result.psnr)
                else ""
            )
            text = (
                f"Assign {round_}: {settled}, so k-means stops. "
                f"{len(cloud.colours):,} colours have become {len(result.palette)}{quality}."
            )
        elif isinstance(step, Assign) and round_ > 1:
            text = (
                f"Assign {round_}: {percent(step.changed / total)} of the pixels switch to a nearer centroid. "
                f"Inertia per pixel falls to {error}."
            )
        else:
            if count <= picks:
                how = "the pixel that you picked"
            elif count == 1 or s.start == "random":
                how = "a random pixel"
            else:
                how = "a colour far from the others (k-means++)"
            then = (
                "Assign 1: every pixel takes its nearest centroid's colour."
                if count == k
                else "Pixels show their nearest centroid so far."
            )
            text = f"Centroid {count} of {k} starts at {hex_code(story.palettes[place, count - 1])}, {how}. {then}"
        captions.append(text)
    return captions


def arithmetic(cloud: Cloud, story: Story) -> list[str]:
    """Follow the commonest colour, and the centre that it joins."""
    example, lines = cloud.points[cloud.weights.argmax()], ["No centroids yet."]
    for (step, _), shot, error in zip(story.frames[1:], story.shots, story.errors[1:], strict=True):
        (cluster,), (cost,) = nearest(example[None], shot.centres)
        centre = f"μ{cluster + 1} = {point(step.centres[cluster])}"
        if isinstance(step, Move):
            line = f"The mean of {number(np.rint(step.sizes[cluster]))} pixels: {centre}"
        else:
            line = f"x = {point(example)} is nearest to {centre}: |x − μ|² = {number(cost)}"
        lines.append(f"{line}\nJ / n = {number(error)}")
    return lines
