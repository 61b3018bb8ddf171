"""Every documented way to start: the command, `streamlit run`, and a wheel installed elsewhere."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import zipfile
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SOURCE = ["engine", "dashboard", "pages", "assets"]
COMMAND = "from mlscope.dashboard.cli import main; raise SystemExit(main())"
NOTEBOOK = """
run = mlscope.optimization.descent(formula="(x - 2)^2", optimizer="gd", start=5, learning_rate=0.5)
assert run.results["runs"][0]["position"] == [2]
assert run.figure().frames
assert not mlscope.check("softmax", lambda logits: logits).passed

widget, replies = run.widget(), []
widget.send = lambda message, buffers=None: replies.append((message, buffers))
widget._handle_custom_msg({"player": 1, "call": 1, "method": "library", "details": {}, "sizes": []}, [])
[(reply, [player])] = replies
assert "answer" in reply and len(player) > 1_000_000  # plotly.js is in it
"""
LESSON = '+++\nversion = 2\nview = "optimization/convexity"\n+++\n# A chord\nIs this curve convex?\n'


@contextmanager
def started(*command, **options):
    """The address and port that a server says it listens on."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stdin=subprocess.DEVNULL, text=True, **options) as process:
        try:
            found = next(filter(None, (re.search(r"http://([\w.]+):(\d+)", line) for line in process.stdout)))
            yield found[1], int(found[2])
        finally:
            process.kill()


def status(port, path, **headers):
    for _ in range(100):
        with suppress(ConnectionRefusedError):
            connection = HTTPConnection("127.0.0.1", port, timeout=60)
            connection.request("GET", path, headers=headers)
            return connection.getresponse().status
        time.sleep(0.1)


def test_a_busy_port_moves_to_the_next_free_one():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        taken = busy.getsockname()[1]
        with started(Path(sys.executable).with_name("mlscope"), "--no-browser", "--port", str(taken)) as (_, port):
            assert taken < port < taken + 100
            assert status(port, "/") == 200


def test_streamlit_run_has_the_same_safe_defaults(tmp_path):
    command = [sys.executable, "-u", "-m", "streamlit", "run", ROOT / "dashboard" / "app.py", "--server.port=0"]
    with started(*command, cwd=tmp_path, env=os.environ | {"HOME": str(tmp_path)}) as (address, port):
        assert address == "127.0.0.1"
        assert status(port, "/mlscope/code/any/player/host.js") == 200
        assert status(port, "/", Host="other.invalid") == 400


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    for name in SOURCE:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ["pyproject.toml", "setup.py", "README.md", "LICENSE", "__init__.py"]:
        shutil.copy(ROOT / name, folder)
    wanted = {f"mlscope/{file.relative_to(folder).as_posix()}" for file in folder.glob("*/**/*") if file.is_file()}
    (earlier := folder / "build/lib/mlscope/assets/player").mkdir(parents=True)
    (earlier / "deleted.css").touch()  # as an earlier `pip install .` leaves it
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=folder, check=True, capture_output=True)
    return zipfile.ZipFile(next(folder.glob("dist/*.whl"))), wanted


@pytest.fixture(scope="module")
def elsewhere(wheel, tmp_path_factory):
    """A folder that holds the unpacked wheel. Python finds that copy first when it is started there."""
    folder = tmp_path_factory.mktemp("elsewhere")
    wheel[0].extractall(folder)
    return folder


def python(program, *arguments):
    check = "import mlscope, os; assert mlscope.__file__.startswith(os.getcwd())"
    return [sys.executable, "-c", f"{check}\n{program}", *arguments]


def test_the_wheel_holds_every_module_and_asset_and_nothing_else(wheel):
    archive, wanted = wheel
    assert {name for name in archive.namelist() if ".dist-info/" not in name} == wanted | {"mlscope/__init__.py"}


def test_the_wheel_starts_the_dashboard(elsewhere):
    with started(*python(COMMAND, "--no-browser", "--port", "0"), cwd=elsewhere) as (_, port):
        assert status(port, "/mlscope/samples/iris.png") == 200


def test_the_wheel_runs_a_view_and_hands_a_notebook_its_player(elsewhere):
    subprocess.run(python(NOTEBOOK), cwd=elsewhere, check=True)


def test_the_wheel_exports_a_site(elsewhere):
    (elsewhere / "chord.md").write_text(LESSON, "utf-8")
    subprocess.run(python(COMMAND, "export", "chord.md", "--out", "site"), cwd=elsewhere, check=True)
    site = elsewhere / "site"
    page = re.search(r'href="(lessons/[^"]+)"', (site / "index.html").read_text("utf-8"))[1]
    assert "A chord" in (site / page).read_text("utf-8")
    assert sum(piece.stat().st_size for piece in site.glob("pieces/*.js")) > 1_000_000
