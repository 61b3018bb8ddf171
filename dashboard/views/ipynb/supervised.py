"""The cells that the notebooks of classifiers and regressors share."""

import numpy as np

from ....engine.arrays import Vector
from .cells import Cell, Code, Words

SPLIT: list[Cell] = [
    Words("## The split\n\nEach row is in the set that mlscope gave it."),
    Code("""
X, y = table[NUMBERS + LABELS], table[TARGET]
X_train, y_train = X[part == "training"], y[part == "training"]
X_test, y_test = X[part == "test"], y[part == "test"]
part.value_counts()
"""),
]


def parts_of(rows: int, train: Vector, test: Vector) -> Vector:
    part = np.full(rows, "unused", object)
    part[train], part[test] = "training", "test"
    return part


def errors(classes: bool, tested: bool) -> list[Cell]:
    """A picture of where `model` goes wrong."""
    rows, name = ("test", "test") if tested else ("train", "training")
    predicted = f"truth, predicted = y_{rows}.to_numpy(), model.predict(X_{rows})"
    picture = _CONFUSION if classes else _SCATTER
    return [Words(f"## Errors on the {name} set"), Code(predicted + picture)]


_CONFUSION = """
counts = pd.crosstab(truth, predicted)
names = {"x": [text(name) for name in counts.columns], "y": [text(name) for name in counts.index]}
figure = go.Figure(go.Heatmap(z=counts.to_numpy(), texttemplate="%{z}", colorscale="Blues", **names))
figure.update_xaxes(title="predicted " + text(TARGET), type="category")
figure.update_yaxes(title="true " + text(TARGET), type="category", autorange="reversed")
"""
_SCATTER = """
figure = go.Figure(go.Scatter(x=predicted, y=truth - predicted, mode="markers")).add_hline(0)
figure.update_layout(xaxis_title="predicted " + text(TARGET), yaxis_title="residual: true - predicted")
"""


def training(steps: str, imports: list[str]) -> list[Cell]:
    """They define `model`, a pipeline of `prepare` and these `steps`."""
    code = f"model = make_pipeline(\n    prepare,\n    {steps},\n).fit(X_train, y_train)"
    return [
        Words("## The model\n\nAll of it, the preparation too, learns from the training set alone."),
        Code(code, imports),
    ]
