"""The door: who may talk to the server at all."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass, field

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

# Whatever a page holds, the browser will fetch nothing from any other host for it.
POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'"


@dataclass
class Door:
    hosts: Collection[str] = ("localhost", "127.0.0.1")
    code: str | None = field(default=None, repr=False)  # in a classroom, what every visitor must have
    link: str | None = field(default=None, repr=False)  # the address, with the code, that students open


DOOR = Door()


class Guard:
    """Refuses unknown Host headers, requests from other sites' pages, and visitors without the join code.

    It runs before Streamlit, which would answer an unknown origin by looking up this machine's address outside.
    """

    def __init__(self, app: ASGIApp, door: Door = DOOR) -> None:
        self.app = app
        self.door = door

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("Content-Security-Policy", POLICY)
            await send(message)

        answer = None if scope["type"] == "lifespan" else self._intercept(HTTPConnection(scope))
        if answer is None:
            await self.app(scope, receive, send_with_policy)
        else:
            await (answer if scope["type"] == "http" else WebSocketClose(1008))(scope, receive, send)

    def _intercept(self, request: HTTPConnection) -> Response | None:
        host = request.headers.get("host", "")
        name, _, port = host.partition(":")
        if name.lower() not in self.door.hosts:
            return PlainTextResponse("mlscope does not answer to this host name.", 400)
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("mlscope does not answer other sites.", 403)
        code, cookie = self.door.code, f"mlscope-join-{port if port.isdecimal() else 80}"
        if code is None:
            return None
        if secrets.compare_digest(request.query_params.get("join", "").lower().encode(), code.encode()):
            welcome = RedirectResponse(request.url.remove_query_params("join"), 303)
            welcome.set_cookie(cookie, code, httponly=True, samesite="lax")
            return welcome
        if secrets.compare_digest(request.cookies.get(cookie, "").encode(), code.encode()):
            return None
        return PlainTextResponse("This class needs its join code. Open the link, or scan the code, on show.", 403)
