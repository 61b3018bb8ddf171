"""The settings of the PCA view."""

from ...painting import PaintedSettings
from ...settings import Auto, Choice, Integer, Number, showing
from ...sources import source
from ..shared.rows import COLOUR, COLUMNS, SCALE, TARGET


class Settings(PaintedSettings):
    goal = "nothing"
    paints_classes = False

    sample = source("ellipse", "ring", "wine", "iris", "penguins", "digits", "swiss_roll", paintable=True)
    show = Choice(
        "table", "Show", "The whole method on a table, or one axis to turn yourself.",
        options={"table": "Centre, turn, project", "hand": "Turn an axis by hand"}, subject=True,
    )  # fmt: skip
    columns = COLUMNS
    scale = SCALE.but(when=lambda s: s.show == "table" or s.window is None)
    keep = Auto(
        Integer(
            2, "Components kept", "How many numbers each example is reduced to.",
            range=(1, 100), slider=(1, 20), live=True, when=showing("table"), of_data=True,
        )
    )  # fmt: skip
    angle = Number(
        110, "Angle", "The direction of your axis, in degrees from the horizontal.",
        range=(0, 180), live=True, when=showing("hand"),
    )  # fmt: skip
    colour = COLOUR
    target = TARGET.but(when=lambda s: s.window is None)
    picture = Auto(
        Choice(
            "2d", "Picture", "Draw two axes or three. Three need at least three columns.",
            options={"2d": "2D", "3d": "3D"}, more=True, when=showing("table"), subject=True, of_data=True,
        )
    )  # fmt: skip
