"""How a page enters a served town. It holds the game's key as a cookie, which /v1 never reads."""

from __future__ import annotations

from fastapi import APIRouter

from townsfolk.game.game import Game
from townsfolk.server.api.asks import Join
from townsfolk.store.records import Record


def entrance(game: Game) -> APIRouter:
    router = APIRouter()

    # A coroutine, so that it runs on the engine's loop, between two steps.
    @router.post("/players")
    async def join(ask: Join) -> Record:
        return game.join(ask.name, ask.place, None, ask.model_dump_json())

    return router
