"""PCA of a whole table: the animated cloud, with its covariance matrix, scree plot and loadings."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from .....engine.data.features import sample_rows
from .....engine.data.wording import counted, significant
from .....engine.dimensionality.pca import PrincipalAxes
from .....engine.dimensionality.studies.pca import PcaFit, projection
from .....engine.dimensionality.turning import off_diagonal
from ....scene import (
    Axis,
    Button,
    Code,
    Counter,
    Field,
    Frames,
    Key,
    Lines,
    Metric,
    Plot,
    Scene,
    Text,
    Track,
    marks,
    theme,
)
from ....scene.words import number, percent, short
from ...painting import paintable
from ..shared.rows import MOST_DRAWN, looks, measured, standardises
from .cloud import cloud
from .downloads import downloads
from .guide import guide_to_table
from .settings import Settings
from .stages import Stage, projected, stages

_SCREE_BARS, _LOADING_BARS, _NUMBERED_CELLS = 30, 13, 4


def whole_table(s: Settings) -> Scene:
    data = measured(s)
    study = projection(data, scale=standardises(s, data), keep=s.keep)
    fit, keep = study.fit, study.keep
    found, width = len(fit.axes.variances), len(data.names)
    dimensions = min(3 if (s.picture or f"{width}d") == "3d" else 2, found)
    drawn = sample_rows(data.placed, MOST_DRAWN, s.seed, "PCA uses every row. The picture shows")
    turning = stages(fit, drawn.rows, dimensions)
    frames = [*turning, projected(turning[-1], study)]
    look = looks(s, drawn.rows, data.columns)

    panels = [cloud(fit, frames, look, keep), _covariance(frames, width, keep), _scree(fit, keep)]
    if s.window is None:
        panels.append(replace(_loadings(fit), detail=True))
        layout = ["cloud cloud covariance loadings", "cloud cloud scree loadings"]
    else:
        points = [look.points(data.rows, given=True)]
        canvas = Plot("canvas", "Your points", points, x=Axis(data.names[0]), y=Axis(data.names[1]), equal=True)
        panels = [paintable(s, canvas), panels[0], replace(panels[1], detail=True), panels[2]]
        layout = ["canvas canvas cloud cloud"] * 3 + ["canvas canvas covariance scree"] * 2

    names, needed = [stage.name for stage in frames], fit.needed_for(0.95)
    in_picture = [percent(np.trace(stage.covariance[:dimensions, :dimensions]) / stage.total) for stage in frames]
    in_picture[-1] = percent(fit.axes.ratios[: min(keep, dimensions)].sum())
    under = "n" if fit.scale else "n - 1"
    return Scene(
        panels,
        [stage.caption for stage in frames],
        results=study.results,
        guide=guide_to_table(found=names.index("Find the axes"), turned=len(frames) - 2),
        counter=Counter("Step", np.cumsum([False, *(a != b for a, b in pairwise(names))])),
        layout=layout,
        seconds=0.7,
        phases=[*names[1:], ""],
        hint="Hover over or tap a point to see its row. Click a bar of the scree plot to keep that many components.",
        metrics=[
            Metric(
                "Variance in the picture", Frames(in_picture), "The share that lies along the axes drawn.", detail=True
            ),
            Metric(
                "Off the diagonal",
                Frames([percent(off_diagonal(stage.covariance)) for stage in frames]),
                "The share of the shown covariance matrix's squared entries that lies off its diagonal.",
                detail=True,
            ),
            Metric(
                f"Variance kept by {counted(keep, 'component')}",
                percent(study.kept),
                "Their eigenvalues' share of the total.",
            ),
            Metric("Reconstruction error", number(study.lost, 3), "The sum of the eigenvalues that are dropped."),
            Metric(
                "Components for 95%",
                f"{needed} of {width:,}" if needed else f"over {found}",
                "How many are needed to keep 95% of the variance.",
            ),
        ],
        notes=[*drawn.notes, *study.notes],
        buttons=[Button.setting("Standardise", {"scale": True})] if fit.ruled_by_units else [],
        chosen={
            "columns": data.columns,
            "scale": fit.scale,
            "keep": keep,
            "colour": look.column,
            "picture": f"{dimensions}d",
        },
        formula=[
            rf"C = \frac{{X^\top X}}{{{under}}}, \quad C d_k = \lambda_k d_k",
            r"c = D^\top x, \quad \hat{x} = D c, \quad D^\top D = I",
            rf"\mathrm{{Cov}}(c) = D^\top C D = \frac{{\Sigma^2}}{{{under}}} \quad \text{{where }} X = U \Sigma D^\top",
        ],
        arithmetic=[stage.arithmetic for stage in frames],
        code=Code.following(
            fit.run, PrincipalAxes.encode, PrincipalAxes.decode, steps=[stage.step for stage in frames]
        ),
        trained=fit.trained,
        downloads=downloads(fit, s),
    )


def _covariance(frames: list[Stage], width: int, keep: int) -> Plot:
    matrices = np.array([stage.covariance for stage in frames])[:, ::-1]
    size = matrices.shape[1]
    largest = np.abs(matrices).max(axis=(1, 2), keepdims=True)
    shares = matrices / np.where(largest > 0, largest, 1)
    # The square root keeps small entries visible beside the largest.
    colours = Frames(np.sign(shares) * np.sqrt(np.abs(shares)))
    cells = Field(
        colours,
        extent=(0, size, 0, size),
        limits=(-1, 1),
        scale=theme.DIVERGING,
        smooth=False,
        edge=theme.FAINT,
        opacity=0.65,
        name="matrix",
    )
    kept = marks.boxes(0, min(keep, size), max(size - keep, 0), size)
    tracks: list[Track] = [
        cells,
        Lines(kept, colour=theme.ACCENT, closed=True, width=3, born=[len(frames) - 1], name="kept"),
    ]
    if size <= _NUMBERED_CELLS:
        middles = np.arange(size) + 0.5
        entries = np.where(np.abs(shares) > 1e-12, matrices, 0).reshape(len(frames), -1)
        texts = [[number(entry, 2 if size > 2 else 3) for entry in matrix] for matrix in entries]
        tracks.append(
            Text(
                marks.xy(middles, middles[:, None]).reshape(-1, 2),
                Frames(texts),
                size=1 if size < 4 else 0.85,
                halo=False,
                name="entries",
            )
        )
    title = "Covariance matrix" + (f", {size} of {width:,} axes" if size < width else "")
    return marks.board("covariance", title, tracks, (0, size, 0, size))


def _scree(fit: PcaFit, keep: int) -> Plot:
    shares = 100 * fit.axes.ratios[: max(_SCREE_BARS, keep)]
    places, running = np.arange(1, len(shares) + 1), shares.cumsum()
    hover = {
        "component": places,
        "eigenvalue": fit.axes.variances[: len(shares)],
        "% of variance": shares,
        "% up to here": running,
    }
    tracks = [
        Lines(
            marks.bars(places, shares), group=(places > keep).astype(int), palette=(theme.ACCENT, theme.MUTED),
            fill=0.85, width=0, hover=hover, name="eigenvalues",
        ),
        Lines(marks.xy(places, running), colour=theme.INK, width=1.5, dots=4, name="total"),
    ]  # fmt: skip
    ticks = {float(place): str(place) for place in places} if len(places) <= 6 else None
    return Plot(
        "scree", "Scree plot of the eigenvalues", tracks,
        x=Axis("component", (0.4, len(shares) + 0.6), ticks=ticks), y=Axis("% of variance", (0, 104)),
        on_click=lambda click: {"keep": click.whole_x(1, len(shares))},
    )  # fmt: skip


def _loadings(fit: PcaFit) -> Plot:
    pair, names = fit.axes.components[:2], fit.data.names
    strongest = np.argsort(-np.linalg.norm(pair, axis=0), kind="stable")[:_LOADING_BARS]
    columns = strongest[np.argsort(pair[0, strongest], kind="stable")]
    places, colours = np.arange(len(columns)), (theme.ACCENT, theme.MUTED)
    tracks = [
        Lines(
            marks.bars(places + offset, loadings, 0.36)[..., ::-1], colour=colour, fill=0.9, width=0,
            hover={"column": [names[column] for column in columns], "loading": loadings}, name="loadings",
        )
        for offset, loadings, colour in zip((0.18, -0.18), pair[:, columns], colours, strict=True)
    ]  # fmt: skip
    mark = significant(np.abs(pair).max(), 1)
    reach = 1.15 * max(mark, float(np.abs(pair).max()))
    ticks = {float(place): short(names[column], 14) for place, column in enumerate(columns)}
    return Plot(
        "loadings", "Loadings" + (f", top {len(columns)}" if len(columns) < len(names) else ""),
        [Lines(marks.vertical(0), colour=theme.MUTED, width=1), *tracks],
        x=Axis(range=(-reach, reach), ticks={-mark: number(-mark), 0: "0", mark: number(mark)}),
        y=Axis(range=(min(len(columns) - 6, 0) - 0.6, len(columns) - 0.4), ticks=ticks),
        legend=[Key(f"PC{place + 1}", colour, marker=theme.SQUARE) for place, colour in enumerate(colours)],
    )  # fmt: skip
