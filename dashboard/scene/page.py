"""One HTML file that plays scenes with no server and no network."""

import base64
import gzip
import html
import json
import posixpath
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from .packing import pack
from .scene import Scene

PLAYER = Path(str(files("mlscope.assets") / "player"))
PLOTLY = Path(str(files("plotly") / "package_data" / "plotly.min.js"))

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'unsafe-inline' 'unsafe-eval' data: blob:">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
<script type="importmap">{modules}</script>
<body class="ms-standalone"></body>
<script type="application/json" id="scenes">{scenes}</script>
<script type="application/json" id="lessons">{lessons}</script>
<script src="{plotly}"></script>
<script type="module">import "player/standalone.js";</script>
</html>
"""


def standalone_page(
    title: str, scenes: Iterable[tuple[Mapping[str, Any], Scene]], lessons: Sequence[Mapping[str, Any]] = ()
) -> bytes:
    """Each scene comes with a header: its `title`. In the cards of `lessons`, a step's `run` is a scene's place.

    A header of the type "pinned" makes its scene the ghost of the one before.
    """
    packed = [
        base64.b64encode(gzip.compress(pack(scene).message(header), 3, mtime=0)).decode() for header, scene in scenes
    ]
    cards = json.dumps(lessons).replace("<", r"\u003c")  # or a lesson's words could close the script
    return _PAGE.format(title=html.escape(title), scenes=json.dumps(packed), lessons=cards, **_player()).encode()


def player_style() -> str:
    return "\n".join(
        sheet.read_text("utf-8") for sheet in [*sorted(PLAYER.glob("*.css")), *sorted(PLAYER.glob("*/*.css"))]
    )


def player_modules() -> dict[str, Path]:
    """By their paths within the player's folder."""
    return {module.relative_to(PLAYER).as_posix(): module for module in sorted(PLAYER.rglob("*.js"))}


@cache
def _player() -> dict[str, str]:
    # A module in a data: address cannot import by relative path, so an import map names them all.
    modules = {f"player/{name}": _address(_with_named_imports(name, path)) for name, path in player_modules().items()}
    return {
        "style": player_style(),
        "modules": json.dumps({"imports": modules}),
        "plotly": _address(PLOTLY.read_bytes()),
    }


def _with_named_imports(name: str, module: Path) -> bytes:
    def named(found: re.Match[str]) -> str:
        return 'from "' + posixpath.normpath(posixpath.join("player", name, "..", found[1]))

    return re.sub(r'from "(\.[^"]+)', named, module.read_text("utf-8")).encode()


def _address(script: bytes) -> str:
    return "data:text/javascript;charset=utf-8;base64," + base64.b64encode(script).decode()
