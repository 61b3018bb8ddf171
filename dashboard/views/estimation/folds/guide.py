"""How the pictures of cross-validation explain themselves."""

from ....scene import Experiment, Guide, Pointer

# fmt: off
FOLDS = Guide(
    "k-fold cross-validation",
    "It estimates the error on new data: each fold in turn is the validation set.",
    reading=[
        Pointer("strip",
                "The examples are cut into k folds. Each line is one round, with its validation set marked.", 1),
        Pointer("model",
                "In each round a new model is trained on the other folds, and predicts the validation set.", 1),
        Pointer("losses/losses", "Each stem is the loss on one example, from the model that did not train on it.", -1),
        Pointer("losses/mean", "The mean of all these losses is the cross-validation error.", -1),
    ],
    experiments=[
        Experiment("Use only two folds", {"k": 2}, "Each model trains on only half of the examples."),
        Experiment("Leave one out", {"k": 100},
                   "Each of the 100 examples is a fold of its own. Single folds vary wildly, but their mean hardly "
                   "changes."),
        Experiment("Validate a straight line", {"degree": 1},
                   "The line underfits, and the cross-validation error is more than twice as high."),
    ],
    controls=["k"],
)

CHOOSING = Guide(
    "Model selection by cross-validation",
    "It picks the model with the lowest validation error.",
    reading=[
        Pointer("strip", "Every model is trained and validated on the same folds.", 1),
        Pointer("candidates/folds", "Each thin line is the error of every model on one fold.", -1),
        Pointer(["candidates/mean", "candidates/leader"],
                "The thick line is their mean. Its lowest point is the model that is chosen.", -1),
        Pointer("model",
                "The chosen model is trained again on all the folds. Only then does it meet the test set.", -1),
    ],
    experiments=[
        Experiment("Use fewer examples", {"size": 20}, "High degrees now overfit badly, and a simple model wins."),
        Experiment("Use more examples", {"size": 2000}, "More data supports more capacity, so a higher degree wins."),
        Experiment("Choose the regularisation", {"degree": 12, "penalty": "ridge"},
                   "The degree stays at 12, and the strengths of ridge regularisation compete. A large λ underfits."),
    ],
    controls=["k"],
)

SORTED = Guide(
    "Stratified cross-validation",
    "Folds must be alike, so a file that is sorted by class has to be shuffled.",
    reading=[
        Pointer("in_order",
                "The file is sorted by species. Cut as it stands, a validation fold holds few species, or just one."),
        Pointer("stratified", "Stratified folds give every species its share of each fold."),
        Pointer("scores", "The same model on the same data gets very different scores.", -1),
    ],
    experiments=[
        Experiment("Use two folds", {"k": 2},
                   "In file order, each model has never seen one species, and the accuracy is about a third."),
        Experiment("Use five folds", {"k": 5},
                   "Every species is now in every training set, but file order still scores lower."),
        Experiment("Use 30 folds", {"k": 30}, "Each fold removes so few flowers that the order hardly matters."),
    ],
    controls=["k"],
)

SELECTION = Guide(
    "Data leakage",
    "Selecting features before the split lets the validation set leak into training.",
    reading=[
        Pointer("scores/chance", "The features are pure noise, so no honest method can beat chance."),
        Pointer("columns",
                "Among thousands of noise features, a few match the classes by luck. Together they look like a "
                "signal."),
        Pointer("scores/leaky", "Selected on all the examples, those features score far above chance.", -1),
        Pointer("scores/honest", "Selected within each training set, they score about 50%.", -1),
    ],
    experiments=[
        Experiment("Choose among 50 features", {"noise_columns": 50},
                   "There are fewer lucky features to find, so the false accuracy is lower."),
        Experiment("Keep only one feature", {"keep": 1},
                   "Even one lucky feature lifts the false accuracy well above chance."),
        Experiment("Keep 50 features", {"keep": 50},
                   "The false accuracy nears 100%, while the honest one stays near 50%."),
    ],
    controls=["keep", "noise_columns"],
)
