"""The support vector machine, trained by sequential minimal optimisation (SMO).

A machine tells two classes apart by the score b + Σ βᵢ k(xᵢ, x), where βᵢ = αᵢyᵢ is row i's say.
More classes get one machine for each pair of them.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Matrix, Vector
from ..progress import checkpoint, tracked

TOLERANCE = 1e-3
_CACHE_BYTES = 200 * 2**20
_KERNEL_VALUES_AT_ONCE = 2**20


class Kernel(NamedTuple):
    """How alike two points are: a·b, (γ a·b + 1)^degree, or exp(−γ‖a − b‖²)."""

    kind: str  # "linear", "polynomial" or "gaussian"
    gamma: float
    degree: int = 3

    def against(self, rows: Matrix) -> Callable[[Matrix], Matrix]:
        """A function from points to their kernel values with `rows`, as (points, rows)."""
        if self.kind != "gaussian":
            return lambda points: self._of_products(points @ rows.T)
        # Distances come from dot products, which keep their digits only near the origin.
        centre = rows[:1]
        doubled = np.ascontiguousarray(2 * self.gamma * (rows - centre).T)
        squares = self.gamma * np.square(rows - centre).sum(axis=1)

        def bumps(points: Matrix) -> Matrix:
            offsets = points - centre
            exponents = offsets @ doubled
            exponents -= squares
            exponents -= self.gamma * np.square(offsets).sum(axis=1, keepdims=True)
            # Bumps below e⁻⁶⁰ add nothing, and numbers near underflow are very slow to multiply.
            return np.exp(exponents.clip(-60, 0, out=exponents), out=exponents)

        return bumps

    def with_itself(self, rows: Matrix) -> Vector:
        return np.ones(len(rows)) if self.kind == "gaussian" else self._of_products(np.square(rows).sum(axis=1))

    def _of_products(self, products: Array) -> Array:
        return products if self.kind == "linear" else (self.gamma * products + 1) ** self.degree


class Trade(NamedTuple):
    """One machine, after `amount` of say has passed from row `giver` to row `taker`."""

    say: Vector  # β, one for each of the machine's rows
    bias: float
    taker: int
    giver: int
    amount: float


def smo(y: Vector, kernel_row: Callable[[int], Vector], diagonal: Vector, c: float) -> Iterator[Trade]:
    """Maximise Σ αᵢ − ½ ΣΣ αᵢαⱼyᵢyⱼk(xᵢ, xⱼ), two rows at a time, keeping 0 ≤ α ≤ C and Σ αᵢyᵢ = 0."""
    alpha, i, j, amount = np.zeros(len(y)), 0, 0, 0.0
    shortfall = y.copy()  # y − Σ α y k(xᵢ, x): what each row's score still lacks, before the bias
    limits = np.minimum(c * y, 0), np.maximum(c * y, 0)
    while True:
        say = alpha * y
        neediest, slopes, bias, settled = worst_violation(say, shortfall, limits)
        yield Trade(say, bias, i, j, amount)
        if settled:
            return
        # Trading say from any row j to row i changes the objective along a parabola.
        i = neediest
        curvatures = np.maximum(diagonal[i] + diagonal - 2 * kernel_row(i), 1e-12)
        j = int((slopes * slopes / curvatures).argmax())  # the highest top (Fan, Chen and Lin)
        amount = min(slopes[j] / curvatures[j], room(alpha[i], y[i], c), room(alpha[j], -y[j], c))
        alpha[i] = min(max(alpha[i] + y[i] * amount, 0), c)
        alpha[j] = min(max(alpha[j] - y[j] * amount, 0), c)
        shortfall -= amount * (kernel_row(i) - kernel_row(j))


def worst_violation(say: Vector, shortfall: Vector, limits: tuple[Vector, Vector]) -> tuple[int, Vector, float, bool]:
    """At the optimum, no row whose say can rise falls further short than a row whose say can fall.

    Gives the row that can rise and falls furthest short; the objective's slope for a trade with each other row (0 if
    that row has nothing to give); the bias; and whether no trade is worth making.
    """
    can_rise = np.where(say < limits[1], shortfall, -np.inf)
    can_fall = np.where(say > limits[0], shortfall, np.inf)
    neediest = int(can_rise.argmax())
    top, bottom = can_rise[neediest], can_fall[can_fall.argmin()]  # quicker than min()
    return neediest, np.maximum(top - can_fall, 0), (top + bottom) / 2, not top - bottom > TOLERANCE


def room(alpha: float, direction: float, c: float) -> float:
    """How far α can move up (+1) or down (−1) and stay between 0 and C."""
    return c - alpha if direction > 0 else alpha


@dataclass(frozen=True)
class Machines:
    """What stays the same during training."""

    rows: Matrix
    kernel: Kernel
    classes: int
    pairs: list[tuple[int, int]]  # each machine's negative and positive class
    members: list[Vector]  # each machine's rows


class Turn(NamedTuple):
    machines: Machines
    trades: tuple[Trade, ...]  # where every machine stands
    moved: int  # the machine whose turn it was


def one_against_one(rows: Matrix, labels: Vector, classes: int, kernel: Kernel, c: float) -> Iterator[Turn]:
    """Train a machine for each pair of classes. They take turns, one SMO pair at a time."""
    machines = _machines(rows, labels, classes, kernel)
    pairs, members = machines.pairs, machines.members
    solvers = [
        smo(np.where(labels[own] == second, 1.0, -1.0), *_kernel_rows(kernel, rows[own], len(pairs)), c)
        for (_, second), own in zip(pairs, members, strict=True)
    ]
    trades = [next(solver) for solver in solvers]
    yield Turn(machines, tuple(trades), 0)
    waiting = deque(range(len(pairs)))
    while waiting:
        machine = waiting.popleft()
        if trade := next(solvers[machine], None):
            trades[machine] = trade
            waiting.append(machine)
            yield Turn(machines, tuple(trades), machine)


def solved_at_once(rows: Matrix, labels: Vector, costs: Sequence[float]) -> list[Turn]:
    """The last turn for each C, when nobody watches the way there: one Gaussian kernel matrix, and LIBSVM's SMO."""
    from sklearn import config_context
    from sklearn.svm import SVC

    classes, labels = np.unique(labels, return_inverse=True)
    machines = _machines(rows, labels, len(classes), Kernel("gaussian", usual_gamma(rows)))
    trades: list[list[Trade]] = [[] for _ in costs]
    for own, (_, second) in zip(tracked(machines.members, len(machines.pairs)), machines.pairs, strict=True):
        likeness = machines.kernel.against(rows[own])(rows[own])
        for solved, c in zip(trades, costs, strict=True):
            checkpoint()
            with config_context(assume_finite=True, skip_parameter_validation=True):
                machine = SVC(C=c, kernel="precomputed", tol=TOLERANCE).fit(likeness, labels[own] == second)
            say = np.zeros(len(own))
            say[machine.support_] = np.ravel(machine.dual_coef_)
            solved.append(Trade(say, float(machine.intercept_[0]), 0, 0, 0.0))
    return [Turn(machines, tuple(solved), 0) for solved in trades]


def usual_gamma(rows: Matrix) -> float:
    return 1 / (float(rows.shape[1] * rows.var()) or 1)


def _machines(rows: Matrix, labels: Vector, classes: int, kernel: Kernel) -> Machines:
    pairs = list(combinations(range(classes), 2))
    members = [np.flatnonzero((labels == first) | (labels == second)) for first, second in pairs]
    return Machines(rows, kernel, classes, pairs, members)


def _kernel_rows(kernel: Kernel, rows: Matrix, sharers: int) -> tuple[Callable[[int], Vector], Vector]:
    """The kernel matrix as a function from row number to row, worked out when first asked for; and its diagonal."""
    values = kernel.against(rows)
    remembering = lru_cache(max(_CACHE_BYTES // (8 * len(rows) * sharers), 2))
    return remembering(lambda row: values(rows[row : row + 1])[0]), kernel.with_itself(rows)


def class_scores(turns: Sequence[Turn], points: Matrix) -> Array:
    """(turns, classes, points): each class's score against its toughest rival. Above 0 it beats them all."""
    machines = turns[0].machines
    says = [np.array([turn.trades[machine].say for turn in turns]) for machine in range(len(machines.pairs))]
    heard = [say.any(axis=0) for say in says]
    support = np.unique(np.concatenate([own[used] for own, used in zip(machines.members, heard, strict=True)]))
    voices = [
        (support.searchsorted(own[used]), say[:, used].astype(points.dtype))
        for own, say, used in zip(machines.members, says, heard, strict=True)
    ]
    biases = np.array([[trade.bias for trade in turn.trades] for turn in turns], points.dtype).T[..., None]
    scores = np.full((len(turns), machines.classes, len(points)), np.inf, points.dtype)
    vectors, stride = machines.rows[support].astype(points.dtype), _KERNEL_VALUES_AT_ONCE // max(len(support), 1) + 1
    for start in range(0, len(points), stride):
        likeness = machines.kernel.against(points[start : start + stride])(vectors)
        part = scores[..., start : start + stride]
        for (first, second), (places, say), bias in zip(machines.pairs, voices, biases, strict=True):
            score = say @ (likeness if len(voices) == 1 else likeness[places]) + bias
            np.minimum(part[:, second], score, out=part[:, second])
            np.minimum(part[:, first], -score, out=part[:, first])
    return scores


def support_vectors(turn: Turn) -> Vector:
    """True for each row that has a say in any machine."""
    has_say = np.zeros(len(turn.machines.rows), bool)
    for own, trade in zip(turn.machines.members, turn.trades, strict=True):
        has_say[own] |= trade.say != 0
    return has_say
