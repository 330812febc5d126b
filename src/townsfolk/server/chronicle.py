"""What is worth telling of a town's history: events, public deeds, and talks with players."""

from __future__ import annotations

from collections.abc import Iterator

from sqlalchemy import Connection, select

from townsfolk.scenario.town import Scenario
from townsfolk.society.deeds import PUBLIC
from townsfolk.store import past, tables
from townsfolk.store.records import Record

# These say nothing that the map, the bill or another event does not.
_UNREMARKABLE = ("refusal", "fallback", "intervention", "attention")


def chronicle(
    connection: Connection, town: Scenario, events: int, deeds: int, utterances: int
) -> Record:
    """Since the row with each of these ids. Its `read` gives those to go on from."""
    read = {
        table.name: past.last_id(connection, table)
        for table in (tables.events, tables.deeds, tables.utterances)
    }
    found = [
        *_events(connection, events, read["events"]),
        *_deeds(connection, deeds, read["deeds"]),
        *_talks_with_players(connection, town, utterances, read["utterances"]),
    ]
    return {"happenings": sorted(found, key=lambda happening: happening["time"]), "read": read}


def _events(connection: Connection, after: int, last: int) -> Iterator[Record]:
    events = tables.events
    query = select(events).where(events.c.id.between(after + 1, last))
    for row in connection.execute(query.where(events.c.kind.not_in(_UNREMARKABLE)).order_by("id")):
        yield row.fields | {"id": f"event {row.id}", "time": row.time, "kind": row.kind}


def _deeds(connection: Connection, after: int, last: int) -> Iterator[Record]:
    deeds = tables.deeds
    query = select(deeds).where(deeds.c.id.between(after + 1, last), deeds.c.kind.in_(PUBLIC))
    for row in connection.execute(query.order_by("id")):
        told = {"deed": row.kind, "text": row.text}
        yield {"id": f"deed {row.id}", "time": row.time, "kind": "deed"} | told


def _talks_with_players(
    connection: Connection, town: Scenario, after: int, last: int
) -> Iterator[Record]:
    """No event marks these, so each is known by its first line."""
    said, earlier = tables.utterances, tables.utterances.alias()
    before = select(earlier.c.id).where(
        earlier.c.conversation == said.c.conversation, earlier.c.id < said.c.id
    )
    openings = select(said).where(said.c.id.between(after + 1, last), ~before.exists())
    residents = {resident.name for resident in town.residents}
    for row in connection.execute(openings.order_by(said.c.id)):
        if not residents.issuperset(names := [row.speaker, *row.listeners]):
            talk = {"conversation": row.conversation, "residents": names, "place": row.place}
            yield {"id": f"talk {row.id}", "time": row.time, "kind": "conversation"} | talk
