"""Getting every view ready in the background, so that the first visit to each is as quick as the second."""

import threading
from contextlib import suppress
from importlib import import_module

from ...engine.errors import InputError
from ..views import catalogue

PATIENCE_SECONDS = 3

first_run_shown = threading.Event()


def warm_in_background() -> None:
    threading.Thread(target=_warm, name="warming", daemon=True).start()


def import_in_background(view: str) -> None:
    """Start on a view's imports while the browser is still loading the player."""
    if view in catalogue.view_names():
        threading.Thread(target=catalogue.find_view, args=[view], daemon=True).start()


def _warm() -> None:
    first_run_shown.wait(PATIENCE_SECONDS)  # the first picture should not have to share the machine with this
    for name in catalogue.view_names():
        module = import_module("." + name.replace("/", "."), catalogue.__package__)
        with suppress(InputError):
            getattr(module, "warm", lambda: None)()
