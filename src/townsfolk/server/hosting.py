"""Serving the viewer on a thread of its own, so that a town never waits for a page."""

from __future__ import annotations

import logging
import select
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from townsfolk.server.door import Door
from townsfolk.server.visit import Visit

if TYPE_CHECKING:
    import uvicorn

_CLOSING_SECONDS = 1


@contextmanager
def hosting(visit: Visit, door: Door, *, eager: bool = False) -> Iterator[None]:
    """Unless `eager`, the web framework is not even imported until a browser knocks."""
    over, servers = threading.Event(), [_server(visit, door)] if eager else []

    def while_open(_: logging.LogRecord) -> bool:
        """Requests that are cut off at closing time are nobody's fault."""
        return not over.is_set()

    def serve() -> None:
        while not servers and not over.is_set():
            if select.select([door.listener], [], [], 0.1)[0]:
                servers.append(_server(visit, door))
        if not over.is_set():
            servers[0].run([door.listener])

    (log := logging.getLogger("uvicorn.error")).addFilter(while_open)
    thread = threading.Thread(target=serve, name="viewer", daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        for server in servers:
            server.should_exit = True
        thread.join(2 * _CLOSING_SECONDS)
        if not thread.is_alive():
            door.listener.close()
            log.removeFilter(while_open)


def _server(visit: Visit, door: Door) -> uvicorn.Server:
    import uvicorn

    from townsfolk.server.guard import Guard
    from townsfolk.server.routes import viewer_app

    config = uvicorn.Config(
        Guard(viewer_app(visit), door.token),
        lifespan="off",
        log_config=None,
        log_level="error",
        proxy_headers=False,
        server_header=False,
        ws_max_size=1024,
        timeout_graceful_shutdown=_CLOSING_SECONDS,
    )
    return uvicorn.Server(config)
