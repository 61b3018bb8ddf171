"""How the network's two pictures explain themselves."""

from ....scene import Experiment, Guide, Pointer

# fmt: off
TRAINING = Guide(
    "Neural network",
    "Layers of simple units learn features of features, until a linear rule on the last ones is enough.",
    reading=[
        Pointer("map/data", "Each point is one example, coloured by its label."),
        Pointer("network/inputs", "Each square shows one input feature over the plane. Faded ones are switched off."),
        Pointer("network/links", "Each link is a weight: green is positive, purple is negative, thick is large.", -1),
        Pointer("network/units", "A hidden unit's square shows its activation at every place in the plane.", -1),
        Pointer(["network/output", "map/boundary"], "The output combines the last layer into the prediction.", -1),
        Pointer("loss", "Training lowers the training loss. A test loss that turns upward means overfitting.", -1),
    ],
    experiments=[
        Experiment("Remove the hidden layers", {"hidden": 0},
                   "What is left is logistic regression. Its straight boundary cannot follow the spirals."),
        Experiment("Enclose a ring with three units", {"sample": "circles", "hidden": 3, "steps": 2500},
                   "Each hidden unit draws one soft line, and three lines are enough to enclose the inner class."),
        Experiment("Make the features by hand", {"sample": "circles", "hidden": 0, "features": "x1_squared,x2_squared"},
                   "With squared inputs the ring needs no hidden layer: good features do the same work."),
    ],
    controls=["learning_rate", "hidden"],
)

BACKPROPAGATION = Guide(
    "Backpropagation",
    "It finds the gradient of the loss for every weight, by sending one example's error backward.",
    reading=[
        Pointer("map/sent", "This one example is sent through the network. Click another to send that."),
        Pointer("network/units", "In the forward pass each box fills with its unit's activation.", 1),
        Pointer("working", "This table writes out the arithmetic of one unit. Click a box to choose it.", 1),
        Pointer("network", "In the backward pass each box gets its error, δ. Then every weight is updated.", -1),
    ],
    experiments=[
        Experiment("Use two hidden units", {"hidden": 2},
                   "The network is now small enough to check every number by hand."),
        Experiment("Stack sigmoid layers", {"hidden": (3, 3, 3, 3), "activation": "sigmoid"},
                   "The errors δ shrink on their way back, to almost 0 in layer 1: the vanishing gradient."),
        Experiment("Use ReLU units", {"activation": "relu"},
                   "A unit whose activation is 0 gets the error 0, so its weights learn nothing from this example."),
    ],
    controls=["after", "learning_rate"],
)
