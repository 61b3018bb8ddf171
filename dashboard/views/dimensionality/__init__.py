"""Views of the dimensionality page."""

# Module name to tab title, in teaching order. The first opens by default.
VIEWS: dict[str, str] = {
    "pca": "PCA",
    "compress": "Compression",
    "curse": "The curse",
    "manifold": "Manifolds",
    "codes": "Learned codes",
}
