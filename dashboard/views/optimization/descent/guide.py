"""How the race explains itself."""

from ....scene import Experiment, Guide, Pointer
from .replay import Replay

_PATHS = Guide(
    "Gradient descent",
    "It looks for the lowest point of a function by taking small steps downhill, against the gradient.",
    reading=[
        Pointer("map/contours", "This is a function f(x, y) seen from above. Deeper blue is lower ground."),
        Pointer("map/start", "Every optimizer starts here. You can drag this point."),
        Pointer("map/* path", "Each path is one optimizer. It has a dot at every step, so gaps show speed.", -1),
        Pointer("map/arrows", "The downhill arrow is the negative gradient, the steepest way down from here.", 3),
        Pointer("map/landmarks", "The gradient is zero at a minimum and at a saddle, so a descent can stop at either."),
        Pointer("loss", "This chart shows how far each optimizer still is above the lowest value, step by step.", -1),
    ],
    experiments=[
        Experiment(
            "Take tiny steps",
            {"optimizer": "gd", "learning_rate": 0.005},
            "With a step size of 0.005, 120 steps are not enough to reach even the nearest minimum.",
        ),
        Experiment(
            "Take steps that are too long",
            {"function": "bowl", "optimizer": "gd", "learning_rate": 1.02},
            "Each step overshoots the valley by more than the one before, so the loss grows: the descent diverges.",
        ),
        Experiment(
            "Add momentum",
            {"optimizer": ("gd", "momentum")},
            "Gradient descent stays in the first local minimum. Momentum rolls through it and finds the lowest one.",
        ),
    ],
    controls=["optimizer", "learning_rate"],
)  # fmt: skip


def guide_to(race: Replay) -> Guide | None:
    return _PATHS if race.settings.show == "paths" and not race.terrain.is_curve else None
