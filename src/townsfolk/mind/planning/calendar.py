"""Appointments: finding them in words, and keeping them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import datetime

from townsfolk.mind.importance import NOTABLE
from townsfolk.mind.language import with_english_dates
from townsfolk.mind.plan import Entry
from townsfolk.mind.planning.outline import waking_day
from townsfolk.mind.state import Appointment, Mind
from townsfolk.world import clock
from townsfolk.world.clock import DAY, HOUR, MINUTE, MONTHS, WEEKDAYS
from townsfolk.world.mentions import mentioned_place
from townsfolk.world.places import Place

USUAL_LENGTH, LONGEST = 2 * HOUR, 8 * HOUR
_MONTH = "|".join(f"{month[:3]}(?:{month[3:]}|\\.)?" for month in MONTHS)
_DATE = re.compile(
    rf"\b(?:(?P<month>{_MONTH}) (?:the )?(?P<day>\d\d?)(?:st|nd|rd|th)?\b(?!:| ?[ap]\.?m\b)"
    rf"|(?P<day_first>\d\d?)(?:st|nd|rd|th)? (?:of )?(?P<month_last>{_MONTH})(?!\w)"
    r"|\d{4}-(?P<iso_month>\d\d)-(?P<iso_day>\d\d)"
    r"|(?P<near>today|tonight|tomorrow|this (?:morning|afternoon|evening)))",
    re.IGNORECASE,
)
_PARTS_OF_DAY = {
    f"{day} {part}": hour
    for day in ("this", "tomorrow", "yesterday")
    for part, hour in (("morning", 10), ("afternoon", 15), ("evening", 19))
} | {"tonight": 19}
_WEEKDAY = re.compile(rf"\b({'|'.join(WEEKDAYS)})\b", re.IGNORECASE)
_TIMES = re.compile(
    rf"(?:\b(?P<bare>\d\d?) ?(?:to|-|–) ?(?=\d\d? ?[ap]))?(?P<start>{clock.CLOCK})"
    rf"(?:\.? ?(?:to|until|till|-|–) ?(?P<end>{clock.CLOCK}))?",
    re.IGNORECASE,
)


def find_appointment(
    text: str, now: datetime, places: Iterable[Place], usual_place: str | None = None
) -> Appointment | None:
    """The day, time and place that `text` gives, if it gives all three and they lie ahead."""
    day, times = _day_in(text, now), _TIMES.search(text)
    if day is None or times is None:
        return None
    try:
        begins = clock.parse_clock(times["start"])
        ends = clock.parse_clock(times["end"]) if times["end"] else None
        if times["bare"]:  # "5 to 7pm"
            begins, ends = begins - (begins - int(times["bare"]) * 60) % (12 * 60), begins
    except ValueError:
        return None
    start = day + begins * MINUTE
    length = USUAL_LENGTH if ends is None else (ends - begins) % clock.DAY_MINUTES * MINUTE
    named = mentioned_place(text, places)
    place = named.name if named else usual_place
    if place is None or start <= now:
        return None
    return Appointment(start, start + min(length or USUAL_LENGTH, LONGEST), place)


def appointment_in(
    mind: Mind, text: str, now: datetime, usual_place: str | None = None
) -> Appointment | None:
    """The same, in the town's own language and among its places."""
    readable = with_english_dates(text, mind.commons.settings.language)
    places = (place for place in mind.commons.atlas.places.values() if not place.gone)
    return find_appointment(readable, now, places, usual_place)


def in_figures(appointment: Appointment) -> str:
    """Where and when, for a speaker of any language."""
    start, end = appointment.start, appointment.end
    return f"{appointment.place}, {start:%Y-%m-%d %H:%M}-{end:%H:%M}"


def time_meant(text: str, now: datetime) -> datetime | None:
    """The time of day, or the part of one, that `text` names: today, unless it names a day."""
    part = re.search("|".join(_PARTS_OF_DAY), text, re.IGNORECASE)
    try:
        if times := _TIMES.search(text):
            minutes = clock.parse_clock(times["start"])
        elif part:
            minutes = 60 * _PARTS_OF_DAY[part[0].lower()]
        else:
            return None
    except ValueError:
        return None
    yesterday = re.search(r"\byesterday\b", text, re.IGNORECASE)
    day = clock.midnight(now - DAY) if yesterday else _day_in(text, now) or clock.midnight(now)
    return day + minutes * MINUTE


def speaks_of_time(text: str) -> bool:
    return any(pattern.search(text) for pattern in (_DATE, _WEEKDAY, _TIMES))


def when_and_where(appointment: Appointment) -> str:
    start, end = appointment.start, appointment.end
    times = f"at {clock.say_clock(start)}"
    if end - start != USUAL_LENGTH:
        times = f"from {clock.say_clock(start)} to {clock.say_clock(end)}"
    return f"at {appointment.place} on {clock.say_date(start)} {times}"


def describe(occasion: Appointment) -> dict[str, object]:
    times = {"start": occasion.start.isoformat(), "end": occasion.end.isoformat()}
    return {"title": occasion.title, "place": occasion.place, "hosting": occasion.hosting, **times}


def clashes(mind: Mind, appointment: Appointment) -> bool:
    """Whether the resident will be asleep, or has promised to be elsewhere."""
    others = (booked for booked in mind.state.calendar if not booked.same_as(appointment))
    promised = any(b.start < appointment.end and appointment.start < b.end for b in others)
    return promised or not mind.identity.awake.include(appointment.start)


def book(mind: Mind, appointment: Appointment, now: datetime) -> None:
    """Put it on the calendar and, if today is already planned or being planned, into today."""
    if any(booked.same_as(appointment) for booked in mind.state.calendar):
        return
    # Yesterday's are kept, since a late one moves the bedtime that follows it.
    kept = (booked for booked in mind.state.calendar if booked.end > now - DAY)
    mind.change(calendar=tuple(sorted((*kept, appointment), key=lambda booked: booked.start)))
    mind.learn(appointment.place)
    if appointment.start < waking_day(mind, now)[1]:
        mind.revise(entry_for(appointment))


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


def _day_in(text: str, now: datetime) -> datetime | None:
    today = clock.midnight(now)
    dates = list(_DATE.finditer(text))
    if date := next((match for match in dates if not match["near"]), None):
        name = (date["month"] or date["month_last"] or "")[:3].title()
        month = int(date["iso_month"] or 1 + [month[:3] for month in MONTHS].index(name))
        number = int(date["day"] or date["day_first"] or date["iso_day"])
        # A date more than half a year ahead is taken to be the one that has passed.
        days = (today + ahead * DAY for ahead in range(183))
        return next((day for day in days if (day.month, day.day) == (month, number)), None)
    if dates:
        return today + DAY if dates[0]["near"].lower() == "tomorrow" else today
    if weekday := _WEEKDAY.search(text):
        return today + (WEEKDAYS.index(weekday[1].title()) - now.weekday()) % 7 * DAY
    return None
