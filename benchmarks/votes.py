"""A full room votes. Each phone is a loopback client that speaks the browser's protocol and draws nothing."""

import asyncio
import json
import random
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import AsyncExitStack
from http.client import HTTPConnection
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.cases import HEADLINES
from benchmarks.load import OPTIONS, Student
from benchmarks.servers import Server, serving

PHONES, VOTING_SECONDS, ROUNDS = 300, 2, 5
QUESTION = {"purpose": "quick", "kind": "number", "text": "How many?", "view": "", "texts": {}}


def line(address: str, path: str, query: str) -> connect:
    """Pass the door with `query`, as a browser does, and open a WebSocket."""
    connection = HTTPConnection(address)
    connection.request("GET", f"/?{query}")
    cookies = [each.partition(";")[0] for each in connection.getresponse().headers.get_all("set-cookie", [])]
    connection.close()
    return connect(f"ws://{address}/mlscope/{path}", additional_headers={"Cookie": "; ".join(cookies)}, **OPTIONS)


async def follow(phone: ClientConnection, rng: random.Random) -> list[float]:
    """Answer each question at a random moment of the seconds after it opens. This gives those moments."""
    sent, seen = [], set()
    while len(seen) < ROUNDS:
        poll = json.loads(await phone.recv()).get("poll")
        if poll and poll["id"] not in seen:
            seen.add(poll["id"])
            await asyncio.sleep(rng.uniform(0, VOTING_SECONDS))
            sent.append(time.time())
            await phone.send(json.dumps({"poll": poll["id"], "round": 1, "parts": ["7"], "number": len(seen)}))
    return sent


def phones(address: str, code: str) -> list[list[float]]:
    """They have a process of their own, or their work would be counted as the lecturer's wait."""

    async def attend() -> list[list[float]]:
        async with AsyncExitStack() as stack:
            lines = [
                await stack.enter_async_context(line(address, "class/phone", f"join={code}")) for _ in range(PHONES)
            ]
            return await asyncio.gather(*(follow(each, random.Random(seed)) for seed, each in enumerate(lines)))

    return asyncio.run(attend())


async def changes(lecturer: Student, seconds: float) -> list[float]:
    waits, end = [], time.monotonic() + seconds
    while time.monotonic() < end:
        waits.append((await lecturer.change(HEADLINES[0]))[1])
    return waits


async def counted(projector: ClientConnection, order: int) -> list[float]:
    """When the projector learned of the first answer to this order's question, of the second, and so on."""
    moments: list[float] = []
    async with asyncio.timeout(60):  # a lost vote fails the benchmark
        while len(moments) < PHONES:
            news = json.loads(await projector.recv())
            if news.get("heard") == order:
                moments += [time.time()] * (news["poll"]["count"] - len(moments))
    return moments


async def lecture(server: Server, room: Any) -> None:
    own, lecturer = f"presenter={room['secret']}", Student(server, None)
    alone, beside, shown = [], [], []
    async with line(server.address, "live", own) as lecturer.line:
        await lecturer.line.send("x" * 43)
        await changes(lecturer, 3)
        async with line(server.address, "class/presenter", own) as projector:
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                sent = asyncio.wrap_future(pool.submit(phones, server.address, room["code"]))
                while json.loads(await projector.recv())["joined"] < PHONES:
                    pass
                for order in range(1, ROUNDS + 1):
                    alone += await changes(lecturer, VOTING_SECONDS)
                    await projector.send(json.dumps({"type": "ask", "token": "", "number": order, **QUESTION}))
                    moments, waits = await asyncio.gather(counted(projector, order), changes(lecturer, VOTING_SECONDS))
                    shown, beside = shown + moments, beside + waits
                votes = sorted(moment for phone in await sent for moment in phone)
    lag = max(seen - cast for seen, cast in zip(shown, votes, strict=True))
    quiet, busy = statistics.median(alone), statistics.median(beside)
    print("\n| Votes counted | Slowest count (ms) | Lecturer's change, alone (ms) | During the vote (ms) | Ratio |")
    print("|--:|--:|--:|--:|--:|")
    figures = f"{1000 * lag:.0f} | {1000 * quiet:.1f} | {1000 * busy:.1f} | {busy / quiet:.2f}"
    print(f"| {len(shown):,} of {len(votes):,} | {figures} |")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        environment = {"MLSCOPE_ADDRESS": "127.0.0.1", "XDG_STATE_HOME": home}
        with serving(True, environment, "--classroom") as server:
            server.wait_until_idle()
            while not (files := list(Path(home).glob("mlscope/*.json"))):
                time.sleep(0.1)
            asyncio.run(lecture(server, json.loads(files[0].read_bytes())))
