"""Choosing where to do something, from the part of the town that a resident knows.

A small model picks from a list of places badly; the nearest description does far better.
"""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime

from townsfolk.language.places import (
    AT_HOME,
    HOME_USES,
    INTIMATE,
    STAFF_ONLY,
    bias_for,
    mentioned_place,
    named_places,
    serves_food,
    uses_of,
    without_place,
)
from townsfolk.mind.state import Mind
from townsfolk.text import words
from townsfolk.world.places import Place, Spot, place_of

_FITS = 0.25


def is_open(mind: Mind, place: Place, start: datetime, end: datetime) -> bool:
    """Whether the resident could spend most of that time there."""
    if place.hours is None or place.name == mind.identity.home:
        return True
    # Staff may come early to get ready, but have no business there after closing.
    if mind.name in place.members and place.hours.include(end):
        return True
    return all(place.hours.include(start + (end - start) * part) for part in (0.25, 0.5))


def place_for(mind: Mind, activity: str, start: datetime, end: datetime) -> str | None:
    """The place that the activity names, if that makes sense, or else the most fitting one.

    None if the place that it needs will be closed.
    """
    identity, public = mind.identity, mind.public_places()
    bare = without_place(activity, mind.commons.atlas)

    def fit(place: Place) -> float:
        about = place.about or uses_of(place.name, *(room.name for room in place.rooms))
        return mind.likeness(bare, f"{place.name}: {about}")

    homely = mind.likeness(bare, HOME_USES)
    if named := mentioned_place(activity, public):
        # People do all sorts of things in a cafe or a park, but do not go running in a shop.
        usual = named_places(f"{identity.persona} {identity.goal} {identity.habits}", [named])
        if usual or named.outdoor or serves_food(named) or fit(named) > homely + 0.02:
            return named.name if is_open(mind, named, start, end) else None
    elif AT_HOME.search(activity):
        return identity.home
    best = max((p for p in public if is_open(mind, p, start, end)), key=fit, default=None)
    return best.name if best and fit(best) >= max(homely, 0.3) else identity.home


def names_another_place(mind: Mind, activity: str, place: str) -> bool:
    named = named_places(activity, mind.commons.atlas.suggested_by(activity))
    return bool(named) and named[0].name != place


def room_named(mind: Mind, place: str, activity: str) -> str:
    """The path of the room that the activity names, or else of the place."""
    said = f" {' '.join(words(activity))} "
    rooms = (spot for spot in _spots(mind, place) if spot.room.name and not spot.thing)
    return next((spot.path for spot in rooms if f" the {spot.room.name.lower()} " in said), place)


def spot_for(mind: Mind, within: str, activity: str, otherwise: str | None = None) -> str:
    """The thing in a place or room that best suits the activity, or just a room if none does."""
    said, place = set(words(activity)), place_of(within)
    spots = [
        spot
        for spot in _spots(mind, place)
        if within in (place, spot.room_path)
        and (not (intimate := INTIMATE.intersection(words(_name(spot)))) or intimate & said)
        and (spot.room.capacity != 1 or said & INTIMATE)
    ]
    fit = {spot.path: _fit(mind, spot, activity) for spot in spots if spot.thing}
    best = max(fit, key=fit.__getitem__, default=None)
    if best and fit[best] >= _FITS:
        return best
    return otherwise or next((spot.path for spot in spots), within)


def _fit(mind: Mind, spot: Spot, activity: str) -> float:
    name, room = _name(spot), spot.room.name
    fit = mind.likeness(activity, uses_of(name, room)) + bias_for(name, room)
    return fit + 0.1 * (name in mind.identity.habits)


def spot_with(mind: Mind, place: str, names: Sequence[str]) -> str:
    """The first spot in `place` with one of `names`, trying them in order, or its first room."""
    spots = _spots(mind, place)
    if place == mind.identity.home and not mind.commons.atlas.places[place].private:
        # Above a shop, meals are cooked and eaten upstairs.
        spots = [spot for spot in spots if spot.room.owners] or spots
    for name in names:
        for spot in spots:
            if f" {name}" in f" {_name(spot).lower()}":
                return spot.path
    return spots[0].path if spots else place


def _spots(mind: Mind, name: str) -> list[Spot]:
    """Where in a place the resident may go and knows the way, its shared rooms first."""
    place = mind.commons.atlas.places[name]
    member = mind.name in place.members
    spots = []
    for room in place.rooms:
        known = Spot(place, room).room_path in mind.state.known
        if (known or room is place.rooms[0]) and (not room.owners or mind.name in room.owners):
            things = room.things if known else ()
            allowed = (t for t in things if member or STAFF_ONLY.isdisjoint(words(t.name)))
            spots += [Spot(place, room, thing) for thing in (None, *allowed)]
    return spots


def _name(spot: Spot) -> str:
    return (spot.thing or spot.room).name
