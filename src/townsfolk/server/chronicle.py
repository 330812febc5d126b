"""What is worth telling of a town's history: events, public deeds, and talks with players."""

from __future__ import annotations

from townsfolk.scenario.town import Scenario
from townsfolk.society.deeds import PUBLIC
from townsfolk.store import history, ledgers, past
from townsfolk.store.file import Connection
from townsfolk.store.records import Record

# These say nothing that the map, the bill or another event does not.
_UNREMARKABLE = ("refusal", "fallback", "intervention", "attention", "understood")


def chronicle(
    connection: Connection, town: Scenario, events: int, deeds: int, utterances: int
) -> Record:
    """Since the row with each of these ids. Its `read` gives those to go on from."""
    read = {
        table: history.last_id(connection, table) for table in ("events", "deeds", "utterances")
    }
    found = [
        event.fields | {"id": f"event {event.id}", "time": event.time, "kind": event.kind}
        for event in history.events(connection, after=events)
        if event.kind not in _UNREMARKABLE
    ]
    for deed in ledgers.deeds(connection, PUBLIC, past.header(connection).step, deeds):
        told = {"deed": deed.kind, "text": deed.text}
        found.append({"id": f"deed {deed.id}", "time": deed.time, "kind": "deed"} | told)
    # No event marks a talk with a player, so each is known by its first line.
    residents = {resident.name for resident in town.residents}
    for line in history.openings(connection, utterances):
        if not residents.issuperset(names := [line.speaker, *line.listeners]):
            talk = {"conversation": line.conversation, "residents": names, "place": line.place}
            found.append(
                {"id": f"talk {line.id}", "time": line.time, "kind": "conversation"} | talk
            )
    return {"happenings": sorted(found, key=lambda happening: happening["time"]), "read": read}
