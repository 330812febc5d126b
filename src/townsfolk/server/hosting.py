"""Serving the viewer on a thread of its own, so that a town never waits for a page."""

from __future__ import annotations

import logging
import select
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from townsfolk.server.listener import Listener
from townsfolk.server.visit import Visit

if TYPE_CHECKING:
    import uvicorn
    from starlette.types import ASGIApp

_CLOSING_SECONDS = 1


@contextmanager
def hosting(visit: Visit, listener: Listener, *, eager: bool = False) -> Iterator[None]:
    """Unless `eager`, the web framework is not even imported until a browser knocks."""
    over, servers = threading.Event(), [_server(visit, listener)] if eager else []

    def while_open(_: logging.LogRecord) -> bool:
        """Requests that are cut off at closing time are nobody's fault."""
        return not over.is_set()

    def serve() -> None:
        while not servers and not over.is_set():
            if select.select([listener.socket], [], [], 0.1)[0]:
                servers.append(_server(visit, listener))
        if not over.is_set():
            servers[0].run([listener.socket])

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
            listener.socket.close()
            log.removeFilter(while_open)


def configured(app: ASGIApp, **options: Any) -> uvicorn.Config:
    import uvicorn

    return uvicorn.Config(
        app,
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_CLOSING_SECONDS,
        **options,
    )


def _server(visit: Visit, listener: Listener) -> uvicorn.Server:
    from uvicorn import Server

    from townsfolk.server.guard import Guard
    from townsfolk.server.routes import viewer_app

    return Server(configured(Guard(viewer_app(visit), listener.token), ws_max_size=1024))
