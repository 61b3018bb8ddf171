"""The JupyterLab and marimo that the tests and the benchmarks drive: on loopback, without the user's settings."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import Page

_LAB_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}


def write_notebook(path: Path, cells: Sequence[str]) -> None:
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(notebook, path)


@contextmanager
def jupyterlab(folder: Path) -> Iterator[tuple[str, str]]:
    """Serve the notebooks in `folder`. This gives the server's address and its token."""
    home, token = folder / ".jupyter", secrets.token_hex()
    for plugin, values in _LAB_SETTINGS.items():
        file = home / f"lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    places = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"], str(home))
    words = ["jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"]
    words += ["--LabApp.extension_manager=readonly", "--ServerApp.jpserver_extensions=jupyter_lsp=False"]
    with _serving(words, folder, places | {"JUPYTER_TOKEN": token}) as address:
        yield address, token


@contextmanager
def marimo(notebook: Path) -> Iterator[str]:
    """Edit a marimo notebook. This gives the server's address."""
    home = str(notebook.parent)
    places = dict.fromkeys(["XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"], home)
    words = ["marimo", "edit", notebook.name, "--headless", "--no-token", "--skip-update-check", "--host=127.0.0.1"]
    (notebook.parent / ".marimo.toml").write_text("[runtime]\nauto_instantiate = true\n[display]\ntheme = 'system'\n")
    with _serving(words, notebook.parent, places) as address:
        yield address


def lab_command(page: Page, name: str, **arguments: object) -> None:
    page.evaluate("([name, args]) => jupyterapp.commands.execute(name, args).then(() => {})", [name, arguments])


def open_in_lab(page: Page, lab: tuple[str, str], name: str) -> None:
    """Open a notebook, and wait for its kernel."""
    address, token = lab
    page.goto(f"{address}/lab/workspaces/{secrets.token_hex(4)}/tree/{name}?token={token}")
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'")
    page.locator("#jupyterlab-splash").wait_for(state="detached")


@contextmanager
def _serving(words: Sequence[str], folder: Path, environment: Mapping[str, str]) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as trial:
        port = trial.getsockname()[1]
    command = [sys.executable, "-m", *words, f"--port={port}"]
    with (
        (folder / "server.log").open("w") as log,
        subprocess.Popen(
            command, cwd=folder, env={**os.environ, **environment}, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        ) as process,
    ):
        try:
            while process.poll() is None and not _listening(port):
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()  # which lets it stop its kernels


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
