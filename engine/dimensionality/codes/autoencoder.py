"""A variational autoencoder (Kingma and Welling): it learns a small code from which an image can be redrawn.

The encoder gives each image a Gaussian cloud of codes. One code is drawn from it, and the decoder must redraw the
image from that. The loss is the cross-entropy of the pixels, plus the KL divergence of the cloud from N(0, I).
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...arrays import Array, Matrix, Vector
from ...classification.activations import ACTIVATIONS, sigmoid
from ...classification.neural.network import Network
from ...classification.neural.training import LOGISTIC, TrainingSet, Update, minibatches
from ...optimization.optimizers import adam


class Loss(NamedTuple):
    """Means over images, in nats."""

    redrawing: float
    divergence: float


class Autoencoder:
    """Two networks that share one flat parameter vector, the encoder's part first. Pixels run from 0 to 1."""

    def __init__(self, pixels: int, hidden: int = 48, dimensions: int = 2, kl_weight: float = 1.0) -> None:
        self.encoder = Network((pixels, hidden, 2 * dimensions), ACTIVATIONS["tanh"])
        self.decoder = Network((dimensions, hidden, pixels), ACTIVATIONS["tanh"])
        self.dimensions, self.kl_weight = dimensions, kl_weight

    def initial(self, rng: np.random.Generator) -> Vector:
        return np.concatenate([self.encoder.initial(rng), self.decoder.initial(rng)])

    def encode(self, parameters: Vector, images: Matrix) -> tuple[Matrix, Matrix]:
        """The mean and the log variance of each image's cloud of codes."""
        return self.halves(self.encoder.signals(self.split(parameters)[0], images)[-1])

    def decode(self, parameters: Vector, codes: Matrix) -> Matrix:
        return sigmoid(self.decoder.signals(self.split(parameters)[1], codes)[-1])

    def loss(self, parameters: Vector, images: Matrix, noise: Matrix) -> Loss:
        """Training lowers redrawing + kl_weight × divergence. `noise` is one draw from N(0, I) for each image."""
        mean, log_variance = self.encode(parameters, images)
        codes = mean + np.exp(log_variance / 2) * noise
        scores = self.decoder.signals(self.split(parameters)[1], codes)[-1]
        divergence = (mean**2 + np.exp(log_variance) - 1 - log_variance).sum() / 2
        return Loss(float(LOGISTIC.losses(scores, images).sum()) / len(images), float(divergence) / len(images))

    def split(self, parameters: Vector) -> tuple[Vector, Vector]:
        return parameters[: self.encoder.parameter_count], parameters[self.encoder.parameter_count :]

    def halves(self, outputs: Array) -> tuple[Matrix, Matrix]:
        return outputs[:, : self.dimensions], outputs[:, self.dimensions :]


def loss_gradient(model: Autoencoder, parameters: Vector, images: Matrix, noise: Matrix) -> Vector:
    """Writing the drawn code as mean + deviation × noise lets the chain rule pass through the draw."""
    encoder, decoder = model.split(parameters)
    encoding = model.encoder.signals(encoder, images)
    mean, log_variance = model.halves(encoding[-1])
    deviation = np.exp(log_variance / 2)
    decoding = model.decoder.signals(decoder, mean + deviation * noise)

    redrawing = model.decoder.gradients(decoder, decoding, sigmoid(decoding[-1]) - images)
    mean_slope = redrawing.inputs + model.kl_weight * mean
    variance_slope = (redrawing.inputs * noise * deviation + model.kl_weight * (deviation**2 - 1)) / 2
    coding = model.encoder.gradients(encoder, encoding, np.hstack([mean_slope, variance_slope]))
    return np.concatenate([coding.parameters, redrawing.parameters]) / len(images)


def train(
    model: Autoencoder, images: Matrix, *, learning_rate: float = 0.01, batch_size: int = 64, seed: int = 0
) -> Iterator[Update]:
    """Adam on minibatches, with fresh noise for every one. The images are their own targets."""
    rng = np.random.default_rng(seed)
    batches = minibatches(TrainingSet(images, images, LOGISTIC), batch_size, rng)

    def gradient(parameters: Vector) -> Vector:
        batch, _ = next(batches)
        return loss_gradient(
            model, parameters, batch, rng.standard_normal((len(batch), model.dimensions), images.dtype)
        )

    for step in adam(gradient, model.initial(rng).astype(images.dtype), learning_rate=learning_rate):
        yield Update(step.position)
