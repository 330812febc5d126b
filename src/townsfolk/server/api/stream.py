"""The WebSocket: events and replies go out as they come, and intents come in."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from typing import Annotated

from fastapi import WebSocket
from pydantic import Field, ValidationError
from pydantic_core import to_json
from starlette.exceptions import HTTPException
from starlette.websockets import WebSocketDisconnect

from townsfolk.errors import TownsfolkError
from townsfolk.game.feed import GAME, MOST_AT_ONCE, rung
from townsfolk.game.game import Game
from townsfolk.game.session import Session
from townsfolk.server.api import asks, reports
from townsfolk.server.api.gate import Gate, first_fault
from townsfolk.store.records import Record

_HELLO_SECONDS, _PULSE_SECONDS = 10, 30
_POLICY_VIOLATION = 1008


class Hello(asks.Ask):
    """The first message. A token in the address would end up in logs."""

    token: str
    after: Annotated[int, Field(ge=0, lt=2**31)] | None = None


class Keyed(asks.Ask):
    """Read apart from the rest, so that an error too can say which message it answers."""

    key: asks.Key | None = None


class FromPlayer(Keyed):
    intent: asks.Intent


class FromGame(Keyed):
    report: reports.Report


async def stream(session: Session, gate: Gate, socket: WebSocket) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect, RuntimeError):
        try:
            hello = Hello.model_validate_json(await asyncio.wait_for(_next(socket), _HELLO_SECONDS))
            with gate.listening(sender := gate.sender(hello.token)):
                after = session.game.feed.saved if hello.after is None else hello.after
                await _send(socket, {"kind": "ready", "cursor": after})
                telling = asyncio.create_task(_tell(session, socket, sender, after))
                try:
                    while True:
                        message = await _next(socket)
                        await _send(socket, _outcome(session.game, gate, sender, message))
                        # Neither of those waits while messages are queued, and the clock must run.
                        await asyncio.sleep(0)
                finally:
                    telling.cancel()
        except HTTPException as error:
            await socket.close(_POLICY_VIOLATION, error.detail)
        except (ValidationError, TimeoutError):
            await socket.close(_POLICY_VIOLATION, 'Begin with {"token": "..."}.')


def _outcome(game: Game, gate: Gate, sender: str, message: str | bytes) -> Record:
    key = None
    try:
        with suppress(ValidationError):
            key = Keyed.model_validate_json(message, extra="ignore").key
        gate.admit(sender)
        sent = (FromGame if sender == GAME else FromPlayer).model_validate_json(message)
        ask = sent.report if isinstance(sent, FromGame) else sent.intent
        answer = game.write(sender, key, ask.in_full(), lambda: ask.put(game, sender))
        return {"kind": "outcome", "key": key} | answer
    except ValidationError as error:
        trouble = first_fault(error)
    except HTTPException as error:
        trouble = error.detail
    except TownsfolkError as error:
        trouble = str(error)
    return {"kind": "error", "key": key, "error": trouble}


async def _tell(session: Session, socket: WebSocket, sender: str, after: int) -> None:
    """It reads from the store as fast as the socket takes, so nothing piles up for a slow one."""
    sent: list[Record] = []
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            (game := session.game).hear_from(sender)
            bell, events = game.feed.bell(sender), game.feed.read(sender, after)
            words = game.words_so_far(sender)
            for message in (*events, *(some for some in words if some not in sent)):
                await _send(socket, message)
            after, sent = events[-1]["cursor"] if events else after, words
            if len(events) < MOST_AT_ONCE:
                await rung(bell, _PULSE_SECONDS)


async def _next(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    content: str | bytes = message.get("text") or message.get("bytes") or ""
    return content


async def _send(socket: WebSocket, message: Record) -> None:
    await socket.send_text(to_json(message).decode())
