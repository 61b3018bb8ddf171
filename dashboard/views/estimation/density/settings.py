"""The settings of the `density` view."""

from ...settings import Auto, Choice, Choices, Integer, Number, showing
from ...sources import DataSettings, columns_of, source
from ...task import group_setting, share_setting, split_setting

WIDEST = 3  # bandwidth, in standard deviations


class Settings(DataSettings):
    goal = "nothing"
    aim = "Estimate the density of"

    show = Choice(
        "fit", "Show", "Fit a density, or use it to draw new points, flag anomalies or fill in hidden values.",
        options={"fit": "Fit", "draw": "Sample", "anomalies": "Anomalies", "impute": "Impute"}, subject=True,
    )  # fmt: skip
    sample = source("penguins", "moons", "blobs", "iris", "tips")
    columns = Auto(
        Choices((), "Features", "One or two columns of numbers.", options=columns_of(("number",)), of_data=True)
    )
    method = Choice(
        "kernel", "Method", "Count in bins, put a bump on every point, or fit a few Gaussians.",
        options={"histogram": "Histogram", "kernel": "Kernel", "mixture": "Mixture"}, resets=("bandwidth",),
    )  # fmt: skip
    bandwidth = Auto(
        Number(
            0.3, "Bandwidth",
            "The width of a bin or bump, in standard deviations. By default, the best by cross-validation.",
            range=(0.01, WIDEST), log=True, live=True, when=lambda s: s.method != "mixture",
        )
    )  # fmt: skip
    components = Auto(
        Integer(
            3, "Gaussians", "How many to fit. By default, the best by cross-validation.",
            range=(1, 12), live=True, when=lambda s: s.method == "mixture",
        )
    )  # fmt: skip
    draws = Integer(300, "New examples", "How many to draw.", range=(10, 5000), log=True, when=showing("draw"))
    cutoff = Number(
        0.03, "Share flagged", "The share of examples, from the least likely up, that count as anomalies.",
        range=(0, 0.25), live=True, when=showing("anomalies"),
    )  # fmt: skip
    hide = Number(
        0.25, "Share hidden", "The share of examples whose second value is hidden.",
        range=(0.05, 0.6), when=showing("impute"),
    )  # fmt: skip
    test_share = share_setting(0.25, range=(0.05, 0.8), slider=None)
    split = split_setting("shuffled")
    group = group_setting()
