"""Draw assets/samples/<name>.png for every built-in sample. Run it after adding or changing one."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from mlscope.dashboard.scene import marks, theme
from mlscope.engine.data.features import sample_rows
from mlscope.engine.data.photo import Photo
from mlscope.engine.data.samples import SAMPLES, load_sample
from mlscope.engine.data.table import Table
from mlscope.engine.data.targets import class_labels

FOLDER = Path(__file__).parent.parent / "assets" / "samples"
SIZE = (240, 180)
DETAIL = 4  # drawn this much larger, then reduced, for smooth edges
CANVAS = np.array(SIZE) * DETAIL

# x, y and the colour, where the first two columns and the target would not show the data well.
AXES = {
    "penguins": ("bill_length_mm", "flipper_length_mm", "species"),
    "iris": ("petal_length", "sepal_width", "species"),
    "wine": ("alcohol", "flavanoids", "cultivar"),
    "diabetes": ("bmi", "progression", "progression"),
    "tips": ("total_bill", "tip", "time"),
    "swiss_roll": ("x1", "x3", "position"),
    "s_curve": ("x1", "x3", "position"),
    "line": ("x", "y", None),
    "sine": ("x", "y", None),
    "three_points": ("x", "y", None),
    "five_points": ("x", "y", None),
    "used_cars": ("age_years", "price", "colour"),
    "weather": ("daylight_hours", "temperature", "sky"),
}


def scatter(name: str, table: Table, pen: ImageDraw.ImageDraw) -> None:
    x, y, by = AXES.get(name, (*table.columns[:2], table.target))
    points = marks.xy(table.numbers(x), -table.numbers(y))
    radius = DETAIL * (10 if table.rows < 12 else 4.5 if table.rows < 50 else 2.8)
    low, high = np.nanmin(points, axis=0), np.nanmax(points, axis=0)
    scale = (CANVAS - 2 * radius - 20 * DETAIL) / (high - low)
    if SAMPLES[name].group == "Shapes" or name.endswith("corners"):
        scale = scale.min()
    places = (points - (low + high) / 2) * scale + CANVAS / 2
    if by is None:
        colours = [theme.BLUE] * table.rows
    elif table.kinds[by] == "number":
        colours = [tuple(shade) for shade in marks.shades(table.numbers(by), theme.VIRIDIS[1:]).tolist()]
    else:
        colours = [theme.colour_of(code) for code in class_labels(table, by).codes]
    for row in sample_rows(np.flatnonzero(np.isfinite(places).all(axis=1)), 700).rows:
        pen.circle(tuple(places[row]), radius, colours[row])


def cells(table: Table, pen: ImageDraw.ImageDraw) -> None:
    """A table of labels, as coloured cells."""
    width, height = (CANVAS - 24 * DETAIL) / (len(table.columns), table.rows)
    for column, name in enumerate(table.columns):
        for row, code in enumerate(table.levels(name).codes):
            left, top = 14 * DETAIL + column * width, 14 * DETAIL + row * height
            box = (left, top, left + width - 4 * DETAIL, top + height - 4 * DETAIL)
            colour = (
                ("#555b66", theme.GREEN, theme.BLUE, theme.RED)[code] if name == "colour" else theme.colour_of(code)
            )
            pen.rounded_rectangle(box, 3 * DETAIL, colour)


def bags(table: Table, pen: ImageDraw.ImageDraw) -> None:
    for bag, share in enumerate(table.numbers("lemon_share")):
        for cookie in range(4):
            centre = CANVAS * ((bag + 0.75) / 5.5, 0.8 - 0.2 * cookie)
            pen.circle(tuple(centre), 14 * DETAIL, theme.YELLOW if cookie < 4 * share else theme.COLOURS[-1])


def digits(table: Table) -> Image.Image:
    ink = table.frame.iloc[:12, :64].to_numpy().reshape(3, 4, 8, 8)
    tiles = np.pad(ink, ((0, 0), (0, 0), (1, 1), (1, 1))).transpose(0, 2, 1, 3).reshape(30, 40)
    picture = Image.new("RGBA", SIZE, theme.BLUE)
    picture.putalpha(Image.fromarray((tiles * 255 / 16).astype(np.uint8)).resize(SIZE, Image.Resampling.NEAREST))
    return picture


def thumbnail(name: str) -> Image.Image:
    data = load_sample(name)
    if isinstance(data, Photo):
        return ImageOps.fit(Image.fromarray(data.pixels), SIZE, centering=(0.5, 0)).quantize(128)
    if name == "digits":
        return digits(data)
    picture = Image.new("RGBA", (SIZE[0] * DETAIL, SIZE[1] * DETAIL))
    pen = ImageDraw.Draw(picture)
    if name == "cookie_bags":
        bags(data, pen)
    elif "number" in data.kinds.values():
        scatter(name, data, pen)
    else:
        cells(data, pen)
    return picture.reduce(DETAIL).quantize(96, Image.Quantize.FASTOCTREE)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for sample in SAMPLES:
        thumbnail(sample).save(FOLDER / f"{sample}.png", optimize=True)
