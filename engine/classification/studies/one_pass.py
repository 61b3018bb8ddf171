"""One row sent forward through a network, and its error sent backward."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Vector
from ...errors import InputError, Remedy
from ..neural.network import Layer
from ..neural.training import Recipe, mean_loss
from .network import Feed, NetworkFit, network_fit


@dataclass(frozen=True, eq=False)
class OnePass:
    """Layers count from the inputs, which are layer 0."""

    fit: NetworkFit  # at its last moment alone
    row: int
    signals: list[Vector]
    prediction: Vector
    target: Vector
    errors: list[Vector]
    gradient: Vector
    loss: float
    loss_after: float

    @property
    def parameters(self) -> Vector:
        return self.fit.history.parameters[0]

    @property
    def layers(self) -> list[Layer]:
        return self.fit.network.layers(self.parameters)

    @property
    def depth(self) -> int:
        return len(self.signals) - 1

    @property
    def notes(self) -> list[str]:
        return [*self.fit.notes, "The last step is plain gradient descent on this row alone, with no penalty."]

    def results(self) -> dict[str, Any]:
        return {
            "row": self.row + 1,
            "signals": self.signals,
            "prediction": self.prediction,
            "loss": self.loss,
            "errors": self.errors[1:],
            "parameters": self.parameters,
            "gradient": self.gradient,
            "loss_after": self.loss_after,
        }

    def slopes(self) -> pd.DataFrame:
        return pd.DataFrame({"parameter": self.parameters, "slope": self.gradient})


def one_pass(feed: Feed, recipe: Recipe, row: int | None = None) -> OnePass:
    """After the training of `recipe`. Rows count from 0, and by default it is the one with most to teach."""
    fit = network_fit(feed, recipe, 2)
    fit = replace(fit, history=fit.history.ending)
    problem, network, parameters = fit.problem, fit.network, fit.history.parameters[0]
    row = _worst_row(fit) if row is None else row
    if row >= len(problem.labels) or problem.labels[row] < 0:
        message = f"Row {row + 1:,} has no value of “{problem.target}” to learn from."
        raise InputError(message, Remedy("Pick for me", {"row": None}))
    data = feed.training_set(np.array([row]))
    signals = network.signals(parameters, data.inputs)
    prediction = data.head.predict(signals[-1])
    gradients = network.gradients(parameters, signals, prediction - data.targets)
    moved = parameters - recipe.learning_rate * gradients.parameters
    return OnePass(
        fit,
        row,
        signals=[signal[0] for signal in signals],
        prediction=prediction[0],
        target=data.targets[0],
        errors=[error[0] for error in (gradients.inputs, *gradients.sums)],
        gradient=gradients.parameters,
        loss=mean_loss(signals[-1], data),
        loss_after=mean_loss(network.signals(moved, data.inputs)[-1], data),
    )


def _worst_row(fit: NetworkFit) -> int:
    """The drawn training row with the greatest loss."""
    training = np.isin(fit.drawn, fit.problem.train)
    _, targets, head = fit.feed.training_set(fit.drawn[training])
    return int(fit.drawn[training][head.losses(fit.drawn_scores[0, training], targets).sum(axis=1).argmax()])
