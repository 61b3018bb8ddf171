"""Views of the optimization page."""

# Module name to tab title, in teaching order. The first opens by default.
VIEWS: dict[str, str] = {
    "descent": "Descent",
    "convexity": "Convexity",
    "line": "Linear regression",
    "minibatches": "Minibatches",
    "activations": "Activations",
}
