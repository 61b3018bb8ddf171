"""How the line fit explains itself."""

from ....scene import Experiment, Guide, Pointer

# fmt: off
_RAW = {"sample": "five_points", "scale": False}

GUIDE = Guide(
    "Linear regression",
    "It predicts a number with the straight line whose squared residuals are least.",
    reading=[
        Pointer("data/data", "Each dot is one example: a feature x, and the target y that we want to predict."),
        Pointer("data/line", "The line is the model. Its slope and intercept are the parameters that it learns.", 0),
        Pointer("data/squares", "A residual is a dot's vertical gap to the line. The loss is the mean square.", 0),
        Pointer("bowl/contours", "Each point here is one possible line. The stronger the blue, the lower its loss."),
        Pointer(["bowl/path", "bowl/best"], "Each step moves the line downhill, towards the least-squares line.", -1),
    ],
    experiments=[
        Experiment("Learn from one example at a time", {"batch": "single"},
                   "This is stochastic gradient descent. Each example pulls its own way, so the path wanders but "
                   "arrives."),
        Experiment("Leave x in its own units", _RAW | {"learning_rate": 0.05, "steps": 300},
                   "The loss is a narrow valley, and the descent needs over 100 steps to creep along it."),
        Experiment("Standardise x", _RAW | {"scale": True, "learning_rate": 0.5},
                   "For the same five points the contours are now circles, and one step lands on the least-squares "
                   "line."),
    ],
    controls=["learning_rate", "batch", "scale"],
)
