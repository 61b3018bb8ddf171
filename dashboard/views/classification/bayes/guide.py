"""How naive Bayes explains itself."""

from ....scene import Experiment, Guide, Pointer

# fmt: off
_MAN = "21-30,male,worker,medium"

GUIDE = Guide(
    "Naive Bayes",
    "It finds the most probable class by counting examples, as if the features were independent in each class.",
    reading=[
        Pointer("query", "The marked values are the query: the new example to classify. Click to change one."),
        Pointer("rows", "These are the training examples. Those that match the query's value light up.", 2),
        Pointer("factors", "Each class starts with its prior, and is multiplied by each feature's likelihood.", -1),
        Pointer("belief", "Dividing the scores by their sum gives the posterior probabilities.", -1),
    ],
    experiments=[
        Experiment("Meet a count of zero", {"query": _MAN},
                   "Nobody aged 21-30 said no, so one factor is 0 and the posterior of yes is 100%."),
        Experiment("Smooth that count", {"query": _MAN, "smoothing": 1},
                   "Laplace smoothing adds 1 to every count, and the same posterior falls to 62%."),
        Experiment("Count a feature twice", {"duplicate": "gender"},
                   "The copy adds no information, yet the posterior rises: the features are no longer independent."),
    ],
    controls=["smoothing", "duplicate"],
)
