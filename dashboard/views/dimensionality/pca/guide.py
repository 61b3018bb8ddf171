"""How the pictures of PCA explain themselves."""

from ....scene import Experiment, Guide, Pointer

# fmt: off

def guide_to_table(found: int, turned: int) -> Guide:
    """For the frames in which the components are found, and the turn ends."""
    return Guide(
        "Principal component analysis (PCA)",
        "It keeps the few directions in which the data varies most.",
        reading=[
            Pointer("cloud/data", "Each dot is one example, placed by the values of its features.", 0),
            Pointer(["cloud/data", "cloud/components"],
                    "These arrows are the principal components: the eigenvectors of the covariance matrix.", found),
            Pointer("covariance",
                    "The diagonal holds the variance along each axis. After the turn these are the "
                    "eigenvalues, and the rest is 0.", turned),
            Pointer("scree",
                    "Each bar is one eigenvalue, as a share of the total variance. The line is their running sum."),
            Pointer("cloud", "Projecting drops the other components. What is lost is the reconstruction error.", -1),
        ],
        experiments=[
            Experiment("Use a round cloud", {"sample": "ring"},
                       "The two eigenvalues are nearly equal, so keeping one component loses almost half of the "
                       "variance."),
            Experiment("Reduce 13 features to 2", {"sample": "wine"},
                       "Two components keep 55% of the variance and separate the three cultivars, though PCA never "
                       "saw the labels."),
            Experiment("Forget to standardise", {"sample": "wine", "scale": False},
                       "PC1 holds 99.8% of the variance, but it is only proline, the feature with the largest "
                       "numbers."),
        ],
        controls=["keep", "scale"],
    )


BY_HAND = Guide(
    "The first principal component",
    "It is the axis that keeps the most variance, and so leaves the least reconstruction error.",
    reading=[
        Pointer("canvas/data", "Each dot is one example with two features.", 0),
        Pointer(["canvas/axis", "canvas/handles"], "This is your axis. Drag either handle to turn it.", 0),
        Pointer("canvas/projections",
                "Each example is projected onto the axis. The spread of these projections is the variance kept.", 0),
        Pointer("canvas/residuals",
                "Each residual joins an example to its projection. Their squares make the reconstruction error.", 0),
        Pointer("curves",
                "The two always add up to the same total, so the angle with the most variance has the least "
                "error.", -1),
    ],
    experiments=[
        Experiment("Start across the cloud", {"angle": 120},
                   "At the first step the projections huddle together and the residuals are long. Turning swaps the "
                   "two."),
        Experiment("Use a round cloud", {"sample": "ring"},
                   "Both curves are almost flat: every axis keeps about half of the variance."),
        Experiment("Use two related features", {"sample": "iris", "columns": ("petal_length", "petal_width")},
                   "One axis keeps 98% of the variance, because long petals are also wide."),
    ],
    controls=["angle"],
)
