"""The settings of the `tradeoff` view. It takes no upload: bias needs the true curve."""

from .....engine.estimation.tradeoff import CURVES
from ...settings import SEED, Choice, Integer, Number, Numbers, showing
from ...settings import Settings as BaseSettings


class Settings(BaseSettings):
    show = Choice(
        "fits", "Show", "Fits to fresh samples, error against training size, or the idea on a dartboard.",
        options={"fits": "Many fits", "learning": "Learning curves", "darts": "Darts"}, subject=True,
    )  # fmt: skip
    curve = Choice(
        "sine", "True curve", "What the samples are drawn from.",
        options={name: name.capitalize() for name in CURVES}, when=showing("fits", "learning"),
    )  # fmt: skip
    degree = Integer(
        3,
        "Degree",
        "The polynomial's highest power.",
        range=(0, 15),
        slider=(0, 11),
        live=True,
        when=showing("fits", "learning"),
    )
    n = Integer(
        12, "Sample size, n", "The size of each training set.",
        range=(2, 1000), slider=(4, 1000), log=True, live=True, when=showing("fits"),
    )  # fmt: skip
    noise = Number(
        0.3,
        "Noise, σ",
        "The noise's standard deviation.",
        range=(0, 2),
        slider=(0, 1),
        live=True,
        when=showing("fits", "learning"),
    )
    inputs = Choice(
        "even", "Inputs", "The same evenly spaced x in every sample, or fresh random ones.",
        options={"even": "Even", "random": "Random"}, more=True, when=showing("fits"),
    )  # fmt: skip
    spread = Number(
        0.35, "Spread", "How far darts land from the aim, as a root mean square.",
        range=(0, 1), live=True, when=showing("darts"),
    )  # fmt: skip
    aim = Numbers(
        (0.4, 0.3), "Aim", "Where the thrower aims, as x,y. The bull's eye is at 0,0.",
        count=(2, 2), range=(-1, 1), when=showing("darts"),
    )  # fmt: skip
    repeats = Integer(
        200, "Repeats", "How many samples are drawn, or darts thrown.",
        range=(2, 2000), log=True, more=True, when=showing("fits", "darts"),
    )  # fmt: skip
    seed = SEED.but(when=showing("fits", "darts"))
