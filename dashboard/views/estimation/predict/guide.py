"""How the three pictures of `predict` explain themselves."""

from ....scene import Experiment, Guide, Pointer
from .steps import FOLDS, SEAL, Steps


def method_guide(steps: Steps) -> Guide:
    reading = [
        Pointer("rows/sets", "The test set is put aside first. Nothing sees it until a model has been picked.", SEAL),
        Pointer(
            "rows/folds",
            "Each line is one turn of cross-validation: the dark fold validates, and the pale ones train.",
            FOLDS,
        ),
        Pointer(
            ["race/folds", "race/means"],
            "Each dot is a model's score on one validation set. The diamond is their mean.",
            steps.rank,
        ),
        Pointer(
            "curve",
            "A validation curve tries one setting at many values. Where the two lines part, it overfits.",
            steps.tune,
        ),
        Pointer(
            ["race/noise", "race/best"],
            "If a model's grey bar reaches the dashed line, luck could explain its gap to the best.",
            steps.pick,
        ),
    ]
    return Guide(
        "Model selection",
        "It chooses a model by cross-validation, then tests it once on rows that it has never seen.",
        reading=reading,
        experiments=[
            Experiment(
                "Predict pure noise",
                {"sample": "uniform"},
                "One column says nothing about the other, so nothing beats the baseline.",
            ),
            Experiment(
                "Try a curved boundary",
                {"sample": "circles"},
                "Logistic regression does no better than the baseline, while flexible models do well.",
            ),
            Experiment(
                "Race on 40 rows",
                {"rows": 40},
                "With so few rows the folds' scores scatter widely, so the ranking says little.",
            ),
        ],
        controls=["measure", "model"],
    )


COLUMNS = Guide(
    "Feature importance",
    "It shows which features the model relies on, and how its prediction moves with each.",
    reading=[
        Pointer(
            "importance/importances", "Shuffling a column breaks its link to the target. The bar is the score lost."
        ),
        Pointer("importance/spreads", "The line shows how that varies. If it reaches 0, the column may not matter."),
        Pointer("dependence", "Every row is given the same value of this column, and the predictions are averaged."),
    ],
    experiments=[
        Experiment(
            "Ask a tree",
            {"model": "tree"},
            "A tree's partial dependence moves in steps, where a linear model's is straight.",
        ),
        Experiment(
            "Take away the best feature",
            {"columns": ("age", "sex", "blood_pressure", "hdl", "glucose")},
            "With bmi and the triglycerides gone, the features related to them matter more.",
        ),
        Experiment(
            "Predict classes",
            {"sample": "iris", "model": "logistic"},
            "A petal measure matters most, and each species gets a curve of its own.",
        ),
    ],
    controls=["feature", "model"],
)


def errors_guide(classes: bool) -> Guide:
    matrix = Pointer(
        "confusion", "Rows are true classes and columns are predictions. Off the diagonal are the mistakes."
    )
    residuals = Pointer("residuals", "Each dot is one row's residual. A good model leaves a level band around 0.")
    return Guide(
        "Confusion matrix" if classes else "Residuals",
        "It shows where the model goes wrong, on rows that it was not trained on.",
        reading=[
            matrix if classes else residuals,
            Pointer(
                "worst", "Look these rows up in your table: a large error is often a typing mistake or a special case."
            ),
        ],
        experiments=[
            Experiment(
                "Fit a line to a curve",
                {"sample": "sine", "size": 300, "model": "ridge"},
                "The residuals form a wave: the model has missed a pattern.",
            ),
            Experiment(
                "Predict tips",
                {"sample": "tips"},
                "The residuals fan out: large tips are harder to predict than small ones.",
            ),
            Experiment(
                "Predict classes",
                {"sample": "iris", "model": "logistic"},
                "Setosa is never mistaken. All the errors are between the other two species.",
            ),
        ],
        controls=["model"],
    )
