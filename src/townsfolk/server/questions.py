"""What a visitor may ask of a town, or do to it. A replay has only answers worked out before."""

from __future__ import annotations

from fastapi import APIRouter
from pydantic import BaseModel, NaiveDatetime

from townsfolk.server.visit import Visit
from townsfolk.store.records import Record

_EVERY_MEMORY = 2**31
_SCORED = ("id", "time", "kind", "text", "recency", "importance", "relevance", "score")


class Said(BaseModel):
    text: str


class SaidTo(Said):
    resident: int


class Query(SaidTo):
    at: NaiveDatetime | None = None


class Why(BaseModel):
    resident: int
    at: NaiveDatetime | None = None


class Without(BaseModel):
    resident: int
    decision: int
    memory: int


class Change(BaseModel):
    object: str
    state: str


def questions(visit: Visit) -> APIRouter:
    router, town = APIRouter(), visit.town

    @router.post("/relevance")
    def relevance(query: Query) -> list[Record]:
        name = visit.resident(query.resident)
        found = town.recall(name, query.text, _EVERY_MEMORY, at=query.at, **visit.embedding)
        return [{term: memory[term] for term in _SCORED} for memory in found]

    @router.post("/why")
    def why(asked: Why) -> Record:
        return town.why(visit.resident(asked.resident), asked.at)

    @router.post("/trace")
    def trace(topic: Said) -> Record:
        return town.trace(topic.text, **visit.embedding)

    @router.post("/without")
    def without(asked: Without) -> Record:
        visit.check_awake()
        name = visit.resident(asked.resident)
        found = town.why(name, decision=asked.decision, without=asked.memory, **visit.models)
        return {way: found[way] for way in ("with", "without")}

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
