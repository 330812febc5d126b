"""A day by routine, for a resident whom nobody is watching. It needs no model."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime
from functools import lru_cache

from townsfolk.actions.do import Do
from townsfolk.language.places import named_places
from townsfolk.language.sentences import sentences
from townsfolk.language.weekdays import days_in
from townsfolk.mind.plan import Entry, lineage
from townsfolk.mind.planning import execution
from townsfolk.mind.planning.calendar import entry_for
from townsfolk.mind.planning.location import is_open, places_to_go
from townsfolk.mind.planning.outline import WINDING_DOWN, Slot, outline, waking_day, work_shift
from townsfolk.mind.state import Mind
from townsfolk.text import listed
from townsfolk.world.clock import HOUR, MINUTE
from townsfolk.world.places import Place

_GOES_OUT, _EATS_OUT, _PURSUES, _MOST_HAUNTS = 0.75, 0.5, 0.25, 4


def next_intent(mind: Mind, now: datetime) -> Do:
    return execution.next_intent(mind, now, _by_routine)


def at_leisure(mind: Mind, now: datetime) -> bool:
    (wake, bed), shift = waking_day(mind, now), work_shift(mind, now)
    booked = any(entry.covers(now) for entry in mind.state.revisions)
    return wake + HOUR <= now < bed - HOUR and not booked and not (shift and shift[0] <= now)


def take_up_routine(mind: Mind, now: datetime, for_good: bool) -> None:
    """Make the routine its plan: for the rest of the day, or until it has thought of a better."""
    wake, bed = waking_day(mind, now)
    if wake <= now < bed - WINDING_DOWN and not lineage(mind.state.plan, now):
        slots = (slot for slot in outline(mind, wake, bed) if slot.end > now)
        day = tuple(_entry(mind, slot) for slot in slots)
        mind.change(plan=day, day=wake if for_good else mind.state.day)


def _by_routine(mind: Mind, now: datetime) -> list[Entry]:
    wake, bed = waking_day(mind, now)
    if not wake <= now < bed - WINDING_DOWN:
        rises = wake if now < wake else max(bed, waking_day(mind, bed)[0])
        entry = Entry(now, rises, "sleeping", mind.identity.bed, manner="sleep")
    elif planned := lineage(mind.state.plan, now):
        entry = planned[0]
    else:
        entry = _entry(mind, next(slot for slot in outline(mind, wake, bed) if slot.end > now))
    # A few minutes of its own keep a large town from all moving at one instant.
    return [replace(entry, end=entry.end + mind.chance("lateness").randrange(600) * MINUTE // 60)]


def _entry(mind: Mind, slot: Slot) -> Entry:
    identity, luck = mind.identity, mind.chance("routine", slot.start)
    activity, place = "resting", identity.home
    if slot.appointment:
        return replace(entry_for(slot.appointment), start=slot.start, end=slot.end)
    if slot.kind == "morning":
        return Entry(slot.start, slot.end, "getting up and having breakfast", place)
    if slot.kind == "work" and identity.work:
        makes = identity.calling.makes.keys() - {mind.commons.charter.money}
        activity, place = f"making {listed(sorted(makes))}" if makes else "working", identity.work
    elif slot.kind == "free":
        places = mind.commons.atlas.places
        pursuits = [p for p in mind.commons.own.actions if _open(mind, [places[p.where]], slot)]
        if pursuits and luck.random() < _PURSUES:
            pursuit = luck.choice(pursuits)
            return Entry(slot.start, slot.end, pursuit.name, pursuit.where)
        if kept := _open(mind, _of_the_day(mind, slot.start), slot):
            activity, place = "passing the time", luck.choice(kept).name
        elif luck.random() < _GOES_OUT and (haunts := _open(mind, _haunts(mind), slot)):
            activity, place = "passing the time", luck.choice(haunts).name
    else:
        eateries = _open(mind, [p for p in _public(mind) if p.serves_food], slot)
        if eateries and luck.random() < _EATS_OUT:
            place = luck.choice(eateries).name
        elif identity.work and slot.at_work:
            place = identity.work
        return Entry(slot.start, slot.end, f"eating {slot.kind}", place)
    return Entry(slot.start, slot.end, activity, place, "item")


def _public(mind: Mind) -> list[Place]:
    return [place for place in places_to_go(mind) if place.name != mind.identity.work]


@lru_cache(maxsize=2**15)
def _habits(text: str) -> list[tuple[str, set[int]]]:
    """Each with the days that it is for, if it is not for all of them."""
    named = ((habit, days_in(habit, shortest=6)) for habit in sentences(text))
    return [(habit, days if len(days) < 7 else set()) for habit, days in named]


def _of_the_day(mind: Mind, now: datetime) -> list[Place]:
    """Where its habits take it on this day of the week."""
    today = [habit for habit, days in _habits(mind.identity.habits) if now.weekday() in days]
    return named_places(" ".join(today), _public(mind)) if today else []


def _haunts(mind: Mind) -> list[Place]:
    """Where its author says that it goes or it has chosen to, and a few sociable places."""
    public = _public(mind)
    daily = " ".join(habit for habit, days in _habits(mind.identity.habits) if not days)
    named = named_places(daily, public) if daily else []
    named += [place for place in public if place.name in mind.state.place_leanings]
    sociable = [place for place in public if place.serves_food or not place.members] or public
    return [
        *named,
        *named,
        *mind.chance("haunts").sample(sociable, min(_MOST_HAUNTS, len(sociable))),
    ]


def _open(mind: Mind, places: list[Place], slot: Slot) -> list[Place]:
    arrival = slot.start + 30 * MINUTE
    fitting = (place for place in places if is_open(mind, place, slot.start, slot.end))
    return [
        p for p in fitting if p.open_to(mind.name, slot.start) and p.open_to(mind.name, arrival)
    ]
