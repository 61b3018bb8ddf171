"""Ctrl+C. A graceful stop would wait for every open tab and every running fit, and nothing is gained by that."""

import os
import signal
import threading
from collections.abc import Callable


def stop_at_once(last_words: Callable[[], object] = lambda: None) -> None:
    def stop(*_: object) -> None:
        try:
            last_words()
        finally:
            os._exit(0)

    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, stop)
