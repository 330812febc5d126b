"""The routes under /v1. They run on the engine's own loop, and so always between two steps."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, FastAPI, Query, Request, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.exceptions import HTTPException

from townsfolk.errors import TownsfolkError
from townsfolk.game import views
from townsfolk.game.feed import GAME, rung
from townsfolk.game.player import one_of
from townsfolk.game.saves import NoSuchSaveError
from townsfolk.game.session import Session
from townsfolk.server.api import answers, asks, quests, reports, saves
from townsfolk.server.api.calling import OUTCOME, IdempotencyKey
from townsfolk.server.api.gate import Gate, SmallBodies, first_fault
from townsfolk.server.api.stream import stream
from townsfolk.store.records import Record

LONGEST_WAIT = 25
_ABOUT = (
    "Send the game's key, or a player's token, as a bearer token. A WebSocket at /v1/stream "
    "carries the same events and intents. The residents are fiction, played by software."
)
_PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": answers.Problem} for status in (400, 401, 403, 404, 409, 413, 422, 429, 503)
}
_BEARER = HTTPBearer(auto_error=False)
Credentials = Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]


def api_app(session: Session, key: str) -> FastAPI:
    app = FastAPI(title="Townsfolk", version="1", description=_ABOUT, docs_url=None, redoc_url=None)
    app.include_router(_routes(session, Gate(session, key)), prefix="/v1", responses=_PROBLEMS)
    app.add_middleware(SmallBodies)
    # No cookie is ever read here, so a page from anywhere can do only what its token allows.
    app.add_middleware(
        CORSMiddleware, allow_origins=["*"], allow_methods=["*"], allow_headers=["*"]
    )

    @app.exception_handler(HTTPException)
    async def refuse(_: Request, error: HTTPException) -> JSONResponse:
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)

    @app.exception_handler(RequestValidationError)
    async def misread(_: Request, error: RequestValidationError) -> JSONResponse:
        return JSONResponse({"error": first_fault(error)}, 422)

    @app.exception_handler(NoSuchSaveError)
    async def not_found(_: Request, error: NoSuchSaveError) -> JSONResponse:
        return JSONResponse({"error": str(error)}, 404)

    @app.exception_handler(TownsfolkError)
    async def explain(_: Request, error: TownsfolkError) -> JSONResponse:
        return JSONResponse({"error": str(error)}, 409 if error.exit_status == 2 else 503)

    return app


def _routes(session: Session, gate: Gate) -> APIRouter:
    router = APIRouter(generate_unique_id_function=lambda route: route.name)

    async def anyone(credentials: Credentials) -> str:
        return gate.sender(credentials.credentials if credentials else None)

    async def a_player(sender: Annotated[str, Depends(anyone)]) -> str:
        if sender == GAME:
            raise HTTPException(403, "This needs a player's token. POST /v1/players gives one.")
        return sender

    async def the_game(sender: Annotated[str, Depends(anyone)]) -> None:
        if sender != GAME:
            raise HTTPException(403, "This needs the game's key.")

    player, owner = Depends(a_player), [Depends(the_game)]

    @router.get("/town", response_model=answers.Town, dependencies=[Depends(anyone)])
    async def town() -> Record:
        """What everyone knows."""
        return views.town(session.game) | {"paused": session.clock.paused}

    @router.post(
        "/players",
        dependencies=owner,
        response_model=answers.Joined,
        response_model_exclude_none=True,
    )
    async def join(ask: asks.Join, idempotency_key: IdempotencyKey = None) -> Record:
        """Bring a player into town, and get a token for it. Needs the game's key."""
        return session.game.join(ask.name, ask.place, idempotency_key, ask.in_full())

    @router.get("/me", response_model=answers.Surroundings)
    async def look(name: Annotated[str, player]) -> Record:
        """What the player holds, and who is near."""
        return views.surroundings(session.game, name)

    @router.post("/me/intents", **OUTCOME)
    async def intend(
        name: Annotated[str, player],
        ask: Annotated[asks.Intent, Body()],
        idempotency_key: IdempotencyKey = None,
    ) -> Record:
        """Do something as the player. It is saved before it is answered."""
        game = session.game
        return game.write(name, idempotency_key, ask.in_full(), lambda: ask.put(game, name))

    @router.get("/events", response_model=answers.Events)
    async def events(
        sender: Annotated[str, Depends(anyone)],
        after: Annotated[int, Query(ge=0, lt=2**31)] = 0,
        wait: Annotated[float, Query(ge=0, le=LONGEST_WAIT, description="Seconds.")] = 0,
    ) -> Record:
        """A player's own events or, with the game's key, those of everyone awake."""
        game = session.game
        if not (found := game.feed.read(sender, after)) and wait and not game.closed:
            with gate.listening(sender):
                await rung(game.feed.bell(sender), wait)
            game = session.game
            found = game.feed.read(sender, after)
        cursor = found[-1]["cursor"] if found else after
        return {"events": found, "cursor": cursor, "words": game.words_so_far(sender)}

    @router.post("/reports", dependencies=owner, **OUTCOME)
    async def report(
        ask: Annotated[reports.Report, Body()], idempotency_key: IdempotencyKey = None
    ) -> Record:
        """Say who is where, or what has happened. Needs the game's key."""
        game = session.game
        return game.write(GAME, idempotency_key, ask.in_full(), lambda: ask.put(game, GAME))

    @router.get("/residents/{name}", response_model=answers.Resident, dependencies=owner)
    async def resident(name: str) -> Record:
        """Its state, place, goods, debts, progress and regard. Needs the game's key."""
        game = session.game
        if (found := name if name in game.sim.minds else one_of(name, game.sim.minds)) is None:
            raise HTTPException(404, "No resident has that name.")
        return views.resident(game, found)

    @router.websocket("/stream")
    async def socket(socket: WebSocket) -> None:
        await stream(session, gate, socket)

    for routes in (quests.routes, saves.routes):
        router.include_router(routes(session), dependencies=owner)
    return router
