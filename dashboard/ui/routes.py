"""The addresses that the player uses, beside Streamlit's own."""

import gzip
import hashlib
from collections.abc import Awaitable, Callable
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from ...engine.data.files import MAX_FILE_BYTES
from ...engine.errors import InputError
from ..scene.gif import joined
from ..scene.page import PLOTLY, player_modules
from ..session.playlists import carried_files, take_kept_file
from ..session.workspace import Workspace, find_workspace
from .live import live

# Addresses change with the content, so a browser never needs to ask twice.
FOREVER = {"Cache-Control": "public, max-age=31536000, immutable"}


@cache
def addresses() -> dict[str, Any]:
    modules = player_modules()
    folder = "/mlscope/player/" + hashlib.sha256(b"".join(map(Path.read_bytes, modules.values()))).hexdigest()[:12]
    return {
        "player": f"{folder}/dashboard.js",
        "modules": [f"{folder}/{name}" for name in modules],
        "plotly": f"/mlscope/plotly/{PLOTLY.stat().st_size}/plotly.min.js",
    }


def routes() -> list[BaseRoute]:
    modules = player_modules() | {PLOTLY.name: PLOTLY}

    async def script(request: Request) -> Response:
        module = modules.get(request.path_params["name"])
        if module is None:
            return Response(status_code=404)
        return Response(_zipped(module), headers=FOREVER | {"Content-Encoding": "gzip"}, media_type="text/javascript")

    return [
        WebSocketRoute("/mlscope/live", live),
        Route("/mlscope/upload", _for_tab(_upload), methods=["POST"]),
        Route("/mlscope/kept", _for_tab(_take_kept), methods=["POST"]),
        Route("/mlscope/carried", _for_tab(_give_carried), methods=["POST"]),
        Route("/mlscope/gif", _for_tab(_gif), methods=["POST"]),
        *(
            Mount(f"/mlscope/{folder}", StaticFiles(directory=str(files("mlscope.assets") / folder), check_dir=False))
            for folder in ("samples", "gallery", "notebooks")
        ),
        Route("/mlscope/{library}/{version}/{name:path}", script),
    ]


@cache
def _zipped(module: Path) -> bytes:
    """Streamlit would compress plotly.js afresh for every student."""
    return gzip.compress(module.read_bytes(), 1)


def _for_tab(handler: Callable[[Request, Workspace], Awaitable[Response]]) -> Callable[[Request], Awaitable[Response]]:
    async def guarded(request: Request) -> Response:
        workspace = find_workspace(request.headers.get("x-workspace", ""))
        if workspace is None:
            return PlainTextResponse("This tab is not connected to mlscope.", 409)
        length = request.headers.get("content-length", "")
        if not length.isdecimal() or int(length) > MAX_FILE_BYTES or "transfer-encoding" in request.headers:
            return PlainTextResponse(f"The limit for a file is {MAX_FILE_BYTES / 2**20:.0f} MB.", 413)
        try:
            return await handler(request, workspace)
        except InputError as error:
            return PlainTextResponse(str(error), 400)
        except ClientDisconnect:
            return Response(status_code=400)  # nobody is listening; the player sends it again

    return guarded


async def _upload(request: Request, workspace: Workspace) -> Response:
    upload = await run_in_threadpool(workspace.load, await request.body(), request.query_params.get("name", "upload"))
    return JSONResponse({"name": upload.name})


async def _take_kept(request: Request, workspace: Workspace) -> Response:
    await run_in_threadpool(take_kept_file, workspace, await request.body())
    return Response()


async def _give_carried(request: Request, workspace: Workspace) -> Response:
    content = carried_files(workspace).get((await request.body()).decode(errors="replace"))
    return Response(status_code=404) if content is None else Response(content)


async def _gif(request: Request, _: Workspace) -> Response:
    async with request.form(max_files=200) as form:
        frames = [frame.file for frame in form.getlist("frame") if isinstance(frame, UploadFile)]
        milliseconds = int(str(form["milliseconds"]))
        return Response(await run_in_threadpool(joined, frames, milliseconds), media_type="image/gif")
