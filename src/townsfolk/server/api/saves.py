"""The routes by which a game rules time: pause, speed, save and load."""

from typing import Annotated, Any

from fastapi import APIRouter, Path
from pydantic import AfterValidator, Field, StrictBool

from townsfolk.game.feed import GAME
from townsfolk.game.live_clock import FASTEST, SLOWEST
from townsfolk.game.saves import checked_name
from townsfolk.game.session import Session
from townsfolk.server.api.answers import Answer, Time
from townsfolk.server.api.asks import Ask
from townsfolk.server.api.calling import IdempotencyKey
from townsfolk.store.records import Record

SaveName = Annotated[str, AfterValidator(checked_name)]
InPath = Annotated[SaveName, Path(examples=["slot 1"])]


class SetClock(Ask):
    """What is left out stays as it is."""

    paused: StrictBool | None = None
    speed: Annotated[float, Field(strict=True, ge=SLOWEST, le=FASTEST)] | None = None


class NewSave(Ask):
    """It replaces any save of the same name. A name has up to 50 letters, digits or `_`, with
    spaces, dots or hyphens between them, so it cannot lead out of the folder.
    """

    name: Annotated[SaveName, Field(examples=["slot 1"])]


class Done(Answer):
    accepted: bool
    time: Time
    cursor: int


class Clock(Done):
    paused: bool
    speed: float


class Named(Done):
    name: str


class Save(Answer):
    name: str
    time: Time
    saved: str
    """When its file was written, in UTC."""
    file: str
    bytes: int


class Saved(Save, Done):
    pass


class Saves(Answer):
    saves: list[Save]


def routes(session: Session) -> APIRouter:
    router = APIRouter()

    @router.post("/clock", response_model=Clock)
    async def set_clock(ask: SetClock, idempotency_key: IdempotencyKey = None) -> Record:
        """Pause, go on, or change the speed. Needs the game's key."""
        request, clock = f"clock {ask.in_full()}", session.clock
        return session.game.write(
            GAME, idempotency_key, request, lambda: clock.set(ask.paused, ask.speed)
        )

    @router.get("/saves", response_model=Saves)
    async def list_saves() -> Record:
        """The saves, the latest first. Needs the game's key."""
        return {"saves": session.saves.listed()}

    @router.post("/saves", response_model=Saved)
    async def save(ask: NewSave, idempotency_key: IdempotencyKey = None) -> Record:
        """Save the present as one file. Needs the game's key."""
        return _flat(session.save(ask.name, idempotency_key))

    @router.post("/saves/{name}/load", response_model=Named)
    async def load(name: InPath, idempotency_key: IdempotencyKey = None) -> Record:
        """Go back to a save, and forget all that came after it. Needs the game's key."""
        return _flat(await session.load(name, idempotency_key))

    @router.delete("/saves/{name}", response_model=Named)
    async def delete_save(name: InPath, idempotency_key: IdempotencyKey = None) -> Record:
        """Delete a save. Needs the game's key."""
        return _flat(session.delete(name, idempotency_key))

    return router


def _flat(outcome: dict[str, Any]) -> Record:
    return {**outcome, **outcome["save"]}
