"""What a unit does to its input, and how scores become probabilities."""

from ....scene import Scene
from ...settings import Auto, Choice, Number, Numbers, Settings, showing
from ...view import View
from .curves import REACH, curves_scene
from .softmax import MOST_LOGIT, softmax_scene


class ActivationSettings(Settings):
    show = Choice(
        "functions", "Show", "One unit's response, or many scores turned into probabilities.",
        options={"functions": "Activations", "softmax": "Softmax"}, subject=True,
    )  # fmt: skip
    input = Number(
        1.5, "Input, z", "The weighted sum that reaches the unit.",
        range=(-REACH, REACH), live=True, when=showing("functions"),
    )  # fmt: skip
    offset = Number(
        0, "Common offset", "Added to every logit. On paper it changes nothing.",
        range=(-1e6, 1e6), slider=(-1000, 1000), live=True, when=showing("softmax"),
    )  # fmt: skip
    precision = Choice(
        "float64", "Precision", "How many bits hold each number.",
        options={"float32": "float32", "float64": "float64"}, when=showing("softmax"),
    )  # fmt: skip
    logits = Numbers(
        (0.0, 1.0, 2.0), "Logits", "One raw score for each class.",
        count=(2, 6), range=(-MOST_LOGIT, MOST_LOGIT), when=showing("softmax"), resets=("true_class",),
    )  # fmt: skip
    true_class = Auto(
        Choice(
            "", "True class", "The class whose probability the loss judges. The last, unless set.",
            options=lambda s: {str(place + 1): str(place + 1) for place in range(len(s.logits))},
            when=showing("softmax"),
        )
    )  # fmt: skip


def build(s: ActivationSettings) -> Scene:
    if s.show == "softmax":
        return softmax_scene(s.logits, s.offset, s.precision, int(s.true_class or len(s.logits)) - 1)
    return curves_scene(s.input)


VIEW = View("Activations above their slopes, and a softmax that you can break.", ActivationSettings, build)
