"""How the pictures of digits explain themselves."""

from dataclasses import replace

from .....scene import Experiment, Guide, Pointer

# fmt: off
_PAD = Pointer("pad", "Draw a digit here. It is read as you draw, and trains nothing.", -1)
_IMAGE = Pointer("answer/image", "This is the input: one number for each pixel of a test digit, or of your drawing.")
_ANSWER = Pointer("answer/probabilities", "The last layer gives each digit a probability. The largest wins.", -1)

DENSE = Guide(
    "Dense network on digits",
    "It learns from labelled images which patterns of ink tell the ten digits apart.",
    reading=[
        _IMAGE,
        Pointer("units/weights", "Each square is one unit's weights, one for each pixel. They start at random.", 0),
        Pointer("units", "Ink on green raises a unit's activation, the bar below it. Ink on purple lowers it.", -1),
        _ANSWER,
        _PAD,
    ],
    experiments=[
        Experiment("Remove the hidden layer", {"layers": 0},
                   "One template for each digit still reads about 96%: centred digits hardly need depth."),
        Experiment("Move the digit two pixels", {"shift": 2},
                   "The ink now falls on other weights, and the network misreads a digit that it knew."),
        Experiment("Move it under sliding filters", {"shift": 2, "network": "convolutional"},
                   "Each filter finds its stroke wherever it is, so the moved digit is still read rightly."),
    ],
    controls=["network", "shift"],
)

CONVOLUTIONAL = replace(
    DENSE,
    method="Convolutional network on digits",
    purpose="It slides small filters over an image, to find a stroke wherever it is.",
    reading=[
        _IMAGE,
        Pointer("units/weights", "Each square is a filter: a few weights that are tried at every place.", -1),
        Pointer("units/activations", "A bar is the filter's best match. Where it was found is thrown away.", -1),
        _ANSWER,
        _PAD,
    ],
)

STRUCTURE = Guide(
    "Dense or convolutional",
    "It shows what a network gains, and risks, by assuming that its input is a picture.",
    reading=[
        Pointer("*/ordinary", "Both networks train on centred digits, and are tested on others like them.", -1),
        Pointer("*/shifted", "The same two networks now read test digits that were moved sideways.", -1),
        Pointer("*/shuffled", "Here both train anew, with every image's pixels in one fixed random order.", -1),
    ],
    experiments=[
        Experiment("Shift by two pixels", {"shift": 2},
                   "The dense network does no better than guessing. The convolutional one hardly notices."),
        Experiment("Train on shifted digits", {"anywhere": True},
                   "The dense network learns shifts, though less well. On shuffled pixels it now wins by far."),
        Experiment("Try that with no hidden layer", {"anywhere": True, "layers": 0},
                   "One template for each digit cannot cover every place, so the dense network gets most wrong."),
    ],
    controls=["shift", "anywhere"],
)
