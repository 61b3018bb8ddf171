"""How the race explains itself."""

from dataclasses import replace

from ....scene import Experiment, Guide, Pointer
from .replay import Replay

# fmt: off
_PATHS = Guide(
    "Gradient descent",
    "It looks for the lowest point of a function by taking small steps downhill, against the gradient.",
    reading=[
        Pointer("map/contours", "This is a function f(x, y) seen from above. Stronger blue is lower ground."),
        Pointer("map/start", "Every optimizer starts here. You can drag this point."),
        Pointer("map/* path", "Each path is one optimizer. It has a dot at every step, so gaps show speed.", -1),
        Pointer("map/arrows", "The downhill arrow is the negative gradient, the steepest way down from here.", 3),
        Pointer("map/landmarks", "The gradient is zero at a minimum and at a saddle, so a descent can stop at either."),
        Pointer("loss", "This chart shows how far each optimizer still is above the lowest value, step by step.", -1),
    ],
    experiments=[
        Experiment("Take tiny steps", {"optimizer": "gd", "learning_rate": 0.005},
                   "With a step size of 0.005, 120 steps are not enough to reach even the nearest minimum."),
        Experiment(
            "Take steps that are too long",
            {"function": "bowl", "optimizer": "gd", "learning_rate": 1.02, "steps": 30},
            "Each step overshoots the valley by more than the one before, so the loss grows: the descent diverges.",
        ),
        Experiment("Add momentum", {"optimizer": ("gd", "momentum")},
                   "Gradient descent stays in the first local minimum. Momentum rolls through it and finds the "
                   "lowest one."),
    ],
    controls=["optimizer", "learning_rate"],
)


_PARABOLA = {"function": "parabola", "optimizer": "gd"}
_CURVE = replace(
    _PATHS,
    reading=[
        Pointer("curve/function", "This is the function f. We want the x at which it is lowest."),
        Pointer("curve/tangent", "The tangent shows the slope at the present point. Descent steps the other way.", 0),
        Pointer("curve/* path", "Each dot is one step. The flatter the curve, the shorter the step.", -1),
        Pointer("slope", "The derivative f′ gives the slope at every x. It is zero at a minimum."),
        Pointer("table", "Each row is one step: the position, the value of f, the slope, and the way to go next.", -1),
    ],
    experiments=[
        Experiment("Land in one step", _PARABOLA | {"learning_rate": 0.25},
                   "On this parabola a step size of 0.25 goes straight to the minimum at −0.125."),
        Experiment("Overshoot", _PARABOLA | {"learning_rate": 0.45},
                   "Every step jumps over the minimum, so the slope changes sign each time. The jumps still shrink."),
        Experiment("Start in the wrong valley", {"function": "two_valleys", "optimizer": "gd"},
                   "Descent feels only the slope where it stands, so it ends in the local minimum on the right."),
    ],
)

_SURFACE = Guide(
    "The loss surface",
    "Training a model means descending a surface like this, whose height is the loss.",
    reading=[
        Pointer("surface/surface", "The height at each (x, y) is the value of f. Drag the surface to turn it."),
        Pointer("surface/* path", "Each path is one optimizer on its way down, with a dot at every step.", -1),
        Pointer("inset", "This is the same surface from above. A contour joins points of equal height."),
        Pointer("loss", "This chart follows the height of each optimizer, step by step.", -1),
    ],
    experiments=[
        Experiment("Stop on a saddle", {"function": "saddle", "optimizer": "gd", "start": (1.8, 0), "steps": 300},
                   "The descent stops on the saddle between two minima, because the gradient is zero there too."),
        Experiment("Cross a plateau", {"function": "plateau", "optimizer": ("gd", "adam")},
                   "Gradient descent crawls where the surface is almost flat. Adam rescales the gradient and crosses "
                   "at once."),
        Experiment("Meet many local minima", {"function": "rastrigin", "optimizer": "gd"},
                   "The descent ends in the nearest dip, where f = 1.99, and never sees the global minimum of 0."),
    ],
    controls=["optimizer", "learning_rate"],
)

_FOUR_MINIMA = {"function": "himmelblau", "optimizer": "gd"}
_BASINS = Guide(
    "Basins of attraction",
    "The start decides which minimum a descent finds, and each colour is one outcome.",
    reading=[
        Pointer("*/basins", "A descent was run from every point. The colour says where that run ended."),
        Pointer(["*/start", "*/* path"], "This is one of those runs. Drag its start into another colour.", -1),
        Pointer("basins", "Each row is one destination, with the share of the starts that end there."),
    ],
    experiments=[
        Experiment("Map four minima", _FOUR_MINIMA,
                   "The four minima are equally low, and each one collects about a quarter of the starts."),
        Experiment("Add momentum", {"optimizer": "momentum"},
                   "Momentum rolls through shallow minima, so more of the starts end at the lowest one, (0, 0)."),
        Experiment("Use Newton's method", _FOUR_MINIMA | {"optimizer": "newton"},
                   "Newton's method seeks any point with zero gradient, so saddles and the maximum get basins too."),
    ],
    controls=["optimizer", "learning_rate"],
)

_NARROW = {"function": "bowl", "condition": 50}
_SWEEP = Guide(
    "Choosing the step size",
    "A step size that is too small wastes steps, and one that is too large never converges.",
    reading=[
        Pointer("sweep/steps", "Each point of a curve is a whole run. The lower it is, the sooner it converged."),
        Pointer("sweep/fastest", "The large dot is the step size that needs the fewest steps."),
        Pointer("sweep/rate", "This handle is the step size of the run in the small picture. Drag it."),
    ],
    experiments=[
        Experiment("Find the perfect step size", _PARABOLA,
                   "The curve dips at 0.25, which reaches the minimum in one step. From 0.5 on, no run converges."),
        Experiment("Narrow the valley", _NARROW | {"optimizer": "gd"},
                   "The steep sides keep the step size below 1, so even the best one needs over 300 steps along the "
                   "floor."),
        Experiment("Add momentum to it", _NARROW | {"optimizer": ("gd", "momentum")},
                   "Momentum converges over a much wider range of step sizes, including some above 1."),
    ],
    controls=["optimizer", "learning_rate"],
)


def guide_to(race: Replay) -> Guide:
    s = race.settings
    run = _CURVE if race.terrain.is_curve else _SURFACE if s.show == "surface" else _PATHS
    return {"basins": _BASINS, "sweep": _SWEEP}.get(s.show, run)
