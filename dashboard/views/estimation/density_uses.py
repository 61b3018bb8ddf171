"""What a fitted density is good for: new points, anomalies and missing values."""

from collections.abc import Callable, Hashable

import numpy as np

from ....engine.arrays import Vector
from ....engine.estimation.density import Density, typicality
from ...scene import (
    Axis,
    Button,
    Code,
    Download,
    Field,
    Frames,
    Grid,
    Key,
    Lines,
    Metric,
    Plot,
    Points,
    Scene,
    Text,
    Track,
    marks,
    theme,
)
from ...scene.words import counted, number, percent, short
from ..held_out import asked_split
from ..memo import remember
from .density_picture import Picture
from .density_study import Settings
from .parts import PREVIEW_HINT, counts_up_to, growing_histogram, previewed

MOST_LISTED = 15


def draw_scene(s: Settings, picture: Picture, model: Density) -> Scene:
    study, counts = picture.study, counts_up_to(s.draws, 50)
    names, real = study.data.names, study.data.values
    made = study.in_units(model.draw(s.draws, np.random.default_rng(s.seed)))
    born = np.searchsorted(counts, np.arange(s.draws) + 1)
    tracks = [
        picture.density(picture.heights(model)),
        picture.rows(picture.drawn, opacity=0.6),
        Points(
            picture.place(made, 1), colour=theme.ORANGE, marker=theme.DIAMOND, size=8 if s.draws < 800 else 5, born=born
        ),
    ]
    legend = [Key("real", theme.TRAINING), Key("generated", theme.ORANGE, marker=theme.DIAMOND)]
    panels = [picture.panel("New points, drawn from the fitted density", tracks, legend, strips=2)]
    for axis, name in enumerate(names):
        edges = np.linspace(*picture.ranges[axis], 21)
        centres, width = (edges[1:] + edges[:-1]) / 2, 0.92 * np.diff(edges)
        shares = np.histogram(real[:, axis], edges)[0] / len(real)
        piles = growing_histogram(made[:, axis], counts, edges) / np.maximum(counts, min(40, s.draws))[:, None]
        bars = [
            Lines(Frames(marks.bars(centres, piles, width), glide=True), colour=theme.ORANGE, fill=0.6, width=0),
            Lines(marks.bars(centres, shares, width), colour=theme.TRAINING, closed=True, width=1.3, given=True),
        ]
        y = Axis("share", (0, 1.4 * shares.max()))
        panels.append(Plot(f"column{axis}", "Real (outline) and generated", bars, x=Axis(name), y=y))
    return Scene(
        panels,
        [
            f"{counted(count, 'new point')}, copied from no row. The new {names[0]} averages "
            f"{number(made[:count, 0].mean())}, against {number(real[:, 0].mean())} in the real data."
            for count in counts.tolist()
        ],
        results=lambda: {"generated_mean": made.mean(axis=0), "real_mean": real.mean(axis=0)},
        seconds=0.1,
        hint="A narrow bandwidth all but copies the rows; a wide one invents points where none belong.",
        code=Code.of(type(model).draw),
        downloads=[Download.table("Generated points", "generated.csv", lambda: dict(zip(names, made.T, strict=True)))],
    )


def anomalies_scene(s: Settings, picture: Picture, model: Density) -> Scene:
    study, data = picture.study, picture.study.data
    key = _model_key(s, picture)
    scores = remember(key, lambda: typicality(model, study.points, study.split.train) - study.log_unit)
    order = remember(key, lambda: np.argsort(scores, kind="stable"))
    ranked, wanted = scores[order], round(s.cutoff * len(order))
    # The cut-off is a density, so rows that tie are flagged together.
    steps = np.union1d(np.linspace(0, 0.25 * len(order), 26).round().astype(int), wanted)
    cuts = np.append(ranked[0] - 1, ranked)[steps]
    counts, focus = np.searchsorted(ranked, cuts, side="right"), int(np.searchsorted(steps, wanted))
    ringed = np.union1d(picture.drawn, order[:MOST_LISTED])
    first = np.searchsorted(cuts, scores[ringed])
    heights = picture.heights(model)
    if picture.flat:
        border: Track = Lines(Frames(marks.horizontal(np.exp(cuts)), glide=True), colour=theme.RED, dash="dash")
    else:
        above = Frames((np.log(heights.clip(min=1e-300)) - cuts[:, None, None]).clip(-9, 9))
        border = Field(
            above, extent=picture.extent, limits=(-1, 1), scale=(), levels=[-1e-6], line=theme.RED, width=1.8
        )
    rings = picture.rows(ringed, colour=theme.RED, size=15, hollow=True, born=first, given=False)
    tracks = [picture.density(heights), border, picture.rows(ringed), rings]
    odd = order[: min(MOST_LISTED, counts[-1])]
    listing = Grid(
        "list",
        "The least likely rows",
        ["row", *(short(name, 10) for name in data.names), "log p"],
        [[str(data.rows[row] + 1), *map(number, data.values[row]), number(scores[row], 3)] for row in odd],
        born=np.searchsorted(cuts, scores[odd]),
        link="row",
        ids=data.rows[odd],
    )
    flagged, shares = order[: counts[focus]], (steps / len(order)).clip(max=0.25)
    titles = previewed([f"The least likely {percent(count / len(order))} of the rows" for count in counts], focus)
    return Scene(
        [
            picture.panel(titles, tracks, [Key("anomaly", theme.RED, hollow=True)]),
            listing,
        ],
        [
            f"A cut-off at log density {number(cut, 3)} flags {counted(count, 'row')}, "
            f"{percent(count / len(order))} of all. "
            "A flagged row is unusual for this model, which does not make it wrong."
            for cut, count in zip(cuts, counts.tolist(), strict=True)
        ],
        results=lambda: {"anomalies": data.rows[flagged] + 1, "cutoff_log_density": cuts[focus]},
        seconds=0.4,
        focus=focus,
        hint=PREVIEW_HINT,
        buttons=[Button("Use the cut-off shown", lambda at: {"cutoff": shares[at.frame].item()})],
        metrics=[Metric("Rows flagged", Frames([f"{count:,}" for count in counts]))],
        formula=[r"\text{anomaly if } \hat p(x) \le \varepsilon"],
        code=Code.of(typicality, type(model).log_density),
        downloads=[
            Download.table(
                "Scores",
                "anomalies.csv",
                lambda: {"row": data.rows + 1, "log_density": scores, "anomaly": scores <= cuts[focus]},
            )
        ],
    )


def impute_scene(s: Settings, picture: Picture, model: Density) -> Scene:
    study, data = picture.study, picture.study.data
    (known, true), name = data.values[study.hidden].T, data.names[1]

    def conditional_mean(first: Vector) -> Vector:
        return model.impute((first - study.centre[0]) / study.spread[0]) * study.spread[1] + study.centre[1]

    by_mean = np.full(len(true), np.delete(data.values[:, 1], study.hidden).mean())
    by_density = remember((_model_key(s, picture), s.hide), lambda: conditional_mean(known))
    errors = [float(np.sqrt(np.mean((filled - true) ** 2))) for filled in (by_mean, by_density)]
    spreads = [float(values.std()) for values in (true, by_mean - by_mean[0], by_density)]
    shown = np.isin(study.hidden, picture.drawn)
    x, floor = known[shown], np.full(shown.sum(), np.interp(0.02, (0, 1), picture.ranges[1]))
    places = np.array([marks.xy(x, y) for y in (floor, by_mean[shown], by_density[shown])])
    misses = marks.segments(places, marks.xy(x, true[shown]))
    along = np.linspace(*marks.padded(data.values[:, 0], 0), 150)
    tracks = [
        picture.density(picture.heights(model)),
        picture.rows(np.setdiff1d(picture.drawn, study.hidden), opacity=0.45),
        Lines(marks.xy(along, conditional_mean(along)), colour=theme.ORANGE, born=[2]),
        Lines(Frames(misses, glide=True), colour=theme.MUTED, width=1, born=np.ones(len(x), int)),
        picture.rows(study.hidden[shown], colour=theme.TRUTH, hollow=True, born=np.ones(len(x), int), given=False),
        Points(
            Frames(places, glide=True),
            colour=theme.ORANGE,
            marker=theme.DIAMOND,
            size=9,
            link="row",
            ids=data.rows[study.hidden[shown]],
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
            _bars("error", "Root mean square error", {"mean": (errors[0], 1), "density": (errors[1], 2)}),
            _bars(
                "spread",
                "Spread of the filled values",
                {"true": (spreads[0], 0), "mean": (spreads[1], 1), "density": (spreads[2], 2)},
            ),
        ],
        [
            f"{name} is hidden in {counted(len(true), 'row')}. Only their {data.names[0]} is known.",
            f"Mean filling gives them all {number(by_mean[0])}. It misses by {number(errors[0], 3)}, and their spread "
            f"shrinks from {number(spreads[0], 3)} to 0.",
            f"The density fills in the average {name} among rows with that {data.names[0]}. It misses by "
            f"{number(errors[1], 3)}, and keeps a spread of {number(spreads[2], 3)}.",
        ],
        results=lambda: {
            "mean_rmse": errors[0],
            "density_rmse": errors[1],
            "spreads": dict(zip(("true", "mean", "density"), spreads, strict=True)),
        },
        seconds=1.8,
        phases=["Fill with the mean", "Fill from the density", ""],
        formula=[r"\hat x_2 = E[x_2 \mid x_1] = \int x_2\, \hat p(x_2 \mid x_1)\, dx_2"],
        code=Code.of(type(model).impute),
        downloads=[
            Download.table(
                "Filled values",
                "imputed.csv",
                lambda: {"row": data.rows[study.hidden] + 1, "true": true, "mean": by_mean, "density": by_density},
            )
        ],
    )


def _model_key(s: Settings, picture: Picture) -> Hashable:
    split = s.test_share, *asked_split(s).values(), s.seed
    return s.table.digest, *picture.study.data.names, s.method, s.bandwidth, s.components, *split


def _bars(name: str, title: str, bars: dict[str, tuple[float, int]]) -> Plot:
    """Each bar has a height and the frame in which it appears."""
    heights, born = np.transpose(list(bars.values()))
    places, colours = np.arange(len(bars)), [theme.TRUTH, theme.MUTED, theme.ORANGE]
    tracks = [
        Lines(marks.bars(places, heights, 0.6), group=born.astype(int), palette=colours, fill=0.85, width=0, born=born),
        Text(marks.xy(places, heights), [number(height, 3) for height in heights], place="above", born=born),
    ]
    x = Axis(range=(-0.6, len(bars) - 0.4), ticks=dict(enumerate(bars)))
    return Plot(name, title, tracks, x=x, y=Axis(range=(0, 1.3 * heights.max() or 1), hidden=True))


USES: dict[str, Callable[[Settings, Picture, Density], Scene]] = {
    "draw": draw_scene,
    "anomalies": anomalies_scene,
    "impute": impute_scene,
}
