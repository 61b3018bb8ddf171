"""t-SNE: move points on a map until their neighbours there match their neighbours in the data.

P says how strongly two rows are neighbours in the data, Q the same on the map, and gradient descent lowers KL(P‖Q).
This is van der Maaten and Hinton's method with scikit-learn's schedule. As there, P covers each row's nearest
3 × perplexity others. Unlike there, the push between all pairs is summed exactly.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, triu

from ..arrays import Matrix, Vector
from ..compiling import kernel
from ..errors import InputError
from ..neighbours import nearest_others
from .pca import fit_pca

EXAGGERATION = 12.0  # early on, neighbours pull this many times harder, so that groups gather first
EXAGGERATED_STEPS = 250


class MapStep(NamedTuple):
    points: Matrix  # (rows, 2)
    divergence: float  # KL(P‖Q), always without the exaggeration


def tsne(rows: Matrix, perplexity: float = 30, start: Matrix | None = None) -> Iterator[MapStep]:
    """Descend from `start`, or from the principal plane, with momentum and a separate gain for each coordinate."""
    forces = Forces(affinities(rows, perplexity))
    points = _huddled(fit_pca(rows, 2).encode(rows) if start is None else start)
    learning_rate = max(len(rows) / EXAGGERATION / 4, 50)
    velocity, gains = np.zeros_like(points), np.ones_like(points)
    for step in count():
        if step == EXAGGERATED_STEPS:
            velocity, gains = np.zeros_like(points), np.ones_like(points)
        exaggeration, momentum = (EXAGGERATION, 0.5) if step < EXAGGERATED_STEPS else (1.0, 0.8)
        pull, push, divergence = forces.at(points)
        yield MapStep(points.T, divergence)
        gradient = exaggeration * pull - push  # 4 Σⱼ (pᵢⱼ − qᵢⱼ) wᵢⱼ (yᵢ − yⱼ)
        gains = np.maximum(np.where(velocity * gradient < 0, gains + 0.2, gains * 0.8), 0.01)
        velocity = momentum * velocity - learning_rate * gains * gradient
        points = points + velocity


def affinities(rows: Matrix, perplexity: float) -> csr_array:
    """P: a Gaussian around each row, just wide enough to cover `perplexity` neighbours, then made symmetric."""
    n = len(rows)
    if not 1 <= perplexity <= n - 1:
        raise InputError(f"Perplexity counts neighbours, so {n} rows allow 1 to {n - 1}, not {perplexity:g}.")
    others, distances = nearest_others(rows, min(n - 1, int(3 * perplexity + 1)))
    squares = distances**2 - distances.min(axis=1, keepdims=True) ** 2
    squares = (squares / np.maximum(squares.max(axis=1, keepdims=True), 1e-300)).astype(np.float32)
    weights = np.exp(np.maximum(-sharpness(squares, perplexity) * squares, -40))
    shares = weights / weights.sum(axis=1, keepdims=True)
    one_way = csr_array((shares.ravel(), others.ravel(), np.arange(n + 1) * others.shape[1]), shape=(n, n))
    return (one_way + one_way.T) / (2 * n)


def sharpness(squares: Matrix, perplexity: float) -> Matrix:
    """For each row, the 1 / 2σ² at which the weights of its neighbours have this perplexity."""
    log_sharpness, stride = np.full((len(squares), 1), 15, np.float32), 16.0
    for _ in range(22):  # bisection, for all rows at once
        exponents = np.maximum(-np.exp(log_sharpness) * squares, -60)
        weights = np.exp(exponents)
        total = weights.sum(axis=1, keepdims=True)
        entropy = np.log(total) - np.vecdot(weights, exponents)[:, None] / total
        log_sharpness += np.where(entropy > np.log(perplexity), stride, -stride)
        stride /= 2
    return np.exp(log_sharpness)


class Forces:
    """The two halves of the gradient of KL(P‖Q), for points laid out as (2, rows)."""

    def __init__(self, p: csr_array) -> None:
        pairs = csr_array(triu(p))  # P is symmetric, so each pair is kept once and counted twice
        self._starts, self._others = pairs.indptr.astype(np.uint32), pairs.indices.astype(np.uint32)
        self._p = pairs.data.astype(np.float32)
        self._entropy = -2 * float(self._p @ np.log(self._p, dtype=float))
        self._closeness = np.empty_like(self._p)

    def at(self, points: Matrix) -> tuple[Matrix, Matrix, float]:
        """The pull of true neighbours, the push of all points, and the divergence."""
        pull = _pull(points[0], points[1], self._starts, self._others, self._p, self._closeness)
        push, total = _push(points[0], points[1])
        cross_entropy = np.log(total) - 2 * float(self._p @ np.log(self._closeness, out=self._closeness))
        return 4 * pull, 4 / total * push, max(float(cross_entropy - self._entropy), 0.0)


def _huddled(start: Matrix) -> Matrix:
    """The start as (2, rows), shrunk until every point can feel every other."""
    points = np.zeros((2, len(start)), np.float32)
    points[: start.shape[1]] = start.T / start[:, 0].std() * 1e-4
    return points


@kernel(fastmath=True, error_model="numpy")
def _pull(x: Vector, y: Vector, starts: Vector, others: Vector, p: Vector, closeness: Vector) -> Matrix:
    """Σⱼ pᵢⱼ wᵢⱼ (yᵢ − yⱼ), where the closeness w = 1 / (1 + distance²). Each w is written to `closeness`."""
    pull = np.zeros((2, len(x)), np.float32)
    pull_x, pull_y = pull[0], pull[1]
    for i in range(len(x)):
        own_x = own_y = np.float32(0)
        xi, yi = x[i], y[i]
        for edge in range(np.uint64(starts[i]), np.uint64(starts[i + 1])):
            j = others[edge]
            dx, dy = xi - x[j], yi - y[j]
            w = np.float32(1) / (np.float32(1) + dx * dx + dy * dy)
            closeness[edge] = w
            strength = p[edge] * w
            own_x += strength * dx
            own_y += strength * dy
            pull_x[j] -= strength * dx
            pull_y[j] -= strength * dy
        pull_x[i] += own_x
        pull_y[i] += own_y
    return pull


@kernel(fastmath=True, error_model="numpy")
def _push(x: Vector, y: Vector) -> tuple[Matrix, float]:
    """Σⱼ wᵢⱼ² (yᵢ − yⱼ) for each point, and the total of all w. Each pair is visited once and pushes both ways."""
    push = np.zeros((2, len(x)), np.float32)
    push_x, push_y, total = push[0], push[1], 0.0
    for i in range(len(x)):
        own_x = own_y = own_total = np.float32(0)
        xi, yi = x[i], y[i]
        for j in range(i):
            dx, dy = xi - x[j], yi - y[j]
            w = np.float32(1) / (np.float32(1) + dx * dx + dy * dy)
            own_total += w
            own_x += w * w * dx
            own_y += w * w * dy
            push_x[j] -= w * w * dx
            push_y[j] -= w * w * dy
        push_x[i], push_y[i] = own_x, own_y
        total += 2.0 * float(own_total)
    return push, total
