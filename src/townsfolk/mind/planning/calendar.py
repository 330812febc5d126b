"""Appointments: finding them in words, and keeping them."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime

from townsfolk.language.dates import time_set, with_english_dates
from townsfolk.language.places import mentioned_place
from townsfolk.mind.importance import NOTABLE
from townsfolk.mind.plan import Entry
from townsfolk.mind.planning.outline import waking_day
from townsfolk.mind.state import Appointment, Mind
from townsfolk.mind.thought import Landing
from townsfolk.world import clock
from townsfolk.world.clock import DAY, HOUR
from townsfolk.world.places import Place

USUAL_LENGTH, LONGEST = 2 * HOUR, 8 * HOUR


def find_appointment(
    text: str, now: datetime, places: Iterable[Place], usual_place: str | None = None
) -> Appointment | None:
    """The day, time and place that `text` gives, if it gives all three and they lie ahead."""
    start, length = time_set(text, now) or (now, None)
    if start <= now:
        return None
    place = named.name if (named := mentioned_place(text, places)) else usual_place
    end = start + min(length or USUAL_LENGTH, LONGEST)
    return Appointment(start, end, place) if place else None


def appointment_in(
    mind: Mind, text: str, now: datetime, usual_place: str | None = None
) -> Appointment | None:
    """The same, in the town's own language and among its places."""
    readable = with_english_dates(text, mind.commons.settings.language)
    places = (place for place in mind.commons.atlas.places.values() if not place.gone)
    return find_appointment(readable, now, places, usual_place)


def when_and_where(appointment: Appointment) -> str:
    start, end = appointment.start, appointment.end
    times = f"at {clock.say_clock(start)}"
    if end - start != USUAL_LENGTH:
        times = f"from {clock.say_clock(start)} to {clock.say_clock(end)}"
    return f"at {appointment.place} on {clock.say_date(start)} {times}"


def clashes(mind: Mind, appointment: Appointment) -> bool:
    """Whether the resident will be asleep, or has promised to be elsewhere."""
    others = (booked for booked in mind.state.calendar if not booked.same_as(appointment))
    promised = any(b.start < appointment.end and appointment.start < b.end for b in others)
    return promised or not mind.identity.awake.include(appointment.start)


def book(at: Landing, mind: Mind, new: Appointment) -> None:
    """Put it on the calendar and, if today is already planned or being planned, into today."""
    fields = {"resident": mind.name, "title": new.title, "place": new.place, "hosting": new.hosting}
    times = {"start": new.start.isoformat(), "end": new.end.isoformat()}
    at.events.append(("appointment", {**fields, **times}))
    if is_booked(mind, new):
        return
    # Yesterday's are kept, since a late one moves the bedtime that follows it.
    kept = (booked for booked in mind.state.calendar if booked.end > at.now - DAY)
    mind.change(calendar=tuple(sorted((*kept, new), key=lambda booked: booked.start)))
    mind.learn(new.place)
    if new.start < waking_day(mind, at.now)[1]:
        mind.revise(entry_for(new))


def is_booked(mind: Mind, occasion: Appointment) -> bool:
    return any(map(occasion.same_as, mind.state.calendar))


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
