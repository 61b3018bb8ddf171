"""How each of the nine classifiers explains itself."""

from collections.abc import Sequence
from dataclasses import replace

from ....scene import Experiment, Guide, Panel, Pointer
from .settings import BoundarySettings

# fmt: off
_MAP = [
    Pointer("map/data", "Each point is an example, in its class's colour and shape. Hollow ones are the test set."),
    Pointer(["map/boundary", "map/regions"],
            "The background is the predicted class. The line is the decision boundary.", -1),
    Pointer(["map/errors", "map/data"], "A ring marks an example that the model misclassifies.", -1),
]
_REPORTS = [
    Pointer("confusion", "The confusion matrix counts examples by their true and their predicted class.", -1),
    Pointer("roc", "Each place on the ROC curve is one threshold. Guessing would follow the dotted line.", -1),
]
_LOSS = Pointer("loss", "The loss measures how wrong the probabilities are. Training lowers it step by step.", -1)

GUIDES = {
    "logistic": Guide(
        "Logistic regression",
        "It separates classes with a straight line, and gives each example a probability.",
        reading=[
            Pointer("probability/curve", "The sigmoid turns a score into a probability. The boundary is at score 0."),
            Pointer("probability/scale", "This is the probability scale of the map: the deeper the colour, the surer."),
            Pointer("probability/bars", "Softmax turns the scores at the query into probabilities that add up to 1."),
            _LOSS,
        ],
        experiments=[
            Experiment("Make the classes overlap", {"noise": 1},
                       "The pale band widens: where the classes mix, the probabilities stay nearer to 50%."),
            Experiment("Regularise strongly", {"strength": 0.5},
                       "The weights shrink and the colours fade, but the accuracy hardly changes."),
            Experiment("Give it a ring", {"sample": "circles"},
                       "No straight line can enclose the inner class, so the accuracy stays near the baseline."),
        ],
        controls=["learning_rate", "steps"],
    ),
    "perceptron": Guide(
        "Perceptron",
        "It finds a line between two classes by correcting its weights after each mistake.",
        reading=[
            Pointer("map/normal", "The weight vector w stands at a right angle to the boundary.", -1),
            Pointer(["map/update", "insides"], "Each update adds one misclassified example to w, or subtracts it.", 1),
        ],
        experiments=[
            Experiment("Give it XOR", {"sample": "xor_corners"},
                       "No line separates these four examples, so the updates never end by themselves."),
            Experiment("Remove the bias term", {"sample": "six_points_lowered", "bias": False},
                       "The boundary must pass through the origin, and gets only 4 of the 6 right."),
            Experiment("Separate two clouds", {"sample": "two_blobs", "noise": 0.3},
                       "It stops at the first line that makes no training mistake, however narrow the margin."),
        ],
        controls=["steps", "bias"],
    ),
    "svm": Guide(
        "Support vector machine",
        "It separates classes by the widest margin that it can find. A kernel lets the boundary bend.",
        reading=[
            Pointer("map/margin", "The dashed lines are the edges of the margin, where the score is −1 and 1.", -1),
            Pointer("map/support vectors", "Shaded examples are support vectors. They alone decide the boundary.", -1),
            Pointer(["insides", "map/cut"], "Along the dotted line, each support vector adds a term to the score.", -1),
        ],
        experiments=[
            Experiment("Use a linear kernel", {"kernel": "linear"},
                       "The boundary is straight, so it cuts off the tips of both moons."),
            Experiment("Lower C", {"c": 0.05},
                       "Violations are cheap, so the margin widens and most examples become support vectors."),
            Experiment("Sharpen the kernel", {"gamma": 100, "noise": 0.3},
                       "Islands form around single examples, and test accuracy falls far behind: overfitting."),
        ],
        controls=["c", "gamma", "kernel"],
    ),
    "knn": Guide(
        "k-nearest neighbours",
        "It gives a new example the class that is commonest among the k training examples nearest to it.",
        reading=[
            Pointer(["map/spokes", "map/query"], "Lines join the query to its neighbours. You can drag the query.", -1),
            Pointer("insides", "Each bar is one neighbour's distance, in the colour of its vote.", -1),
        ],
        experiments=[
            Experiment("Ask one neighbour", {"k": 1, "noise": 0.35},
                       "Training accuracy is 100%, as each example is its own neighbour. Test accuracy is lower."),
            Experiment("Ask 15 neighbours", {"k": 15, "noise": 0.35},
                       "On the same noisy data the boundary is smoother, and test accuracy is higher than with one."),
            Experiment("Ask 150 neighbours", {"k": 150},
                       "Distant examples outvote near ones, so the boundary misses the moons' shape: underfitting."),
        ],
        controls=["k"],
    ),
    "naive_bayes": Guide(
        "Gaussian naive Bayes",
        "It fits a bell curve to each feature of each class, and picks the most probable class by Bayes' rule.",
        reading=[
            Pointer("map/bells", "Each bell is the distribution of one feature within one class.", -1),
            Pointer("map/ellipses", "An ellipse is the product of a class's bells, two standard deviations out.", -1),
            Pointer("insides", "Prior times likelihood, divided by the sum over the classes, is the posterior.", -1),
        ],
        experiments=[
            Experiment("Give it a ring", {"sample": "circles"},
                       "The classes share a mean but differ in variance, which is enough for a round boundary."),
            Experiment("Give it XOR", {"sample": "xor"},
                       "Neither feature says anything alone, so assuming independence leaves it close to guessing."),
            Experiment("Use real measurements", {"sample": "wine"},
                       "These 13 features are not independent, yet over 90% of the test set is right."),
        ],
        controls=["smoothing"],
    ),
    "tree": Guide(
        "Decision tree",
        "It classifies by a chain of yes-or-no questions, each about a single feature.",
        reading=[
            Pointer(["insides/nodes", "insides/branches", "insides/questions"],
                    "Each node asks the question that lowers the impurity of its examples most.", -1),
            Pointer(["insides/path", "map/query"], "The query follows this path to a leaf, which gives its class.", -1),
        ],
        experiments=[
            Experiment("Allow one question", {"depth": 1},
                       "One split makes two regions, which cannot follow the moons: underfitting."),
            Experiment("Add noise", {"noise": 0.4},
                       "The tree grows leaves until training accuracy is 100%, but test accuracy falls: overfitting."),
            Experiment("Give it a diagonal", {"sample": "diagonal"},
                       "Every split is parallel to an axis, so one slanted line takes a staircase of them."),
        ],
        controls=["depth"],
    ),
    "forest": Guide(
        "Random forest",
        "It averages many decision trees, each grown on a random resample, so that their errors cancel.",
        reading=[
            Pointer("insides", "This is the newest tree alone. It saw its own bootstrap sample of the training set."),
            Pointer("accuracy", "The accuracy of the average changes less and less as trees are added.", -1),
        ],
        experiments=[
            Experiment("Grow one tree", {"trees": 1, "noise": 0.3},
                       "One tree is sure of every region, even those that it drew around noise."),
            Experiment("Grow 200 trees", {"trees": 200, "noise": 0.3},
                       "On the same data the colours fade where trees disagree, and test accuracy is higher."),
            Experiment("Allow one question a tree", {"depth": 1},
                       "Averaging does not cure underfitting: even the training accuracy stays below 90%."),
        ],
        controls=["trees", "depth"],
    ),
    "boosting": Guide(
        "Gradient boosting",
        "It adds small decision trees one after another, each fitted to the errors that remain.",
        reading=[Pointer("insides", "This is the newest round alone: where it pushes, and for which class.", 1), _LOSS],
        experiments=[
            Experiment("Allow one question a tree", {"depth": 1},
                       "Unlike a forest, it builds a good boundary from them, as each corrects those before it."),
            Experiment("Shrink every tree", {"shrinkage": 0.005},
                       "Each round adds so little that after 100 the colours are pale and the loss is still high."),
            Experiment("Boost hard on noisy data", {"shrinkage": 1, "noise": 0.35},
                       "The training loss falls to almost 0 while the test loss climbs: overfitting."),
        ],
        controls=["trees", "shrinkage", "depth"],
    ),
    "network": Guide(
        "Neural network",
        "Its hidden units learn new features, which let the decision boundary bend.",
        reading=[Pointer("insides", "Each link is a weight. Each dot is a unit's activation at the query.", -1), _LOSS],
        experiments=[
            Experiment("Remove the hidden layer", {"hidden": 0},
                       "What is left is logistic regression, so the boundary is straight."),
            Experiment("Use ReLU units", {"activation": "relu"},
                       "The boundary is now made of straight pieces, and still separates the moons."),
            Experiment("Regularise strongly", {"strength": 0.05},
                       "The weights stay small, so the boundary hardly bends: underfitting."),
        ],
        controls=["learning_rate", "hidden"],
    ),
}
_OWN = Guide(
    "Your own classifier",
    "It is trained and tested on the same examples as the built-in models.",
    reading=[Pointer("insides", "These are the settings of your model.")],
    experiments=[
        Experiment("Give it a ring", {"sample": "circles"}, "Only a boundary that can bend encloses the inner class."),
        Experiment("Give it spirals", {"sample": "spirals"}, "Only a very flexible model follows both arms."),
        Experiment("Add noise", {"noise": 0.4}, "A training accuracy far above the test accuracy means overfitting."),
    ],
    controls=["report"],
)


def guide_to(s: BoundarySettings, panels: Sequence[Panel]) -> Guide:
    """The model's guide, without the marks and controls that this picture lacks."""
    guide = GUIDES.get(s.model, _OWN)
    drawn = {panel.name for panel in panels}
    drawn |= {f"{panel.name}/{track.name}" for panel in panels for track in getattr(panel, "tracks", ())}
    reading = []
    for pointer in [*_MAP, *guide.reading, *_REPORTS]:
        if at := [mark for mark in ([pointer.at] if isinstance(pointer.at, str) else pointer.at) if mark in drawn]:
            reading.append(replace(pointer, at=at))
    controls = [key for key in ("threshold", *guide.controls) if s.applies(key)]
    return replace(guide, reading=reading, controls=controls[:3] or ["model"])
