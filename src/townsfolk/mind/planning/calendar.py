"""The books of a resident's appointments, and of the occasions that it has only heard of."""

from __future__ import annotations

from datetime import datetime
from typing import Literal

from townsfolk.mind.importance import NOTABLE
from townsfolk.mind.plan import Entry
from townsfolk.mind.planning.outline import waking_day
from townsfolk.mind.state import Appointment, Mind
from townsfolk.mind.thought import Landing
from townsfolk.world.clock import DAY, HOUR

LONGEST = 8 * HOUR
Standing = Literal["going", "declined", "undecided", "off"]


def upcoming(mind: Mind, now: datetime) -> list[Appointment]:
    """The occasions that it believes to be on, whether or not it is going."""
    known = (*mind.state.calendar, *mind.state.heard_of)
    return [occasion for occasion in known if occasion.end > now and not occasion.off]


def known_as(mind: Mind, occasion: Appointment) -> Appointment | None:
    return next(filter(occasion.same_as, (*mind.state.calendar, *mind.state.heard_of)), None)


def is_booked(mind: Mind, occasion: Appointment) -> bool:
    return any(map(occasion.same_as, mind.state.calendar))


def answer_to(mind: Mind, occasion: Appointment) -> Standing | None:
    """None if it has never heard of it."""
    if (known := known_as(mind, occasion)) is None:
        return None
    if is_booked(mind, occasion):
        return "going"
    return "off" if known.off else "undecided" if known.weighed is None else "declined"


def clashes(mind: Mind, occasion: Appointment) -> tuple[Appointment, ...]:
    """Where else it has promised to be."""
    others = (b for b in mind.state.calendar if b.key not in (occasion.key, occasion.replaces))
    return tuple(b for b in others if b.start < occasion.end and occasion.start < b.end)


def book(at: Landing, mind: Mind, new: Appointment) -> None:
    """Put it on the calendar and, if today is already planned or being planned, into today."""
    if not is_booked(mind, new):
        at.events.append(("appointment", _fields(mind, new)))
        mind.learn(new.place)
        if new.start < waking_day(mind, at.now)[1]:
            mind.revise(entry_for(new))
    calendar, heard_of = _without(mind, new, at.now)
    mind.change(calendar=tuple(sorted((*calendar, new), key=lambda b: b.start)), heard_of=heard_of)


def note(at: Landing, mind: Mind, occasion: Appointment, why: str = "") -> None:
    """Know of it without going. If it was booked, it is dropped, and the event says `why`."""
    if booked := next(filter(occasion.same_as, mind.state.calendar), None):
        at.events.append(("appointment_dropped", {**_fields(mind, booked), "why": why}))
        _free(mind, booked, at.now)
    calendar, heard_of = _without(mind, occasion, at.now)
    mind.change(calendar=calendar, heard_of=(*heard_of, occasion))


def entry_for(appointment: Appointment) -> Entry:
    return Entry(
        appointment.start,
        appointment.end,
        f"{'hosting' if appointment.hosting else 'attending'} {appointment.title}",
        appointment.place,
        importance=NOTABLE,
        manner="attend",
        memory=appointment.memory,
    )


def _fields(mind: Mind, occasion: Appointment) -> dict[str, object]:
    what = {"title": occasion.title, "place": occasion.place, "hosting": occasion.hosting}
    times = {"start": occasion.start.isoformat(), "end": occasion.end.isoformat()}
    return {"resident": mind.name, **what, **times}


def _without(mind: Mind, occasion: Appointment, now: datetime) -> list[tuple[Appointment, ...]]:
    # Yesterday's are kept, since a late one moves the bedtime that follows it.
    return [
        tuple(other for other in some if other.end > now - DAY and not other.same_as(occasion))
        for some in (mind.state.calendar, mind.state.heard_of)
    ]


def _free(mind: Mind, booked: Appointment, now: datetime) -> None:
    """Its time goes back to the day's plan or, if that was made around it, to work or home."""

    def is_it(entry: Entry) -> bool:
        return entry.manner == "attend" and entry.activity == entry_for(booked).activity

    state, identity, (wake, bed) = mind.state, mind.identity, waking_day(mind, now)
    mind.change(revisions=tuple(entry for entry in state.revisions if not is_it(entry)))
    # A plan that is still being made has it too.
    if booked.start < bed and (state.day != wake or any(map(is_it, state.plan))):
        shift = identity.work_hours and identity.work_hours.include(booked.start) and identity.work
        doing, place = ("working", shift) if shift else ("passing the time", identity.home)
        mind.change(
            revisions=(Entry(booked.start, booked.end, doing, place), *mind.state.revisions)
        )
