"""A class on one server. Each student is a loopback client that speaks the browser's protocol and draws nothing."""

import asyncio
import io
import json
import random
import struct
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from http.client import HTTPConnection
from itertools import count
from typing import Any

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.cases import HEADLINES, OTHERS, Case
from benchmarks.servers import Server, serving

PAUSE_SECONDS, CLASS_SECONDS = 10, 45
OPTIONS: dict[str, Any] = {"max_size": None, "proxy": None, "open_timeout": 300, "ping_interval": None}
turns = count()


async def rerun(stream: ClientConnection, page: str, query: str) -> list[Any]:
    """Run a Streamlit page, and give its elements."""
    request = BackMsg()
    request.rerun_script.page_name, request.rerun_script.query_string = page, query
    await stream.send(request.SerializeToString())
    elements = []
    while (message := ForwardMsg.FromString(await stream.recv())).WhichOneof("type") != "script_finished":
        elements.append(message.delta.new_element)
    assert not any(element.HasField("exception") for element in elements)
    return elements


class Student:
    def __init__(self, server: Server, stream: Any) -> None:
        self.server, self.stream = server, stream
        self.token, self.numbers = "", count(1)
        self.line: Any = None

    async def change(self, case: Case) -> tuple[float, float]:
        """Seconds to the first picture and to the whole run, for settings that nobody has asked for before."""
        key, text = case.change(next(turns))
        if self.line:
            return await self.ask(case.view, {**case.texts, key: text})
        began = time.perf_counter()
        await rerun(self.stream, "", f"page={case.baseline}&{key}={text}")
        return (time.perf_counter() - began,) * 2

    async def ask(self, view: str, texts: dict[str, str]) -> tuple[float, float]:
        began, first = time.perf_counter(), 0.0
        request = {"type": "open", "number": next(self.numbers), "view": view, "texts": texts, "showing": -1}
        await self.line.send(json.dumps(request))
        while True:
            reply = await self.line.recv()
            if isinstance(reply, bytes):
                first = first or time.perf_counter() - began
                assert struct.unpack_from("<I", reply)[0] < len(reply)
            elif (answer := json.loads(reply)).get("type") != "progress":
                assert answer.get("type") == "finished", (view, texts, answer["message"])
                return first, time.perf_counter() - began

    async def upload(self, content: bytes) -> None:
        def post() -> None:
            connection = HTTPConnection(self.server.address)
            connection.request("POST", "/mlscope/upload?name=own.csv", content, {"X-Workspace": self.token})
            assert connection.getresponse().status == 200

        await asyncio.to_thread(post)


@asynccontextmanager
async def joining(server: Server, ours: bool) -> AsyncIterator[Student]:
    async with connect(f"ws://{server.address}/_stcore/stream", subprotocols=["streamlit"], **OPTIONS) as stream:
        student = Student(server, stream)
        if not ours:
            yield student
            return
        players = [
            each.bidi_component for each in await rerun(stream, "optimization", "") if each.HasField("bidi_component")
        ]
        student.token = json.loads(players[0].json or players[0].mixed.json)["token"]
        async with connect(f"ws://{server.address}/mlscope/live", **OPTIONS) as student.line:
            await student.line.send(student.token)
            yield student


def drawn(cases: list[Case], rng: random.Random) -> Case:
    """Every view is as likely as any other, whatever its number of cases."""
    view = rng.choice(sorted({case.view for case in cases}))
    return rng.choice([case for case in cases if case.view == view])


async def alone(server: Server, ours: bool, cases: list[Case], rounds: int = 120) -> Any:
    async with joining(server, ours) as student:
        rng = random.Random(0)
        return np.percentile([await student.change(drawn(cases, rng)) for _ in range(rounds)], 95, axis=0)


async def crowd(
    server: Server, ours: bool, cases: list[Case], students: int, *beside: Coroutine[Any, Any, None]
) -> Any:
    """The 95th percentile of the waits of a class in which everyone changes a setting about every 10 seconds."""
    waits, end = [], time.monotonic() + CLASS_SECONDS

    async def attend(rng: random.Random) -> None:
        await asyncio.sleep(rng.uniform(0, PAUSE_SECONDS))
        async with joining(server, ours) as student:
            while time.monotonic() < end:
                waits.append(await student.change(drawn(cases, rng)))
                await asyncio.sleep(min(PAUSE_SECONDS * rng.uniform(0.5, 1.5), max(end - time.monotonic(), 0)))

    others = [asyncio.ensure_future(each) for each in beside]
    await asyncio.gather(*(attend(random.Random(seed)) for seed in range(students)))
    for other in others:
        if not other.cancel():
            other.result()
    return np.percentile(waits, 95, axis=0)


def table(rows: int, seed: int, columns: int = 10) -> bytes:
    values = np.random.default_rng(seed).normal(size=(rows, columns + 1))
    values[:, -1] = values[:, 0] * values[:, 1] + values[:, -1] > 0
    header = ",".join([*(f"x{column}" for column in range(columns)), "y"])
    np.savetxt(file := io.BytesIO(), values, "%.4g", ",", header=header, comments="")
    return file.getvalue()


def show(what: str, waits: Any) -> None:
    print(f"| {what} | {1000 * waits[0]:,.0f} | {1000 * waits[1]:,.0f} |", flush=True)


async def forests(server: Server, content: bytes) -> None:
    async with joining(server, True) as student:
        await student.upload(content)
        for seed in count():
            await student.ask("classification/boundary", {"sample": "upload", "model": "forest", "seed": str(seed)})


async def dragging(server: Server, content: bytes) -> None:
    """DBSCAN's Min points, moved ten times a second whether or not an answer has come."""
    async with joining(server, True) as student:
        await student.upload(content)
        await student.ask("clustering/points", {"sample": "upload", "method": "dbscan"})
        for move in count():
            changes = {"min_points": str(2 + move % 40)}
            request = {"type": "change", "view": "clustering/points", "changes": changes, "stroke": "drag"}
            await student.line.send(json.dumps({**request, "number": next(student.numbers)}))
            with suppress(TimeoutError):
                async with asyncio.timeout(0.1):
                    async for _ in student.line:
                        pass


async def classroom() -> None:
    everything, large, wide = [*HEADLINES, *OTHERS], table(100_000, 0), [table(5000, seed, 200) for seed in range(5)]
    print("\n| Who | p95 to first picture (ms) | p95 to whole run (ms) |\n|---|--:|--:|")
    with serving(True) as server:
        server.wait_until_idle()
        await alone(server, True, everything, 60)
        show("One student, all views", await alone(server, True, everything))
        show("200 students", await crowd(server, True, everything, 200))
        waits = await crowd(server, True, everything, 100, forests(server, large))
        show("100 students, beside forests on a 100,000-row upload", waits)
        waits = await crowd(server, True, everything, 30, *(dragging(server, content) for content in wide))
        show("30 students, beside five who drag DBSCAN on 5,000 x 200 uploads", waits)
        show("100 students, the baseline's five jobs", await crowd(server, True, HEADLINES, 100))
    with serving(False) as server:
        await alone(server, False, HEADLINES, 10)
        show("100 students on the baseline", await crowd(server, False, HEADLINES, 100))
