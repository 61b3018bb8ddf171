"""How the pictures of likelihood explain themselves."""

from ....scene import Experiment, Guide, Pointer

# fmt: off
COOKIES = Guide(
    "Maximum likelihood and MAP",
    "Both pick the best explanation of the data. MAP also weighs the prior.",
    reading=[
        Pointer("bags",
                "Each bag holds its own share of lemon cookies. The cookies on the right all came from one bag."),
        Pointer("likelihood",
                "The likelihood is the probability of those cookies under each bag. Maximum likelihood (MLE) "
                "picks the tallest.", 1),
        Pointer("posterior/prior", "The outline is the prior: how common each bag is, before any cookie is seen.", 0),
        Pointer("posterior",
                "The posterior is the prior times the likelihood, scaled to add up to 1. MAP picks the tallest.", 1),
    ],
    experiments=[
        Experiment("Draw one lemon cookie", {"cookies": "L"},
                   "MLE leaps to the all-lemon bag. MAP stays with the commonest bag."),
        Experiment("Draw three lemon cookies", {"cookies": "LLL"},
                   "The evidence now outweighs the prior, and both pick bag 5."),
        Experiment("Make the prior flat", {"cookies": "L", "prior": (1, 1, 1, 1, 1)},
                   "With all bags equally common, MAP is the same as MLE."),
    ],
    controls=["prior", "order"],
)

COIN = Guide(
    "Bayesian estimation",
    "It updates a prior belief about a coin with every flip.",
    reading=[
        Pointer("belief/prior", "The prior is what we believe about the chance of heads before any flip."),
        Pointer(["belief/likelihood", "belief/MLE"],
                "The likelihood comes from the flips alone. Its peak, the MLE, is the share of heads.", -1),
        Pointer(["belief/posterior", "belief/MAP"],
                "The posterior is their product. Its peak, the MAP estimate, lies between the two.", -1),
        Pointer("paths", "The MLE jumps about at first. With more flips the two estimates come together.", -1),
    ],
    experiments=[
        Experiment("Use a flat prior", {"alpha": 1, "beta": 1},
                   "The posterior has the shape of the likelihood, so MAP equals MLE."),
        Experiment("Be sure that it is fair", {"alpha": 200, "beta": 200},
                   "After 100 flips the MAP estimate is still near 0.55, though the truth is 0.75."),
        Experiment("Outweigh that prior", {"alpha": 200, "beta": 200, "flips": 5000},
                   "5,000 flips bring the MAP estimate close to the truth."),
    ],
    controls=["alpha", "beta", "flips"],
)

GAUSSIAN = Guide(
    "Maximum likelihood for a Gaussian",
    "It picks the mean under which the data is most likely.",
    reading=[
        Pointer(["data/gaussian", "data/handles"], "This is your Gaussian. Drag its peak or its shoulder."),
        Pointer(["data/data", "data/heights"],
                "Each stem is the density that it gives one example. The likelihood is the product of them all.", -1),
        Pointer("product",
                "This is the likelihood of every mean. A long product becomes too small for a computer: it "
                "underflows.", -1),
        Pointer("log", "The sum of the logarithms has its peak at the same place, and does not underflow.", -1),
        Pointer("belief",
                "A prior on the mean pulls the MAP estimate away from the MLE, less so with more examples.", 3),
    ],
    experiments=[
        Experiment("Use the sample mean", {"mean": 200.9, "sd": 14},
                   "Your dot sits at the top of the log-likelihood: the sample mean is the MLE."),
        Experiment("Miss the data", {"mean": 170, "sd": 14},
                   "Most stems are tiny, and the log-likelihood is far lower."),
        Experiment("Make it too narrow", {"mean": 200.9, "sd": 4},
                   "The examples in the tails become so unlikely that the log-likelihood falls, though the mean is "
                   "right."),
    ],
    controls=["column"],
)

_CURVES = Pointer(
    ["likelihood", "loss"],
    "The two curves are lowest at the same slope, so minimising the loss maximises the likelihood.",
)

LINE = Guide(
    "Least squares as maximum likelihood",
    "With Gaussian noise, the likeliest line has the least squared error.",
    reading=[
        Pointer(["data/data", "data/fit"], "Each dot is an example. The timeline tries one slope after another."),
        Pointer("data/noise", "The model says that the residuals are Gaussian, with the same spread everywhere."),
        _CURVES,
    ],
    experiments=[
        Experiment("Predict tips from bills", {"sample": "tips", "column": "total_bill", "target": "tip"},
                   "Both curves are lowest at a slope of about 0.1."),
        Experiment("Use a falling line", {"column": "bill_depth_mm", "target": "flipper_length_mm"},
                   "The best slope is negative, and the two curves still agree on it."),
        Experiment("Use a weak feature", {"sample": "iris", "column": "sepal_length", "target": "sepal_width"},
                   "The best slope is near 0, and the Gaussians are as wide as the data."),
    ],
    controls=["column", "target"],
)

LOGISTIC = Guide(
    "Logistic loss as maximum likelihood",
    "The likeliest S-curve has the least logistic loss (cross-entropy).",
    reading=[
        Pointer("data/data", "Each dot is an example, at height 0 or 1 by its class."),
        Pointer("data/fit", "The S-curve is the probability of class 1. The timeline tries one slope after another."),
        Pointer("data/residuals", "Each stem is the probability given to the wrong class. Long stems cost the most."),
        _CURVES,
    ],
    experiments=[
        Experiment("Use a weaker feature", {"column": "flipper_length_mm"},
                   "The classes overlap more, so the best curve is flatter and its loss is higher."),
        Experiment("Use a strong feature", {"sample": "breast_cancer", "column": "worst_radius"},
                   "The best curve is a steep S, and its loss is much lower."),
        Experiment("Pick out one iris species", {"sample": "iris", "column": "petal_length", "target": "species"},
                   "The classes barely overlap, so the best curve is almost a step and the loss is only about 0.1."),
    ],
    controls=["column", "target"],
)
