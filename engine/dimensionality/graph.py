"""The graph that links each row to its nearest neighbours, and shortest paths along it."""

import heapq
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

from ..arrays import Matrix, Vector
from ..compiling import kernel
from ..neighbours import distance_blocks, nearest_others
from ..progress import blocks

_SOURCES_AT_ONCE = 256


class Graph(NamedTuple):
    size: int
    edges: Matrix  # (edges, 2) row numbers; each edge is listed once and runs both ways
    lengths: Vector

    def matrix(self) -> csr_array:
        both_ways = np.vstack([self.edges, self.edges[:, ::-1]]).T
        return csr_array((np.tile(self.lengths, 2), tuple(both_ways)), shape=(self.size, self.size))

    def pieces(self) -> Vector:
        """For each row, the number of the connected piece it lies in."""
        return connected_components(self.matrix(), directed=False)[1]


def neighbour_graph(rows: Matrix, neighbours: int) -> Graph:
    """Two rows are linked if either is among the other's nearest."""
    others, distances = nearest_others(rows, neighbours)
    return _graph(len(rows), np.repeat(np.arange(len(rows)), neighbours), others.ravel(), distances.ravel())


def bridged(graph: Graph, rows: Matrix) -> Graph:
    """The graph with its pieces joined across their narrowest gaps (Borůvka). The new edges come last."""
    while (piece := graph.pieces()).any():
        other, square = np.empty(graph.size, np.intp), np.empty(graph.size)
        for numbers, block in distance_blocks(rows):
            block[piece[numbers, None] == piece] = np.inf
            other[numbers], square[numbers] = block.argmin(axis=1), block.min(axis=1)
        by_gap = np.argsort(square, kind="stable")
        shores = by_gap[np.unique(piece[by_gap], return_index=True)[1]]
        bridges = _graph(graph.size, shores, other[shores], np.linalg.norm(rows[shores] - rows[other[shores]], axis=1))
        graph = Graph(graph.size, np.vstack([graph.edges, bridges.edges]), np.append(graph.lengths, bridges.lengths))
    return graph


def shortest_path(graph: Graph, start: int, end: int) -> tuple[list[int], float]:
    """The rows passed on the shortest way through a connected graph, and its length."""
    lengths, previous = dijkstra(graph.matrix(), indices=start, return_predecessors=True)
    path = [end]
    while path[-1] != start:
        path.append(int(previous[path[-1]]))
    return path[::-1], float(lengths[end])


def path_lengths(graph: Graph) -> Matrix:
    """The length of the shortest path between every two rows, (rows, rows).

    SciPy's `dijkstra` starts afresh from every row, which leaves Isomap hardly quicker than scikit-learn's.
    """
    matrix = graph.matrix()
    starts, targets = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int64)
    table, solved = np.empty((graph.size, graph.size)), np.zeros(graph.size, np.bool_)
    busiest_first = np.argsort(-np.diff(starts), kind="stable")
    for part in blocks(graph.size, _SOURCES_AT_ONCE):
        _dijkstra(starts, targets, matrix.data, busiest_first[part], table, solved)
    return table


def _graph(size: int, starts: Vector, ends: Vector, lengths: Vector) -> Graph:
    keys, once = np.unique(np.minimum(starts, ends) * size + np.maximum(starts, ends), return_index=True)
    return Graph(size, np.column_stack(np.divmod(keys, size)), lengths[once])


@kernel()
def _dijkstra(starts: Vector, targets: Vector, lengths: Vector, sources: Vector, table: Matrix, solved: Vector) -> None:
    """Fill in each source's row of the table. On reaching a solved row, borrow its answers and go no further."""
    for source in sources:
        best = table[source]
        best[:] = np.inf
        best[source] = 0.0
        frontier = [(0.0, source)]
        while frontier:
            distance, here = heapq.heappop(frontier)
            if distance > best[here]:
                continue
            if solved[here]:
                onward = table[here]
                for there in range(len(best)):
                    best[there] = min(best[there], distance + onward[there])
                continue
            for edge in range(starts[here], starts[here + 1]):
                there, further = targets[edge], distance + lengths[edge]
                if further < best[there]:
                    best[there] = further
                    heapq.heappush(frontier, (further, there))
        solved[source] = True
