"""What is worth telling of a town's history: events, public deeds, meetings and players' talks."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import timedelta

from townsfolk.actions.game import in_words
from townsfolk.scenario.town import Scenario
from townsfolk.society.deeds import PUBLIC
from townsfolk.store import decisions, history, ledgers, past
from townsfolk.store.file import Connection
from townsfolk.store.records import Record, pick

# These say nothing that the map, the bill, a deed, a memory or another event does not.
_UNREMARKABLE = (
    *("refusal", "fallback", "intervention", "attention", "understood"),
    *("flag_set", "price_set", "tax_set", "post_read"),
)


def chronicle(
    connection: Connection, town: Scenario, events: int, deeds: int, utterances: int
) -> Record:
    """Since the row with each of these ids. Its `read` gives those to go on from.

    `speakers` has, by conversation, those who have spoken and may not have been at its start.
    """
    read = {
        table: history.last_id(connection, table) for table in ("events", "deeds", "utterances")
    }
    found = [
        _told(connection, event)
        for event in history.events(connection, after=events)
        if event.kind not in _UNREMARKABLE
    ]
    for deed in ledgers.deeds(connection, PUBLIC, past.header(connection).step, deeds):
        told = {"deed": deed.kind, "text": deed.text}
        found.append({"id": f"deed {deed.id}", "time": deed.time, "kind": "deed"} | told)
    began = {
        one["conversation"]: one["residents"] for one in found if one["kind"] == "conversation"
    }
    openings = (o for o in history.openings(connection, utterances) if o.conversation not in began)
    found += _unmarked_talks(connection, town, openings)
    speakers = {
        number: names
        for number, names in history.speakers(connection, utterances).items()
        if not set(names) <= set(began.get(number, ()))
    }
    happenings = sorted(found, key=lambda happening: happening["time"])
    return {"happenings": happenings, "speakers": speakers, "read": read}


def _told(connection: Connection, event: history.Event) -> Record:
    told: Record = {**event.fields, "id": f"event {event.id}"}
    told |= {"time": event.time, "kind": event.kind}
    if event.kind in ("action", "outcome"):
        what = in_words(told["action"], told.pop("args", {}))
        told |= {"attempt": event.fields["id"], "action": what}
    if event.kind in ("action", "outcome", "died"):
        told["resident"] = told.pop("who")
    if event.kind == "meeting":
        told["votes"] = [*_votes(connection, event)]
    return told


def _votes(connection: Connection, meeting: history.Event) -> Iterator[Record]:
    options = set(meeting.fields["tally"])
    for name in meeting.fields["present"] if options else ():
        cast = decisions.latest_first(connection, meeting.time, resident=name, kind="vote")
        for made in [made for made in cast if set(made.options) == options][:1]:
            yield pick(made, "id", "resident", "choice")


def _unmarked_talks(
    connection: Connection, town: Scenario, openings: Iterator[history.Utterance]
) -> Iterator[Record]:
    """No event marks the start of a meeting or of a player's talk, but its first line does."""
    residents = {resident.name for resident in town.residents}
    for line in openings:
        doing = history.last_actions(connection, line.speaker, line.time + timedelta.resolution, 1)
        names = [line.speaker, *line.listeners]
        meeting = line.act == "ask" and any(act.manner == "meet" for act in doing)
        if meeting or not residents.issuperset(names):
            talk = {"id": f"talk {line.id}", "time": line.time, "kind": "conversation"}
            talk |= {"conversation": line.conversation, "place": line.place, "meeting": meeting}
            yield talk | {"residents": names[:1] if meeting else names}
