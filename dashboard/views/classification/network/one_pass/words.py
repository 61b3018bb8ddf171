"""The numbers of one forward and backward pass, written out stage by stage."""

from typing import NamedTuple

import numpy as np

from ......engine.arrays import Vector
from ......engine.classification.studies.one_pass import OnePass
from .....scene.words import number, short
from ...shared.diagram import MOST_DRAWN

_MOST_TERMS = 7


class Stage(NamedTuple):
    name: str  # on the button that leads to it
    title: str
    table: list[list[str]]  # what, its working, its value
    caption: str


def figure(value: float, decimals: int = 3) -> str:
    """Fixed decimals, so that columns line up, unless they would hide the number or run long."""
    plain = value == 0 or 10.0**-decimals <= abs(value) < 100
    return f"{value + 0.0:.{decimals}f}".replace("-", "−") if plain else number(value, decimals - 1)


class Working:
    """Of each layer, the arithmetic of one unit, counted from 1, is written out."""

    def __init__(self, sent: OnePass, unit: int) -> None:
        self.sent, self.study, self.unit = sent, sent.fit, unit

    @property
    def truth(self) -> str:
        problem, quantity = self.study.problem, self.study.problem.quantity
        return (
            number(quantity.in_units(self.sent.target)[0])
            if quantity
            else problem.classes[problem.labels[self.sent.row]]
        )

    def stages(self) -> list[Stage]:
        return [
            self._inputs(),
            *map(self._forward, range(1, self.sent.depth + 1)),
            self._loss(),
            self._output_error(),
            *map(self._backward, range(self.sent.depth - 1, 0, -1)),
            self._update(),
        ]

    def _unit(self, layer: int) -> int:
        return min(self.unit, len(self.sent.signals[layer]), MOST_DRAWN) - 1

    def _names(self, layer: int) -> list[str]:
        if layer in (0, self.sent.depth):
            return [short(name) for name in (self.study.feed.output_names if layer else self.study.feed.input_names)]
        return [f"unit {place + 1}" for place in range(len(self.sent.signals[layer]))]

    def _title(self, layer: int) -> str:
        name = self._names(layer)[self._unit(layer)]
        return f"Output for {name}" if layer == self.sent.depth else f"Layer {layer}, {name}"

    def _inputs(self) -> Stage:
        table = [[name, "", figure(value)] for name, value in zip(self._names(0), self.sent.signals[0], strict=True)]
        row = self.sent.row + 1
        caption = f"Row {row:,} goes in, standardised. Its label is “{self.truth}”, but the network is not told."
        return Stage("", "The inputs", table[: _MOST_TERMS + 2], caption)

    def _forward(self, layer: int) -> Stage:
        unit, (weights, biases) = self._unit(layer), self.sent.layers[layer - 1]
        total = weights[unit] @ self.sent.signals[layer - 1] + biases[unit]
        table = [
            *_terms(self._names(layer - 1), weights[unit], self.sent.signals[layer - 1]),
            ["bias", "", figure(biases[unit])],
        ]
        title = f"{self._title(layer)}: weight × input"
        if layer == self.sent.depth:
            caption = f"Forward: the output adds up its weighted inputs and its bias to a score of {figure(total)}."
            return Stage("Forward", title, [*table, ["score", "the sum", figure(total)]], caption)
        response = f"{self.study.network.activation.label}({figure(total)})"
        value = figure(self.sent.signals[layer][unit])
        caption = (
            f"Forward: each unit of layer {layer} adds up its weighted inputs and its bias. "
            f"For unit {unit + 1} the sum is {figure(total)}, and its activation is {response} = {value}."
        )
        return Stage("Forward", title, [*table, ["activation", response, value]], caption)

    def _loss(self) -> Stage:
        scores, loss = self.sent.signals[-1], figure(self.sent.loss)
        if self.study.problem.quantity:
            working = f"½ ({figure(scores[0])} − {_bracketed(self.sent.target[0])})²"
            table = [
                ["prediction", "standardised", figure(scores[0])],
                ["label", "standardised", figure(self.sent.target[0])],
            ]
            caption = f"The score is the prediction itself. Half its squared residual is the loss: {working} = {loss}."
            return Stage("Loss", "From score to loss", [*table, ["loss", working, loss]], caption)
        link = "σ({})" if len(scores) == 1 else "softmax, of {}"
        rows = zip(self._names(self.sent.depth), scores, self.sent.prediction, strict=True)
        table = [[f"P({name})", link.format(figure(score)), figure(share)] for name, score, share in rows]
        chance = figure(np.exp(-self.sent.loss))
        caption = f"Scores become probabilities. The true class, “{self.truth}”, gets {chance}: a loss of {loss}."
        last = ["loss", f"−ln P({short(self.truth)}) = −ln {chance}", loss]
        return Stage("Loss", "From score to loss", [*table[: _MOST_TERMS + 1], last], caption)

    def _output_error(self) -> Stage:
        rows = zip(
            self._names(self.sent.depth), self.sent.prediction, self.sent.target, self.sent.errors[-1], strict=True
        )
        table = [[f"δ for {name}", f"{figure(p)} − {_bracketed(y)}", figure(error)] for name, p, y, error in rows]
        _, working, value = table[self._unit(self.sent.depth)]
        caption = (
            "Backward: δ is how fast the loss rises with a unit's sum. "
            f"At the output it is prediction − label: {working} = {value}."
        )
        return Stage("Backward", "The output's error: prediction − label", table[: _MOST_TERMS + 2], caption)

    def _backward(self, layer: int) -> Stage:
        unit = self._unit(layer)
        weights, errors = self.sent.layers[layer].weights[:, unit], self.sent.errors[layer + 1]
        slope = self.study.network.activation.slope_at_output(self.sent.signals[layer])[unit]
        working, value = f"{figure(float(weights @ errors))} × {figure(slope)}", figure(self.sent.errors[layer][unit])
        own = ["slope", f"of {self.study.network.activation.label} here", figure(slope)]
        caption = (
            f"Backward: each unit of layer {layer} gathers the errors that it fed, through the same weights, and "
            f"multiplies by its own slope. For unit {unit + 1}, δ = {working} = {value}."
        )
        table = [*_terms(self._names(layer + 1), weights, errors), own, ["δ", working, value]]
        return Stage("Backward", f"{self._title(layer)}: weight × δ", table, caption)

    def _update(self) -> Stage:
        unit, rate = self._unit(1), self.study.recipe.learning_rate
        error, (weights, biases) = self.sent.errors[1][unit], self.sent.layers[0]
        rows = [*zip(self._names(0), weights[unit], self.sent.signals[0], strict=True)][:_MOST_TERMS]
        table = [
            [
                name,
                f"{figure(w)} − {number(rate)} × {_bracketed(error)} × {_bracketed(a)}",
                figure(w - rate * error * a),
            ]
            for name, w, a in [*rows, ("bias", biases[unit], 1.0)]
        ]
        table.append(["loss", f"was {figure(self.sent.loss)}, is now", figure(self.sent.loss_after)])
        caption = (
            f"A weight's gradient is δ at its end times the signal at its start. Moving each by η = {number(rate)} "
            f"times its gradient takes the loss from {figure(self.sent.loss)} to {figure(self.sent.loss_after)}."
        )
        return Stage("Update", f"{self._title(1)}: w − η × δ × input", table, caption)


def _terms(names: list[str], weights: Vector, values: Vector) -> list[list[str]]:
    """The products in a weighted sum. Those that there is no room for are added up in one line."""
    products = weights * values
    shown = len(names) if len(names) <= _MOST_TERMS else _MOST_TERMS - 1
    lines = [[names[k], f"{figure(weights[k])} × {_bracketed(values[k])}", figure(products[k])] for k in range(shown)]
    if shown < len(names):
        lines.append([f"{len(names) - shown:,} more", "", figure(products[shown:].sum())])
    return lines


def _bracketed(value: float) -> str:
    return f"({figure(value)})" if value < 0 else figure(value)
