"""The HTML of a recorded page, and the pieces that every one needs: the player and plotly.js."""

import base64
import json
import posixpath
import re
from collections.abc import Iterable, Mapping
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from ..lessons.prose import Node
from ..scene.page import PLAYER, PLOTLY, player_style
from .pieces import piece_of

SITE = PLAYER.with_name("site")

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src {sources} 'unsafe-inline' 'unsafe-eval' data: blob:">
<title>{title}</title>
<meta name="description" content="{purpose}">
<link rel="icon" href="{icon}">
<style>{style}</style>
<body class="ms-site">
{body}
<script type="application/json" id="setup">{setup}</script>
<script>window.mlscopePieces = {{}};</script>
{pieces}
<script>{loader}</script>
</html>
"""


def page(
    title: str, purpose: str, body: str, setup: Mapping[str, Any], pieces: Iterable[tuple[str, bytes]] = ()
) -> bytes:
    """With a `root` in its setup the page is part of a site, which holds the pieces. Otherwise it is given them all."""
    return _PAGE.format(
        sources="'self' file:" if "root" in setup else "",
        title=escape(title),
        purpose=escape(purpose),
        icon="data:image/svg+xml;base64," + base64.b64encode(PLAYER.with_name("icon.svg").read_bytes()).decode(),
        style=(SITE / "site.css").read_text("utf-8"),
        body=body,
        setup=json.dumps(setup, separators=(",", ":")).replace(
            "<", r"\u003c"
        ),  # or a user's words could end the script
        pieces="\n".join(f"<script>{script_of(*piece).decode()}</script>" for piece in pieces),
        loader=(SITE / "loader.js").read_text("utf-8"),
    ).encode()


def waiting_room(title: str, purpose: str) -> str:
    """What a page shows until its player has started."""
    words = "This page draws its pictures with JavaScript, which is switched off. Switch it on, and reload the page."
    return (
        f'<main><div class="ms-waiting"><h1>{escape(title)}</h1><p>{escape(purpose)}</p>'
        f'<noscript><p>{words}</p></noscript><p role="status"></p></div></main>'
    )


def markup(node: Node) -> str:
    if isinstance(node, str):
        return escape(node)
    selector, attributes, children = node
    name, *classes = selector.split(".")
    attributes = {**({"class": " ".join(f"ms-{each}" for each in classes)} if classes else {}), **attributes}
    written = "".join(f' {key}="{escape("" if value is True else str(value))}"' for key, value in attributes.items())
    return f"<{name or 'div'}{written}>{''.join(map(markup, children))}</{name or 'div'}>"


def script_of(name: str, piece: bytes) -> bytes:
    """A page that is opened from disk may not fetch a file, but it may run one."""
    return b'mlscopePieces["%s"]="%s"' % (name.encode(), base64.b64encode(piece))


@cache
def library() -> dict[str, bytes]:
    modules = [*sorted(PLAYER.rglob("*.js")), *sorted(set(SITE.glob("*.js")) - {SITE / "loader.js"})]
    player = {"modules": dict(map(_named, modules)), "style": player_style()}
    return {"player": piece_of(json.dumps(player).encode(), 9), "plotly": piece_of(PLOTLY.read_bytes())}


def _named(module: Path) -> tuple[str, str]:
    """A module in a blob cannot import by relative path, so an import map names them all."""
    name = module.relative_to(PLAYER.parent).as_posix()

    def absolute(found: re.Match[str]) -> str:
        return 'from "' + posixpath.normpath(posixpath.join(name, "..", found[1]))

    return name, re.sub(r'from "(\.[^"]+)', absolute, module.read_text("utf-8"))
