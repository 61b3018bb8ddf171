"""Cells, and the notebook file that they make."""

import json
import pprint
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from ...scene import Download
from ...scene.files import plain
from ..settings import Settings


class Words(NamedTuple):
    markdown: str


class Code(NamedTuple):
    source: str
    imports: Sequence[str] = ()  # as "sklearn.svm.SVC"; they are gathered in the first cell
    folded: bool = False


Cell = Words | Code

_SETUP = r'''
pd.set_option("display.html.use_mathjax", False)


def text(name):
    """Plotly reads tags and TeX in its labels. This keeps a name as it is."""
    return "".join(f"&#{ord(sign)};" if sign in "&<>$%" else sign for sign in str(name))
'''


def download(settings: Settings, name: str, cells: Callable[[], Sequence[Cell]]) -> Download:
    """The first of the `cells` is the title."""

    def make() -> bytes:
        settings.refuse_own("A notebook")
        return _file(cells())

    return Download("Notebook, with the data", f"{name}.ipynb", make)


def literal(value: Any) -> str:
    return pprint.pformat(plain(value), width=110, compact=True, sort_dicts=False)


def comparison(found: Mapping[str, tuple[str, Any]], why: str = "") -> list[Cell]:
    """The last cells. `found` gives, for each result, the notebook's expression and our value."""
    expressions = "".join(f"    {key!r}: float({code}),\n" for key, (code, _) in found.items())
    ours = literal({key: value for key, (_, value) in found.items()})
    table = 'pd.DataFrame({"this notebook": results, "mlscope": in_mlscope})'
    return [
        Words(f"## Results\n\nBeside them are the numbers that mlscope gave. {why}"),
        Code(f"results = {{\n{expressions}}}\nin_mlscope = {ours}\n{table}"),
    ]


def _file(cells: Sequence[Cell]) -> bytes:
    by_module: dict[str, list[str]] = {}
    for path in sorted({path for cell in cells if isinstance(cell, Code) for path in cell.imports}):
        module, _, name = path.rpartition(".")
        by_module.setdefault(module, []).append(name)
    lines = ["import io", "", "import pandas as pd", "import plotly.graph_objects as go"]
    lines += [f"from {module} import {', '.join(names)}" for module, names in sorted(by_module.items())]
    cells = [cells[0], Code("\n".join([*lines, _SETUP])), *cells[1:]]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {
        "cells": [{"id": f"cell-{number}", **_stored(cell)} for number, cell in enumerate(cells, 1)],
        "metadata": {"kernelspec": kernel, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1).encode()


def _stored(cell: Cell) -> dict[str, Any]:
    source = cell[0].strip().splitlines(keepends=True)
    if isinstance(cell, Words):
        return {"cell_type": "markdown", "metadata": {}, "source": source}
    metadata = {"jupyter": {"source_hidden": True}} if cell.folded else {}
    return {"cell_type": "code", "metadata": metadata, "source": source, "execution_count": None, "outputs": []}
