"""The guard, called directly with made-up requests: nothing here opens a socket."""

import asyncio
from http.cookies import SimpleCookie

import pytest

from mlscope.dashboard.classroom.limits import Limit
from mlscope.dashboard.ui.guard import Door, Guard
from mlscope.dashboard.ui.hall.hall import Hall

HOST = {"host": "localhost:8501"}
PUBLIC = "https://ml.invalid/user/ann"


async def behind(scope, receive, send):
    """What lies behind the guard, Streamlit's origin check included, is a mock."""
    await send({"type": "reached", "path": scope["path"], "host": dict(scope["headers"])[b"host"].decode()})


def answer(door, headers, kind="http", query="", path="/", sender="127.0.0.1"):
    """The first message sent back. `door` may be a guard, which remembers wrong codes."""
    sent = []

    async def send(message):
        sent.append(message)

    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": kind, "headers": encoded, "path": path, "query_string": query.encode(), "client": (sender, 1)}
    asyncio.run((door if isinstance(door, Guard) else Guard(behind, door))(scope, None, send))
    return sent[0]


def passes(*request, **options):
    return answer(*request, **options)["type"] == "reached"


def jar(welcome):
    return SimpleCookie("\n".join(value.decode() for name, value in welcome["headers"] if name == b"set-cookie"))


def cookies(welcome):
    return {name: morsel.value for name, morsel in jar(welcome).items()}


def sending(kept):
    return {"cookie": "; ".join(f"{name}={value}" for name, value in kept.items())}


def location(welcome):
    return dict(welcome["headers"])[b"location"].decode()


@pytest.fixture
def door(tmp_path):
    return Door(hall=Hall("http://localhost:8501", tmp_path / "class-8501.json"))


@pytest.mark.parametrize("kind", ["http", "websocket"])
def test_only_known_hosts_and_their_own_pages_get_through(kind):
    assert passes(Door(), {"host": "localhost:8501", "origin": "http://localhost:8501"}, kind)
    assert not passes(Door(), {"host": "other.invalid:8501"}, kind)
    assert not passes(Door(), {}, kind)
    assert not passes(Door(), {"host": "localhost:8501", "origin": "http://other.invalid"}, kind)
    assert not passes(Door(), {"host": "localhost:8501", "origin": "http://localhost:9000"}, kind)


@pytest.mark.parametrize("kind", ["http", "websocket"])
def test_a_class_needs_its_code(door, kind):
    code = door.hall.room.code
    assert not passes(door, HOST, kind)
    assert not passes(door, HOST, kind, query="join=é")
    assert not passes(door, HOST | sending({door.cookie("join"): code}), kind)  # or a cookie could dodge the limit
    kept = cookies(answer(door, HOST, query=f"join={code}"))
    assert passes(door, HOST | sending(kept), kind)
    assert cookies(answer(door, HOST | sending(kept), query=f"join={code}")) == kept  # still the same device
    door.hall.end()
    assert not passes(door, HOST | sending(kept), kind)


def test_only_the_secret_makes_a_presenter(door):
    room = door.hall.room
    assert not door.is_presenter(cookies(answer(door, HOST, query=f"join={room.code}&presenter={room.code}")))
    welcome = answer(door, HOST, query=f"presenter={room.secret}")
    assert door.is_presenter(cookies(welcome))
    assert location(welcome) == "/"
    assert all(morsel["httponly"] for morsel in jar(welcome).values())


def test_joining_leads_on_to_the_page_that_was_asked_for_and_never_to_another_site(door):
    join = f"join={door.hall.room.code}"
    assert location(answer(door, HOST, query=join)) == "/class"
    assert location(answer(door, HOST, query=f"k=3&{join}", path="/clustering")) == "/clustering?k=3"
    assert location(answer(door, HOST, query=join, path="//other.invalid")) == "/other.invalid"


def test_wrong_codes_are_limited_for_each_sender_and_for_all(door):
    guard, now, right = Guard(behind, door), [0.0], f"join={door.hall.room.code}"
    guard.from_one, guard.from_all = Limit(3, 1, lambda: now[0]), Limit(5, 1, lambda: now[0])

    def status(query, sender):
        return answer(guard, HOST, query=query, sender=sender)["status"]

    assert [status(right, "a") for _ in range(9)] == [303] * 9
    assert [status("join=x", "a") for _ in range(4)] == [403, 403, 403, 429]
    assert [status(right, "a"), status(right, "b")] == [429, 303]
    assert [status("join=x", sender) for sender in "bcd"] == [403, 403, 429]
    assert status(f"presenter={door.hall.room.secret}", "a") == 303
    now[0] += 1
    assert status(right, "a") == 303


@pytest.mark.parametrize("host", ["ml.invalid", "127.0.0.1:8501"])
@pytest.mark.parametrize("prefix", ["", "/user/ann"])
def test_behind_a_proxy_whether_it_passes_on_the_host_and_the_sub_path_or_not(tmp_path, host, prefix):
    door = Door(["127.0.0.1", "ml.invalid"], Hall(PUBLIC, tmp_path / "class-1.json"), PUBLIC)
    assert answer(door, {"host": host}, path=f"{prefix}/")["status"] == 403
    welcome = answer(door, {"host": host}, query=f"join={door.hall.room.code}", path=f"{prefix}/")
    assert location(welcome) == "/user/ann/class"
    assert [(morsel["secure"], morsel["path"]) for morsel in jar(welcome).values()] == [(True, "/user/ann")]
    headers = {"host": host, **sending(cookies(welcome))}
    reached = answer(door, headers | {"origin": "https://ml.invalid"}, "websocket", path=f"{prefix}/mlscope/live")
    assert reached == {"type": "reached", "path": "/mlscope/live", "host": "ml.invalid"}
    for origin in ("http://ml.invalid", "https://other.invalid", "https://ml.invalid:444", "null"):
        assert not passes(door, headers | {"origin": origin}, "websocket", path=f"{prefix}/mlscope/live")
