"""A network at chosen moments of its training, ready to be asked about any inputs."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from itertools import compress, count

import numpy as np

from ...arrays import Array, Matrix, Vector
from ...data.wording import counted
from ...errors import InputError, Remedy
from ...own.named import Own
from ...progress import stage, tracked
from ...run import Run, record, spaced
from .network import Network
from .training import Recipe, TrainingSet, Update, train

# Signals for more rows times units than this fall out of the processor's cache.
_CELLS_AT_ONCE = 2**18
_MOST_MULTIPLICATIONS = 3e11  # about a minute
_MOST_SIGNALS = 5e7  # held at once for one batch
_MULTIPLICATIONS_BETWEEN_LOOKS, _UPDATES_BETWEEN_LOOKS = 2e8, 25


@dataclass(frozen=True)
class History:
    network: Network
    updates: list[int]  # how many had been made at each moment
    parameters: Matrix  # (moments, parameters)
    run: Run[Update]

    @property
    def diverged(self) -> bool:
        """If so, the history stops at the last sound moment."""
        return self.run.ending.failed

    @property
    def ending(self) -> "History":
        """The last moment alone."""
        return self.during(slice(-1, None))

    def during(self, moments: slice) -> "History":
        return replace(self, updates=self.updates[moments], parameters=self.parameters[moments])

    def scores(self, inputs: Matrix) -> Array:
        """The last layer, (moments, rows, outputs), in the precision of `inputs`."""
        return self.signals(inputs, first_layer=-1)

    @stage("Asking the network at every step")
    def signals(self, inputs: Matrix, first_layer: int = 1) -> Array:
        """The units of `first_layer` and all later ones side by side, (moments, rows, units). Layer 0 is the inputs."""
        return signals_at(self.network, self.parameters.astype(inputs.dtype), inputs, first_layer).swapaxes(1, 2)


def signals_at(network: Network, moments: Sequence[Vector] | Matrix, inputs: Matrix, first_layer: int) -> Array:
    """(moments, units, rows). Each moment is worked out in the precision of its parameters."""
    signals = np.empty((len(moments), sum(network.sizes[first_layer:]), len(inputs)), inputs.dtype)
    size, rows = max(_CELLS_AT_ONCE // max(network.sizes), 64), inputs
    with np.errstate(over="ignore", invalid="ignore"):
        for moment, parameters in enumerate(tracked(moments, len(moments))):
            layers = network.layers(parameters)
            rows = rows if rows.dtype == parameters.dtype else inputs.astype(parameters.dtype)
            for first in range(0, len(rows), size):
                wanted = network.forward(layers, rows[first : first + size])[first_layer:]
                np.concatenate([layer.T for layer in wanted], out=signals[moment, :, first : first + size])
    return signals


@stage("Training the network")
def record_training(data: TrainingSet, recipe: Recipe, kept: Set[int]) -> Run[Update]:
    """Train in single precision, and store the updates whose numbers are in `kept`."""
    network, rows = recipe.network(data), min(recipe.batch_size, len(data.inputs))
    work = network.parameter_count * rows
    if recipe.updates * work > _MOST_MULTIPLICATIONS or rows * sum(network.sizes) > _MOST_SIGNALS:
        raise InputError(
            f"{counted(recipe.updates, 'update')} of {network.parameter_count:,} parameters on {rows:,} rows each "
            "would take too much time or memory. Use fewer steps, units or rows in a batch.",
            Remedy("Use the usual amounts", dict.fromkeys(("steps", "after", "batch_size"))),
        )
    single = TrainingSet(data.inputs.astype(np.float32), data.targets.astype(np.float32), data.head)
    # A small update is so quick that recording each one would slow it down by a fifth.
    stride = int(np.clip(_MULTIPLICATIONS_BETWEEN_LOOKS / work, 1, _UPDATES_BETWEEN_LOOKS))
    stride = 1 if isinstance(recipe.optimizer, Own) else stride  # the user's generator may end at any step
    seen = {*kept, *range(0, recipe.updates, stride), recipe.updates}
    numbers = sorted(seen)
    steps = compress(train(single, recipe), (update in seen or update > recipe.updates for update in count()))
    places = {place for place, update in enumerate(numbers) if update in kept}
    run = record(steps, len(numbers) - 1, keep=places, watch=lambda step: step.parameters)
    return replace(run, numbers=[numbers[place] for place in run.numbers])


def train_and_keep(data: TrainingSet, recipe: Recipe, moments: int) -> History:
    """Train for `recipe.updates`, keeping the start, the end and about `moments` in all."""
    run = record_training(data, recipe, spaced(recipe.updates, max(moments, 2)))
    return History(recipe.network(data), run.numbers, run.stack("parameters").astype(float), run)
