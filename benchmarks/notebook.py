"""A change's repaint in JupyterLab, beside the same change in the dashboard."""

import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page

from benchmarks.browser import SETTLED, TURNS, enter, new_page, next_run, open_ours
from benchmarks.cases import Case
from benchmarks.servers import Server, serving
from benchmarks.timing import Comparison, report
from mlscope.scripts.chromium import chromium
from mlscope.scripts.notebooks import jupyterlab, lab_command, open_in_lab, write_notebook

MOST_SLOWER = 1.5
CASES = [
    Case("optimization/descent"),
    Case("classification/boundary", "model=logistic"),
    Case("classification/boundary", "model=tree"),
    Case("classification/boundary", "model=network"),
    Case("clustering/points"),
    Case("clustering/image"),
    Case("estimation/fit"),
    Case("dimensionality/pca", "sample=swiss_roll"),
]


def play(page: Page, case: Case) -> None:
    """Make the notebook's one cell show this case."""
    source = f"import mlscope\nmlscope.{case.view.replace('/', '.')}(**{case.texts})"
    page.evaluate("source => jupyterapp.shell.currentWidget.model.cells.get(0).sharedModel.setSource(source)", source)
    lab_command(page, "notebook:run-all-cells")
    page.wait_for_function(SETTLED)
    page.locator(".ms-app").press("End")


def change(page: Page, case: Case, turn: int) -> float:
    key, text = case.change(turn)
    page.evaluate("document.querySelector('.ms-more').open = true")
    page.wait_for_timeout(1000)  # for the other page to finish, and its saved picture to be taken
    return enter(page, f'[data-setting="{key}"] [type=text]', text, next_run(page))[-1]


def comparisons(browser: Browser, server: Server, folder: Path, lab: tuple[str, str]) -> Iterator[Comparison]:
    notebook, dashboard = new_page(browser), new_page(browser)
    write_notebook(folder / "one.ipynb", [""])
    open_in_lab(notebook, lab, "one.ipynb")
    for case in CASES:
        play(notebook, case)
        open_ours(dashboard, server, case)
        turns = [(change(notebook, case, turn), change(dashboard, case, turn)) for turn in range(TURNS + 1)][1:]
        ours, theirs = (statistics.median(column) for column in zip(*turns, strict=True))
        yield Comparison(f"Change in JupyterLab: {case.name}", "the dashboard", ours, theirs, round(1 / MOST_SLOWER, 2))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, jupyterlab(Path(folder)) as lab, serving(True) as server:
        server.wait_until_idle()
        with chromium() as browser:
            report(comparisons(browser, server, Path(folder), lab))
