"""Whole interviews from the page. A session is kept in this process, under a name hard to guess."""

from __future__ import annotations

import json
import queue
import secrets
import threading
from collections.abc import Iterator
from typing import Annotated, Literal

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field, NaiveDatetime

from townsfolk.errors import InputError, TownsfolkError
from townsfolk.server.questions import Said
from townsfolk.server.visit import Visit
from townsfolk.store.records import Record
from townsfolk.study.rubric import MOST_CRITERIA, OPINION, Criterion, read_rubric, shipped
from townsfolk.study.session import Session
from townsfolk.text import one_line

_MOST_SESSIONS = 500
_MEDIA = {"md": "text/markdown", "csv": "text/csv", "jsonl": "application/x-ndjson"}


class SessionOverError(InputError):
    pass


class Opening(BaseModel):
    residents: list[int]
    interviewer: str | None = None
    role: str | None = None
    at: NaiveDatetime | None = None
    remember: bool = False
    trust: bool = False


class Rubric(BaseModel):
    criteria: Annotated[list[Criterion], Field(min_length=1, max_length=MOST_CRITERIA)]


def sessions(visit: Visit) -> APIRouter:
    router, under_way = APIRouter(), dict[str, Session]()

    def session(id: str) -> Session:
        visit.check_awake()
        if (found := under_way.pop(id, None)) is None:
            raise SessionOverError("This interview is over. Ask again to begin another.")
        under_way[id] = found  # The one unused for longest is the first to go.
        return found

    @router.post("/sessions")
    def begin(opening: Opening) -> Record:
        names = [visit.resident(number) for number in opening.residents]
        new = visit.town.session(names, **opening.model_dump(exclude={"residents"}), **visit.models)
        under_way[id := secrets.token_urlsafe()] = new
        for old in [*under_way][:-_MOST_SESSIONS]:
            under_way.pop(old, None)
        return {"id": id, "residents": new.residents, "interviewer": new.interviewer}

    @router.post("/sessions/{id}/ask")
    def ask(id: str, said: Said) -> Response:
        lines = _as_it_comes(session(id), one_line(said.text, "question"))
        return StreamingResponse(lines, media_type=_MEDIA["jsonl"])

    @router.post("/sessions/{id}/feedback")
    def feedback(id: str, rubric: Rubric) -> Record:
        return {"note": OPINION, "feedback": session(id).feedback(rubric.criteria)}

    @router.get("/sessions/{id}/transcript.{format}")
    def transcript(id: str, format: Literal["md", "csv", "jsonl"]) -> Response:
        headers = {"Content-Disposition": f'attachment; filename="interview.{format}"'}
        return Response(session(id).written_as(format), headers=headers, media_type=_MEDIA[format])

    @router.get("/rubrics.json")
    def rubrics() -> dict[str, list[Criterion]]:
        return {name: read_rubric(path) for name, path in shipped().items()}

    return router


def _as_it_comes(session: Session, question: str) -> Iterator[str]:
    """Lines with a `resident` and its `words` so far, and then one with `replies` or an `error`."""
    events: queue.SimpleQueue[Record | None] = queue.SimpleQueue()

    def ask() -> None:
        try:
            replies = session.ask(question, lambda n, w: events.put({"resident": n, "words": w}))
            events.put({"replies": replies})
        except TownsfolkError as error:
            events.put({"error": str(error)})
        finally:
            events.put(None)

    threading.Thread(target=ask, daemon=True).start()
    return (json.dumps(event) + "\n" for event in iter(events.get, None))
