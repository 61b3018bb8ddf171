"""Getting every view ready in the background, so that the first visit to each is as quick as the second."""

import threading
from contextlib import suppress
from importlib import import_module

from ...engine.errors import InputError
from ..views import catalogue


def warm_in_background() -> None:
    threading.Thread(target=_warm, name="warming", daemon=True).start()


def _warm() -> None:
    for name in catalogue.view_names():
        module = import_module("." + name.replace("/", "."), catalogue.__package__)
        with suppress(InputError):
            getattr(module, "warm", lambda: None)()
