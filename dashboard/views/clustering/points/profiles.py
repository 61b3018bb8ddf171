"""What each cluster is like, in the user's units, and how the clusters line up with known labels."""

from dataclasses import replace

import numpy as np

from .....engine.clustering.studies.grouping import Grouping
from .....engine.data.wording import counted
from ....scene import Grid, Panel, Points, Scene, Text, theme
from ....scene.words import number, percent
from ..shared.canvas import Canvas
from . import guides, starting
from .settings import Settings

_CLUSTERS, _COLUMNS, _LABELS = 8, 100, 12


def scene(s: Settings, canvas: Canvas, grouping: Grouping, steps: Scene) -> Scene:
    sizes = grouping.sizes
    shown = np.sort(np.argsort(-sizes, kind="stable")[: min(_CLUSTERS, np.count_nonzero(sizes))])
    means, deviations = (part[shown] for part in grouping.profile())
    names = canvas.space.encoder.names[:_COLUMNS]
    middle, unusual = canvas.space.points.mean(axis=0), grouping.standing_out()[shown, :_COLUMNS]

    def cell(cluster: int, column: int) -> str:
        mean, deviation = means[cluster, column], deviations[cluster, column]
        digits = int(np.clip(2 + np.log10(max(abs(mean), 1e-300) / deviation), 3, 12)) if deviation else 4
        return number(mean, digits) + f" ± {number(deviation, 2)}" * (len(shown) <= 4)

    header = ["", *(f"cluster {n + 1}" if len(shown) <= 4 else f"#{n + 1}" for n in shown)]
    rows = [["points", *(f"{size:,}" for size in sizes[shown])]]
    rows += [[name, *(cell(cluster, column) for cluster in range(len(shown)))] for column, name in enumerate(names)]
    lit = np.pad(np.abs(unusual.T) > 0.75, ((1, 0), (1, 0)))
    places = canvas.to_plot(grouping.means[shown])
    tracks = [
        canvas.dots(grouping.labels[canvas.rows], marker=starting.markers(s, canvas)),
        Points(places, name="centres", group=shown, marker=0, size=22, edge=theme.INK),
        Text(places, [str(n + 1) for n in shown], colour="#ffffff", halo=False, bold=True),
    ]
    title = "Mean ± standard deviation" if len(shown) <= 4 else "Means"
    panels: list[Panel] = [
        canvas.plot("points", f"{canvas.title}: the clusters", tracks),
        Grid("profiles", title, header, rows, lit=lit),
    ]
    layout = ["points profiles"]
    if truth := canvas.space.truth:
        table = [grouping.rows_by_label(n) for n in shown]
        rows = [[name, *(f"{counts[code]:,}" for counts in table)] for code, name in enumerate(truth.names[:_LABELS])]
        panels.append(Grid("labels", f"Points by {canvas.space.target}", header, rows))
        layout = ["points profiles"] * 3 + ["points labels"] * 2
    caption = "Every point is noise, so there is no cluster to describe."
    if len(shown):
        cluster, column = np.unravel_index(np.abs(unusual).argmax(), unusual.shape)
        caption = (
            f"Cluster {shown[cluster] + 1} ({percent(sizes[shown[cluster]] / len(canvas.space.points), 0)} "
            f"of the points) stands out most: "
            f"its {names[column]} averages {number(means[cluster, column])}, "
            f"against {number(canvas.space.encoder.to_units(middle)[column])} overall."
        )
    cropped = np.count_nonzero(sizes) > _CLUSTERS or len(canvas.space.encoder.names) > _COLUMNS
    note = (
        f"The table shows the {counted(len(shown), 'largest cluster')} and {counted(len(names), 'column')}; "
        f"the CSV has all."
    )
    notes = [*steps.notes, note] if cropped else steps.notes
    return replace(
        still(steps), guide=guides.PROFILES, panels=panels, captions=[caption], layout=layout, notes=notes,
        hint="A lit cell is more than 0.75 standard deviations from that column's overall mean.",
    )  # fmt: skip


def still(steps: Scene) -> Scene:
    """A method's scene, less all that follows its timeline."""
    code = steps.code and replace(steps.code, lit=())
    return replace(
        steps, focus=None, sweep=None, counter=None, simple_layout=(), phases=(), metrics=(), arithmetic=(), code=code
    )
