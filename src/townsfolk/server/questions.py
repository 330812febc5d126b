"""What a visitor may ask of a town, or do to it. A replay has only answers worked out before."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field, NaiveDatetime

from townsfolk.server.visit import Visit
from townsfolk.store.records import Record

_EVERY_MEMORY = 2**31
_SCORED = ("id", "recency", "importance", "relevance", "score")


class Said(BaseModel):
    text: str


class SaidTo(Said):
    resident: int


class Interview(SaidTo):
    at: NaiveDatetime | None = None
    earlier: Annotated[list[tuple[str, str]], Field(max_length=20)] = []


class Why(BaseModel):
    resident: int
    at: NaiveDatetime | None = None


class Change(BaseModel):
    object: str
    state: str


def questions(visit: Visit) -> APIRouter:
    router, town = APIRouter(), visit.town

    @router.post("/relevance")
    def relevance(query: SaidTo) -> list[Record]:
        name = visit.resident(query.resident)
        found = town.recall(name, query.text, _EVERY_MEMORY, **visit.embedding)
        return [{term: memory[term] for term in _SCORED} for memory in found]

    @router.post("/why")
    def why(asked: Why) -> Record:
        return town.why(visit.resident(asked.resident), asked.at)

    @router.post("/trace")
    def trace(topic: Said) -> Record:
        return town.trace(topic.text, **visit.embedding)

    @router.post("/interview")
    def interview(asked: Interview) -> Record:
        visit.check_awake()
        return town.interview(
            visit.resident(asked.resident),
            asked.text,
            at=asked.at,
            earlier=asked.earlier,
            **visit.models,
        )

    @router.post("/whisper")
    def whisper(said: SaidTo) -> Record:
        visit.check_awake()
        name = visit.resident(said.resident)
        return town.whisper(name, said.text, **visit.models)

    @router.post("/announce")
    def announce(said: Said) -> Record:
        visit.check_awake()
        return town.announce(said.text, **visit.models)

    @router.post("/state")
    def state(change: Change) -> Record:
        visit.check_awake()
        return town.set_state(change.object, change.state, **visit.embedding)

    return router
