"""The settings of the naive Bayes view."""

from .....engine.classification.bayes.categories import UNKNOWN
from ...settings import Auto, Integer, Names, Number
from ...sources import NO_COLUMN, DataSettings, column, source
from ...task import features_setting, target_setting


class Settings(DataSettings):
    goal = "classes"

    sample = source("car_buyers", "penguins", "iris")
    target = target_setting("The column that holds the classes.", resets=("query", "columns", "duplicate"))
    columns = features_setting("The columns to count.", more=True, resets=("query", "duplicate"))
    query = Auto(
        Names((), "Query", f"A label or a number for each feature, or {UNKNOWN} for a missing one.", of_data=True)
    )
    smoothing = Number(
        0.0, "Laplace smoothing, α", "Added to every count, so that a count of zero cannot rule a class out.",
        range=(0, 100), slider=(0, 5), live=True,
    )  # fmt: skip
    duplicate = column("Duplicate a feature", "Count one feature again, as if it were new evidence.", optional=True)
    copies = Integer(
        1, "Copies", "How many times the column is repeated.",
        range=(1, 10), live=True, when=lambda s: s.duplicate not in (None, NO_COLUMN),
    )  # fmt: skip
    bands = Integer(
        3, "Bands", "How many bands a column of measurements is cut into.", range=(2, 8), more=True, resets=("query",)
    )
