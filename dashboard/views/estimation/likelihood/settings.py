"""The settings of the `likelihood` view."""

from collections.abc import Mapping
from typing import Any

from .....engine.data.roles import Kind
from .....engine.data.task import Goal
from .....engine.estimation.likelihood import COOKIE_PRIOR, COOKIE_SHARES
from .....engine.estimation.studies.beliefs import MOST_COOKIES
from ...settings import Auto, Choice, Integer, Number, Numbers, Text, showing
from ...sources import DataSettings, column, source
from ...task import target_setting


def _secret(s: Any) -> bool:
    return s.show == "cookies" and s.order == "random"


_cookies, _coin, _gaussian = showing("cookies"), showing("coin"), showing("gaussian")
_with_data = showing("gaussian", "line", "logistic")


class Settings(DataSettings):
    show = Choice(
        "cookies", "Show", "What is estimated.", subject=True, resets=("target",),
        options={
            "cookies": "Cookie bags", "coin": "Coin", "gaussian": "Gaussian",
            "line": "Least squares", "logistic": "Logistic loss",
        },
    )  # fmt: skip
    sample = source("penguins", "iris", "tips", "breast_cancer", when=_with_data)
    column = column(
        "Column", "The values, or the input x.", kinds=("number",), when=_with_data,
        resets=("mean", "sd", "prior_mean", "prior_sd"),
    )  # fmt: skip
    target = target_setting(help="The number, or the classes, that x should predict.", when=showing("line", "logistic"))

    shares = Numbers(
        COOKIE_SHARES, "Lemon shares", "The share of lemon in each bag.", count=(1, 9), range=(0, 1), when=_cookies
    )
    prior = Numbers(
        COOKIE_PRIOR,
        "Prior",
        "How common each bag is; scaled to add up to 1.",
        count=(1, 9),
        range=(0, 1e6),
        when=_cookies,
    )
    order = Choice(
        "listed", "Draws", "Cookies as you list them, or drawn at random from one bag.",
        options={"listed": "As listed", "random": "From a bag"}, when=_cookies,
    )  # fmt: skip
    cookies = Text(
        "LLLPLLPLLLPL", "Cookies", "The draws in order: L for lemon, P for plain.",
        when=lambda s: _cookies(s) and not _secret(s),
    )  # fmt: skip
    bag = Integer(
        4, "True bag", "The bag that the cookies really come from.", range=(1, 9), slider=(1, 5), when=_secret
    )
    draws = Integer(20, "Cookies drawn", "How many are drawn.", range=(1, MOST_COOKIES), when=_secret)

    rate = Number(0.75, "True chance of heads", "The coin's real bias.", range=(0, 1), live=True, when=_coin)
    alpha = Number(6, "Prior α", "α − 1 imagined heads.", range=(0.5, 200), log=True, live=True, when=_coin)
    beta = Number(6, "Prior β", "β − 1 imagined tails.", range=(0.5, 200), log=True, live=True, when=_coin)
    flips = Integer(100, "Flips", "How often the coin is flipped.", range=(1, 5000), log=True, when=_coin)

    mean = Auto(
        Number(
            0, "Mean, μ", "Your Gaussian's centre.", range=(-1e100, 1e100), hidden=True, of_data=True, when=_gaussian
        )
    )
    sd = Auto(
        Number(
            1, "Spread, σ", "Its standard deviation.", range=(1e-100, 1e100), hidden=True, of_data=True, when=_gaussian
        )
    )
    prior_mean = Auto(
        Number(
            0,
            "Prior mean",
            "Where the prior expects μ.",
            range=(-1e100, 1e100),
            hidden=True,
            of_data=True,
            when=_gaussian,
        )
    )
    prior_sd = Auto(
        Number(1, "Prior spread", "How unsure it is.", range=(1e-100, 1e100), hidden=True, of_data=True, when=_gaussian)
    )

    def implied(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        """Data, once given, is for the Gaussian."""
        given = texts.get("column") or texts.get("sample", Settings.sample.default) != Settings.sample.default
        return {"show": "gaussian"} if given else {}

    @property
    def goal(self) -> Goal | None:
        return "number" if self.show == "line" else "classes" if self.show == "logistic" else None

    @property
    def learns_from(self) -> tuple[Kind, ...]:
        return ("number",)

    def asked(self, part: str) -> Any:
        if part == "target" and self.target is None and self.sample == "penguins":
            return "sex" if self.show == "logistic" else None
        return (self.column,) if part == "columns" and self.column else super().asked(part)
