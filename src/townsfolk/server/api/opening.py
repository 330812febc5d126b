"""One port for the API and the viewer, served on the engine's own loop."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace

import uvicorn
from starlette.types import Receive, Scope, Send

from townsfolk.game.game import Game
from townsfolk.server.api.entrance import entrance
from townsfolk.server.api.gate import LARGEST_BODY
from townsfolk.server.api.routes import api_app
from townsfolk.server.door import Door
from townsfolk.server.guard import Guard
from townsfolk.server.routes import viewer_app
from townsfolk.server.visit import Visit

_CLOSING_SECONDS = 1


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl-C is the engine's to handle."""
        yield


@asynccontextmanager
async def opened(game: Game, visit: Visit, door: Door) -> AsyncIterator[None]:
    assert door.token
    # The viewer shows minds, so it takes the game's key and never a player's token.
    visit = replace(visit, speed=game.speed, holder_of=game.holder_of)
    viewer = Guard(viewer_app(visit, entrance(game)), door.token)
    api = api_app(game, door.token)

    async def either(scope: Scope, receive: Receive, send: Send) -> None:
        for_games = scope["path"].startswith("/v1/") or scope["path"] == "/openapi.json"
        await (api if for_games else viewer)(scope, receive, send)

    config = uvicorn.Config(
        either,
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        ws_max_size=LARGEST_BODY,
        ws_per_message_deflate=False,
        timeout_keep_alive=60,
        timeout_graceful_shutdown=_CLOSING_SECONDS,
    )
    server = _Server(config)
    serving = asyncio.create_task(server.serve([door.listener]))
    try:
        yield
    finally:
        # Requests that are cut off at closing time are nobody's fault.
        logging.getLogger("uvicorn.error").disabled = True
        server.should_exit = True
        await serving
