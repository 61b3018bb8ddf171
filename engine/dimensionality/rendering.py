"""Pictures of a toy duck from any side: hundreds of pixels that depend on just two angles."""

import numpy as np

from ..arrays import Array, Matrix, Vector

# Each part is an ellipsoid: its centre, its radii, and how bright it is. x points forward, y up, z to the right.
_PARTS = [
    ((-0.08, -0.24, 0.0), (0.62, 0.38, 0.45), 0.8),  # body
    ((0.3, 0.36, 0.0), (0.3, 0.3, 0.3), 1.0),  # head
    ((0.66, 0.3, 0.0), (0.22, 0.07, 0.15), 0.55),  # beak
    ((-0.66, 0.02, 0.0), (0.17, 0.24, 0.15), 0.9),  # tail
    ((-0.12, -0.16, 0.38), (0.36, 0.19, 0.13), 0.5),  # wings
    ((-0.12, -0.16, -0.38), (0.36, 0.19, 0.13), 0.5),
    ((0.44, 0.45, 0.22), (0.06, 0.06, 0.06), 0.1),  # eyes
    ((0.44, 0.45, -0.22), (0.06, 0.06, 0.06), 0.1),
]


def render(turns: Vector, tilts: Vector, side: int = 32) -> Matrix:
    """One row of side × side pixels of brightness 0 to 1 for each pair of angles, in degrees."""
    right, up, towards = _camera(np.radians(turns), np.radians(tilts))
    grid = ((np.arange(side) + 0.5) / side * 2 - 1).astype(np.float32)
    on_screen = grid[None, None, :] * right[..., None, None] - grid[None, :, None] * up[..., None, None]
    nearest = np.full(on_screen.shape[1:], -np.inf, np.float32)
    picture = np.zeros_like(nearest)
    for centre, radii, brightness in _PARTS:
        # Squeezed by its radii, the part is a unit ball, which each pixel's ray meets where |start + t ray| = 1.
        squeeze = 1 / np.array(radii, np.float32)[:, None, None, None]
        start = (on_screen - np.array(centre, np.float32)[:, None, None, None]) * squeeze
        ray = towards[..., None, None] * squeeze
        a, b, c = (ray * ray).sum(axis=0), (start * ray).sum(axis=0), (start * start).sum(axis=0) - 1
        chord = np.sqrt(np.maximum(b * b - a * c, 0) / a)  # 1 through the middle, 0 at the rim
        depth = chord / np.sqrt(a) - b / a
        seen = (chord > 0) & (depth > nearest)
        np.copyto(nearest, depth, where=seen)
        np.copyto(picture, brightness * (0.35 + 0.65 * chord), where=seen)
    return picture.reshape(len(picture), -1).astype(float)


def angle_grid(turns: Vector, tilts: Vector) -> Matrix:
    """Every (turn, tilt) pair, the turn changing fastest."""
    return np.column_stack([np.tile(turns, len(tilts)), np.repeat(tilts, len(turns))])


def cross_fade(first: Vector, last: Vector, shares: Vector) -> Matrix:
    """The pictures on the straight line between two pictures."""
    return np.outer(1 - shares, first) + np.outer(shares, last)


def _camera(turn: Vector, tilt: Vector) -> Array:
    """The screen's right, its up, and the direction towards the viewer: (3 vectors, xyz, pictures)."""
    around = turn + np.pi / 2  # unturned, the duck faces the viewer
    sin, cos = np.sin(around), np.cos(around)
    right = [cos, np.zeros_like(turn), -sin]
    up = [-sin * np.sin(tilt), np.cos(tilt), -cos * np.sin(tilt)]
    towards = [sin * np.cos(tilt), np.sin(tilt), cos * np.cos(tilt)]
    return np.array([right, up, towards], np.float32)
