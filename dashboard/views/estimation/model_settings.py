"""The settings of a polynomial model, which `fit` and `folds` share."""

from ..settings import Choice, Integer, Number

DEGREE = Integer(3, "Degree", "The highest power of each column.", range=(0, 20), slider=(0, 12), live=True)
PENALTY = Choice(
    "none", "Penalty", "Charges for large weights: their squares (ridge) or their sizes (lasso).",
    options={"none": "None", "ridge": "Ridge", "lasso": "Lasso"},
)  # fmt: skip
STRENGTH = Number(
    0.001, "Strength, λ", "The price of large weights, with the terms and the target standardised.",
    range=(1e-8, 10), log=True, live=True, when=lambda s: s.applies("penalty") and s.penalty != "none",
)  # fmt: skip
