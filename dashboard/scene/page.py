"""One HTML file that plays scenes with no server and no network."""

import base64
import gzip
import html
import json
import re
from collections.abc import Iterable, Mapping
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
<script src="{plotly}"></script>
<script type="module">import "player/standalone.js";</script>
</html>
"""


def standalone_page(title: str, scenes: Iterable[tuple[Mapping[str, Any], Scene]]) -> bytes:
    """Each scene comes with a header: its `title`, and its `lesson` if it is one.

    A header of the type "pinned" makes its scene the ghost of the one before.
    """
    packed = [
        base64.b64encode(gzip.compress(pack(scene).message(header), 3, mtime=0)).decode() for header, scene in scenes
    ]
    return _PAGE.format(title=html.escape(title), scenes=json.dumps(packed), **_player()).encode()


def player_style() -> str:
    return "\n".join(sheet.read_text("utf-8") for sheet in sorted(PLAYER.glob("*.css")))


@cache
def _player() -> dict[str, str]:
    # A module in a data: address cannot import by relative path, so an import map names them all.
    modules = {
        f"player/{module.name}": _address(re.sub(r'from "\./', 'from "player/', module.read_text("utf-8")).encode())
        for module in sorted(PLAYER.glob("*.js"))
    }
    return {
        "style": player_style(),
        "modules": json.dumps({"imports": modules}),
        "plotly": _address(PLOTLY.read_bytes()),
    }


def _address(script: bytes) -> str:
    return "data:text/javascript;charset=utf-8;base64," + base64.b64encode(script).decode()
