"""A real class's server, spoken to over loopback as a browser would."""

import json
import signal
from contextlib import ExitStack
from http.client import HTTPConnection
from itertools import count

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from mlscope.tests.classes import class_server

QUESTION = {"purpose": "quick", "kind": "choice", "text": "Which?", "choices": ["a", "b"], "view": "", "texts": {}}


def cookie(lecture, link):
    connection = HTTPConnection("127.0.0.1", lecture.port, timeout=60)
    connection.request("GET", "/?" + link.partition("?")[2])
    return "; ".join(each.partition(";")[0] for each in connection.getresponse().headers.get_all("set-cookie"))


class Device:
    def __init__(self, stack, lecture, role, cookie):
        address = f"ws://127.0.0.1:{lecture.port}/mlscope/class/{role}"
        line = connect(address, additional_headers={"Cookie": cookie}, proxy=None, open_timeout=60, max_queue=None)
        self.line, self.numbers = stack.enter_context(line), count(1)

    def until(self, wanted):
        while not wanted(news := json.loads(self.line.recv(60))):
            pass
        return news

    def send(self, **message):
        self.line.send(json.dumps(message | {"number": (number := next(self.numbers))}))
        return self.until(lambda news: news.get("heard") == number)


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def test_roles_limits_a_restart_and_the_end(stack, tmp_path):
    lecture = stack.enter_context(class_server(tmp_path))
    own, students = cookie(lecture, lecture.presenter_link), cookie(lecture, lecture.link)
    with pytest.raises(InvalidStatus):
        Device(stack, lecture, "presenter", students)
    presenter = Device(stack, lecture, "presenter", own)
    vote = {"poll": presenter.send(type="ask", token="", **QUESTION)["poll"]["id"], "round": 1}
    for wrong in (json.dumps({"type": "reveal", "number": 1}), json.dumps(vote | {"parts": "0" * 999, "number": 1})):
        phone = Device(stack, lecture, "phone", students)
        phone.line.send(wrong)
        with pytest.raises(ConnectionClosed):
            phone.until(lambda news: news["poll"]["phase"] != "open")
    phone, other = (Device(stack, lecture, "phone", each) for each in (students, cookie(lecture, lecture.link)))
    assert "closed" in phone.send(**vote | {"round": 2}, parts=[0])["trouble"]
    for number in range(200):
        other.line.send(json.dumps(vote | {"parts": [0], "number": number}))
    assert "too many" in other.until(lambda news: news.get("heard") == 199)["trouble"]
    assert phone.send(**vote, parts=[1])["poll"]["reply"] == [1]
    lecture.process.send_signal(signal.SIGINT)
    assert lecture.process.wait(30) == 0

    again = stack.enter_context(class_server(tmp_path, port=lecture.port))
    assert (again.link, again.presenter_link) == (lecture.link, lecture.presenter_link)
    presenter, phone = Device(stack, again, "presenter", own), Device(stack, again, "phone", students)
    assert phone.until(bool)["poll"]["reply"] == [1]
    assert presenter.send(type="close", token="")["poll"]["rounds"] == [[[0], [1]]]
    assert presenter.send(type="end", token="")["code"] != lecture.code
    assert list(tmp_path.glob("mlscope/*")) == []
    with pytest.raises(ConnectionClosed):
        phone.until(lambda _: False)
    with pytest.raises(InvalidStatus):
        Device(stack, again, "phone", students)
