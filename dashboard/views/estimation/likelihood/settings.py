"""The settings of the `likelihood` view."""

from collections.abc import Mapping
from typing import Any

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


def _dragged(usual: float, label: str, help: str, least: float) -> Auto[float]:
    return Auto(Number(usual, label, help, range=(least, 1e100), hidden=True, of_data=True, when=_gaussian))


class Settings(DataSettings):
    learns_from = ("number",)
    aim = "Fit a Gaussian to"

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
    target = target_setting("The number, or the classes, that x should predict.", when=showing("line", "logistic"))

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

    mean = _dragged(0, "Mean, μ", "Your Gaussian's centre.", -1e100)
    sd = _dragged(1, "Spread, σ", "Its standard deviation.", 1e-100)
    prior_mean = _dragged(0, "Prior mean", "Where the prior expects μ.", -1e100)
    prior_sd = _dragged(1, "Prior spread", "How unsure it is.", 1e-100)

    def implied(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        return {"show": "gaussian"} if self.names_data(texts) else {}

    @property
    def goal(self) -> Goal | None:  # pyright: ignore[reportIncompatibleVariableOverride]
        return "number" if self.show == "line" else "classes" if self.show == "logistic" else None

    def asked(self, part: str) -> Any:
        if part == "target" and self.target is None and self.sample == "penguins":
            return "sex" if self.show == "logistic" else None
        return super().asked(part)
