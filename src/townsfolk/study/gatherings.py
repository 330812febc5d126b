"""Who came to a gathering, from where people really were."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import chain

from townsfolk.errors import InputError
from townsfolk.mind.state import USUAL_LENGTH, Appointment
from townsfolk.scenario.dates import parse_moment
from townsfolk.scenario.town import Gathering
from townsfolk.store import decisions, history
from townsfolk.store.decisions import Made
from townsfolk.store.records import EXPORTS, Record, iso
from townsfolk.study.lens import Lens
from townsfolk.study.why import choice_made
from townsfolk.world.clock import MINUTE
from townsfolk.world.places import place_of

_SHORTEST_STAY, _SETTLED = 10 * MINUTE, 30 * MINUTE
_DROPPED = "appointment_dropped"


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
    last = _last_words(lens, gathering)
    planned = {name for name, entry in last.items() if entry["kind"] == "appointment"} - hosts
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
        "called_off": bool(hosts) and all(last.get(h, {}).get("kind") == _DROPPED for h in hosts),
        "hosts": sorted(hosts),
        "planned": sorted(planned),
        "guests": sorted(present & planned),
        "there_anyway": sorted(present - planned - hosts),
    }


def absences(lens: Lens, gathering: Gathering, knowers: Iterable[str] = ()) -> list[Record]:
    """Each who knew of it and was no guest, with the decision behind that if there was one.

    `knowers` are any who were told of it, with or without its time and place.
    """
    count, last = attendance(lens, gathering), _last_words(lens, gathering)
    made = [*decisions.latest_first(lens.connection, gathering.end, kind="attend")]
    # A decision names its occasion in these words, with its end if that is unusual.
    usual = Appointment(gathering.start, gathering.start + USUAL_LENGTH, gathering.place)
    named = usual.when_and_where, replace(usual, end=gathering.end).when_and_where
    about_it = [one for one in made if any(words in one.question for words in named)]
    knew = {*knowers, *last, *(one.resident for one in about_it)}
    found = []
    for name in sorted(knew - {*count["guests"], *count["hosts"]}):
        entry, doing = last.get(name, {}), _action_at(lens, name, gathering.start + _SETTLED)
        decision = next((one for one in about_it if one.resident == name), None)
        why = "declined" if decision else "undecided"
        if entry.get("kind") == _DROPPED:
            # It may have been for another occasion at the same time.
            theirs = (one for one in made if one.resident == name and one.step == entry["step"])
            why, decision = entry["why"], next(theirs, None)
        elif entry:
            why, decision = "meant to come", _decision_behind(lens, doing)
        found.append(
            {
                "resident": name,
                "why": why,
                "decision": choice_made(lens, decision, 0) if decision else None,
                "doing": f"{doing.activity} ({doing.place})" if doing else None,
                "there_anyway": name in count["there_anyway"],
            }
        )
    return found


def _action_at(lens: Lens, name: str, moment: datetime) -> history.Act | None:
    return next(iter(history.last_actions(lens.connection, name, moment, 1)), None)


def _decision_behind(lens: Lens, action: history.Act | None) -> Made | None:
    """Its plan's own, or else that of a memory which the plan rests on."""
    if action is None or action.because is None:
        return None
    plan = history.memory(lens.connection, action.because)
    found = (decisions.latest_first(lens.connection, memory=id) for id in (plan.id, *plan.evidence))
    return next(chain.from_iterable(found), None)


def _last_words(lens: Lens, gathering: Gathering) -> dict[str, Record]:
    """By resident, the last time before it began that it was booked or dropped."""
    events = history.events(lens.connection, "appointment", _DROPPED)
    entries: list[Record] = [
        e.fields | {"kind": e.kind, "step": e.step} for e in events if e.time <= gathering.start
    ]
    return {entry["resident"]: entry for entry in entries if _is_for(entry, gathering)}


def _bookings(lens: Lens) -> list[Record]:
    return [e.fields for e in history.events(lens.connection, "appointment")]


def _gathering(entry: Record) -> Gathering:
    return Gathering(entry["place"], *map(datetime.fromisoformat, (entry["start"], entry["end"])))


def _is_for(entry: Record, gathering: Gathering) -> bool:
    booked = _gathering(entry)
    overlaps = booked.start < gathering.end and gathering.start < booked.end
    return booked.place == gathering.place and overlaps
