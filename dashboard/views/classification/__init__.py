"""Views of the classification page."""

# Module name to tab title, in teaching order. The first opens by default.
VIEWS: dict[str, str] = {
    "boundary": "Boundary",
    "network": "Neural network",
    "features": "Features",
    "bayes": "Naive Bayes",
    "compare": "Compare",
}
