"""Serving as a game's child process."""

from __future__ import annotations

import _thread
import json
import os
import threading
from contextlib import suppress

from townsfolk.server.listener import Listener


def end_with_the_parent() -> None:
    """However the parent ends, the system closes its end of our standard input."""
    lifeline = os.dup(0)
    # On Windows, loading a library stalls while another thread is reading standard input itself.
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)

    def watch() -> None:
        with suppress(OSError):
            while os.read(lifeline, 4096):
                pass
        _thread.interrupt_main()

    threading.Thread(target=watch, daemon=True).start()


def greeting(listener: Listener) -> str:
    origin = listener.address.partition("/?")[0]
    return json.dumps({"address": listener.address, "origin": origin, "key": listener.token})
