"""Where a resident could go, in the part of the town that it knows."""

from __future__ import annotations

from datetime import datetime

from townsfolk.mind.leanings import incline, is_against
from townsfolk.mind.state import Mind
from townsfolk.world.clock import HOUR
from townsfolk.world.places import Place, Spot, distance, place_of

_FITS = 0.3


def is_open(mind: Mind, place: Place, start: datetime, end: datetime) -> bool:
    """Whether the resident could spend most of that time there."""
    if place.hours is None or place.name == mind.identity.home:
        return True
    # Staff may come early to get ready, but have no business there after closing.
    if mind.name in place.members and place.hours.include(end):
        return True
    return all(place.hours.include(start + (end - start) * part) for part in (0.25, 0.5))


def shuns(mind: Mind, path: str) -> bool:
    return mind.state.place_leanings.get(place_of(path)) == "shuns"


def skip(mind: Mind, place: str, day: datetime) -> None:
    incline(mind, _visit(place, day), False, mind.stream.last_id)


def skips(mind: Mind, place: str, day: datetime) -> bool:
    """Whether it has chosen not to go there on that day."""
    return is_against(mind, _visit(place, day))


def _visit(place: str, day: datetime) -> str:
    return f"visit {place} {day:%Y-%m-%d}"


def places_to_go(mind: Mind) -> list[Place]:
    return [place for place in mind.public_places() if not shuns(mind, place.name)]


def refuge(mind: Mind, danger: str, now: datetime) -> str:
    """Home or, if the danger is there, the nearest place that is open."""
    atlas, bed = mind.commons.atlas, mind.identity.bed
    others = (place for place in places_to_go(mind) if place.name != place_of(danger))
    near = [place.name for place in others if is_open(mind, place, now, now + HOUR)]
    if place_of(danger) != mind.identity.home:
        return atlas[bed].room_path
    tile = atlas[danger].tile
    return min(near, key=lambda name: distance(tile, atlas[name].tile), default=place_of(bed))


def spot_for(mind: Mind, place: str, purpose: str) -> str:
    """The thing in a place that is nearest in meaning to `purpose`, or else its first room."""
    spots = spots_in(mind, place)
    best = max(spots, key=lambda spot: fit(mind, spot, purpose), default=None)
    if best is None:
        return place
    return (best if fit(mind, best, purpose) >= _FITS else spots[0]).path


def fit(mind: Mind, spot: Spot, purpose: str) -> float:
    return mind.likeness(purpose, (spot.thing or spot.room).name or spot.place.name)


def spots_in(mind: Mind, name: str) -> list[Spot]:
    """Where in a place the resident may go and knows the way, its shared rooms first."""
    place, spots = mind.commons.atlas.places[name], []
    for room in place.rooms:
        known = Spot(place, room).room_path in mind.state.known
        if (known or room is place.rooms[0]) and (not room.owners or mind.name in room.owners):
            spots += [Spot(place, room, thing) for thing in (None, *(room.things if known else ()))]
    if name == mind.identity.home and not place.private:
        # Above a shop, home is upstairs.
        spots.sort(key=lambda spot: not spot.room.owners)
    return spots
