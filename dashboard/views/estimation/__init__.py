"""Views of the estimation page."""

# Module name to tab title, in teaching order. The first opens by default.
VIEWS: dict[str, str] = {
    "fit": "Regression",
    "tradeoff": "Bias and variance",
    "limits": "Limits",
    "folds": "Cross-validation",
    "predict": "Predict",
    "sampling": "Sampling",
    "likelihood": "Likelihood",
    "density": "Density",
}
