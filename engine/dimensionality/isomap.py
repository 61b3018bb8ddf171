"""Isomap: measure distances along the data rather than through the space around it, then lay them out flat."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Matrix
from ..errors import InputError
from .eigen import top_eigenvectors
from .graph import Graph, bridged, neighbour_graph, path_lengths


class Linked(NamedTuple):
    graph: Graph
    pieces: int  # how many the neighbours alone left it in
    bridges: int  # how many of its last edges were added to join them


class Measured(NamedTuple):
    farthest: tuple[int, int]  # the two rows with the longest way between them


class Unrolled(NamedTuple):
    points: Matrix  # (rows, dimensions)


def isomap(rows: Matrix, neighbours: int, dimensions: int = 2) -> Iterator[Linked | Measured | Unrolled]:
    """Tenenbaum, de Silva and Langford's three stages."""
    n = len(rows)
    if not 0 < neighbours < n:
        raise InputError(f"Isomap needs from 1 to {n - 1} neighbours for {n} rows, not {neighbours}.")
    near = neighbour_graph(rows, neighbours)
    graph = bridged(near, rows)
    yield Linked(graph, int(near.pieces().max()) + 1, len(graph.edges) - len(near.edges))

    distances = path_lengths(graph)
    yield Measured(divmod(int(distances.argmax()), n))

    # Classical scaling: centring the rows and columns of −½ D² gives the dot products that such points would have.
    squares = np.square(distances, out=distances)

    def dot_products_times(vectors: Matrix) -> Matrix:
        return -0.5 * _centred((_centred(vectors).T @ squares).T)  # B V = −½ H D² H V

    values, vectors = top_eigenvectors(dot_products_times, n, dimensions)
    yield Unrolled(vectors.T * np.sqrt(values))


def _centred(columns: Matrix) -> Matrix:
    return columns - columns.mean(axis=0)
