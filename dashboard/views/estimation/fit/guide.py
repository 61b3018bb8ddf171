"""How each kind of regression explains itself."""

from dataclasses import replace

from ....scene import Experiment, Guide, Pointer

# fmt: off
_RESIDUALS = "A residual is the true value minus the prediction. A good fit leaves no pattern."
_BESIDE = {
    "residuals": _RESIDUALS,
    "paths": "Each line is the weight of one term. Overfitting needs large weights, and regularisation shrinks them.",
    "coefficients": "These are the fitted coefficients. A standard error says how much one would vary between samples.",
}
_POLYNOMIAL = Guide(
    "Polynomial regression",
    "It predicts a number with the curve that makes the squared residuals smallest.",
    experiments=[
        Experiment("Fit a straight line", {"degree": 1},
                   "The line underfits: both errors are high, and the residuals make a wave."),
        Experiment("Raise the degree to 12", {"degree": 12},
                   "The curve overfits: the training error is at its lowest, but the test error has risen."),
        Experiment("Regularise degree 12", {"degree": 12, "penalty": "ridge", "strength": 0.001},
                   "Ridge regularisation keeps the weights small, so the curve is smooth and the test error is low "
                   "again."),
    ],
    controls=["degree"],
)

_MODELS = {
    "knn": Guide(
        "k-nearest neighbours regression",
        "It predicts a number by averaging the k most similar training examples.",
        reading=[Pointer("beside", _RESIDUALS)],
        experiments=[
            Experiment("Ask one neighbour", {"k": 1},
                       "The training error is 0, since each example is its own nearest neighbour."),
            Experiment("Ask them all", {"k": 24},
                       "Every prediction is the mean of the whole training set: the model underfits."),
            Experiment("Get more examples", {"size": 600, "k": 25},
                       "With more examples, a large k averages the noise away and keeps the curve."),
        ],
        controls=["k"],
    ),
    "tree": Guide(
        "Regression tree",
        "It splits the examples by yes-or-no questions, and predicts the mean of each group.",
        reading=[Pointer("beside", "Each split is the question that lowers the squared error the most.", -1)],
        experiments=[
            Experiment("Ask one question", {"depth": 1}, "One split gives two leaves, so the fit is a single step."),
            Experiment("Keep leaves large", {"leaf_rows": 4},
                       "No leaf can follow one noisy example, so the training error stays above 0."),
            Experiment("Watch it overfit", {"sample": "diabetes"},
                       "The training error falls to 0, while the test error ends above where it began."),
        ],
        controls=["depth", "leaf_rows"],
    ),
    "forest": Guide(
        "Random forest regression",
        "It averages many trees, each grown on its own random draw of the examples.",
        reading=[
            Pointer("beside", "This is the newest tree alone. It is jagged, and differs from the one before.", -1)
        ],
        experiments=[
            Experiment("Grow one tree", {"trees": 1},
                       "One tree is a staircase. Only the mean of many rounds off the steps."),
            Experiment("Use stumps", {"depth": 1},
                       "Averaging lowers variance, not bias: a forest of stumps still underfits."),
            Experiment("Use ten features", {"sample": "diabetes"},
                       "The test error falls fast over the first trees, and then levels off."),
        ],
        controls=["trees", "depth"],
    ),
    "boosting": Guide(
        "Gradient boosting for regression",
        "It adds up small trees, each fitted to the errors that are still left.",
        reading=[
            Pointer("beside", "The dots are the residuals before this round. The newest tree is fitted to them.", 1)
        ],
        experiments=[
            Experiment("Add whole trees", {"shrinkage": 1},
                       "The training error is almost 0 within ten rounds: the noise is learned too."),
            Experiment("Add very little", {"shrinkage": 0.005},
                       "After 100 rounds the fit has moved less than halfway from the mean."),
            Experiment("Use stumps", {"depth": 1}, "Each tree is one step, yet their sum follows the curve."),
        ],
        controls=["trees", "shrinkage", "depth"],
    ),
}
_YOURS = Guide("", "Your model predicts a number from the features.", reading=_MODELS["knn"].reading)


def polynomial_guide(main: str, beside: str, penalty: str, *, tested: bool) -> Guide:
    controls = ["degree"] if penalty == "none" else ["degree", "strength"]
    return _with_reading(
        replace(_POLYNOMIAL, reading=[Pointer("beside", _BESIDE[beside])], controls=controls), main, tested, None
    )


def model_guide(model: str, main: str, *, tested: bool) -> Guide:
    return _with_reading(_MODELS.get(model) or replace(_YOURS, method=model), main, tested, -1)


def _with_reading(guide: Guide, main: str, tested: bool, frame: int | None) -> Guide:
    fit = (
        "The line is the model's prediction."
        if main == "curve"
        else "The nearer the diagonal, the better the prediction."
    )
    error = "The training error flatters the model; the test error tells how it does on new examples."
    reading = [
        Pointer(f"{main}/data",
                "Each dot is an example." + " Hollow ones are the test set, which it never sees." * tested),
        Pointer(main, fit, frame),
        *guide.reading,
        Pointer("error", error if tested else "This is the training error after each step.", frame),
    ]
    return replace(guide, reading=reading)
