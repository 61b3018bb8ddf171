"""Starting the dashboard."""

import os
import secrets
import socket
import threading
import tomllib
import webbrowser
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.middleware import Middleware

from ..engine.errors import InputError
from ..pages.navigation import navigate
from .ui.guard import DOOR, Guard
from .ui.quiet import without_error_dialogs
from .ui.routes import routes
from .ui.warming import warm_in_background

CONFIG = Path(__file__).with_name(".streamlit") / "config.toml"
CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike on a projector


def app_parts(started: Callable[[], object] = lambda: None) -> dict[str, Any]:
    @asynccontextmanager
    async def lifespan(_: st.App) -> AsyncIterator[None]:
        started()
        warm_in_background()
        yield

    middleware = [Middleware(Guard), Middleware(without_error_dialogs)]
    return {"script_path": navigate, "routes": routes(), "middleware": middleware, "lifespan": lifespan}


def serve(port: int, *, browser: bool, classroom: bool) -> None:
    address = _classroom_address() if classroom else "127.0.0.1"
    port = _free_port(address, port)
    link = f"http://{address}:{port}/"
    config = dict(_flattened(tomllib.loads(CONFIG.read_text("utf-8"))))
    config |= {"server.address": address, "server.port": port, "logger.hideWelcomeMessage": True}
    if classroom:
        DOOR.hosts = config["server.allowedHosts"] = [address]
        DOOR.code = "".join(secrets.choice(CODE_LETTERS) for _ in range(10))
        DOOR.link = link = f"{link}?join={DOOR.code}"
        config["server.enableWebsocketCompression"] = True

    def announce() -> None:
        print(f"mlscope is running at {link} (Ctrl+C stops it)", flush=True)
        if classroom:
            import segno

            segno.make(link).terminal()
        if browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

    with suppress(KeyboardInterrupt):
        st.App(**app_parts(announce)).run(config=config)


def _classroom_address() -> str:
    """This machine's address on the local network, found without sending anything."""
    import ifaddr

    if chosen := os.environ.get("MLSCOPE_ADDRESS"):
        return chosen
    found = [(adapter.nice_name, ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    virtual = ("docker", "veth", "br-", "virbr", "vmnet", "vbox", "utun", "tun", "hyper-v", "virtualbox", "vmware")
    usable = [
        (name.lower().startswith(virtual), ip)
        for name, ip in found
        if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))
    ]
    if not usable:
        raise InputError("This machine is on no network, so there is no address for a class to join.")
    return min(usable, key=lambda option: option[0])[1]


def _free_port(address: str, first: int) -> int:
    if not 0 <= first <= 65535:
        raise InputError(f"--port must be from 0 to 65535, not {first}.")
    failure = None
    for port in range(first, min(first + 100, 65536)):
        try:
            with socket.create_server((address, port)) as trial:
                return trial.getsockname()[1]
        except OSError as error:
            failure = error
    raise InputError(f"No port from {first} on is free at {address}: {failure}")


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        yield from _flattened(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]
