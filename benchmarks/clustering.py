"""k-means and the mixture beside scikit-learn, OpenCV and faiss. Run `python -m benchmarks.clustering`."""

import warnings
from collections.abc import Iterator
from itertools import islice

import cv2
import faiss
import numpy as np
from PIL import Image
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs
from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture

from benchmarks.timing import Comparison, compare, report
from mlscope.engine.arrays import Array, Matrix
from mlscope.engine.clustering.kmeans import kmeans
from mlscope.engine.clustering.mixture import em, mixture_from_centres
from mlscope.engine.clustering.nearest import nearest
from mlscope.engine.clustering.photo.segmentation import best_attempt, colour_cloud, ending
from mlscope.engine.clustering.starts import best, last_assignment, restart
from mlscope.engine.data.photo import Photo
from mlscope.engine.data.samples import load_sample

EM_ROUNDS = 20


def comparisons() -> Iterator[Comparison]:
    yield from photo_comparisons(phone_photo("china"), k=8)
    for rows, columns in ((300, 2), (100_000, 2), (100_000, 20)):
        yield points_comparison(rows, columns)
    for rows, columns, target in ((300, 2, 4), (100_000, 2, 4), (2000, 20, 3), (50_000, 20, 3)):
        yield mixture_comparison(rows, columns, target)


def phone_photo(sample: str) -> Photo:
    """A sample enlarged to 12 megapixels, with a sensor's noise so that it has as many colours as a real one."""
    enlarged = Image.fromarray(load_sample(sample).pixels).resize((4000, 3000), Image.Resampling.BICUBIC)
    noise = 3 * np.random.default_rng(0).standard_normal((3000, 4000, 3), np.float32)
    return Photo.from_array((np.asarray(enlarged) + noise).round().clip(0, 255))


def photo_comparisons(photo: Photo, k: int) -> Iterator[Comparison]:
    """From uint8 pixels to a label for each, in RGB. The peers get one start, and ours its default three."""
    pixels, found = photo.pixels.reshape(-1, 3), {}

    def ours() -> Array:
        cloud = colour_cloud(photo, "rgb")
        painting = ending(cloud, best_attempt(cloud, k))
        found["ours"] = painting.centres
        return painting.labels()

    def scikit_learn() -> None:
        found["scikit-learn"] = KMeans(k, random_state=0).fit(pixels.astype(np.float32)).cluster_centers_

    def opencv() -> None:
        stop = (cv2.TERM_CRITERIA_EPS + cv2.TERM_CRITERIA_MAX_ITER, 100, 0.2)
        found["OpenCV"] = cv2.kmeans(pixels.astype(np.float32), k, None, stop, 1, cv2.KMEANS_PP_CENTERS)[2]

    def with_faiss() -> Array:
        model, values = faiss.Kmeans(3, k), pixels.astype(np.float32)
        model.train(values)
        found["faiss"] = model.centroids
        return model.index.search(values, 1)[1]

    for peer, theirs, target in (("scikit-learn", scikit_learn, 20), ("OpenCV", opencv, 20), ("faiss", with_faiss, 2)):
        timed = compare(f"k-means on a 12-megapixel photo, k = {k}", ours, peer, theirs, target=target, repeats=1)
        yield timed._replace(quality=_inertia_ratio(pixels, found["ours"], found[peer]))


def points_comparison(rows: int, columns: int, k: int = 8) -> Comparison:
    """The best of ten k-means++ starts, and every row's label."""
    points = make_blobs(rows, columns, centers=k, cluster_std=3, random_state=0)[0]

    def ours() -> Matrix:
        centres = last_assignment(kmeans(points, best(restart(points, k)).start, tolerance=1e-4)).centres
        nearest(points, centres)
        return centres

    def theirs() -> Matrix:
        return KMeans(k, n_init=10, random_state=0).fit(points).cluster_centers_

    quality = _inertia_ratio(points, ours(), theirs())
    return compare(
        f"k-means, {rows:,} × {columns}, ten starts", ours, "scikit-learn", theirs, target=2, quality=quality
    )


def mixture_comparison(rows: int, columns: int, target: float, k: int = 5) -> Comparison:
    """The same rounds of EM from the same start, with full covariances."""
    points = make_blobs(rows, columns, centers=k, cluster_std=4, random_state=0)[0]
    start = mixture_from_centres(points, points[:k])
    peer = GaussianMixture(
        k, tol=0, max_iter=EM_ROUNDS, init_params="random_from_data", weights_init=start.shares,
        means_init=start.means, precisions_init=np.linalg.inv(start.covariances),
    )  # fmt: skip

    def ours() -> float:
        return list(islice(em(points, start, tolerance=-np.inf), 2 * EM_ROUNDS + 1))[-1].log_likelihood

    def theirs() -> GaussianMixture:
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            return peer.fit(points)

    quality = f"log-likelihood {ours():.4f} against {theirs().score(points):.4f}"
    return compare(f"Mixture, {rows:,} × {columns}", ours, "scikit-learn", theirs, target=target, quality=quality)


def _inertia_ratio(points: Matrix, ours: Matrix, theirs: Matrix) -> str:
    return f"inertia {nearest(points, ours)[1].sum() / nearest(points, theirs)[1].sum():.3f} of the peer's"


if __name__ == "__main__":
    report(comparisons())
