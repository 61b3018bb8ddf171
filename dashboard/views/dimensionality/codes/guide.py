"""How the pictures of learned codes explain themselves."""

from ....scene import Experiment, Guide, Pointer

# fmt: off
AUTOENCODER = Guide(
    "Variational autoencoder",
    "It learns to encode an image as two numbers, and to reconstruct it from them.",
    reading=[
        Pointer(["map/data", "map/labels"],
                "The encoder gives each digit a code of two numbers: a place in the latent space.", -1),
        Pointer("map/prior",
                "The loss pulls the codes towards a standard normal prior. This circle is two standard deviations."),
        Pointer("grid", "The decoder turns any place into an image, even where no digit lies.", -1),
        Pointer(["map/handles", "drawn"], "Drag the handle to decode a code of your own.", -1),
        Pointer("loss", "The loss is the reconstruction loss plus β times the KL divergence from the prior.", -1),
    ],
    experiments=[
        Experiment("Weaken the regularisation", {"kl_weight": 0.05},
                   "The reconstruction loss is lower, but the codes spread far outside the prior's circle."),
        Experiment("Regularise too hard", {"kl_weight": 10},
                   "All the codes collapse to the origin, and every place decodes to the same blur."),
        Experiment("Stop after 100 steps", {"updates": 100},
                   "The digits are still mixed up in the latent space, and the decoded images are blurred."),
    ],
    controls=["kl_weight", "updates"],
)

KINDS = Guide(
    "Three kinds of representation",
    "A simple code is short, or mostly zeros, or has independent parts.",
    reading=[
        Pointer("*/digit",
                "Each method reconstructs the same digit as the mean digit plus a few weighted patterns.", -1),
        Pointer("*/code", "These bars are the code: one weight for each pattern.", -1),
        Pointer("*/patterns", "These are the patterns in use. PCA and ICA use the same ones for every digit.", -1),
        Pointer("sparse", "The sparse code picks a few patterns from a large dictionary, to suit this digit.", -1),
    ],
    experiments=[
        Experiment("Allow only two numbers", {"numbers": 2},
                   "The sparse code has the lowest error, because it chooses its two patterns for this digit."),
        Experiment("Allow twelve numbers", {"numbers": 12},
                   "Every error falls. PCA and ICA end equal, because ICA only turns PCA's axes."),
        Experiment("Encode another digit", {"row": 1},
                   "PCA shows the same patterns with new weights. The sparse code picks other patterns."),
    ],
    controls=["row", "numbers"],
)

UNMIXING = Guide(
    "Independent component analysis (ICA)",
    "It separates mixed signals into their sources.",
    reading=[
        Pointer("sources", "These are the two true sources. The methods never see them."),
        Pointer("signals", "Each microphone records a mixture of both.", 0),
        Pointer("cloud",
                "Each dot is one moment. After PCA and whitening the signals are uncorrelated, but the square is "
                "still tilted.", 2),
        Pointer(["cloud", "signals"], "ICA turns the square upright. Now one signal says nothing about the other.", -1),
    ],
    experiments=[
        Experiment("Mix almost completely", {"leak": 0.95},
                   "The two recordings look the same, and ICA still recovers both sources."),
        Experiment("Mix only a little", {"leak": 0.1},
                   "The recordings are nearly the sources. PCA mixes them further, and ICA undoes that."),
        Experiment("Do not mix at all", {"leak": 0},
                   "The first cloud is already an upright square, which is what independence looks like."),
    ],
    controls=["leak"],
)
