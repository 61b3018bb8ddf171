"""The addresses that the player uses, beside Streamlit's own."""

from collections.abc import Awaitable, Callable
from importlib.resources import files

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from ...engine.data.limits import MAX_FILE_BYTES
from ...engine.errors import InputError
from ..scene.film import joined
from ..session.playlists import carried_files, take_kept_file
from ..session.workspace import Workspace, find_workspace
from .code import script
from .guard import DOOR
from .live import live


def routes() -> list[BaseRoute]:
    return [
        WebSocketRoute("/mlscope/live", live),
        Route("/mlscope/upload", _for_tab(_upload), methods=["POST"]),
        Route("/mlscope/kept", _for_tab(_take_kept), methods=["POST"]),
        Route("/mlscope/carried", _for_tab(_give_carried), methods=["POST"]),
        Route("/mlscope/film", _for_tab(_film), methods=["POST"]),
        *(
            Mount(f"/mlscope/{folder}", StaticFiles(directory=str(files("mlscope.assets") / folder), check_dir=False))
            for folder in ("samples", "gallery", "notebooks")
        ),
        *_for_class(),
        Route("/mlscope/code/{version}/{name:path}", script),
    ]


def _for_class() -> list[BaseRoute]:
    if DOOR.hall is None:
        return []
    from .hall.routes import class_routes  # it imports pandas, which a lone user's first picture should not wait for

    return class_routes(DOOR.hall)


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
    load = workspace.load_new_rows if request.query_params.get("new_rows") == "true" else workspace.load
    upload = await run_in_threadpool(load, await request.body(), request.query_params.get("name", "upload"))
    return JSONResponse({"name": upload.name})


async def _take_kept(request: Request, workspace: Workspace) -> Response:
    await run_in_threadpool(take_kept_file, workspace, await request.body())
    return Response()


async def _give_carried(request: Request, workspace: Workspace) -> Response:
    content = carried_files(workspace).get((await request.body()).decode(errors="replace"))
    return Response(status_code=404) if content is None else Response(content)


async def _film(request: Request, _: Workspace) -> Response:
    async with request.form(max_files=200) as form:
        frames = [frame.file for frame in form.getlist("frame") if isinstance(frame, UploadFile)]
        film = await run_in_threadpool(joined, frames, int(str(form["milliseconds"])), str(form["kind"]))
        return Response(film, media_type="application/octet-stream")
