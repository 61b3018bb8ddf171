"""How the pictures of the curse of dimensionality explain themselves."""

from ....scene import Experiment, Guide, Pointer

# fmt: off
CELLS = Guide(
    "The curse of dimensionality",
    "Each new feature multiplies the space that the same examples must cover.",
    reading=[
        Pointer("cells/data", "Each dot is one example, drawn at random. Their number never changes.", 1),
        Pointer("cells/grid",
                "Each dimension cuts every cell into parts. From the third on, the cuts are drawn inside the old "
                "cells.", 2),
        Pointer("cells/occupied", "A shaded cell holds an example. About a blank one, a learner knows nothing.", 3),
        Pointer("growth",
                "The number of cells grows exponentially, which is a straight line on this logarithmic axis.", -1),
        Pointer("reached", "Once the cells outnumber the examples, the share that is covered collapses.", -1),
    ],
    experiments=[
        Experiment("Use ten times the data", {"points": 5000}, "The collapse comes only one or two dimensions later."),
        Experiment("Cut each axis in two", {"bins": 2},
                   "Even the coarsest grid doubles with each dimension, and soon outgrows the data."),
        Experiment("Cut each axis in ten", {"bins": 10},
                   "Three dimensions already make 1,000 cells, and most of them are empty."),
    ],
    controls=["points", "bins"],
)

DISTANCES = Guide(
    "Concentration of distances",
    "In many dimensions, all examples are about equally far apart.",
    reading=[
        Pointer("rings/query", "All distances are measured from this one example.", 0),
        Pointer("rings/data",
                "Each other example is drawn at its distance from the first, as a share of the largest distance.", 1),
        Pointer("rings/nearest", "No example lies inside this circle. It swells as dimensions are added.", -1),
        Pointer("spread", "The histogram of the distances narrows to a spike.", -1),
        Pointer("contrast", "The ratio of the farthest distance to the nearest falls towards 1.", -1),
    ],
    experiments=[
        Experiment("Stop at 2 dimensions", {"dimensions": 2},
                   "The farthest example is dozens of times as far away as the nearest."),
        Experiment("Stop at 10 dimensions", {"dimensions": 10},
                   "The farthest example is already only about 3 times as far away as the nearest."),
        Experiment("Use ten times the data", {"points": 5000},
                   "More data hardly helps: in 1,000 dimensions the ratio is still below 1.2."),
    ],
    controls=["dimensions", "points"],
)

CHEQUERBOARD = Guide(
    "The smoothness prior",
    "A learner that only copies nearby examples needs one in every region.",
    reading=[
        Pointer("truth", "The true rule is simple: the two classes alternate."),
        Pointer("guess/data", "Each dot is a training example, with the class of its square.", -1),
        Pointer("guess/regions", "The nearest-neighbour rule gives every place the class of the closest example.", -1),
        Pointer("accuracy", "Accuracy stays near chance while most squares have no example.", -1),
    ],
    experiments=[
        Experiment("Use a coarse board", {"squares": 4},
                   "With only 16 squares, the same examples get about 90% of the board right."),
        Experiment("Use a fine board", {"squares": 30},
                   "Most of the 900 squares have no example, and accuracy is little better than a coin's."),
        Experiment("Use ten times the data", {"points": 5000},
                   "Every square now has examples, yet over a tenth of the board is still wrong."),
    ],
    controls=["squares", "points"],
)

RANDOM = Guide(
    "The manifold hypothesis",
    "Real data fills only a tiny part of its space: random pixels practically never make a real image.",
    reading=[
        Pointer("random", "Each of these images has 64 pixels, drawn at random."),
        Pointer("real", "Each of these is a handwritten digit, with the same 64 pixels and shades."),
        Pointer("gaps/real", "A real digit always lies close to some other digit.", -1),
        Pointer("gaps/random", "A random image lies far from every digit. The two histograms do not meet.", -1),
    ],
    experiments=[
        Experiment("Draw other images", {"seed": 1}, "None of these 576 random images is a digit either."),
        Experiment("Try your luck again", {"seed": 2},
                   "The luckiest random image is still farther from a digit than the oddest real one."),
        Experiment("Shuffle a real photo", {"show": "shuffle"},
                   "Even the right pixel values make only noise when their order is random."),
    ],
    controls=["seed"],
)

SHUFFLE = Guide(
    "Structure in images",
    "Neighbouring pixels are alike, so images vary in far fewer ways than they have pixels.",
    reading=[
        Pointer("photo", "This is the original photo."),
        Pointer("shuffled", "These are the same pixels, with more of them moved at each step.", -1),
        Pointer("pairs",
                "Each dot compares a pixel with its neighbour. In a photo they are alike, so the dots follow the "
                "diagonal.", 0),
        Pointer("values", "The histogram of brightness is the same at every step. Only the order is lost."),
    ],
    experiments=[
        Experiment("Use a grey photo", {"sample": "camera"},
                   "The correlation between neighbours again falls from above 0.9 to about 0."),
        Experiment("Use the astronaut", {"sample": "astronaut"},
                   "The shuffled picture keeps the photo's colours, and nothing else."),
        Experiment("Shuffle in another order", {"seed": 1},
                   "The result looks just the same: almost every order of these pixels is noise."),
    ],
    controls=["sample"],
)
