"""One port for the API and the viewer, served on the engine's own loop."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace

import uvicorn
from fastapi import APIRouter
from starlette.types import Receive, Scope, Send

from townsfolk.game.game import Game
from townsfolk.server.api.asks import Join
from townsfolk.server.api.gate import LARGEST_BODY
from townsfolk.server.api.routes import api_app
from townsfolk.server.guard import Guard
from townsfolk.server.hosting import configured
from townsfolk.server.listener import Listener
from townsfolk.server.routes import viewer_app
from townsfolk.server.visit import Visit
from townsfolk.store.records import Record


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl-C is the engine's to handle."""
        yield


@asynccontextmanager
async def opened(game: Game, visit: Visit, listener: Listener) -> AsyncIterator[None]:
    assert listener.token
    entrance = APIRouter()

    @entrance.post("/players")
    async def join(ask: Join) -> Record:
        """For the page, which holds the game's key as a cookie that /v1 never reads."""
        return game.join(ask.name, ask.place, None, ask.model_dump_json())

    # The viewer shows minds, so it takes the game's key and never a player's token.
    visit = replace(visit, speed=game.speed, holder_of=game.holder_of)
    viewer = Guard(viewer_app(visit, entrance), listener.token)
    api = api_app(game, listener.token)

    async def either(scope: Scope, receive: Receive, send: Send) -> None:
        for_games = scope["path"].startswith("/v1/") or scope["path"] == "/openapi.json"
        await (api if for_games else viewer)(scope, receive, send)

    config = configured(
        either, ws_max_size=LARGEST_BODY, ws_per_message_deflate=False, timeout_keep_alive=60
    )
    server = _Server(config)
    serving = asyncio.create_task(server.serve([listener.socket]))
    try:
        yield
    finally:
        # Requests that are cut off at closing time are nobody's fault.
        logging.getLogger("uvicorn.error").disabled = True
        server.should_exit = True
        await serving
