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
    for name in ["pyproject.toml", "README.md", "LICENSE", "__init__.py"]:
        shutil.copy(ROOT / name, folder)
    wanted = {f"mlscope/{file.relative_to(folder).as_posix()}" for file in folder.glob("*/**/*") if file.is_file()}
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=folder, check=True, capture_output=True)
    return zipfile.ZipFile(next(folder.glob("dist/*.whl"))), wanted


def test_the_wheel_holds_every_module_and_asset_and_starts_from_another_folder(wheel, tmp_path):
    archive, wanted = wheel
    assert wanted - set(archive.namelist()) == set()
    archive.extractall(tmp_path)
    program = "from mlscope.dashboard import cli; import os; assert os.getcwd() in cli.__file__; cli.main()"
    with started(sys.executable, "-c", program, "--no-browser", "--port", "0", cwd=tmp_path) as (_, port):
        assert status(port, "/mlscope/samples/iris.png") == 200
