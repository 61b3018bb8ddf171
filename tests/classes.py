"""A class's server, on loopback, with its file in a folder of the test's own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple


class Class(NamedTuple):
    process: subprocess.Popen
    link: str  # the one in the QR code
    presenter_link: str

    @property
    def root(self):
        return self.link.partition("?")[0]

    @property
    def code(self):
        return self.link.partition("join=")[2]

    @property
    def secret(self):
        return self.presenter_link.partition("presenter=")[2]

    @property
    def port(self):
        return re.search(r":(\d+)/", self.link)[1]


@contextmanager
def class_server(folder, *arguments, port=0):
    command = [Path(sys.executable).with_name("mlscope"), "--no-browser", "--classroom", f"--port={port}", *arguments]
    environment = os.environ | {"MLSCOPE_ADDRESS": "127.0.0.1", "XDG_STATE_HOME": str(folder)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=environment) as process:
        try:
            links = (found[0] for line in process.stdout if (found := re.search(r"http\S+\?\S+", line)))
            yield Class(process, next(links), next(links))
        finally:
            process.kill()
