"""The door: who may talk to the server at all, and who the presenter is."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from urllib.parse import quote, unquote, urlencode, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from ..classroom.limits import Limit
from ..classroom.room import same
from .hall.hall import Hall
from .hall.joining import join_page

# Whatever a page holds, the browser will fetch nothing from any other host for it.
POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'"
COOKIE_SECONDS = 24 * 3600  # a phone's browser may be closed during the class


@dataclass
class Door:
    hosts: Collection[str] = ("localhost", "127.0.0.1")
    hall: Hall | None = None  # with a class, every visitor needs its code
    public: str | None = None  # the address at which a proxy serves the dashboard

    @property
    def base(self) -> str:
        """The path that all of our addresses start with."""
        return urlsplit(self.public or "").path

    def is_presenter(self, cookies: Mapping[str, str]) -> bool:
        """Behind a proxy, or with a student at this machine, an address says nothing. Only the secret does."""
        return self.hall is not None and same(cookies.get(self.cookie("presenter"), ""), self.hall.room.secret)

    def device(self, cookies: Mapping[str, str]) -> str | None:
        return self.hall.room.device_of(cookies.get(self.cookie("join"), "")) if self.hall else None

    def cookie(self, purpose: str) -> str:
        """Servers on one host share their cookies, so each uses names of its own."""
        parts = urlsplit(self.hall.root if self.hall else "")
        return f"mlscope-{purpose}-{parts.port or 80}" + re.sub(r"\W", "-", parts.path)


DOOR = Door()


class Guard:
    """Refuses unknown Host headers, requests from other sites' pages, and visitors without the join code.

    It runs before Streamlit, which would answer an unknown origin by looking up this machine's address outside.
    """

    def __init__(self, app: ASGIApp, door: Door = DOOR) -> None:
        self.app = app
        self.door = door
        # Wrong codes. A whole class may share one address, and one guesser may have many.
        self.from_one, self.from_all = Limit(15, 0.5), Limit(200, 5)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("Content-Security-Policy", POLICY)
            await send(message)

        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        answer = self._refusal(HTTPConnection(scope))
        if answer is None and self.door.public:
            answer, scope = self._unproxied(scope, self.door.public)
        if answer is None and self.door.hall:
            answer = self._admission(HTTPConnection(scope), self.door.hall)
        reply = self.app if answer is None else answer if scope["type"] == "http" else WebSocketClose(1008)
        await reply(scope, receive, send_with_policy)

    def _refusal(self, request: HTTPConnection) -> Response | None:
        host = request.headers.get("host", "")
        if host.partition(":")[0].lower() not in self.door.hosts:
            return PlainTextResponse("mlscope does not answer to this host name.", 400)
        own = self.door.public.removesuffix(self.door.base) if self.door.public else f"http://{host}"
        if request.headers.get("origin", own) != own:
            return PlainTextResponse("mlscope does not answer other sites.", 403)
        return None

    def _unproxied(self, scope: Scope, public: str) -> tuple[Response | None, Scope]:
        """The request with the public host and without the sub-path, whichever of them the proxy passed on."""
        base, path = unquote(self.door.base), scope["path"]
        if base and path == base:
            return RedirectResponse(f"{self.door.base}/?{scope['query_string'].decode('latin-1')}".rstrip("?")), scope
        path = path.removeprefix(base) if path.startswith(base + "/") else path
        scope = {**scope, "path": path, "raw_path": quote(path).encode()}
        MutableHeaders(scope=scope)["host"] = urlsplit(public).netloc
        return None, scope

    def _admission(self, request: HTTPConnection, hall: Hall) -> Response | None:
        query, room = request.query_params, hall.room
        presenter, device = self.door.is_presenter(request.cookies), self.door.device(request.cookies)
        rest = [(key, value) for key, value in query.multi_items() if key not in ("join", "presenter")]
        path = "/" + request.scope["path"].lstrip("/\\")  # or //elsewhere would lead to another site
        if same(query.get("presenter", ""), room.secret):
            return self._welcome(path, rest, join=room.issue_pass(device or ""), presenter=room.secret)
        if "join" not in query and "presenter" not in query:
            return None if presenter or device else join_page(rest)
        if not (presenter or device) and (refusal := self._try_code(request, room.code, rest)):
            return refusal
        bare = path == "/" and not rest
        return self._welcome("/class" if bare else path, rest, join=room.issue_pass(device or ""))

    def _try_code(self, request: HTTPConnection, code: str, rest: list[tuple[str, str]]) -> Response | None:
        sender = request.client.host if request.client else ""
        if not (self.from_one.allows(sender) and self.from_all.allows()):
            return join_page(rest, "There have been too many wrong codes. Wait a few seconds and try again.", 429)
        if same(re.sub(r"[\s-]", "", request.query_params.get("join", "")).lower(), code):
            return None
        self.from_one.spend(sender)
        self.from_all.spend()
        return join_page(rest, "That is not this class's code. Look at the screen and try again.")

    def _welcome(self, path: str, query: list[tuple[str, str]], **cookies: str) -> Response:
        """The redirect takes the code and the secret out of the address bar."""
        door = self.door
        welcome = RedirectResponse(door.base + quote(path) + ("?" + urlencode(query, safe=",")) * bool(query), 303)
        secure = (door.public or "").startswith("https:")
        for purpose, value in cookies.items():
            where = door.base or "/"
            welcome.set_cookie(door.cookie(purpose), value, COOKIE_SECONDS, path=where, secure=secure, httponly=True)
        return welcome
