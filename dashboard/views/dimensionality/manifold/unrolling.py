"""Isomap, stage by stage: the neighbour graph, a shortest path along it, and the unrolling."""

from dataclasses import replace
from typing import Any

import numpy as np

from .....engine.arrays import Array, Matrix, Vector
from .....engine.data.wording import counted, quoted
from .....engine.dimensionality.studies.maps import IsomapFit, MapComparison, geodesic, isomap_fit
from .....engine.run import evenly
from ....scene import Axis, Code, Counter, Frames, Image, Lines, Metric, Plot, Points, Scene, Text, marks, theme
from ....scene.words import number, short
from ..shared.pictures import around
from .guide import ISOMAP
from .maps import Maps, download, flat_map
from .settings import Settings
from .words import isomap_notices, trust_metrics

_MOST_EDGES = 6000
_MOST_PATH_IMAGES = 12
_SHARES = np.array([0, 0.2, 0.4, 0.6, 0.8, 1])  # of the way from the data to the map
_POSES = np.array([0, 0, 0, 1, 2, 3, 4, 5])  # which of them each frame shows
_GRAPH, _PATH = 1, 2  # the frames that add these
# From this side a roll shows both its spiral and its depth.
_OBLIQUE = np.array([[0.97, 0.24, 0.0], [-0.04, 0.17, 0.985]])


def isomap_scene(s: Settings) -> Scene:
    maps = Maps(s)
    fit = isomap_fit(maps.mapped, s.neighbours)
    study, way = maps.compared(fit), geodesic(maps.mapped, fit, s.ends)
    linked, path, length, straight = fit.linked, way.path, way.length, way.straight
    notes = [*maps.mapped.notes, *way.notes]
    edges = np.argsort(linked.graph.lengths, kind="stable")[-_MOST_EDGES:]
    if len(edges) < len(linked.graph.edges):
        notes.append(f"The picture shows the longest {len(edges):,} of the {len(linked.graph.edges):,} links.")

    width, row_numbers = len(maps.data.names), way.row_numbers[[0, -1]].tolist()
    clicking = {"on_click": lambda click: {"ends": (row_numbers[1], click.item + 1)}}
    on_pca = [Lines(maps.plane[path], colour=theme.ACCENT, width=2, born=[_PATH], name="path")] if width > 2 else []
    panels = [
        _sheet(maps, fit, edges, path, clicking),
        maps.pca_panel(*on_pca, **clicking),
        *_closer_look(maps, fit, path, s.zoom, clicking),
    ]
    seen = "" if width <= 3 else ", seen on their principal plane"
    captions = [
        f"{counted(maps.count, 'example')} with {width:,} features{seen}. How far apart are two, if the way between "
        "them must stay among the data?",
        f"Each example is linked to its {fit.neighbours} nearest neighbours: {len(linked.graph.edges):,} links. Over "
        "such short hops even a curved sheet is nearly flat.",
        f"From row {row_numbers[0]} to row {row_numbers[1]} is {number(straight, 3)} in a straight line, but "
        f"{number(length, 3)} along {counted(len(path) - 1, 'link')}. Isomap measures every pair this way.",
        *["Each example moves to the place whose straight distances best match its path lengths. One eigenvector "
          "calculation finds them all."] * (len(_SHARES) - 2),
        _verdict(study, maps.looks.column),
    ]  # fmt: skip
    summed = " + ".join(number(hop, 3) for hop in way.hops[:5]) + (" + …" if len(way.hops) > 5 else "")
    return Scene(
        panels,
        captions,
        results=lambda: study.results() | way.results(),
        guide=ISOMAP,
        counter=Counter("Step", np.minimum(np.arange(len(captions)), _PATH + 1)),
        seconds=0.6,
        phases=["Link neighbours", "Find a path", *["Unroll"] * (len(_SHARES) - 1), ""],
        hint="Click two points, one after the other, to find the shortest path between them.",
        metrics=[
            Metric("Straight distance", number(straight, 3), "Between the two ends of the path."),
            Metric("Geodesic distance", number(length, 3), "The length of the shortest path along the links."),
            *trust_metrics(study, details=["pca"]),
        ],
        notes=notes,
        notices=isomap_notices(s, fit),
        chosen=maps.chosen(),
        formula=[
            r"D_{ij} = \text{the length of the shortest path from } i \text{ to } j",
            r"B = -\frac{1}{2} H D^{\circ 2} H, \quad H = I - \frac{1}{n} 1 1^\top,"
            r" \quad y_k = \sqrt{\lambda_k} \, v_k",
        ],
        arithmetic=[""] * _PATH + [f"D = {summed or 0} = {number(length)}"] * len(_SHARES),
        code=Code.following(fit.run, steps=[0, 0, 1, *[2] * (len(_SHARES) - 1)]),
        downloads=[download(study)],
    )


def _verdict(study: MapComparison, column: str) -> str:
    claim = "The map's trustworthiness is"
    if study.agreement:
        claim = f"The first axis follows {quoted(column, 20)} with rank correlation"
    ours, theirs = (f"{study.scores[name]:.3f}".replace("nan", "undefined") for name in ("isomap", "pca"))
    if study.beats_pca("isomap"):
        return f"Unrolled. {claim} {ours}; PCA, which can only turn the data and flatten it, gets {theirs}."
    return f"{claim} {ours}, and PCA gets {theirs}: following the links gains little or nothing here."


def _sheet(maps: Maps, fit: IsomapFit, edges: Vector, path: list[int], clicking: dict[str, Any]) -> Plot:
    width, linked, unrolled = len(maps.data.names), fit.linked, fit.run.last.points
    rolled = _boxed(maps.rows if width == 2 else maps.rows @ _OBLIQUE.T if width == 3 else maps.plane, 1)
    # A map's mirror images are as good as itself, so take the one that the points reach soonest.
    flat = _boxed(unrolled * np.where(np.sum(rolled * unrolled, axis=0) < 0, -1, 1), 1.35)
    poses = rolled + _SHARES[:, None, None].astype(np.float32) * (flat - rolled)

    def moving(rows: Any) -> Frames:
        return Frames(poses[:, rows], index=_POSES, glide=True)

    ends, graph = [path[0], path[-1]], linked.graph
    bridges = graph.edges[len(graph.edges) - linked.bridges :]
    dots = maps.looks.points(moving(slice(None)), given=True, edge=None, **clicking)
    way = Lines(moving(path), colour=theme.ACCENT, width=4, born=[_PATH], name="path")
    faint = (0.4 if width <= 3 else 0.15) * min(8 / fit.neighbours, 1)
    tracks: list[Any] = [
        Lines(
            moving(graph.edges[edges]),
            colour=theme.MUTED,
            width=1,
            opacity=faint,
            born=np.full(len(edges), _GRAPH),
            name="links",
        ),
        *([dots, way] if width > 2 else [replace(way, width=15, opacity=0.3), dots]),  # a string would be hidden
        Lines(moving(ends), colour=theme.INK, width=2, dash="dash", born=[_PATH], dies=[_PATH + 1], name="straight"),
        Points(moving(ends), colour=theme.ACCENT, size=15, edge=theme.PAPER, born=[_PATH] * 2, name="path"),
    ]
    if len(bridges):
        tracks.insert(
            2, Lines(moving(bridges), colour=theme.RED, dash="dot", born=np.full(len(bridges), _GRAPH), name="bridges")
        )
    titles = ["The data", "Its neighbour graph", "A shortest path", *["Unrolling"] * (len(_SHARES) - 2), "Isomap"]
    if width == 2:
        tracks.append(Points(moving([path[len(path) // 2]]), colour=theme.INK, size=22, hollow=True))
    return flat_map("map", Frames(titles), tracks, legend=maps.looks.legend)


def _boxed(points: Matrix, half_width: float) -> Matrix:
    """The points moved and shrunk, without distortion, to fit a box of this half width and half height 1."""
    low, high = points.min(axis=0), points.max(axis=0)
    return ((points - (low + high) / 2) / (np.max((high - low) / [2 * half_width, 2]) or 1)).astype(np.float32)


def _closer_look(maps: Maps, fit: IsomapFit, path: list[int], zoom: float, clicking: dict[str, Any]) -> list[Plot]:
    """The third panel, which depends on what the rows are."""
    names = maps.data.names
    if maps.images is not None:
        return [_path_images(maps.images, path), maps.hovered_panel(maps.images)]
    if len(names) == 2:
        return [_magnifier(maps, fit, path[len(path) // 2], zoom)]
    if len(names) == 3:
        tracks = [
            maps.looks.small(maps.rows, given=True, **clicking),
            Lines(maps.rows[path], colour=theme.ACCENT, width=3, born=[_PATH], name="path"),
        ]
        x, y, z = (Axis(short(name), ticks={}) for name in names)
        return [Plot("solid", "In 3D: drag to turn", tracks, x=x, y=y, z=z, equal=True, camera=(20.0, 15.0))]
    return []


def _magnifier(maps: Maps, fit: IsomapFit, centre: int, zoom: float) -> Plot:
    places = (maps.rows - maps.rows[centre]) * zoom / (np.abs(maps.rows).max() or 1)
    edges = fit.linked.graph.edges
    near = edges[np.abs(places[edges]).max(axis=2).min(axis=1) < 2.5][:_MOST_EDGES]
    tracks = [
        Lines(
            places[near],
            colour=theme.MUTED,
            width=1,
            opacity=min(4 / fit.neighbours, 0.6),
            born=np.full(len(near), _GRAPH),
        ),
        maps.looks.points(places, size=8, given=True),
        Points([[0, 0]], colour=theme.INK, size=22, hollow=True, given=True),
    ]
    return marks.board("magnifier", f"Mid-path, magnified {number(zoom, 2)} times", tracks, (-1, 1, -1, 1))


def _path_images(images: Array, path: list[int]) -> Plot:
    hops = evenly(len(path), _MOST_PATH_IMAGES)
    down, along = np.divmod(np.arange(len(hops)), 6)
    places = marks.xy(along, -1.3 * down)
    tracks = [
        Image(images[path][hops], extent=around(places, 0.92), smooth=False, born=[_PATH] * len(hops)),
        Text(places - np.array([0, 0.46]), [str(hop) for hop in hops], place="below", size=0.8,
             colour=theme.MUTED, born=[_PATH] * len(hops)),
    ]  # fmt: skip
    return marks.board("hops", "Along the path, hop by hop", tracks, (-0.5, 5.5, -2.2, 0.5))
