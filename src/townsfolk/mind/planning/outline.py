"""The shape of a day, by rule. A small model fills in times badly, and activities well."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Literal, get_args

from townsfolk.mind.plan import divide
from townsfolk.mind.planning.location import shuns
from townsfolk.mind.state import Appointment, Mind
from townsfolk.world.clock import DAY, HOUR, MINUTE, midnight

FEWEST_ITEMS, MOST_ITEMS = 5, 8
WINDING_DOWN = 20 * MINUTE
GETTING_UP = 45 * MINUTE
_MEAL = HOUR
_SHORTEST_FREE, _LONGEST_FREE = 45 * MINUTE, 4 * HOUR

SlotKind = Literal["morning", "lunch", "dinner", "work", "appointment", "free"]
_SPARE = ("free", "work")
# A shift or an appointment ends when it ends, but these can take up some slack.
_ELASTIC = ("morning", "lunch", "dinner", "free")


@dataclass(frozen=True)
class Slot:
    start: datetime
    end: datetime
    kind: SlotKind
    appointment: Appointment | None = None
    at_work: bool = False
    """Whether it is a meal in the middle of a shift."""

    @property
    def length(self) -> timedelta:
        return self.end - self.start


def waking_day(mind: Mind, now: datetime) -> tuple[datetime, datetime]:
    """Rising and bedtime, of the day that holds `now` or, during the night, of the next."""
    wake, bed = mind.identity.awake.current_or_next(now - DAY)
    while True:
        rise, retire = wake, bed
        tomorrow = mind.identity.awake.current_or_next(bed)
        half_night = (tomorrow[0] - bed) / 2
        for appointment in mind.state.calendar:
            if wake - half_night <= appointment.start < bed + half_night:
                rise = min(rise, appointment.start - GETTING_UP)
                retire = max(retire, appointment.end + WINDING_DOWN)
        # A world that opens at midnight finds its night owls in bed, not planning an hour's day.
        if now < retire and retire - mind.commons.start > 3 * HOUR:
            return rise, retire
        wake, bed = tomorrow


def work_shift(mind: Mind, day: datetime) -> tuple[datetime, datetime] | None:
    hours, quit = mind.identity.work_hours, shuns(mind, mind.identity.work or "")
    return hours.current_or_next(day) if hours and not quit else None


def outline(mind: Mind, wake: datetime, bed: datetime) -> list[Slot]:
    """Slots that cover the day without a gap, from rising to winding down."""
    lunch = midnight(wake) + 12 * HOUR + mind.chance("lunch", wake).choice((0, 30)) * MINUTE
    dinner = midnight(wake) + mind.identity.dinner * MINUTE
    return list(_outline(wake, bed, work_shift(mind, wake), mind.state.calendar, lunch, dinner))


@lru_cache(maxsize=2**15)
def _outline(
    wake: datetime,
    bed: datetime,
    shift: tuple[datetime, datetime] | None,
    calendar: tuple[Appointment, ...],
    lunch: datetime,
    dinner: datetime,
) -> list[Slot]:
    """A dormant resident asks for it at every step."""
    end = bed - WINDING_DOWN
    slots = [Slot(wake, end, "free")]
    slots = _lay(slots, Slot(wake, wake + HOUR, "morning"))
    if shift:
        slots = _lay(slots, Slot(max(shift[0], wake + 30 * MINUTE), shift[1], "work"))
    for appointment in calendar:
        slots = _lay(slots, Slot(appointment.start, appointment.end, "appointment", appointment))
    if not wake + 6 * HOUR <= dinner <= end - _MEAL:
        dinner = end - 3 * HOUR
    if not wake + 3 * HOUR <= lunch <= dinner - 3 * HOUR:
        lunch = min(wake + 3.5 * HOUR, dinner - 3 * HOUR)
    if (late := _meal(slots, "lunch", lunch)).end + 1.5 * HOUR <= dinner:
        slots = _lay(slots, late)
    slots = _lay(slots, _meal(slots, "dinner", dinner))
    return _between_five_and_eight(slots)


def _meal(slots: list[Slot], kind: SlotKind, start: datetime) -> Slot:
    """A meal waits for the end of an appointment, or of a shift that is nearly over."""
    for slot in slots:
        if slot.start < start + _MEAL and start < slot.end and slot.kind != "free":
            if slot.kind == "work" and slot.start > start:
                start = slot.start - _MEAL
            elif slot.kind != "work" or slot.end - start <= 2 * HOUR:
                start = slot.end
    clashes = any(
        slot.kind not in ("free", "work") and slot.start < start + _MEAL and start < slot.end
        for slot in slots
    )
    at_work = any(slot.kind == "work" and slot.start <= start < slot.end for slot in slots)
    return Slot(start, start if clashes else start + _MEAL, kind, at_work=at_work)


def _lay(slots: list[Slot], new: Slot) -> list[Slot]:
    """Put `new` over whatever was there, within the day."""
    new = replace(new, start=max(new.start, slots[0].start), end=min(new.end, slots[-1].end))
    if new.end <= new.start:
        return slots
    before = [replace(s, end=min(s.end, new.start)) for s in slots if s.start < new.start]
    after = [replace(s, start=max(s.start, new.end)) for s in slots if s.end > new.end]
    return [*before, new, *after]


def _between_five_and_eight(slots: list[Slot]) -> list[Slot]:
    for slot in [s for s in slots[1:] if s.kind == "free" and s.length < _SHORTEST_FREE]:
        slots = _absorb(slots, slot, _ELASTIC)
    while len(slots) > MOST_ITEMS and (spare := [s for s in slots[1:] if s.kind in _SPARE]):
        shortest = min(spare, key=lambda s: s.length * (1 if s.kind == "free" else 3))
        fewer = _absorb(slots, shortest, _ELASTIC)
        slots = fewer if fewer != slots else _absorb(slots, shortest, get_args(SlotKind))
    while len(slots) < MOST_ITEMS and (spare := [s for s in slots if s.kind in _SPARE]):
        few = len(slots) < FEWEST_ITEMS
        longest = max(spare, key=lambda s: s.length * (few or s.kind == "free"))
        too_long = longest.kind == "free" and longest.length > _LONGEST_FREE
        if not too_long and not (few and longest.length >= HOUR):
            break
        at = slots.index(longest)
        halves = divide(longest.start, longest.end, 2)
        middle = halves[1][0] - (halves[1][0] - longest.start) % (30 * MINUTE)
        slots[at : at + 1] = [replace(longest, end=middle), replace(longest, start=middle)]
    return slots


def _absorb(slots: list[Slot], slot: Slot, kinds: tuple[str, ...]) -> list[Slot]:
    """Give the slot's time to a neighbour of one of `kinds`, if it has one."""
    if slot not in slots:
        return slots
    at = slots.index(slot)
    before, after = slots[:at], slots[at + 1 :]
    if before[-1].kind in kinds:
        return [*before[:-1], replace(before[-1], end=slot.end), *after]
    if after and after[0].kind in kinds:
        return [*before, replace(after[0], start=slot.start), *after[1:]]
    return slots
