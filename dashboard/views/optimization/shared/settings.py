"""How the function under study is chosen."""

from typing import Any

import numpy as np

from .....engine.errors import InputError, Remedy
from .....engine.once import cached_property
from .....engine.optimization.landscapes import LANDSCAPES, Landscape, Window, corners, explore
from ...settings import Auto, Choice, Numbers, Settings, Text

OWN = "own"


def function_choice(default: str, names: list[str], resets: tuple[str, ...]) -> Auto[str]:
    options = {name: LANDSCAPES[name].title for name in names} | {OWN: "Your own formula"}
    about = "A built-in function. Edit the formula to make your own."
    return Auto(Choice(default, "Function", about, options=options, subject=True, resets=("formula", *resets)))


def formula_box(resets: tuple[str, ...]) -> Auto[str]:
    about = "Type it as you would write it: 2x^2 + .5x - 2, e^-x + x**2, sin(x)cos(y), ln, abs, sqrt, max(0, x)."
    return Auto(Text("", "Formula", about, subject=True, resets=("function", *resets)))


WINDOW = Auto(
    Numbers(
        (), "Region", "The part of the function shown: left,right or left,right,bottom,top.",
        count=(2, 4), per=2, range=(-1e12, 1e12), more=True,
    )
)  # fmt: skip


class FunctionSettings(Settings):
    """The base for views that declare `function`, `formula` and `window`."""

    own_example = "sin(x) cos(y) + (x^2 + y^2)/20"

    @property
    def function_name(self) -> str:
        usual: Any = self.declared["function"]
        return OWN if self["formula"] else self["function"] or usual.inner.default

    @cached_property
    def landscape(self) -> Landscape:
        if self.function_name != OWN:
            return LANDSCAPES[self.function_name]
        return explore(self["formula"] or self.own_example)

    @property
    def region(self) -> Window:
        window, usual = self["window"], self.landscape.window
        if window is None:
            return usual
        low, high = corners(window)
        if len(window) != len(usual) or not (high - low > 1e-9 * np.maximum(np.abs(high), 1)).all():
            edges = "left,right" if len(usual) == 2 else "left,right,bottom,top"
            raise InputError(
                f"For this function, window must be {edges}, with each pair rising.",
                Remedy("Use the usual region", {"window": None}),
            )
        return window
