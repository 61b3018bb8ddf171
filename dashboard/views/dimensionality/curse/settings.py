"""The settings of the curse view."""

from collections.abc import Mapping

from ...settings import Choice, Integer, showing
from ...sources import DataSettings, source

_SHOWS = {
    "cells": "Cells multiply",
    "distances": "Distances concentrate",
    "chequerboard": "Smoothness fails",
    "random": "Random pixels",
    "shuffle": "Shuffled pixels",
}


class Settings(DataSettings):
    sample = source("chelsea", "astronaut", "coffee", "camera", kinds=("photo",), when=showing("shuffle"))
    show = Choice(
        "cells",
        "Show",
        "What goes wrong in many dimensions, and why real data escapes it.",
        options=_SHOWS,
        subject=True,
    )
    points = Integer(
        501, "Examples", "How many examples are drawn, evenly over the whole space.",
        range=(3, 5000), log=True, live=True, when=showing("cells", "distances", "chequerboard"),
    )  # fmt: skip
    bins = Integer(
        5, "Cells per axis", "Into how many parts each axis is cut.", range=(2, 10), live=True, when=showing("cells")
    )  # fmt: skip
    dimensions = Integer(
        1000, "Dimensions", "The number of dimensions that the animation grows to.",
        range=(2, 2000), log=True, live=True, when=showing("distances"),
    )  # fmt: skip
    squares = Integer(
        16, "Squares per side", "How fine the chequerboard is.", range=(2, 30), live=True, when=showing("chequerboard")
    )  # fmt: skip

    def implied(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        return {"show": "shuffle"} if "sample" in texts else {}
