"""The viewer's routes. All lie under /viewer, and are for its own page alone."""

from __future__ import annotations

import asyncio
import mimetypes
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, FastAPI, Header, Path, Query, Request, Response, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from pydantic_core import to_json
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocketDisconnect

from townsfolk.errors import TownsfolkError
from townsfolk.server.documents import BUNDLE, Documents
from townsfolk.server.questions import questions
from townsfolk.server.sessions import SessionOverError, sessions
from townsfolk.server.visit import Visit

_PULSE_SECONDS = 1
# A player waits to see each step that it takes.
_SERVED_PULSE_SECONDS = 0.25
Number = Annotated[int, Path(ge=0, le=400_000)]
After = Annotated[int, Query(ge=-1, lt=2**62)]
Id = Annotated[int, Query(ge=0, lt=2**31 - 1)]


def viewer_app(visit: Visit, *more: APIRouter) -> FastAPI:
    # Some Windows machines call scripts plain text, and a browser then refuses to run them.
    mimetypes.add_type("text/javascript", ".js")
    app = FastAPI(openapi_url=None)
    for router in (_reading(visit), _pulse(visit), questions(visit), sessions(visit), *more):
        app.include_router(router, prefix="/viewer")
    app.mount("/", _Bundle(directory=BUNDLE, html=True))

    @app.exception_handler(TownsfolkError)
    def explain(_: Request, error: TownsfolkError) -> Response:
        return _json({"error": str(error)}, 400 if error.exit_status == 2 else 503)

    @app.exception_handler(SessionOverError)
    def not_found(_: Request, error: SessionOverError) -> Response:
        return _json({"error": str(error)}, 404)

    @app.exception_handler(RequestValidationError)
    def explain_request(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        fault = first["msg"].removeprefix("Value error, ")
        return _json({"error": f"{first['loc'][-1]}: {fault}."}, 400)

    return app


class _Bundle(StaticFiles):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await super().__call__(scope, receive, send)


def _reading(visit: Visit) -> APIRouter:
    """Each is named as its file is in a replay."""
    router, documents = APIRouter(), Documents(visit)

    def offer(read: Callable[[], object]) -> None:
        router.add_api_route(f"/{read.__name__}.json", lambda: _json(read()))

    offer(visit.present)
    for whole in (documents.town, documents.bill, documents.acquaintances, documents.topics):
        offer(whole)

    @router.get("/art.png")
    def art() -> Response:
        return Response(documents.art(), media_type="image/png")

    @router.get("/stretches/{number}.json")
    def stretch(number: Number, player_token: Annotated[str, Header()] = "") -> Response:
        return _json(documents.stretch(number, player_token))

    @router.get("/chronicle.json")
    def chronicle(events: Id = 0, deeds: Id = 0, utterances: Id = 0) -> Response:
        return _json(documents.chronicle(events, deeds, utterances))

    @router.get("/residents/{resident}/stream.json")
    def stream(resident: Number, after: After = -1) -> Response:
        return _json(documents.stream(resident, after))

    @router.get("/residents/{resident}/days/{number}.json")
    def day(resident: Number, number: Number) -> Response:
        return _json(documents.day(resident, number))

    return router


def _pulse(visit: Visit) -> APIRouter:
    router, pause = APIRouter(), _SERVED_PULSE_SECONDS if visit.served else _PULSE_SECONDS

    @router.websocket("/present")
    async def present(socket: WebSocket) -> None:
        """Sends only the latest, so nothing piles up behind a slow browser."""
        await socket.accept()
        closing, sent = asyncio.ensure_future(socket.receive()), None
        with suppress(WebSocketDisconnect, TownsfolkError, RuntimeError):
            while not closing.done():
                if (now := await asyncio.to_thread(visit.present)) != sent:
                    await socket.send_text(to_json(sent := now).decode())
                await asyncio.wait([closing], timeout=pause)
        closing.cancel()

    return router


def _json(value: object, status: int = 200) -> Response:
    return Response(to_json(value), status, media_type="application/json")
