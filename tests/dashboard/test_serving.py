"""The server on other systems, each played by a stand-in, and stopping it. Only loopback is ever bound."""

import asyncio
import io
import os
import signal
import socket
import subprocess
import sys
from asyncio.proactor_events import BaseProactorEventLoop
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from mlscope import InputError
from mlscope.dashboard import server
from mlscope.dashboard.serving.accepting import keep_accepting
from mlscope.dashboard.serving.network import local_addresses, public_root
from mlscope.dashboard.ui.links import is_secure

MLSCOPE = Path(sys.executable).with_name("mlscope")


def adapter(name, ip, prefix=24):
    return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, network_prefix=prefix)])


@pytest.mark.parametrize(
    "others",
    [
        ["Cisco AnyConnect Secure Mobility Client Virtual Miniport Adapter", "TAP-Windows Adapter V9", "Wintun Tunnel"],
        ["Hyper-V Virtual Ethernet Adapter", "Microsoft Wi-Fi Direct Virtual Adapter", "PANGP Ethernet Adapter"],
        ["utun3", "bridge100", "docker0", "wg0", "tailscale0"],
    ],
)
@pytest.mark.parametrize("real", ["Intel(R) Wi-Fi 6 AX201 160MHz", "Realtek PCIe GbE Family Controller", "en0", "eth0"])
def test_the_class_is_served_on_a_real_network_that_is_up(real, others):
    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("Qualcomm Wireless Adapter", "192.0.2.99"),  # down
        adapter("Some Company's Adapter", "192.0.2.98", 32),
        *(adapter(name, f"198.51.100.{place}") for place, name in enumerate(others)),
        adapter(real, ("fe80::1", 0, 0)),
        adapter(real, "192.0.2.7"),
    ]
    found = local_addresses(adapters, is_up=lambda ip: ip != "192.0.2.99")
    assert (found[0].ip, len(found)) == ("192.0.2.7", len(others) + 2)


class Proactor:
    """Windows' I/O completion port, on which the first connection fails on its way in."""

    def __init__(self):
        self.accepts = 0

    def set_loop(self, loop):
        self.loop = loop

    def accept(self, listener):
        self.accepts += 1
        future = self.loop.create_future()
        if self.accepts == 1:
            future.set_exception(OSError(64, "The specified network name is no longer available"))
        return future

    def recv(self, *_):
        return self.loop.create_future()

    def select(self, timeout):
        return []

    def close(self):
        pass


@pytest.mark.parametrize("mended", [False, True])
def test_on_windows_a_failed_connection_does_not_close_the_server(mended):
    proactor = Proactor()
    loop = BaseProactorEventLoop(proactor)
    loop.set_exception_handler(lambda *_: None)
    if mended:
        keep_accepting(loop)

    async def until_decided():
        while proactor.accepts < 2 and listener.fileno() != -1:
            await asyncio.sleep(0)
        for task in asyncio.all_tasks() - {asyncio.current_task()}:
            task.cancel()
        return listener.fileno() != -1

    with socket.create_server(("127.0.0.1", 0)) as listener:
        loop._start_serving(asyncio.Protocol, listener)
        assert loop.run_until_complete(until_decided()) == mended
    loop.close()


def test_the_list_can_be_piped_under_a_windows_code_page():
    piped = subprocess.run([MLSCOPE, "list"], capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert (piped.returncode, piped.stderr) == (0, b"")
    assert "η" in piped.stdout.decode("utf-8")


def test_the_terminals_qr_code_is_drawn_in_characters_on_windows(monkeypatch):
    import segno

    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys, "stdout", io.StringIO())
    link = "http://192.0.2.7:8501/?join=abcdef"
    server._invite(Mock(link=link), [], None)
    lines = sys.stdout.getvalue().splitlines()
    dark = [[mark not in lit for mark in line] for line in lines for lit in ("█▀", "█▄")]
    expected = [[bool(cell) for cell in row] for row in segno.make(link, micro=False).matrix_iter()]
    assert dark[: len(expected)] == expected


def test_the_camera_is_offered_only_where_a_browser_lends_it():
    assert all(map(is_secure, ["http://localhost:8501/data", "http://127.0.0.1:8501/", "https://example.edu/ml/data"]))
    assert not any(map(is_secure, ["http://192.0.2.7:8501/data", "http://127.0.0.1.example.edu/"]))


def test_a_public_address_is_spelled_as_browsers_do_or_refused():
    assert public_root("HTTPS://Example.edu:443/user/Ann/") == "https://example.edu/user/Ann"
    assert public_root("http://example.edu:8000") == "http://example.edu:8000"
    for wrong in ("example.edu/ml", "", "https://a:b@example.edu", "https://example.edu/?x=1", 'https://a.edu/"'):
        with pytest.raises(InputError, match="--public-url"):
            public_root(wrong)


# The signal comes from inside, so that it arrives at this very moment however busy the machine is.
STOPPED_WHILE_IMPORTING = """
import os, signal, sys
sys.addaudithook(lambda event, about: event == "import" and about[0] == {!r} and os.kill(os.getpid(), signal.SIGINT))
from mlscope.dashboard.cli import main
sys.exit(main(["--no-browser", "--port", "0"]))
"""


@pytest.mark.parametrize("module", ["numpy", "streamlit", "uvicorn", "numba"])
def test_ctrl_c_during_start_up_leaves_no_traceback(module):
    stopped = subprocess.run([sys.executable, "-c", STOPPED_WHILE_IMPORTING.format(module)], capture_output=True)
    assert (stopped.returncode, stopped.stderr) == (0, b"")


def test_ctrl_c_does_not_wait_for_a_request_that_never_ends():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([MLSCOPE, "--no-browser", "--port", "0"], **pipes) as process:
        try:
            port = int(process.stdout.readline().split(":")[2].partition("/")[0])
            with socket.create_connection(("127.0.0.1", port)) as slow:
                # A browser that has stopped reading
                slow.sendall(b"GET /mlscope/code/1/plotly.min.js HTTP/1.1\r\nHost: localhost\r\n\r\n" * 20)
                assert slow.recv(12) == b"HTTP/1.1 200"
                process.send_signal(signal.SIGINT)
                assert (process.wait(30), process.stderr.read()) == (0, "")
        finally:
            process.kill()
