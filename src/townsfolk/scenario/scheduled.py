"""What a scenario sets for a time and a place: events, meetings, and gatherings to be counted."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime

from townsfolk.mind.details import Board, Notice
from townsfolk.mind.identity import Identity
from townsfolk.mind.state import USUAL_LENGTH
from townsfolk.scenario.document import Document
from townsfolk.scenario.meetings import notice_of
from townsfolk.scenario.places import Estate
from townsfolk.scenario.schema import BoardSpec, EventSpec, GatheringSpec, MeetingSpec
from townsfolk.scenario.town import Gathering, ScheduledEvent
from townsfolk.text import suggestion
from townsfolk.world.places import Spot


def events(
    document: Document, specs: list[EventSpec], estate: Estate, start: datetime
) -> tuple[ScheduledEvent, ...]:
    found = []
    for n, event in enumerate(specs):
        if event.at < start:
            document.problem(("events", n, "at"), f"this is before the town starts, at {start}.")
        where, parts = ("events", n, "object"), [p.strip() for p in event.object.split("/")]
        if (place := estate.find(where, parts[0])) is None:
            continue
        paths = [Spot(place, room, thing).path for room in place.rooms for thing in room.things]
        wanted = "/".join(parts).casefold()
        exact = [path for path in paths if path.casefold() == wanted]
        in_any_room = (p for p in paths if f"{place.name}/{p.split('/')[-1]}".casefold() == wanted)
        if len(meant := exact or list(in_any_room)) == 1:
            found.append(ScheduledEvent(event.at, meant[0], event.state))
        else:
            trouble = "more than one" if meant else "no"
            hint = suggestion(event.object, meant or paths) if paths else "Add it under `objects:`."
            document.problem(where, f"there is {trouble} '{event.object}'. {hint}")
    return tuple(found)


def meetings(
    document: Document,
    specs: list[MeetingSpec],
    estate: Estate,
    residents: Sequence[Identity],
    start: datetime,
) -> tuple[Notice, ...]:
    places = estate.with_members() if specs else ()
    found: list[Notice] = []
    for n, spec in enumerate(specs):
        where = "meetings", n
        if spec.at < start:
            document.problem((*where, "at"), f"this is before the town starts, at {start}.")
        notice, faults = notice_of(spec, spec.at, places, residents, found)
        for key, cause in faults:
            document.problem((*where, *key), cause)
        found.append(notice)
    return tuple(found)


def board(spec: BoardSpec | None, estate: Estate) -> Board | None:
    if spec is None:
        return None
    if spec.place is None:
        return Board(spec.name or "the feed", None, spec.every or 120)
    place = estate.find(("board", "place"), spec.place)
    return Board(spec.name or "the notice board", place.name, spec.every or 15) if place else None


def gatherings(
    document: Document, specs: list[GatheringSpec], estate: Estate
) -> tuple[Gathering, ...]:
    found = []
    for n, spec in enumerate(specs):
        where, end = ("evaluate", "gatherings", n), spec.until or spec.at + USUAL_LENGTH
        if end <= spec.at:
            document.problem((*where, "until"), "a gathering must end after it begins.")
        if place := estate.find((*where, "place"), spec.place):
            found.append(Gathering(place.name, spec.at, end))
    return tuple(found)
