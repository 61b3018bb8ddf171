"""On Windows, asyncio closes the listening socket when one connection fails on its way in (python/cpython#93821).

A phone that drops off the Wi-Fi at the wrong moment would end the class. The other event loop holds only 512 sockets.
"""

import asyncio
import socket
from typing import Any

PAUSE_SECONDS = 0.01


def keep_accepting(loop: asyncio.AbstractEventLoop) -> None:
    proactor: Any = getattr(loop, "_proactor", None)
    if proactor is None:
        return
    accept = proactor.accept

    async def until_accepted(listener: socket.socket) -> Any:
        while True:
            try:
                return await accept(listener)
            except OSError:
                if listener.fileno() == -1:
                    raise
                await asyncio.sleep(PAUSE_SECONDS)

    proactor.accept = lambda listener: loop.create_task(until_accepted(listener))
