"""The settings of the `density` view."""

from .....engine.data.task import Goal
from ...settings import Auto, Choice, Integer, Number
from ...sources import DataSettings, columns, source
from ...task import group_setting, share_setting, split_setting

WIDEST = 3  # bandwidth, in standard deviations


class Settings(DataSettings):
    show = Choice(
        "fit", "Show", "Fit a density, or use it to draw new points, flag anomalies or fill in hidden values.",
        options={"fit": "Fit", "draw": "Sample", "anomalies": "Anomalies", "impute": "Impute"}, subject=True,
    )  # fmt: skip
    sample = source("penguins", "moons", "blobs", "iris", "tips")
    columns = columns("Columns", "One or two columns of numbers.", kinds=("number",))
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
    draws = Integer(
        300, "New examples", "How many to draw.", range=(10, 5000), log=True, when=lambda s: s.show == "draw"
    )
    cutoff = Number(
        0.03, "Share flagged", "The share of examples, from the least likely up, that count as anomalies.",
        range=(0, 0.25), live=True, when=lambda s: s.show == "anomalies",
    )  # fmt: skip
    hide = Number(
        0.25, "Share hidden", "The share of examples whose second value is hidden.",
        range=(0.05, 0.6), when=lambda s: s.show == "impute",
    )  # fmt: skip
    test_share = share_setting(0.25, "The share of examples in the test set.", range=(0.05, 0.8), slider=None)
    split = split_setting("shuffled")
    group = group_setting()

    @property
    def goal(self) -> Goal:
        return "nothing"
