"""What the browser and load benchmarks open, and which control they change to get an uncached result."""

from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from mlscope.dashboard.views.catalogue import view_names
from mlscope.engine.classification.models import MODELS


class Case(NamedTuple):
    view: str
    query: str = ""
    baseline: str = ""  # the baseline's page for the same job, if it has one

    @property
    def texts(self) -> dict[str, str]:
        return {**DATA.get(self.view, {}), **dict(parse_qsl(self.query))}

    @property
    def name(self) -> str:
        return f"{self.view} {self.query}".strip()

    @property
    def path(self) -> str:
        return "/{}?view={}&".format(*self.view.split("/")) + urlencode(self.texts)

    def change(self, turn: int) -> tuple[str, str]:
        key, value = UNSEEDED.get(self.view, ("seed", lambda turn: turn + 1))
        return key, str(value(turn))


# The data of baseline.py, whatever a view or a model opens on.
DATA = {
    "classification/boundary": {"sample": "moons", "size": "300"},
    "clustering/points": {"sample": "blobs", "size": "300", "k": "3"},
    "clustering/image": {"sample": "china", "k": "8"},
    "dimensionality/pca": {"size": "1000"},
    "estimation/fit": {"sample": "sine", "size": "30"},
}

# Views whose default picture draws nothing at random: a setting, and its value at each turn.
UNSEEDED = {
    "optimization/descent": ("learning_rate", lambda turn: (200 + turn % 400) / 1e4),
    "optimization/convexity": ("epsilon", lambda turn: (301 + turn % 400) / 1e3),
    "optimization/minibatches": ("batch_size", lambda turn: 1 + turn % 5),
    "optimization/activations": ("input", lambda turn: turn % 400 / 100),
    "classification/bayes": ("smoothing", lambda turn: (1 + turn % 400) / 100),
    "estimation/likelihood": ("cookies", lambda turn: f"{turn % 4096:012b}".replace("0", "L").replace("1", "P")),
    "dimensionality/compress": ("side", lambda turn: 380 + turn % 80),
}

HEADLINES = [
    *(Case("classification/boundary", f"model={model}", model) for model in MODELS),
    Case("clustering/points", "", "kmeans"),
    Case("clustering/image", "", "photo"),
    Case("dimensionality/pca", "sample=swiss_roll", "pca"),
    Case("estimation/fit", "", "fit"),
]
OTHERS = [Case(view) for view in view_names() if view not in {case.view for case in HEADLINES}]
