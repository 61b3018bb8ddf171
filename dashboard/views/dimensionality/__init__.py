"""Views of the dimensionality page."""

# Module name to tab title, in teaching order. The first opens by default.
VIEWS: dict[str, str] = {
    "pca": "PCA",
    "compress": "Compression",
    "curse": "Curse of dimensionality",
    "manifold": "Manifolds",
    "codes": "Autoencoder and ICA",
}
