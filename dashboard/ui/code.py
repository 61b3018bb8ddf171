"""The scripts and style sheets that browsers fetch. Their address changes with their content."""

import gzip
import hashlib
from functools import cache
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from ..scene.page import PLAYER, PLOTLY, player_modules, player_style
from .guard import DOOR

FOREVER = {"Cache-Control": "public, max-age=31536000, immutable"}


@cache
def _sources() -> dict[str, bytes]:
    modules = {f"player/{name}": module.read_bytes() for name, module in player_modules().items()}
    classroom = {f"classroom/{file.name}": file.read_bytes() for file in sorted(PLAYER.parent.glob("classroom/*"))}
    return modules | classroom | {"player/player.css": player_style().encode()}


@cache
def code_folder() -> str:
    return f"{DOOR.base}/mlscope/code/" + hashlib.sha256(b"".join(_sources().values())).hexdigest()[:12]


@cache
def addresses() -> dict[str, Any]:
    return {
        "player": f"{code_folder()}/player/dashboard.js",
        "modules": [f"{code_folder()}/player/{name}" for name in player_modules()],
        "plotly": f"{DOOR.base}/mlscope/code/{PLOTLY.stat().st_size}/{PLOTLY.name}",
    }


async def script(request: Request) -> Response:
    name = request.path_params["name"]
    if name != PLOTLY.name and name not in _sources():
        return Response(status_code=404)
    kind = "text/css" if name.endswith(".css") else "text/javascript"
    return Response(zipped(name), headers=FOREVER | {"Content-Encoding": "gzip"}, media_type=kind)


@cache
def zipped(name: str) -> bytes:
    """Streamlit would compress plotly.js afresh for every student. A class's Wi-Fi is worth a slower first fetch."""
    return gzip.compress(PLOTLY.read_bytes() if name == PLOTLY.name else _sources()[name], 6 if DOOR.hall else 1)
