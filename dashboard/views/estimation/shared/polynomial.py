"""The settings of a polynomial model, which `fit` and `folds` share."""

from ...settings import Auto, Choice, Integer, Number

DEGREE = Auto(
    Integer(
        3, "Degree", "The highest power of each column. By default 3 for one column of numbers, and 1 for several.",
        range=(0, 20), slider=(0, 12), live=True,
    )
)  # fmt: skip
PENALTY = Choice(
    "none", "Regularisation", "A penalty on large weights: on their squares (ridge) or their sizes (lasso).",
    options={"none": "None", "ridge": "Ridge", "lasso": "Lasso"},
)  # fmt: skip
STRENGTH = Number(
    0.001, "Regularisation strength, λ", "The price of large weights, with the terms and the target standardised.",
    range=(1e-8, 10), log=True, live=True, when=lambda s: s.applies("penalty") and s.penalty != "none",
)  # fmt: skip


def loss_formula(penalty: str) -> str:
    loss = r"L = \frac{1}{n} \sum_i (y_i - \hat y_i)^2"
    if penalty == "none":
        return loss
    price = r"\sum_j w_j^2" if penalty == "ridge" else r"\sum_j |w_j|"
    return rf"{loss} + \lambda {price} \qquad \text{{with }} y \text{{ and every term standardised}}"
