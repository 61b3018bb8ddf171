"""The rows that are mapped, their maps by PCA, Isomap and t-SNE, and how good each map is."""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ....engine.arrays import Array, Matrix
from ....engine.data.features import sample_rows
from ....engine.data.pixels import are_pixels, pixel_columns, square_side
from ....engine.dimensionality.distances import rank_correlation, trustworthiness
from ....engine.dimensionality.isomap import isomap
from ....engine.dimensionality.pca import PrincipalAxes, fit_pca
from ....engine.dimensionality.tsne import MapStep, tsne
from ....engine.errors import InputError
from ....engine.run import Run, record
from ...scene import Axis, Button, Download, Image, Lines, Metric, Notice, Plot, Text, Track, marks
from ...scene.words import counted, number, percent
from ..memo import known, remember
from ..sources import NO_COLUMN
from .pca_fit import beside_labels
from .pictures import board, squares
from .rows import looks, measured

if TYPE_CHECKING:
    from .manifold import Settings

TITLES = {"pca": "PCA", "isomap": "Isomap", "tsne": "t-SNE"}
_FEWEST_ROWS = 5
_QUICK_WORK = 4e8  # rows² × iterations
_TRUST = "1 if every point's 5 nearest neighbours on the map are also its nearest in the data; about 0.5 by chance."
_ONE_AXIS = " With two columns, PCA and Isomap are judged on their first axis alone."


class Maps:
    """Each map is made when first asked for, and remembered."""

    def __init__(self, s: "Settings") -> None:
        self.s, self.data = s, measured(s)
        self.drawn, sampled = sample_rows(self.data.placed, s.rows, s.seed, "Mapping")
        self.count = len(self.drawn)
        if self.count < _FEWEST_ROWS:
            raise InputError(f"A map needs at least {_FEWEST_ROWS} rows; {s.table.name} has {self.count}.")
        self.notes = [*sampled, *self.data.notes]
        self.key: Hashable = (self.data.key, self.count, s.seed)
        self.axes, self.rows, self.plane = remember(self.key, self._prepared)
        self.looks = looks(s, self.drawn, self.data.columns)
        self.neighbours = min(s.neighbours, self.count - 1)
        self.perplexity = s.perplexity if s.perplexity < self.count - 1 else max((self.count - 1) // 3, 1)

    def _prepared(self) -> tuple[PrincipalAxes, Matrix, Matrix]:
        rows = self.data.rows[self.drawn]
        axes = fit_pca(rows, 2, scale=self.data.scale)
        return axes, axes.prepare(rows), axes.encode(rows)

    @property
    def isomap(self) -> Run[Any]:
        return remember((self.key, self.neighbours), lambda: record(isomap(self.rows, self.neighbours), 3))

    @property
    def tsne(self) -> Run[MapStep]:
        return remember(*self._tsne_job())

    @property
    def tsne_start(self) -> Matrix:
        if self.s.start == "random":
            return np.random.default_rng(self.s.seed).normal(size=(self.count, 2))
        return self.plane

    @property
    def tsne_key(self) -> Hashable:
        return self.key, self.perplexity, self.s.start, self.s.steps

    @property
    def tsne_is_slow(self) -> bool:
        """Whether the wait for the whole run deserves an early picture."""
        return self.count**2 * self.s.steps > _QUICK_WORK and not known(*self._tsne_job())

    def _tsne_job(self) -> tuple[Hashable, Callable[[], Run[MapStep]]]:
        return self.tsne_key, lambda: record(tsne(self.rows, self.perplexity, self.tsne_start), self.s.steps)

    def finished(self, *methods: str) -> dict[str, Matrix]:
        """PCA's map, and that of each of these methods."""
        runs = {method: self.isomap if method == "isomap" else self.tsne for method in methods}
        return {"pca": self.plane} | {method: run.last.points for method, run in runs.items()}

    @property
    def axes_judged(self) -> int:
        """Of PCA's map and Isomap's. Two columns fit on two axes whatever the method, so only the first says much."""
        return 1 if len(self.data.names) == 2 else 2

    def trust(self, maps: Mapping[str, Matrix]) -> dict[str, float]:
        key, count = (self.key, *(points.tobytes() for points in maps.values())), min(5, (self.count - 1) // 2)
        judged = [points[:, : self.axes_judged] if name != "tsne" else points for name, points in maps.items()]
        return dict(zip(maps, remember(key, lambda: trustworthiness(self.rows, judged, count)), strict=True))

    def metrics(self, maps: Mapping[str, Matrix]) -> list[Metric]:
        return [
            Metric(
                f"Trustworthiness, {TITLES[method]}",
                f"{score:.3f}",
                _TRUST + (_ONE_AXIS if self.axes_judged == 1 else ""),
            )
            for method, score in self.trust(maps).items()
        ]

    def results(self, maps: Mapping[str, Matrix]) -> dict[str, Any]:
        found: dict[str, Any] = {"rows": self.count, "trustworthiness": self.trust(maps)}
        by = self.looks.column
        if by != NO_COLUMN and self.s.table.kinds[by] == "number":
            values = self.s.table.numbers(by)[self.drawn]
            found["rank_correlation"] = {name: rank_correlation(points[:, 0], values) for name, points in maps.items()}
        return found

    def notices(self, *methods: str) -> list[Notice]:
        found = []
        if "tsne" in methods and self.perplexity != self.s.perplexity:
            text = (
                f"Perplexity counts neighbours, and each row has only {self.count - 1}: {number(self.s.perplexity)} "
                f"would make all alike. This map uses {self.perplexity}."
            )
            found.append(Notice(text, Button.setting(f"Keep {self.perplexity}", {"perplexity": self.perplexity})))
        if "isomap" in methods and self.neighbours < self.s.neighbours:
            text = f"Each row has only {self.neighbours} others, so all are linked and Isomap is the same as PCA."
            found.append(Notice(text))
        if "isomap" in methods and (linked := self.isomap.steps[0]).pieces > 1:
            text = (
                f"The graph fell into {linked.pieces} pieces, joined here by {counted(linked.bridges, 'bridge')} "
                "across the narrowest gaps. Distances between pieces mean little."
            )
            more = min(2 * self.neighbours, 100)
            remedy = Button.setting(f"Try {more} neighbours", {"neighbours": more})
            found.append(Notice(text, remedy if more > self.neighbours else None))
        return found

    def chosen(self) -> dict[str, object]:
        return {"columns": self.data.columns, "scale": self.data.scale, "colour": self.looks.column}

    def download(self, maps: Mapping[str, Matrix]) -> Download:
        def table() -> pd.DataFrame:
            places = {f"{name}_{axis + 1}": points[:, axis] for name, points in maps.items() for axis in (0, 1)}
            return beside_labels(self.s.table, self.data, pd.DataFrame({"row": self.drawn + 1, **places}, self.drawn))

        return Download("Places on the maps", "maps.csv", table)

    def script(self, *methods: str) -> str:
        s = self.s
        start = f"np.random.default_rng({s.seed}).normal(size=(len(rows), 2))" if s.start == "random" else "maps['pca']"
        calls = {
            "isomap": f"record(isomap(rows, {self.neighbours}), 3)",
            "tsne": f"record(tsne(rows, {self.perplexity}, start={start}), {s.steps})",
        }
        return (
            "import numpy as np\n\n"
            "from mlscope.engine.data.features import sample_rows\n"
            "from mlscope.engine.dimensionality.distances import trustworthiness\n"
            + "".join(f"from mlscope.engine.dimensionality.{method} import {method}\n" for method in methods)
            + "from mlscope.engine.dimensionality.pca import fit_pca\n"
            f"from mlscope.engine.run import record\n{self.data.script}"
            "placed = np.flatnonzero(data.frame[columns].notna().any(axis=1))\n"
            f"rows = rows[sample_rows(placed, {s.rows}, seed={s.seed}).rows]\n"
            f"axes = fit_pca(rows, 2, scale={self.data.scale})\n"
            "maps, rows = {'pca': axes.encode(rows)}, axes.prepare(rows)\n"
            + "".join(f"maps[{method!r}] = {calls[method]}.last.points\n" for method in methods)
            + f"judged = [xy if name == 'tsne' else xy[:, :{self.axes_judged}] for name, xy in maps.items()]\n"
            f"scores = trustworthiness(rows, judged, {min(5, (self.count - 1) // 2)})\n"
            "results = {'trustworthiness': dict(zip(maps, scores))}\n"
        )

    @cached_property
    def images(self) -> Array | None:
        """Each mapped row as a grey picture, if the table's columns are the pixels of one."""
        table = self.s.table
        names = pixel_columns(table)
        if not are_pixels(names) or not square_side(len(names)):
            return None

        def draw() -> Array:
            pixels = np.nan_to_num(np.column_stack([table.numbers(name)[self.drawn] for name in names]))
            return squares(pixels - pixels.min(), float(np.ptp(pixels)) or 1)

        return remember(self.key, draw)

    def group_names(self, points: Matrix, frame: int = 0) -> list[Text]:
        """From this frame on, each colour's name in the middle of its points."""
        if "group" not in self.looks.style:
            return []
        group = self.looks.style["group"]
        present = np.unique(group[group >= 0])
        middles = np.array([np.median(points[group == each], axis=0) for each in present]).reshape(-1, 2)
        names = [self.looks.legend[each].label for each in present]
        return [Text(middles, names, size=1.4, bold=True, born=[frame] * len(names))]

    def pca_panel(self, *extra: Track, **clicking: Any) -> Plot:
        title = f"PCA: {percent(self.axes.ratios.sum(), 0)} of the variance"
        if len(self.data.names) == 2:  # two components would change nothing
            title = "PCA: turned, and flattened to a line"
            heights = self.plane[:, 1].min() - np.ptp(self.plane[:, 0]) * np.array([0.08, 0.2])
            colours = {name: value for name, value in self.looks.style.items() if name in ("colour", "group", "rgb")}
            extra = (*extra, Lines(marks.xy(self.plane[:, :1], heights), width=0.5, **colours))
        return flat_map("pca", title, [self.looks.small(self.plane, **clicking), *extra])

    def hovered_panel(self, images: Array) -> Plot:
        """The image of the row under the pointer, in any panel; until then, the first row's."""
        frame = (0, 1, 0, 1)
        tracks = [
            Image(images[0], extent=frame, smooth=False, opacity=0.15),
            Text([[0.5, 0.5]], ["Hover over\na point"]),
            Image(
                images, extent=np.tile(frame, (self.count, 1)), smooth=False,
                link="row", ids=self.drawn, only_hovered=True,
            ),
        ]  # fmt: skip
        return board("image", "The row as an image", tracks, frame)


def flat_map(name: str, title: Any, tracks: list[Any], **more: Any) -> Plot:
    """A map's coordinates have no names or units, so its axes are not drawn."""
    return Plot(name, title, tracks, x=Axis(hidden=True), y=Axis(hidden=True), equal=True, **more)
