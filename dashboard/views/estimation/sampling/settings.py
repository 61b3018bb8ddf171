"""The settings of the `sampling` view."""

from collections.abc import Mapping
from typing import Any, cast

from .....engine.estimation.sampling import Estimator, Statistic
from ...settings import Auto, Choice, Integer, Number, Text, showing
from ...sources import DataSettings, column, source

DIVISORS = {"n-1": -1, "n": 0, "n+1": 1}


_resampled, _simulated = showing("bootstrap"), showing("estimates", "intervals")


def _measured(s: Any) -> bool:
    return _simulated(s) and s.estimator != "rate"


class Settings(DataSettings):
    aim = "Resample"

    show = Choice(
        "estimates", "Show", "An estimator's distribution, its confidence intervals, or the bootstrap on a column.",
        options={"estimates": "Estimates", "intervals": "Intervals", "bootstrap": "Bootstrap"}, subject=True,
    )  # fmt: skip
    sample = source("tips", "penguins", "used_cars", "diabetes", when=_resampled)
    column = column("Column", "The values to resample.", when=_resampled, resets=("label",))
    estimator = Choice(
        "mean", "Estimator", "What is worked out from each sample.",
        options={"mean": "Mean", "median": "Median", "variance": "Variance", "rate": "Rate"},
    )  # fmt: skip
    divisor = Choice(
        "n-1", "Divisor", "What the sum of squares is divided by. Only n − 1 is unbiased.",
        options={name: name.replace("-", "−") for name in DIVISORS},
        when=lambda s: s.estimator == "variance",
    )  # fmt: skip
    label = Auto(
        Text(
            "", "Rate of", "The label whose share is estimated; by default the commonest.",
            of_data=True, when=lambda s: _resampled(s) and s.estimator == "rate",
        )
    )  # fmt: skip
    population = Choice(
        "normal", "Population", "What the samples are drawn from.",
        options={"normal": "Normal", "uniform": "Uniform", "exponential": "Skewed"}, when=_measured,
    )  # fmt: skip
    n = Integer(
        5, "Sample size, n", "How many values each sample holds.",
        range=(2, 1000), slider=(2, 200), log=True, live=True, when=_simulated,
    )  # fmt: skip
    sd = Number(2, "Spread, σ", "The population's standard deviation.", range=(0.1, 10), more=True, when=_measured)
    rate = Number(
        0.3, "True rate", "The chance that a draw is 1.",
        range=(0.01, 0.99), live=True, when=lambda s: _simulated(s) and s.estimator == "rate",
    )  # fmt: skip
    level = Number(
        0.95, "Confidence level", "How often an interval is meant to hold the truth.",
        range=(0.5, 0.999), live=True, when=lambda s: s.show != "estimates",
    )  # fmt: skip
    repeats = Integer(2000, "Samples", "How many samples are drawn.", range=(10, 100_000), log=True)

    def implied(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        return {"show": "bootstrap"} if self.names_data(texts) else {}

    @property
    def recipe(self) -> Estimator:
        return Estimator(cast(Statistic, self.estimator), DIVISORS[self.divisor])
