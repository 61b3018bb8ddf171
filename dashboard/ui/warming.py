"""Getting every view ready in the background, so that the first visit to each is as quick as the second."""

import threading
from contextlib import suppress
from importlib import import_module

from ...engine.data.files import read_file
from ...engine.errors import InputError
from ..lessons.concepts import concepts
from ..scene import Code, Scene
from ..scene.packing import pack
from ..scene.page import PLOTLY
from ..views import catalogue
from .code import zipped

PATIENCE_SECONDS = 3

first_run_shown = threading.Event()


def warm_in_background() -> None:
    threading.Thread(target=_warm, name="warming", daemon=True).start()


def import_in_background(view: str) -> None:
    """Start on a view's imports while the browser is still loading the player."""
    if view in catalogue.view_names():
        threading.Thread(target=catalogue.find_view, args=[view], daemon=True).start()


def _warm_what_all_share() -> None:
    """The server has nothing else to do while the browser loads Streamlit."""
    import_module("scipy.optimize")
    concepts()
    pack(Scene([], [""], results=dict, formula=["x"], code=Code.of(pack)))
    zipped(PLOTLY.name)


def _warm() -> None:
    _warm_what_all_share()
    first_run_shown.wait(PATIENCE_SECONDS)  # the first picture should not have to share the machine with this
    read_file(b"x,y\n1.5,a\n2.5,b\n", "first.csv")  # the first table loads what guesses encodings
    for name in catalogue.view_names():
        module = import_module("." + name.replace("/", "."), catalogue.__package__)
        with suppress(InputError):
            getattr(module, "warm", lambda: None)()
