"""One network learns the digits, and reads one of them, or a drawing."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ....arrays import Array, Matrix, Vector
from ....cache import cached
from ...activations import softmax
from .images import Digits, digit_sets, from_strokes, scattered, shifted
from .readers import CLASSES, Plan, Reader, trained_reader


@dataclass(frozen=True)
class DigitTest:
    reader: Reader
    test: Digits
    answers: Matrix  # (moments, test digits)

    @property
    def accuracy(self) -> Vector:
        return (self.answers == self.test.labels).mean(axis=1)

    @property
    def confusion(self) -> Array:
        """(moments, true, predicted)."""
        cells = self.test.labels * CLASSES + self.answers
        return np.array([np.bincount(each, minlength=CLASSES**2).reshape(CLASSES, CLASSES) for each in cells])

    def predictions(self) -> dict[str, Any]:
        return {"row": self.test.rows + 1, "digit": self.test.labels, "prediction": self.answers[-1]}


@cached
def digit_test(plan: Plan) -> DigitTest:
    """A network that trains on digits in any place is tested on such digits."""
    reader, test = trained_reader(plan), digit_sets(plan.seed)[1]
    test = test._replace(images=scattered(test.images, plan.seed)) if plan.anywhere else test
    return DigitTest(reader, test, reader.answers(test.images))


@dataclass(frozen=True)
class Reading:
    tested: DigitTest
    image: Vector
    truth: int | None  # not known of a drawing
    probabilities: Matrix  # (moments, classes)
    activations: Matrix  # (moments, units) in the first layer
    best_places: Matrix | None  # (moments, filters): the pixel around which each filter matches best

    def results(self) -> dict[str, Any]:
        reader, last = self.tested.reader, self.probabilities[-1]
        return {
            "parameters": reader.shape.parameter_count,
            "status": "diverged" if reader.diverged else "out_of_steps",
            "steps": int(reader.steps[-1]),
            "test_accuracy": float(self.tested.accuracy[-1]),
            "confusion": self.tested.confusion[-1].tolist(),
            "digit": self.truth,
            "prediction": int(last.argmax()),
            "probability": float(last.max()),
            "probabilities": last.tolist(),
        }


def reading(plan: Plan, strokes: Matrix, example: int = 0, shift: int = 0) -> Reading:
    """Of the drawing if there are `strokes`, otherwise of a test digit, moved `shift` pixels right. Neither trains."""
    tested, test = digit_test(plan), digit_sets(plan.seed)[1]
    image, truth = (from_strokes(strokes), None) if len(strokes) else (test.images[example], int(test.labels[example]))
    images = shifted(image[None], shift)
    responses = list(tested.reader.responses(images.astype(float)))
    places = [each.matches[0].argmax(axis=0) for each in responses if each.matches is not None]
    probabilities = softmax(np.array([each.scores[0] for each in responses]))
    activations = np.array([each.units[0] for each in responses])
    return Reading(tested, images[0], truth, probabilities, activations, np.array(places) if places else None)


def reading_in_stages(plan: Plan, strokes: Matrix, example: int, shift: int) -> Iterator[Reading]:
    if plan.convolutional and not digit_test.known(plan):  # a dense one is quicker than the eye
        yield reading(plan.first_look(), strokes, example, shift)
    yield reading(plan, strokes, example, shift)
