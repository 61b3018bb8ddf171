"""The experiments on dimensionality: each prepares its data, fits, and gives its results and tables."""
