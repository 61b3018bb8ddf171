"""How the comparison explains itself."""

from ....scene import Experiment, Guide, Pointer

# fmt: off
GUIDE = Guide(
    "Model comparison",
    "Cross-validation on the very same folds ranks the models fairly.",
    reading=[
        Pointer("scores/folds", "Each dot is a model's score on one fold, which it did not train on.", -1),
        Pointer("scores/means", "The diamond is the mean of the folds. The best model is at the top.", -1),
        Pointer("scores/baseline", "Always answering the commonest class scores this. A useful model must beat it."),
        Pointer(["*/boundary", "*/data", "*/errors"],
                "A map shows one model's decision regions. Rings mark mistakes.", -1),
    ],
    experiments=[
        Experiment("Give them a ring", {"sample": "circles"},
                   "The two linear models, the perceptron and logistic regression, fall to the bottom."),
        Experiment("Use real measurements", {"sample": "wine"},
                   "Here logistic regression beats the decision tree: no model is best on all data."),
        Experiment("Add noise", {"noise": 0.5},
                   "The classes overlap, so no model reaches 90%, and the single tree falls behind the forest."),
    ],
    controls=["folds", "measure"],
)
