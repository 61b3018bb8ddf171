"""Principal components."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import Generator

from ..arrays import Matrix
from ..dimensionality.pca import fit_pca
from .answers import Answer, close, written
from .exercise import Arguments, Case, Exercise, Slip

_SLACK = 1e-3


def pca(points: Matrix, count: int) -> Matrix:
    """Find the directions along which the points vary most.

    points has one example in each row. Do not rescale its columns.
    Return the first `count` principal components as the rows of an array, each of length 1, the one with the most
    variance first. Either sign of a component is right.
    """
    return fit_pca(points, count).components


def _covariance(points: Matrix) -> Matrix:
    return np.cov(points, rowvar=False)


def _first_fault(components: Matrix, covariance: Matrix) -> str | None:
    """By what defines a component, so that any sign is right, and any direction in a plane of equal variances."""
    variances = np.linalg.eigvalsh(covariance)[::-1]
    for number, component in enumerate(components):
        name, length = f"Component {number}, {written(component)},", np.linalg.norm(component)
        if not abs(length - 1) < _SLACK:
            return f"{name} has length {length:.4g}, but it should have length 1."
        for earlier in np.flatnonzero(np.abs(components[:number] @ component) > _SLACK):
            return f"{name} is not at right angles to component {earlier}."
        if np.linalg.norm(covariance @ component - variances[number] * component) > _SLACK * abs(variances).max():
            return (
                f"{name} points the wrong way. The variance along it is {component @ covariance @ component:.6g}, "
                f"and along the right one it is {variances[number]:.6g}."
            )
    return None


def _slip(advice: str, matrix: Callable[[Matrix], Matrix]) -> Slip:
    """The answer holds the top eigenvectors, but of another matrix."""
    return Slip(advice, lambda arguments, answer: not _first_fault(answer["components"], matrix(arguments["points"])))


def _takes_rows(arguments: Arguments, answer: Answer) -> bool:
    rows = np.sort(np.abs(np.linalg.eigh(_covariance(arguments["points"])).eigenvectors))
    return all(close(rows, row).all(axis=1).any() for row in np.sort(np.abs(answer["components"])))


def _cases(rng: Generator) -> Iterator[Case]:
    for rows, features, count in ((40, 2, 1), (30, 2, 2), (30, 3, 2), (25, 5, 3), (20, 4, 4), (4, 6, 2), (30, 3, 1)):
        axes = np.linalg.qr(rng.normal(size=(features, features))).Q
        points = rng.normal(size=(rows, features)) * np.geomspace(3, 0.8, features) @ axes + rng.normal(0, 6, features)
        yield Case(f"{rows} random points in {features} dimensions", {"points": points.round(2), "count": count})
    diagonal = np.array([[1.0, 4], [2, 3], [4, 1], [5, 0], [2, 1], [4, 3]])
    yield Case("six points along a diagonal", {"points": diagonal, "count": 2})
    square = np.array([[1.0, 1], [1, 3], [3, 1], [3, 3]])
    yield Case("a square, where all directions tie", {"points": square, "count": 2})


EXERCISES = (
    Exercise(
        "pca",
        "dimensionality",
        pca,
        ["components"],
        _cases,
        judge=lambda arguments, answer, _: _first_fault(answer["components"], _covariance(arguments["points"])),
        slips=[
            _slip("The points are not centred. Subtract each column's mean first.", lambda x: x.T @ x),
            _slip(
                "One mean is subtracted from everything. Centre each column on its own, with axis=0.",
                lambda x: (x - x.mean()).T @ (x - x.mean()),
            ),
            _slip(
                "These have the least variance. Sort the eigenvalues from the largest down.", lambda x: -_covariance(x)
            ),
            _slip("The columns are standardised. Only centre them.", lambda x: np.corrcoef(x, rowvar=False)),
            Slip("NumPy gives the eigenvectors as the columns of its matrix, and these are its rows.", _takes_rows),
        ],
    ),
)
