"""Hidden values, filled in with the mean and from a fitted density."""

import numpy as np

from .....engine.data.wording import counted
from .....engine.estimation.studies.density.fitting import DensityFit
from .....engine.estimation.studies.density.uses import conditional_mean, imputation
from ....scene import Axis, Code, Counter, Download, Frames, Key, Lines, Plot, Points, Scene, Text, marks, theme
from ....scene.words import number
from .panels import Picture
from .settings import Settings


def impute_scene(s: Settings, fit: DensityFit, picture: Picture) -> Scene:
    imputed, setup, data = imputation(fit), fit.setup, picture.data
    (known, true), name = data.values[setup.hidden].T, data.names[1]
    (by_mean, by_density), errors, spreads = imputed.filled.values(), imputed.errors, imputed.spreads
    shown = np.isin(setup.hidden, picture.drawn)
    x, floor = known[shown], np.full(shown.sum(), np.interp(0.02, (0, 1), picture.ranges[1]))
    places = np.array([marks.xy(x, y) for y in (floor, by_mean[shown], by_density[shown])])
    misses = marks.segments(places, marks.xy(x, true[shown]))
    along = np.linspace(*marks.padded(data.values[:, 0], 0), 150)
    tracks = [
        picture.density(picture.heights),
        picture.rows(np.setdiff1d(picture.drawn, setup.hidden), opacity=0.45),
        Lines(marks.xy(along, conditional_mean(fit, along)), colour=theme.ORANGE, born=[2], name="expected"),
        Lines(Frames(misses, glide=True), colour=theme.MUTED, width=1, born=np.ones(len(x), int), name="residuals"),
        picture.rows(
            setup.hidden[shown], colour=theme.TRUTH, hollow=True, born=np.ones(len(x), int), given=False, name="truth"
        ),
        Points(
            Frames(places, glide=True),
            colour=theme.ORANGE,
            marker=theme.DIAMOND,
            size=9,
            link="row",
            ids=data.rows[setup.hidden[shown]],
            name="filled",
        ),
    ]
    legend = [
        Key("known", theme.TRAINING),
        Key("filled", theme.ORANGE, marker=theme.DIAMOND),
        Key("true", theme.TRUTH, hollow=True),
    ]
    titles = Frames(["Hidden values wait on the axis", "Filled with the mean", "Filled from the density"])
    return Scene(
        [
            picture.panel(titles, tracks, legend),
            _bars("error", "Root mean square error", {"mean": (errors["mean"], 1), "density": (errors["density"], 2)}),
            _bars(
                "spread",
                "Spread of the filled values",
                {"true": (spreads["true"], 0), "mean": (spreads["mean"], 1), "density": (spreads["density"], 2)},
            ),
        ],
        [
            f"{name} is hidden in {counted(len(true), 'example')}. Only their {data.names[0]} is known.",
            f"Mean filling gives them all {number(by_mean[0])}. Its error is {number(errors['mean'], 3)}, "
            f"and their spread shrinks from {number(spreads['true'], 3)} to 0.",
            f"The density fills in the average {name} among examples with that {data.names[0]}. Its error is "
            f"{number(errors['density'], 3)}, and it keeps a spread of {number(spreads['density'], 3)}.",
        ],
        results=imputed.results,
        counter=Counter("Step", range(3)),
        seconds=1.8,
        phases=["Fill with the mean", "Fill from the density", ""],
        formula=[r"\hat x_2 = E[x_2 \mid x_1] = \int x_2\, \hat p(x_2 \mid x_1)\, dx_2"],
        code=Code.of(type(fit.chosen.model).impute),
        downloads=[Download("Filled values", "imputed.csv", imputed.filled_table)],
    )


def _bars(name: str, title: str, bars: dict[str, tuple[float, int]]) -> Plot:
    """Each bar has a height and the frame in which it appears."""
    heights, born = np.transpose(list(bars.values()))
    places, colours = np.arange(len(bars)), [theme.TRUTH, theme.MUTED, theme.ORANGE]
    tracks = [
        Lines(
            marks.bars(places, heights, 0.6),
            group=born.astype(int),
            palette=colours,
            fill=0.85,
            width=0,
            born=born,
            name="bars",
        ),
        Text(marks.xy(places, heights), [number(height, 3) for height in heights], place="above", born=born),
    ]
    x = Axis(range=(-0.6, len(bars) - 0.4), ticks=dict(enumerate(bars)))
    return Plot(name, title, tracks, x=x, y=Axis(range=(0, 1.3 * heights.max() or 1), hidden=True))
