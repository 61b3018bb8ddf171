"""The course's worked examples: tables small enough to check by hand."""

from typing import Any

Columns = dict[str, list[Any]]

SIX_POINTS: Columns = {"x1": [1, 2, 3, 2, 3, 4], "x2": [2, 3, 4, 1, 1, 3], "class": list("111000")}
SIX_POINTS_LOWERED: Columns = SIX_POINTS | {"x2": [x2 - 3 for x2 in SIX_POINTS["x2"]]}
SMALL_TREE: Columns = {"x1": [2, 3, 4, 1, 2, 1], "x2": [1, 2, 1, 2, 3, 4], "class": ["Yes"] * 3 + ["No"] * 3}
XOR_CORNERS: Columns = {"x1": [-1, -1, 1, 1], "x2": [-1, 1, -1, 1], "class": list("0110")}
FOUR_CORNERS: Columns = {"x1": [0, 0, 4, 4], "x2": [0, 1, 0, 1]}
THREE_POINTS: Columns = {"x": [1, 2, 3], "y": [2, 4, 6]}
FIVE_POINTS: Columns = {"x": [1, 2, 3, 4, 5], "y": [2, 4, 5, 4, 5]}
COLOURS: Columns = {"colour": ["black", "green", "blue", "red"], "class": list("0101")}
COOKIE_BAGS: Columns = {"lemon_share": [0, 0.25, 0.5, 0.75, 1], "prior": [0.1, 0.2, 0.4, 0.2, 0.1]}
CAR_BUYERS: Columns = {
    "age": ["<21", "21-30", "21-30", ">41", "31-40", "31-40", "31-40", "31-40", "31-40", "<21"],
    "gender": ["male", "female", "male", "male", "male", "male", "female", "female", "female", "female"],
    "occupation": ["student"] * 2 + ["worker", "worker", "no job", "worker", "no job", "worker", "worker", "student"],
    "income": ["low", "low", "low", "high", "low", "medium", "low", "medium", "high", "low"],
    "buys": ["no", "yes", "yes", "yes", "no", "no", "yes", "yes", "no", "yes"],
}
