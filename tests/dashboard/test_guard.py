"""The guard, called directly with made-up requests: nothing here opens a socket."""

import asyncio

import pytest

from mlscope.dashboard.ui.guard import Door, Guard


def answer(door, headers, kind="http", query=b""):
    """The first message sent back. What lies behind the guard, Streamlit's origin check included, is a mock."""
    sent = []

    async def behind(scope, receive, send):
        await send({"type": "reached"})

    async def send(message):
        sent.append(message)

    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": kind, "headers": encoded, "path": "/", "query_string": query, "scheme": "http"}
    asyncio.run(Guard(behind, door)(scope, None, send))
    return sent[0]


def passes(*request, **options):
    return answer(*request, **options)["type"] == "reached"


@pytest.mark.parametrize("kind", ["http", "websocket"])
def test_only_known_hosts_and_their_own_pages_get_through(kind):
    assert passes(Door(), {"host": "localhost:8501", "origin": "http://localhost:8501"}, kind)
    assert not passes(Door(), {"host": "other.invalid:8501"}, kind)
    assert not passes(Door(), {}, kind)
    assert not passes(Door(), {"host": "localhost:8501", "origin": "http://other.invalid"}, kind)
    assert not passes(Door(), {"host": "localhost:8501", "origin": "http://localhost:9000"}, kind)


@pytest.mark.parametrize("kind", ["http", "websocket"])
def test_a_class_needs_its_code(kind):
    door, host = Door(code="abc"), {"host": "localhost:8501"}
    assert not passes(door, host, kind)
    assert not passes(door, host | {"cookie": "mlscope-join-8501=abd"}, kind)
    assert not passes(door, host, kind, query="join=é".encode())
    cookie = dict(answer(door, host, query=b"join=abc")["headers"])[b"set-cookie"].decode()
    assert passes(door, host | {"cookie": cookie.partition(";")[0]}, kind)
