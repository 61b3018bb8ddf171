"""Joining the player's PNG frames into a GIF."""

import io
from collections.abc import Sequence
from typing import IO

import numpy as np
from PIL import Image

SHORTEST_MS = 20  # browsers slow down any frame that is shorter
REST_MS = 2000  # on the last frame, before the loop starts again


def joined(files: Sequence[IO[bytes]], milliseconds: int) -> bytes:
    frames = [Image.open(file, formats=["PNG"]).convert("RGB") for file in files]
    # With one palette for all, what stands still neither flickers nor is stored twice.
    some = np.vstack([np.asarray(frame) for frame in [*frames[:: len(frames) // 4 or 1], frames[-1]]])
    palette = Image.fromarray(some).quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=200_000)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [max(milliseconds, SHORTEST_MS)] * len(rest) + [REST_MS]
    gif = io.BytesIO()
    first.save(gif, "GIF", save_all=True, append_images=rest, duration=durations if rest else REST_MS, loop=0)
    return gif.getvalue()
