"""What the browser and load benchmarks open, and which control they change to get an uncached result."""

from typing import NamedTuple

from mlscope.dashboard.views.catalogue import view_names
from mlscope.engine.classification.models import MODELS


class Case(NamedTuple):
    view: str
    query: str = ""
    baseline: str = ""  # the baseline's page for the same job, if it has one

    @property
    def name(self) -> str:
        return f"{self.view} {self.query}".strip()

    @property
    def path(self) -> str:
        return "/{}?view={}&".format(*self.view.split("/")) + self.query

    def change(self, turn: int) -> tuple[str, str]:
        key, first, step = UNSEEDED.get(self.view, ("seed", 1, 1))
        return key, f"{first + step * (turn if key == 'seed' else turn % 200):g}"


# Views whose default picture draws nothing at random: a setting, its first value, and the step between values.
UNSEEDED = {
    "optimization/descent": ("learning_rate", 0.02, 0.0002),
    "optimization/convexity": ("epsilon", 0.3, 0.002),
    "optimization/minibatches": ("batch_size", 1, 1),
    "optimization/activations": ("input", 0.1, 0.01),
    "classification/bayes": ("smoothing", 0.1, 0.01),
    "estimation/likelihood": ("draws", 5, 1),
    "dimensionality/compress": ("side", 421, 1),
}

HEADLINES = [
    *(Case("classification/boundary", f"model={model}", model) for model in MODELS),
    Case("clustering/points", "", "kmeans"),
    Case("clustering/image", "", "photo"),
    Case("dimensionality/pca", "sample=swiss_roll", "pca"),
    Case("estimation/fit", "", "fit"),
]
OTHERS = [Case(view) for view in view_names() if view not in {case.view for case in HEADLINES}]
