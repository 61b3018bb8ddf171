"""All that the player needs in the browser. It goes to a page once, through the kernel, and is never saved."""

import base64
import gzip
import hashlib
import json
from functools import cache

from ...scene.page import PLAYER, PLOTLY, player_style

NOTEBOOK = PLAYER.with_name("notebook")


def picture_address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


@cache
def library() -> bytes:
    modules = sorted([*PLAYER.rglob("*.js"), *NOTEBOOK.glob("*.js")])
    scripts = {f"/{module.relative_to(PLAYER.parent).as_posix()}": module for module in modules} | {
        "/plotly.js": PLOTLY
    }
    thumbnails = sorted(PLAYER.with_name("samples").glob("*.png"))
    parts = {
        "scripts": {path: script.read_text("utf-8") for path, script in scripts.items()},
        "style": player_style(),
        "cellStyle": (NOTEBOOK / "notebook.css").read_text("utf-8"),
        "thumbnails": {file.stem: picture_address("image/png", file.read_bytes()) for file in thumbnails},
    }
    return gzip.compress(json.dumps(parts).encode(), 1, mtime=0)


@cache
def version() -> str:
    """One page may have kernels with different versions of mlscope."""
    return hashlib.sha256(library()).hexdigest()[:12]
