"""The leading eigenvectors of a symmetric matrix, which PCA and Isomap both come down to."""

from collections.abc import Callable

import numpy as np

from ..arrays import Matrix, Vector
from ..progress import tracked

# A symmetric matrix A, known by what it does: V ↦ AV. A large one then never has to be built.
Multiply = Callable[[Matrix], Matrix]

SMALL = 300  # a matrix up to this size is quickest to solve whole
_SPARE = 6  # extra search directions, which tell close eigenvalues apart sooner


def top_eigenvectors(multiply: Multiply, size: int, count: int) -> tuple[Vector, Matrix]:
    """The `count` largest eigenvalues, largest first and none below zero, and their eigenvectors as rows."""
    if size <= max(SMALL, 4 * count):
        values, vectors = _solve(multiply(np.eye(size)))
    else:
        values, vectors = _search(multiply, size, count)
    return np.maximum(values[::-1][:count], 0.0), largest_positive(vectors.T[::-1][:count])


def largest_positive(directions: Matrix) -> Matrix:
    """Settle each row's arbitrary sign: its largest entry (the first, in a tie) becomes positive."""
    sizes = np.abs(directions)
    leading = np.argmax(sizes >= sizes.max(axis=1, keepdims=True) * (1 - 1e-9), axis=1)
    signs = np.where(directions[np.arange(len(directions)), leading] < 0, -1.0, 1.0)
    return directions * signs[:, None] + 0.0  # adding zero turns -0.0 into 0.0


def _solve(matrix: Matrix) -> tuple[Vector, Matrix]:
    sizes = matrix.diagonal()
    if not np.any((sizes > 0) & (sizes < 1e-6 * sizes.max())):
        return np.linalg.eigh(matrix)
    # Beside a column in huge units, only the slower QR method, given the largest first, keeps the small eigenvalues.
    from scipy.linalg import eigh

    order = np.argsort(-sizes, kind="stable")
    values, vectors = eigh(matrix[np.ix_(order, order)], driver="ev")
    return values, vectors[np.argsort(order)]


def _search(multiply: Multiply, size: int, count: int) -> tuple[Vector, Matrix]:
    """Block Lanczos: solve A within the span of V, AV, A²V, … and widen that span until Av = λv holds.

    SciPy's `eigsh` reads all the data once for each single vector, which takes several times as long.
    """
    width = count + _SPARE
    room = np.empty((2, min(size, 64 * width), size))
    basis, images = room[:, :0]
    image = np.random.default_rng(0).standard_normal((size, width))
    values, vectors, solved = np.empty(0), image, 0
    for start in tracked(range(0, size, width), 40):
        end = min(start + width, size)
        new = image[:, : end - start]
        for _ in range(2):  # the second pass removes the rounding errors of the first
            new = np.linalg.qr(new - basis.T @ (basis @ new)).Q
        image = multiply(new)
        if end > room.shape[1]:
            room = np.concatenate([room, np.empty_like(room)], axis=1)
        basis, images = room[:, :end]
        basis[start:], images[start:] = new.T, image.T
        if end < min(1.14 * solved, size):  # in a long search, checking at every step would cost the most
            continue
        values, mixes = np.linalg.eigh(basis @ images.T)
        values, mixes, solved = values[-count:], mixes[:, -count:], end
        vectors, unit = basis.T @ mixes, abs(values[-1]) or 1
        errors = np.linalg.norm((images.T @ mixes - vectors * values) / unit, axis=0)
        if np.all(errors <= 1e-7 * np.abs(values) / unit + 1e-13):
            break
    return values, vectors
