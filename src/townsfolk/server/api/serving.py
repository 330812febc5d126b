"""One port for the API and the viewer, served on the engine's own loop."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace
from functools import lru_cache

import uvicorn
from fastapi import APIRouter
from starlette.types import Receive, Scope, Send

from townsfolk.game.feed import GAME
from townsfolk.game.session import Session
from townsfolk.server.api.asks import Join
from townsfolk.server.api.calling import IdempotencyKey
from townsfolk.server.api.gate import LARGEST_BODY
from townsfolk.server.api.reports import ActionOutcome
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
async def opened(session: Session, visit: Visit, listener: Listener) -> AsyncIterator[None]:
    assert listener.token
    entrance = APIRouter()

    @entrance.post("/players")
    async def join(ask: Join, idempotency_key: IdempotencyKey = None) -> Record:
        """For the page, which holds the game's key as a cookie that /v1 never reads."""
        request = ask.in_full()
        return session.game.join(ask.name, ask.place, idempotency_key, request, take_over=False)

    @entrance.post("/outcomes")
    async def settle(ask: ActionOutcome, idempotency_key: IdempotencyKey = None) -> Record:
        """The page stands in for a game that has yet to be written."""
        game = session.game
        return game.write(GAME, idempotency_key, ask.in_full(), lambda: ask.put(game, GAME))

    # The viewer shows minds, so it takes the game's key and never a player's token.
    @lru_cache(maxsize=1)
    def viewer(_loads: int) -> Guard:
        """Made anew after a load, since it keeps what it has read."""
        live = replace(
            visit,
            speed=lambda: session.game.speed,
            loads=lambda: session.loads,
            holder_of=lambda token: session.game.holder_of(token),
        )
        return Guard(viewer_app(live, entrance), listener.token)

    api = api_app(session, listener.token)

    async def either(scope: Scope, receive: Receive, send: Send) -> None:
        for_games = scope["path"].startswith("/v1/") or scope["path"] == "/openapi.json"
        await (api if for_games else viewer(session.loads))(scope, receive, send)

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
