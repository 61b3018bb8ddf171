"""The rows that a fitted density finds least likely."""

from dataclasses import replace

import numpy as np

from .....engine.data.wording import counted
from .....engine.estimation.density import typicality
from .....engine.estimation.studies.density.fitting import DensityFit
from .....engine.estimation.studies.density.uses import anomalies
from ....scene import (
    Code,
    Counter,
    Download,
    Field,
    Frames,
    Grid,
    Key,
    Lines,
    Metric,
    Scene,
    Sweep,
    Track,
    marks,
    theme,
)
from ....scene.words import number, percent, short
from .panels import Picture
from .settings import Settings
from .words import density_code

MOST_LISTED = 15


def anomalies_scene(s: Settings, fit: DensityFit, picture: Picture) -> Scene:
    found, data = anomalies(fit, s.cutoff), picture.data
    scores, order, cuts, counts, focus = found.scores, found.order, found.cuts, found.counts, found.frame
    ringed = np.union1d(picture.drawn, order[:MOST_LISTED])
    first = np.searchsorted(cuts, scores[ringed])
    heights = picture.heights
    if picture.flat:
        border: Track = Lines(Frames(marks.horizontal(np.exp(cuts))), colour=theme.RED, dash="dash")
    else:
        above = Frames((np.log(heights.clip(min=1e-300)) - cuts[:, None, None]).clip(-9, 9))
        border = Field(
            above, extent=picture.extent, limits=(-1, 1), scale=(), levels=[-1e-6], line=theme.RED, width=1.8
        )
    rings = picture.rows(ringed, colour=theme.RED, size=15, hollow=True, born=first, given=False, name="anomalies")
    tracks = [picture.density(heights), replace(border, name="cutoff"), picture.rows(ringed), rings]
    odd = order[: min(MOST_LISTED, counts[-1])]
    listing = Grid(
        "list",
        "The least likely examples",
        ["row", *(short(name, 18) for name in data.names), "log p"],
        [[str(data.rows[row] + 1), *map(number, data.values[row]), number(scores[row], 3)] for row in odd],
        born=np.searchsorted(cuts, scores[odd]),
        link="row",
        ids=data.rows[odd],
    )
    side, own = "above" if picture.flat else "inside", "count" if picture.blocky else "bump"
    keys = [Key("anomaly", theme.RED, hollow=True), Key("cut-off", theme.RED, dash="dash" if picture.flat else "solid")]
    titles = Frames([f"The least likely {percent(count / len(order))} of the examples" for count in counts])
    return Scene(
        [picture.panel(titles, tracks, keys), listing],
        [
            f"A cut-off at log density {number(cut, 3)} flags {counted(count, 'example')}, "
            f"{percent(count / len(order))} of all. "
            + (
                f"Of those, {counted(inside, 'lies', 'lie')} {side} the line: each is scored without its own {own}."
                if inside
                else "Every other example is likelier than that."
            )
            for cut, count, inside in zip(cuts, counts.tolist(), found.inside.tolist(), strict=True)
        ],
        results=found.results,
        seconds=0.4,
        focus=focus,
        counter=Counter("Share flagged", found.shares),
        sweep=Sweep("cutoff", found.shares.tolist()),
        hint="Step along the timeline to move the cut-off. An anomaly is unusual, but need not be a mistake.",
        metrics=[
            Metric("Anomalies", Frames([f"{count:,}" for count in counts]), "Examples that tie are flagged together.")
        ],
        formula=[r"\text{anomaly if } \hat p(x) \le \varepsilon"],
        code=Code.of(typicality, *density_code(fit.chosen.model)),
        downloads=[Download("Scores", "anomalies.csv", found.score_table)],
    )
