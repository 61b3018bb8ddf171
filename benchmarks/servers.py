"""Starting mlscope and the baseline page, both on loopback."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

# The baseline keeps Streamlit's defaults, except those that would reach beyond this machine.
PRIVATE = ["--server.address=127.0.0.1", "--server.headless=true", "--browser.gatherUsageStats=false"]


class Server(NamedTuple):
    address: str
    process: psutil.Process

    def wait_until_idle(self) -> None:
        while self.process.cpu_percent(0.7) > 5:
            pass


@contextmanager
def serving(ours: bool, environment: Mapping[str, str] | None = None, *options: str) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as trial:
        port = trial.getsockname()[1]
    page = Path(__file__).with_name("baseline.py")
    tool, *words = (
        ["mlscope", "--no-browser", f"--port={port}", *options]
        if ours
        else ["streamlit", "run", page, f"--server.port={port}", *PRIVATE]
    )
    quiet = None if ours else subprocess.DEVNULL
    command = [Path(sys.executable).with_name(str(tool)), *words]
    variables = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", **(environment or {})}  # as users have it
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=quiet, env=variables) as process:
        try:
            while process.poll() is None and not _listening(port):
                time.sleep(0.01)
            yield Server(f"127.0.0.1:{port}", psutil.Process(process.pid))
        finally:
            process.kill()


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
