"""How compression explains itself."""

from ....scene import Experiment, Guide, Pointer

# fmt: off
GUIDE = Guide(
    "Compression by PCA",
    "It stores a picture in fewer numbers, by keeping only its first principal components.",
    reading=[
        Pointer("clean",
                "This is the original. Each small patch of a photo, or each image of a table, is one example for PCA."),
        Pointer("rebuilt", "With no components, every example is reconstructed as the mean of them all.", 0),
        Pointer(["rebuilt", "parts"],
                "Each component is a small pattern. The reconstruction adds a weighted amount of each to the mean.", 6),
        Pointer("errors",
                "The reconstruction error is the mean squared difference from the original. The first components "
                "remove most of it."),
    ],
    experiments=[
        Experiment("Keep one component", {"components": 1},
                   "Each patch keeps little more than its brightness, so the photo turns into blocks."),
        Experiment("Keep 64 components", {"components": 64},
                   "The reconstruction looks like the original and keeps 99% of the variance, with far fewer numbers."),
        Experiment("Remove noise from digits", {"sample": "digits", "added_noise": 4, "components": 20},
                   "The error falls from 16.0 to 7.2, because the dropped components held mostly noise."),
    ],
    controls=["components", "added_noise"],
)
