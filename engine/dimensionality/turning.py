"""Turning axes: what one direction keeps and loses, and the rotation that carries some axes onto others."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, Matrix, Vector


class TradeOff(NamedTuple):
    kept: Array  # the variance of the points' shadows on the axis
    lost: Array  # their squared distances to it, summed and divided by the same divisor


def trade_off(points: Matrix, degrees: Vector, divisor: int | None = None) -> TradeOff:
    """For an axis through the mean of 2D points at each angle. By Pythagoras, kept + lost never changes."""
    covariance = np.cov(points.T, ddof=len(points) - divisor if divisor else 1)
    along = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    across = np.array([-along[1], along[0]])
    kept = np.sum(along * (covariance @ along), axis=0)  # with c = dᵀx, Σc² / divisor is dᵀCd
    lost = np.sum(across * (covariance @ across), axis=0)  # and the miss x − x̂ lies at right angles to d
    return TradeOff(np.maximum(kept, 0), np.maximum(lost, 0))


def direction_of(x: float, y: float) -> float:
    """The angle of the axis along (x, y), from 0 to 180 degrees."""
    return float(np.degrees(np.arctan2(y, x)) % 180)


def turn(start: Matrix, end: Matrix, shares: Vector) -> Array:
    """Perpendicular unit axes (axes, columns) at each share of a steady rotation from `start` to `end`.

    If the axes fill their whole space and `end` is a mirror image of `start`, no rotation leads there.
    The last axis then arrives pointing backwards.
    """
    from scipy.linalg import schur

    count = len(start)
    space = np.linalg.qr(np.vstack([start, end]).T).Q  # all the movement happens in here
    before, after = _completed(start @ space), _completed(end @ space)
    if len(before) > count:  # line up the unseen axes, so that they do not spin for nothing
        left, _, right = np.linalg.svd(before[count:] @ after[count:].T)
        left[:, -1] *= np.sign(np.linalg.det(left @ right) * np.linalg.det(before @ after.T))
        after[count:] = left @ right @ after[count:]
    elif np.linalg.det(before @ after.T) < 0:
        after[-1] *= -1

    # Any rotation is a set of ordinary turns in perpendicular planes, which Schur's form lays bare.
    blocks, planes = schur(before.T @ after)[:2]
    paired = np.flatnonzero(np.diag(blocks, -1))
    reversed_axes = [i for i in np.flatnonzero(np.diag(blocks) < 0) if i not in paired and i - 1 not in paired]
    turns = np.tile(np.eye(len(blocks)), (len(shares), 1, 1))
    for i, j in [*zip(paired, paired + 1, strict=True), *zip(reversed_axes[::2], reversed_axes[1::2], strict=True)]:
        angles = shares * np.arctan2(blocks[j, i], blocks[i, i])
        turns[:, i, i] = turns[:, j, j] = np.cos(angles)
        turns[:, j, i], turns[:, i, j] = np.sin(angles), -np.sin(angles)
    return before[:count] @ planes @ turns @ (space @ planes).T


def _completed(axes: Matrix) -> Matrix:
    """The same axes, followed by enough perpendicular ones to fill their space."""
    return np.vstack([axes, np.linalg.svd(axes).Vh[len(axes) :]])


def off_diagonal(covariance: Matrix) -> float:
    """The share of the matrix's squared entries that lies off its diagonal."""
    squares = (covariance / (np.abs(covariance).max() or 1)) ** 2
    return float(max(1 - np.trace(squares) / squares.sum(), 0))
