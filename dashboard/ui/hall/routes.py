"""The class's addresses. The guard has let in all who reach them; the presenter's also ask for the secret."""

from collections.abc import Callable
from copy import deepcopy
from string import Template

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from ....engine.data.export import to_csv
from ...classroom.exhibits import exhibit
from ...classroom.room import Room
from ...classroom.tables import all_answers, class_table
from ...scene.packing import pack
from ...scene.page import PLAYER
from ..code import addresses, code_folder
from ..guard import DOOR
from .hall import Hall
from .lines import REFUSED, phone_line, presenter_line

FRESH = {"Cache-Control": "no-store"}


def class_routes(hall: Hall) -> list[BaseRoute]:
    template = Template((PLAYER.parent / "classroom" / "phone.html").read_text("utf-8"))
    html = template.substitute(code=code_folder(), plotly=addresses()["plotly"])

    async def page(request: Request) -> Response:
        if not DOOR.device(request.cookies):  # the presenter, whose own pass ended with the last class
            return RedirectResponse(f"{DOOR.base}/?join={hall.room.code}", 303)
        return HTMLResponse(html, headers=FRESH)

    async def picture(_: Request) -> Response:
        content = hall.room.shown
        return Response(content, headers=FRESH | {"Content-Encoding": "gzip"}) if content else Response(status_code=404)

    async def phone(socket: WebSocket) -> None:
        device = DOOR.device(socket.cookies)
        await (phone_line(socket, hall, device) if device else socket.close(REFUSED))

    async def presenter(socket: WebSocket) -> None:
        await (presenter_line(socket, hall) if DOOR.is_presenter(socket.cookies) else socket.close(REFUSED))

    def private(name: str, make: Callable[[Room], bytes | None]) -> Route:
        async def answer(request: Request) -> Response:
            if not DOOR.is_presenter(request.cookies):
                return PlainTextResponse("Only the presenter can see the results.", 403)
            content = await run_in_threadpool(make, deepcopy(hall.room))  # votes go on arriving meanwhile
            return Response(content, 404 if content is None else 200, FRESH)

        return Route(f"/mlscope/class/{name}", answer)

    return [
        Route("/class", page),
        Route("/mlscope/class/picture", picture),
        WebSocketRoute("/mlscope/class/phone", phone),
        WebSocketRoute("/mlscope/class/presenter", presenter),
        private("answers.csv", all_answers),
        private("table.csv", lambda room: room.poll and to_csv(class_table(room.poll))),
        private("exhibit", lambda room: room.poll and pack(exhibit(room.poll)).message({})),
    ]
