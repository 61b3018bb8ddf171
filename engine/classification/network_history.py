"""A network at chosen moments of its training, ready to be asked about any inputs."""

from dataclasses import dataclass, replace
from itertools import compress, count

import numpy as np

from ..arrays import Array, Matrix
from ..progress import tracked
from ..run import Ending, record, spaced
from .network import Network
from .network_training import Recipe, Task, train

# Signals for more rows times units than this fall out of the processor's cache.
_CELLS_AT_ONCE = 2**16


@dataclass(frozen=True)
class History:
    network: Network
    updates: list[int]  # how many had been made at each moment
    parameters: Matrix  # (moments, parameters)
    diverged: bool  # if so, the history stops at the last sound moment

    @property
    def ending(self) -> "History":
        """The last moment alone."""
        return replace(self, updates=self.updates[-1:], parameters=self.parameters[-1:])

    def scores(self, inputs: Matrix) -> Array:
        """The last layer, (moments, rows, outputs), in the precision of `inputs`."""
        return self.signals(inputs, first_layer=-1)

    def signals(self, inputs: Matrix, first_layer: int = 1) -> Array:
        """The units of `first_layer` and all later ones side by side, (moments, rows, units). Layer 0 is the inputs."""
        parameters = self.parameters.astype(inputs.dtype)
        signals = np.empty((len(parameters), sum(self.network.sizes[first_layer:]), len(inputs)), inputs.dtype)
        size = max(_CELLS_AT_ONCE // max(self.network.sizes), 64)
        with np.errstate(over="ignore", invalid="ignore"):
            for moment, values in enumerate(tracked(parameters, len(parameters))):
                for first in range(0, len(inputs), size):
                    layers = self.network.forward(values, inputs[first : first + size])[first_layer:]
                    np.concatenate([layer.T for layer in layers], out=signals[moment, :, first : first + size])
        return signals.swapaxes(1, 2)


def train_and_keep(task: Task, recipe: Recipe, moments: int) -> History:
    """Train for `recipe.updates`, keeping the start, the end and about `moments` in all, in single precision."""
    single = Task(task.inputs.astype(np.float32), task.targets.astype(np.float32), task.head)
    kept = spaced(recipe.updates, max(moments, 2))
    steps = compress(train(single, recipe), (update in kept or update > recipe.updates for update in count()))
    run = record(steps, len(kept) - 1, watch=lambda step: step.parameters)
    updates = sorted(kept)[: len(run.steps)]
    return History(
        recipe.network(task), updates, run.stack("parameters").astype(float), run.ending != Ending.OUT_OF_STEPS
    )
