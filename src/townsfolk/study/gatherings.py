"""Who came to a gathering, from where people really were."""

from __future__ import annotations

from collections import defaultdict
from datetime import datetime, timedelta

from townsfolk.errors import InputError
from townsfolk.mind.planning.calendar import USUAL_LENGTH
from townsfolk.scenario.dates import parse_moment
from townsfolk.scenario.town import Gathering
from townsfolk.store import history
from townsfolk.store.records import EXPORTS, Record, iso
from townsfolk.study.lens import Lens
from townsfolk.world.clock import MINUTE
from townsfolk.world.places import place_of

_SHORTEST_STAY = 10 * MINUTE


def gathering_named(lens: Lens, text: str) -> Gathering:
    """From `PLACE@START`. It lasts as long as its host meant it to, or else the usual length."""
    place, at, time = text.rpartition("@")
    if not at:
        raise InputError("Write a gathering as PLACE@TIME, such as 'Inn@2026-06-02 18:00'.")
    try:
        start = parse_moment(time)
    except ValueError as error:
        raise InputError(str(error)) from error
    usual = Gathering(lens.place(place), start, start + USUAL_LENGTH)
    return next((g for g in hosted(lens) if (g.place, g.start) == (usual.place, start)), usual)


def hosted(lens: Lens) -> dict[Gathering, str]:
    """The gatherings that residents mean to hold, with what their hosts call them."""
    return {_gathering(entry): entry["title"] for entry in _bookings(lens) if entry.get("hosting")}


def titles(lens: Lens, gathering: Gathering) -> set[str]:
    return {entry["title"] for entry in _bookings(lens) if _is_for(entry, gathering)}


def attendance(lens: Lens, gathering: Gathering) -> Record:
    bookings = [entry for entry in _bookings(lens) if _is_for(entry, gathering)]
    hosts = {entry["resident"] for entry in bookings if entry.get("hosting")}
    planned = {e["resident"] for e in bookings if e["time"] <= gathering.start} - hosts
    stays: defaultdict[str, timedelta] = defaultdict(timedelta)
    for action in EXPORTS["actions"](lens.connection):
        if place_of(action["place"]) == gathering.place and action["manner"] != "sleep":
            start, end = (datetime.fromisoformat(action[edge]) for edge in ("start", "end"))
            overlap = min(end, gathering.end) - max(start, gathering.start)
            stays[action["resident"]] += max(overlap, timedelta())
    present = {name for name, stay in stays.items() if stay >= _SHORTEST_STAY}
    return {
        "place": gathering.place,
        "start": iso(gathering.start),
        "end": iso(gathering.end),
        "over": gathering.end <= lens.header.time,
        "hosts": sorted(hosts),
        "planned": sorted(planned),
        "guests": sorted(present & planned),
        "there_anyway": sorted(present - planned - hosts),
    }


def _bookings(lens: Lens) -> list[Record]:
    return [e.fields | {"time": e.time} for e in history.events(lens.connection, "appointment")]


def _gathering(entry: Record) -> Gathering:
    return Gathering(entry["place"], *map(datetime.fromisoformat, (entry["start"], entry["end"])))


def _is_for(entry: Record, gathering: Gathering) -> bool:
    booked = _gathering(entry)
    overlaps = booked.start < gathering.end and gathering.start < booked.end
    return booked.place == gathering.place and overlaps
