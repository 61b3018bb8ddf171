"""Starting the dashboard."""

import asyncio
import os
import sys
import threading
import tomllib
import webbrowser
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import streamlit as st
from starlette.middleware import Middleware

from ..engine.errors import InputError
from ..pages.navigation import navigate
from .classroom.keeping import room_file
from .serving.accepting import keep_accepting
from .serving.memory import tidy_in_background
from .serving.network import Address, free_port, local_addresses, public_root
from .serving.stopping import stop_at_once
from .session.workspace import release_closed_tabs
from .ui.guard import DOOR, Guard
from .ui.hall.hall import Hall
from .ui.quiet import without_error_dialogs
from .ui.routes import routes
from .ui.warming import warm_in_background

CONFIG = Path(__file__).with_name(".streamlit") / "config.toml"
LOOPBACK = "127.0.0.1"
SWITCH_SECONDS = 0.001  # at Python's usual 5 ms, a finished picture waits several times over for its turn to be sent


def app_parts(started: Callable[[], object] = lambda: None) -> dict[str, Any]:
    @asynccontextmanager
    async def lifespan(_: st.App) -> AsyncIterator[None]:
        sys.setswitchinterval(SWITCH_SECONDS)
        keep_accepting(asyncio.get_running_loop())
        started()
        warm_in_background()
        tidy_in_background(release_closed_tabs)
        yield

    middleware = [Middleware(Guard), Middleware(without_error_dialogs)]
    return {"script_path": navigate, "routes": routes(), "middleware": middleware, "lifespan": lifespan}


def serve(port: int, *, browser: bool, classroom: bool, public_url: str | None = None) -> None:
    public = None if public_url is None else public_root(public_url)
    shared = classroom or public is not None
    chosen = (os.environ.get("MLSCOPE_ADDRESS") or (public and LOOPBACK)) if shared else LOOPBACK
    found = [] if chosen else _addresses()
    address = chosen or found[0].ip
    port = free_port(address, port)
    root = public or f"http://{address}:{port}"
    config = dict(_flattened(tomllib.loads(CONFIG.read_text("utf-8"))))
    config |= {"server.address": address, "server.port": port, "logger.hideWelcomeMessage": True}
    if shared:
        DOOR.hosts = config["server.allowedHosts"] = [address, urlsplit(root).hostname or address]
        DOOR.public, DOOR.hall = public, Hall(root, room_file(port), list(map(str, found)))
        config["server.enableWebsocketCompression"] = True

    def started() -> None:
        hall = DOOR.hall
        stop_at_once(hall.save_if_changed if hall else lambda: None)  # uvicorn has just put its own handlers in place
        print(f"mlscope is running at {hall.link if hall else root + '/'} (Ctrl+C stops it)", flush=True)
        if hall:
            hall.open()
            _invite(hall, found, f"http://{address}:{port}" if public else None)
        threading.Thread(target=_open, args=[hall.presenter_link if hall else root, browser], daemon=True).start()

    st.App(**app_parts(started)).run(config=config)


def _addresses() -> list[Address]:
    import ifaddr

    if not (found := local_addresses(ifaddr.get_adapters())):
        raise InputError("This machine is on no network, so there is no address for a class to join.")
    return found


def _invite(hall: Hall, found: Sequence[Address], behind_proxy: str | None) -> None:
    import segno

    segno.make(hall.link, micro=False).terminal(compact=True)  # the default comes out blank on Windows
    if behind_proxy:
        print(f"The proxy should pass requests on to {behind_proxy}.")
    if found:
        print("This machine's addresses: " + "; ".join(map(str, found)) + ".")
        print("The first is in use. To use another, set MLSCOPE_ADDRESS to it and start again.")
        print("If nobody gets in, allow Python through the firewall. Campus Wi-Fi may keep devices apart:")
        print("then put this machine and the class on one hotspot, or use a server with --public-url.")
    print(end="", flush=True)


def _open(link: str, browser: bool) -> None:
    """The terminal may be on the projector, so the presenter's link is printed only if no browser took it."""
    if not (browser and webbrowser.open(link)) and DOOR.hall:
        print(f"Keep this link to yourself. It makes a browser the presenter: {link}", flush=True)


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        yield from _flattened(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]
