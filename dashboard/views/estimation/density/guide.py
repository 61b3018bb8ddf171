"""How the pictures of a density explain themselves."""

from ....scene import Experiment, Guide, Pointer
from .settings import Settings

# fmt: off
_METHODS = {
    "histogram": ("Histogram", "It estimates where data is likely, by counting the examples in equal bins."),
    "kernel": ("Kernel density estimation", "It estimates where data is likely, by putting a bump on every example."),
    "mixture": ("Gaussian mixture", "It estimates where data is likely, as a weighted sum of a few Gaussians."),
}
_DENSITY = Pointer("density/density", "This is the estimated density. It is highest where examples are most likely.")
_TWO_COLUMNS = ("bill_length_mm", "flipper_length_mm")


def guide_to(s: Settings) -> Guide:
    key, sharp, smooth = ("components", 12, 1) if s.method == "mixture" else ("bandwidth", 0.03, 2)
    blunt = "Use one Gaussian" if s.method == "mixture" else "Use a wide bandwidth"
    if s.show == "fit":
        return Guide(
            *_METHODS[s.method],
            reading=[
                Pointer("density/data", "These examples are the training set. The density is fitted to them."),
                _DENSITY,
                Pointer("scores",
                        "A sharper density scores higher on the training set. The ring marks the best by "
                        "cross-validation."),
                Pointer("density/test", "The test set has no part in fitting or choosing, so its score is honest."),
            ],
            experiments=[
                Experiment("Make it too sharp", {key: sharp},
                           "It overfits: the training score rises, but the validation score falls."),
                Experiment("Make it too smooth", {key: smooth},
                           "It underfits: the peaks are smoothed away, and both scores fall."),
                Experiment("Use two features", {"columns": _TWO_COLUMNS},
                           "The density becomes a map, and shows the groups of penguins."),
            ],
            controls=[key],
        )
    if s.show == "draw":
        return Guide(
            "Sampling from a density",
            "A fitted density is a generative model: it can make new examples that resemble the real ones.",
            reading=[
                Pointer("density/data", "These are the real examples."),
                _DENSITY,
                Pointer("density/generated", "Each diamond is a new example, drawn at random from the density.", -1),
                Pointer("column*", "The histogram of the new examples should fill the outline of the real ones.", -1),
            ],
            experiments=[
                Experiment("Draw 3,000 examples", {"draws": 3000},
                           "The histograms settle close to the outlines of the real data."),
                Experiment(blunt, {key: smooth},
                           "New examples land in the gaps between the groups, where no penguin is."),
                Experiment("Draw from the moons", {"sample": "moons"}, "The new examples follow both curved shapes."),
            ],
            controls=[key, "draws"],
        )
    if s.show == "anomalies":
        return Guide(
            "Anomaly detection",
            "It flags the examples that a fitted density finds least likely.",
            reading=[
                _DENSITY,
                Pointer("density/cutoff", "Along this line the density equals the cut-off."),
                Pointer("density/anomalies",
                        "A ringed example falls below the cut-off. Its own bump or count is left out, so it can lie "
                        "just inside the line."),
                Pointer("list", "These are the least likely examples, with their row numbers and log densities."),
            ],
            experiments=[
                Experiment("Flag only 1%", {"cutoff": 0.01}, "Only the few most isolated examples are ringed."),
                Experiment("Flag a fifth", {"cutoff": 0.2},
                           "The cut-off moves inwards, and rings ordinary examples at the edges of the groups."),
                Experiment(blunt, {key: smooth}, "The list changes: what is unusual depends on the model."),
            ],
            controls=["cutoff", key],
        )
    return Guide(
        "Imputation",
        "It fills in a missing feature with its expected value, given the feature that is known.",
        reading=[
            Pointer("density/filled", "For these examples the second feature is hidden.", 0),
            Pointer(["density/filled", "density/truth", "density/residuals"],
                    "Filling with the mean gives them all one value. The rings are the true values.", 1),
            Pointer(["density/filled", "density/expected"],
                    "The density gives each the mean among examples with the same first feature.", 2),
            Pointer("error", "The shorter the bar, the closer the filled values are to the true ones.", 2),
        ],
        experiments=[
            Experiment("Use closely related features", {"sample": "iris", "columns": ("petal_length", "petal_width")},
                       "The density's error is less than half of the mean's."),
            Experiment("Use unrelated features", {"sample": "iris", "columns": ("sepal_length", "sepal_width")},
                       "The known feature says little about the hidden one, so the two errors are close."),
            Experiment("Hide more values", {"hide": 0.6},
                       "With fewer examples to learn from, the density still beats the mean."),
        ],
        controls=[key, "hide"],
    )
