"""How the limits of learning explain themselves."""

from ....scene import Experiment, Guide, Pointer

# fmt: off
OVERLAP = Guide(
    "The Bayes error",
    "Where classes overlap, even the best possible classifier makes mistakes.",
    reading=[
        Pointer("overlap/classes", "Each curve shows how often its class has each value of the feature x."),
        Pointer(["overlap/overlap", "overlap/boundary"],
                "The best rule picks the higher curve. It is wrong in the shaded area, which is the Bayes error."),
        Pointer(["overlap/data", "overlap/answers"],
                "Three models learn from these examples. Each strip shows the class that one of them predicts.", -1),
        Pointer("errors", "With more examples the test errors fall, but never below the Bayes error.", -1),
    ],
    experiments=[
        Experiment("Pull the classes apart", {"means": (-3, 3)},
                   "The overlap almost vanishes, and every model's test error is below 1%."),
        Experiment("Make the classes alike", {"means": (0, 0)},
                   "The feature says nothing about the class, so every model is wrong half of the time."),
        Experiment("Put one inside the other", {"means": (0, 0), "sds": (0.5, 2)},
                   "The best rule needs two boundaries. Logistic regression has one, and stays far above the Bayes "
                   "error."),
    ],
    controls=["means", "n"],
)

CUBE = Guide(
    "The no free lunch theorem",
    "Averaged over all possible problems, every learner does equally well.",
    reading=[
        Pointer(["cube/corners", "cube/labels"],
                "Each corner is an example with class 0 or 1. The learner trains on the solid ones.", 0),
        Pointer("cube/guesses", "It must guess the class of each hollow corner.", 0),
        Pointer("scores",
                "Each tile is one of the 256 ways to label the cube, shaded by the learner's test accuracy.", -1),
        Pointer("average",
                "A learner can win on the smooth labellings, but loses as much on the others. All end at 50%.", -1),
    ],
    experiments=[
        Experiment("Always give one answer", {"learner": "zero"},
                   "It ignores the training set, and still averages exactly 50%."),
        Experiment("Train on seven corners", {"known": ("000", "001", "010", "011", "100", "101", "110")},
                   "Even seven labels say nothing about the eighth: the average is 50%."),
        Experiment("Train on scattered corners", {"known": ("000", "011", "101", "110")},
                   "Other tiles light up, and the average still ends at 50%."),
    ],
    controls=["learner"],
)
