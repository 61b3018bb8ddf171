"""The clustering experiments: each prepares, fits and scores, and its value gives the results."""
