"""Who is calling, and whether they are within their limits."""

from __future__ import annotations

import secrets
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from townsfolk.game.feed import GAME
from townsfolk.game.session import Session

LARGEST_BODY = 8192
PLAYER_RATE, GAME_RATE = 20, 1000
"""Requests a second, with twice as many allowed in a burst."""
MOST_LISTENING = 8
"""Sockets and waiting polls, for each player and for the game."""


class Gate:
    def __init__(self, session: Session, key: str) -> None:
        self._session, self._key = session, key
        self._allowance: dict[str, tuple[float, float]] = {}
        self._listening: Counter[str] = Counter()

    def sender(self, token: str | None) -> str:
        if token and secrets.compare_digest(token.encode(errors="replace"), self._key.encode()):
            return self.admit(GAME)
        if token and (player := self._session.game.holder_of(token)):
            return self.admit(player)
        needed = "Send the game's key or a player's token, as `Authorization: Bearer ...`."
        if token:
            needed = "This token is not known here. The game's key is new each time it is served."
        raise HTTPException(401, needed, {"WWW-Authenticate": "Bearer"})

    def admit(self, sender: str) -> str:
        rate, now = GAME_RATE if sender == GAME else PLAYER_RATE, time.monotonic()
        left, then = self._allowance.get(sender, (2 * rate, now))
        if (left := min(2 * rate, left + (now - then) * rate)) < 1:
            raise HTTPException(429, f"At most {rate} requests a second.", {"Retry-After": "1"})
        self._allowance[sender] = left - 1, now
        self._session.game.hear_from(sender)
        return sender

    @contextmanager
    def listening(self, sender: str) -> Iterator[None]:
        if self._listening[sender] >= MOST_LISTENING:
            raise HTTPException(429, f"At most {MOST_LISTENING} may listen at once.")
        self._listening[sender] += 1
        try:
            yield
        finally:
            self._listening[sender] -= 1


class SmallBodies:
    """Counts what arrives, since a stated length may be missing or false."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        size = 0

        async def counted() -> Message:
            nonlocal size
            message = await receive()
            if (size := size + len(message.get("body", b""))) > LARGEST_BODY:
                raise HTTPException(413, f"A request holds at most {LARGEST_BODY:,} bytes.")
            return message

        await self._app(scope, counted, send)


def first_fault(error: ValidationError | RequestValidationError) -> str:
    fault = error.errors()[0]
    if fault["type"] == "json_invalid" or isinstance(fault.get("input"), bytes):
        return "body: send valid JSON, with `Content-Type: application/json`."
    where = ".".join(str(part)[:40] for part in fault["loc"] if part != "body") or "body"
    text = f"{where}: {fault['msg'].removeprefix('Value error, ')[:300]}."
    return text.encode(errors="replace").decode()
