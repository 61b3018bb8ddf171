"""The experiments of the classification page: each prepares its data, fits and scores."""
