"""The settings of the `limits` view. It takes no upload: the Bayes error needs the true classes."""

from .....engine.estimation.studies.limits import CORNER_NAMES, LEARNERS
from ...settings import SEED, Choice, Choices, Integer, Number, Numbers, showing
from ...settings import Settings as BaseSettings

MEAN_RANGE, SD_RANGE = (-4.0, 4.0), (0.3, 3.0)


class Settings(BaseSettings):
    show = Choice(
        "overlap", "Show", "The error that no model removes, or why no learner is best everywhere.",
        options={"overlap": "Bayes error", "cube": "No free lunch"}, subject=True,
    )  # fmt: skip
    means = Numbers(
        (-1, 1), "Class means", "Where A and B lie.", count=(2, 2), range=MEAN_RANGE, when=showing("overlap")
    )
    sds = Numbers(
        (1, 1), "Class spreads", "Their standard deviations.", count=(2, 2), range=SD_RANGE, when=showing("overlap")
    )
    share = Number(0.5, "Share of class B", "How common B is.", range=(0.05, 0.95), live=True, when=showing("overlap"))
    n = Integer(
        2000,
        "Training examples",
        "The most that the models get.",
        range=(10, 10_000),
        log=True,
        when=showing("overlap"),
    )
    learner = Choice("nearest", "Learner", "Whose guesses the cube shows.", options=LEARNERS, when=showing("cube"))
    known = Choices(
        ("000", "001", "010", "011"), "Training corners", "The corners whose labels the learner sees.",
        options={name: name for name in CORNER_NAMES}, when=showing("cube"),
    )  # fmt: skip
    seed = SEED.but(when=showing("overlap"))
