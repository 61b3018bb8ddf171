"""Prior, likelihood and posterior as evidence arrives: for cookie bags, a coin and a Gaussian's mean."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...arrays import Matrix, Vector
from ...cache import cached
from ...data.table import Table
from ...errors import InputError, Remedy
from ...once import cached_property
from ...run import Run, counts_up_to, record, spaced
from ..likelihood import (
    BagBelief,
    CoinBelief,
    MeanBelief,
    best_of,
    coin_beliefs,
    cookie_beliefs,
    gaussian_log_density,
    gaussian_log_likelihood,
    mean_beliefs,
    multiplied_out,
)
from .inputs import complete_values, number_columns

MOST_COOKIES = 60
UNEVEN_PRIOR = "The prior has one weight a bag: extra weights are dropped, and missing ones are the average."


@dataclass(frozen=True)
class CookieBags:
    shares: Vector
    lemons: Vector
    run: Run[BagBelief]  # before any cookie, then after each
    notes: list[str]

    @property
    def prior(self) -> Vector:
        return self.run.steps[0].posterior

    @cached_property
    def likelihood(self) -> Matrix:
        return np.exp(self.run.stack("log_likelihood"))

    @cached_property
    def likeliest(self) -> list[list[int]]:
        """The bags that MLE picks at each step."""
        return [best_of(step.log_likelihood) for step in self.run.steps]

    @cached_property
    def most_probable(self) -> list[list[int]]:
        """The bags that MAP picks at each step."""
        return [best_of(step.posterior) for step in self.run.steps]

    def bag_table(self) -> dict[str, Any]:
        return {"bag": np.arange(len(self.shares)) + 1, "share": self.shares, "prior": self.prior, **self._at_the_end()}

    def results(self) -> dict[str, Any]:
        return {
            **self._at_the_end(),
            "mle_bag": self.likeliest[-1][0] + 1,
            "map_bag": self.most_probable[-1][0] + 1,
            "map_bags": [bags[0] + 1 for bags in self.most_probable[1:]],
            "next_lemon": self.run.last.next_lemon,
        }

    def _at_the_end(self) -> dict[str, Vector]:
        likelihood = self.likelihood[-1]
        return {"likelihood": likelihood, "joint": likelihood * self.prior, "posterior": self.run.last.posterior}


@cached
def cookie_bags(shares: Sequence[float], prior: Sequence[float], lemons: Vector) -> CookieBags:
    weights = np.append(prior, np.full(len(shares), np.mean(prior)))[: len(shares)]
    run = record(cookie_beliefs(np.array(shares), weights, lemons), len(lemons))
    return CookieBags(np.array(shares), lemons, run, [] if len(prior) == len(shares) else [UNEVEN_PRIOR])


def drawn_cookies(shares: Sequence[float], bag: int, count: int, seed: int) -> Vector:
    """Which of `count` cookies from this bag, counted from 1, are lemon."""
    if bag > len(shares):
        raise InputError(f"There is no bag {bag}: there are {len(shares)}.", Remedy("Use bag 1", {"bag": 1}))
    return np.random.default_rng(seed).random(count) < shares[bag - 1]


def listed_cookies(text: str) -> Vector:
    letters = re.sub(r"[\s,;]", "", text.upper().replace("LEMON", "L").replace("PLAIN", "P"))
    if set(letters) - {"L", "P"} or len(letters) > MOST_COOKIES:
        message = f"cookies must be at most {MOST_COOKIES} letters, L for lemon and P for plain, such as LLP."
        raise InputError(message, Remedy("Use the default", {"cookies": None}))
    return np.array([letter == "L" for letter in letters], dtype=bool)


@dataclass(frozen=True)
class CoinFlips:
    run: Run[CoinBelief]

    def estimate_table(self) -> dict[str, Any]:
        return {"flips": self.run.numbers} | {field: self.run.stack(field) for field in ("heads", "mle", "map")}

    def results(self) -> dict[str, Any]:
        last = self.run.last
        return {**last._asdict(), "next_heads": last.alpha / (last.alpha + last.beta)}


@cached
def coin_flips(rate: float, alpha: float, beta: float, flips: int, seed: int) -> CoinFlips:
    heads = np.random.default_rng(seed).random(flips) < rate
    return CoinFlips(record(coin_beliefs(alpha, beta, heads), flips, keep=spaced(flips, 60)))


@dataclass(frozen=True)
class Arrivals:
    """A column's values, in the order in which they arrive."""

    name: str
    values: Vector
    counts: Vector  # how many values each frame has seen
    centre: float
    spread: float
    notes: list[str]


@dataclass(frozen=True)
class GaussianGuess:
    """The user's Gaussian over a column, and their prior on its mean."""

    data: Arrivals
    mean: float
    sd: float
    prior_mean: float
    prior_sd: float
    run: Run[MeanBelief]
    log_likelihood: Vector  # (frames,) of the user's Gaussian
    means: Vector  # other means that it might have
    logs: Matrix  # (frames, means): the log-likelihood of each
    log_prior: Vector  # (means,)

    @property
    def notes(self) -> list[str]:
        return self.data.notes

    @property
    def likelihood(self) -> Vector:
        return multiplied_out(self.log_likelihood)

    def likelihood_table(self) -> dict[str, Any]:
        return {"values_seen": self.data.counts, "likelihood": self.likelihood, "log_likelihood": self.log_likelihood}

    def results(self) -> dict[str, Any]:
        return {
            "column": self.data.name,
            "likelihood": self.likelihood[-1],
            "log_likelihood": self.log_likelihood[-1],
            "mle_mean": self.data.centre,
            "mle_sd": self.data.spread,
            "map_mean": self.run.last.map,
        }


@cached
def gaussian_guess(
    table: Table,
    column: str | None,
    *,
    mean: float | None,
    sd: float | None,
    prior_mean: float | None,
    prior_sd: float | None,
    seed: int,
) -> GaussianGuess:
    """Whatever is None starts a little off the data, so that there is something to improve."""
    data = _arrivals(table, column, seed)
    centre, spread = data.centre, data.spread
    usual = centre + spread / 2, spread, centre - spread, spread / 3
    mean, sd, prior_mean, prior_sd = (
        rounded(start, spread) if given is None else given
        for given, start in zip((mean, sd, prior_mean, prior_sd), usual, strict=True)
    )
    run = record(mean_beliefs(data.values, sd, prior_mean, prior_sd, data.counts), len(data.counts))
    means = centre + spread * np.linspace(-2, 2, 201)
    with np.errstate(all="ignore"):
        logs = gaussian_log_likelihood(data.values, data.counts, np.append(means, mean), sd)
        log_prior = gaussian_log_density(means, prior_mean, prior_sd)
    return GaussianGuess(data, mean, sd, prior_mean, prior_sd, run, logs[:, -1], means, logs[:, :-1], log_prior)


@cached
def _arrivals(table: Table, column: str | None, seed: int) -> Arrivals:
    found = complete_values(table, [column or number_columns(table, ["flipper_length_mm"])[0]])
    values = np.random.default_rng(seed).permutation(found.values[:, 0])
    counts = counts_up_to(len(values), 50)
    return Arrivals(found.names[0], values, counts, float(values.mean()), float(values.std()), found.notes)


def rounded(value: float, spread: float) -> float:
    return round(value, 2 - int(np.floor(np.log10(spread))))
