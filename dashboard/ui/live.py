"""The dashboard's channel: a WebSocket that carries one player's conversation."""

import asyncio
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from ..session.conversation import Conversation
from ..session.workspace import Workspace, register
from ..site.pages import run_errand_or_record
from .guard import DOOR
from .warming import first_run_shown

TOKEN_LENGTH = len(Workspace().token)


async def live(socket: WebSocket) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        token = await socket.receive_text()
        if len(token) != TOKEN_LENGTH:
            return await socket.close(1008)
        # After a restart no token is known. The tab carries on at once, in an empty workspace that this line holds.
        await _converse(socket, register(Workspace(token)))


async def _converse(socket: WebSocket, workspace: Workspace) -> None:
    loop, outbox = asyncio.get_running_loop(), asyncio.Queue[str | bytes]()

    def send(data: str | bytes) -> None:
        with suppress(RuntimeError):  # the server has stopped
            loop.call_soon_threadsafe(outbox.put_nowait, data)

    async def deliver() -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while data := await outbox.get():
                await (socket.send_text(data) if isinstance(data, str) else socket.send_bytes(data))

    presenter = DOOR.is_presenter(socket.cookies)
    conversation = Conversation(
        workspace, send, presenter=presenter, errand=run_errand_or_record, finished=lambda *_: first_run_shown.set()
    )
    sender = asyncio.create_task(deliver())
    try:
        with suppress(RuntimeError):  # a failed send has already closed the socket
            async for message in socket.iter_json():
                conversation.receive(dict(message))
    finally:
        conversation.close()
        sender.cancel()
