"""How the pictures of bias and variance explain themselves."""

from ....scene import Experiment, Guide, Pointer

# fmt: off
FITS = Guide(
    "The bias-variance trade-off",
    "A simple model errs by its bias, and a flexible one by its variance.",
    reading=[
        Pointer(["pile/truth", "pile/data", "pile/latest"],
                "One training set is drawn from the true curve, with noise, and a polynomial is fitted to it.", 0),
        Pointer("pile/fits", "Each fresh training set gives another fit. Their scatter is the variance.", -1),
        Pointer(["pile/average", "pile/truth"], "The gap between the average fit and the true curve is the bias.", -1),
        Pointer("stack",
                "As the degree rises, bias falls and variance grows. The best degree has the shortest bar.", -1),
    ],
    experiments=[
        Experiment("Fit straight lines", {"degree": 1},
                   "The fits agree with each other but miss the curve: high bias and low variance."),
        Experiment("Fit degree 11", {"degree": 11},
                   "The average fit is close to the curve, but single fits swing wildly: low bias and high variance."),
        Experiment("Give degree 11 more data", {"degree": 11, "n": 200},
                   "The variance almost vanishes, and the test error is close to the noise."),
    ],
    controls=["degree", "n"],
)

LEARNING = Guide(
    "Learning curves",
    "They show how training and test error change as the training set grows.",
    reading=[
        Pointer("curves/training", "The training error rises with more examples, because they are harder to memorise."),
        Pointer("curves/test", "The test error falls to meet it. The gap between the two is overfitting."),
        Pointer(["curves/noise", "curves/best"], "Even the best degree cannot beat the noise."),
        Pointer("degrees", "This is the test error of every degree at this size. The ring marks the best."),
        Pointer("best", "More data supports more capacity, so the best degree rises."),
    ],
    experiments=[
        Experiment("Follow a straight line", {"degree": 1},
                   "The two curves meet far above the noise: more data cannot cure bias."),
        Experiment("Follow degree 9", {"degree": 9},
                   "The gap starts wide and closes at the noise: more data cures variance."),
        Experiment("Lower the noise", {"noise": 0.05}, "The floor drops, and a higher degree is best."),
    ],
    controls=["degree", "noise"],
)

DARTS = Guide(
    "Bias and variance",
    "An estimator can be wrong on average, or scattered, or both. The two errors add up.",
    reading=[
        Pointer(["board/rings", "board/darts"],
                "The bull's eye is the true value. Each dart is the estimate from one sample.", -1),
        Pointer("board/bias", "The bias runs from the bull's eye to the mean of the darts.", -1),
        Pointer("board/variance", "The variance is the mean squared distance of the darts from their own mean.", -1),
        Pointer("parts", "The mean squared error is bias² plus variance.", -1),
    ],
    experiments=[
        Experiment("Throw steadily, off centre", {"aim": (0.5, 0.4), "spread": 0.12}, "The error is nearly all bias."),
        Experiment("Throw wildly, on centre", {"aim": (0, 0), "spread": 0.6},
                   "The thrower is unbiased, yet the error is large: it is all variance."),
        Experiment("Accept a little bias", {"aim": (0.15, 0.1), "spread": 0.15},
                   "This thrower is biased, but has far less error than the wild, unbiased one."),
    ],
    controls=["spread", "aim"],
)
