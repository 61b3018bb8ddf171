"""What `mlscope.TOPIC.VIEW(...)` returns."""

import reprlib
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...engine.errors import InputError
from ..scene import Scene
from ..scene.files import content_of, model_of, results_of
from ..views.catalogue import find_view
from ..views.exports import download_named, export_by_suffix, plotly_figure
from ..views.settings import Settings

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure

    from ...engine.applying.applied import Applied
    from ...engine.data.reading.new_rows import NewRows
    from .display.live import RunWidget


class ViewRun:
    """One view, run with one choice of data and settings. In a notebook it plays, and follows what is done to it."""

    def __init__(self, view: str, settings: Settings) -> None:
        self.view, self._given = view, settings
        self._latest = settings, find_view(view).finished(settings)
        self._widgets: list[RunWidget] = []

    def _now(self) -> tuple[Settings, Scene]:
        for widget in self._widgets:
            widget.wait()
        return self._latest

    def _follow(self, settings: Settings, scene: Scene) -> None:
        settings.path = self._given.path if settings.upload is self._given.upload else None
        self._latest = settings, scene

    @property
    def _settings(self) -> Settings:
        return self._now()[0]

    @property
    def scene(self) -> Scene:
        return self._now()[1]

    def widget(self) -> "RunWidget":
        """A new player of this run, as an anywidget: for a layout of ipywidgets, or for `marimo.ui.anywidget`."""
        from .display.live import RunWidget

        self._widgets.append(widget := RunWidget(self.view, *self._now(), self._follow))
        return widget

    def _ipython_display_(self) -> None:
        self.widget().show(repr(self))

    def _display_(self) -> "RunWidget":
        """What marimo shows."""
        return self.widget()

    @property
    def results(self) -> dict[str, Any]:
        """The numbers, as `mlscope run` prints them."""
        results, upload = results_of(self.scene), self._settings.upload
        return results | {"notes": upload.with_keys(results["notes"])} if hasattr(upload, "with_keys") else results

    @property
    def settings(self) -> dict[str, Any]:
        """The settings that affect this run, as keywords that would make it again."""
        return self._settings.keywords()

    def figure(self, panel: str | None = None, *, details: bool = False) -> "Figure":
        """An animated Plotly figure of the picture, with or without its details, or of the panel with this name."""
        return plotly_figure(self.view, self.scene, panel, details)

    def table(self, name: str | None = None) -> "DataFrame":
        """One of the tables that the view offers for download: the first, unless one is named."""
        return download_named(self.scene, name, ".csv").make()  # pyright: ignore[reportReturnType]

    def predict(self, new_rows: "NewRows") -> "DataFrame":
        """The rows of a DataFrame, a file or a dict, followed by `prediction`, `cluster` or `PC1` and so on.

        The table's `attrs` hold the flagged rows and, if the rows have the target, the score.
        """
        applied = self._applied(new_rows)
        applied.table.attrs = {**applied.results()}
        return applied.table

    def _applied(self, new_rows: "NewRows") -> "Applied":
        from ...engine.applying.applied import apply

        return apply(model_of(self.scene), new_rows)

    def apply_file(self, file: Path, out: Path | None) -> dict[str, Any]:
        """What `--apply` does. The answers go into the CSV file `out`, or else among the results."""
        from ...engine.data.export import to_csv

        applied = self._applied(file)
        if out:
            self._writable(out).write_bytes(to_csv(applied.table))
            return applied.results()
        answers = applied.table.iloc[:, -applied.added :].astype(object)
        listed_by_name = zip(applied.columns, answers.where(answers.notna(), None).T.to_numpy(), strict=False)
        return applied.results() | dict(listed_by_name)

    def save(self, path: str | Path, download: str | None = None, *, identifiers: bool = False) -> None:
        """Write the file that the ending asks for, as `mlscope run --out` does, or the `download` of that name.

        An HTML page leaves out identifier columns, such as names, unless `identifiers` is true.
        """
        path = self._writable(Path(path))
        ending = path.suffix.lower()
        if download:
            path.write_bytes(content_of(download_named(self.scene, download, ending), self.scene.credit))
        elif ending == ".html":
            from ..site.pages import view_page
            from .as_session import session_of

            page = view_page(*session_of(self.view, self._settings), identifiers)
            path.write_bytes(page.content)
            if self._settings.upload is not None:
                print(f"Saved {path}. {page.holds}", file=sys.stderr)
        else:
            path.write_bytes(export_by_suffix(ending, self.view, self._settings, self.scene))

    def _writable(self, path: Path) -> Path:
        if self._given.reads(path):
            raise InputError(f"Saving would overwrite the data file {path}.")
        return path

    def __repr__(self) -> str:
        lines = [f"  {key}: {reprlib.repr(value)}" for key, value in self.results.items()]
        return "\n".join([f"<mlscope.{self.view.replace('/', '.')}: {len(self.scene.captions)} frames", *lines]) + ">"
