"""Finding the nearest rows, by Euclidean distance."""

import numpy as np

from .arrays import Matrix

# With more features than this, a k-d tree rules out too little to beat measuring every distance.
_MOST_TREE_FEATURES = 10


class Index:
    def __init__(self, rows: Matrix) -> None:
        if rows.shape[1] <= _MOST_TREE_FEATURES:
            from scipy.spatial import KDTree

            self._search = KDTree(rows).query
        else:
            from sklearn.neighbors import NearestNeighbors

            self._search = NearestNeighbors(algorithm="brute").fit(rows).kneighbors

    def nearest(self, points: Matrix, k: int) -> tuple[Matrix, Matrix]:
        """The distances and row numbers of each point's neighbours, nearest first: (points, k) each."""
        distances, rows = self._search(points.astype(float), k)
        return np.reshape(distances, (-1, k)), np.reshape(rows, (-1, k))
