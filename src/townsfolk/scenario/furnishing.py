"""The rooms and things that are supplied where an author left them out."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import cache, lru_cache

from townsfolk.scenario.files import folded
from townsfolk.text import unaccented, words
from townsfolk.world.places import Place, Room, Thing

_BATHROOM = frozenset(("bathroom", "toilet", "washroom", "restroom", "privy", "lavatory"))
_OUTDOOR = frozenset("green park garden square field beach quay meadow woods allotments".split())
_PLACES = _OUTDOOR | frozenset(
    "avenue bakery bank bar brewery cafe cannery center centre church clinic college cottage court "
    "depot diner docks factory farm flat forge garage gym hall harbor harbour hospital hotel house "
    "inc inn lab lane library lodge ltd manor market mill mine museum office pharmacy pub road "
    "restaurant school shop smithy st station store street studio tavern university "
    "room workshop".split()
)
_A_KIND = re.compile(r"(?:home )?office|(?:town|farm|row|council|family|studio) (?:house|flat)")
_FURNITURE = {
    "living room": ("sofa", "table", "desk", "bookshelf"),
    "kitchen": ("stove", "kitchen sink", "fridge"),
    "bathroom": ("shower", "basin", "toilet"),
    "bedroom": ("bed", "wardrobe"),
}


def room(name: str, things: list[str], capacity: int | None = None) -> Room:
    usual = next((some for kind, some in _FURNITURE.items() if kind in name.lower()), ())
    capacity = capacity or (1 if is_bathroom(name) else None)
    return Room(name, tuple(Thing(thing) for thing in things or usual), capacity)


@lru_cache(maxsize=1024)
def is_bathroom(name: str) -> bool:
    return not _BATHROOM.isdisjoint(words(name))


def sounds_like_a_place(name: str, home: bool) -> bool:
    """Mill, Café du Port and Oake Cottage do. Teacher, Bank Clerk and Terraced House do not."""
    said = words(unaccented(folded(name))) or [""]
    heads = {said[-1], *said[: len(said) > 2 or said[-1].isdigit()]}
    if _A_KIND.fullmatch(" ".join(said)):
        return False
    if len(said) == 1 or "'s " in name:
        return name.endswith("'s home") or (bool(heads & _PLACES) and (" " in name or not home))
    vague = re.search(
        r" [a-z]+$|(?i:\b(?:at|in|detached|terraced|rented|shared|bedroom)\b|/)", name
    )
    return bool(heads & _PLACES) and not vague


def is_outdoor(name: str) -> bool:
    return not _OUTDOOR.isdisjoint(words(name)[-1:])


def bed_in(room: Room) -> Thing | None:
    return next((thing for thing in room.things if _is_bed(thing.name)), None)


@lru_cache(maxsize=1024)
def _is_bed(name: str) -> bool:
    return words(name)[-1:] == ["bed"]


def house_for(owner: str) -> Place:
    """A house that nobody else has a claim on. Thousands may be wanted, so it is made once."""
    *shared, bedroom = _plain_house().rooms
    rooms = (*shared, Room(bedroom.name, bedroom.things, owners=(owner,)))
    return Place(house_of(owner), rooms, private=True)


def house_of(owner: str) -> str:
    return f"{owner}'s home"


@cache
def _plain_house() -> Place:
    return with_bed(habitable(Place("", (Room(""),))), "", None)[0]


def habitable(place: Place) -> Place:
    """The place with somewhere to sit, cook and wash."""
    return replace(place, rooms=_habitable(place.rooms))


@lru_cache(maxsize=16)
def _habitable(given: tuple[Room, ...]) -> tuple[Room, ...]:
    rooms = list(given)
    if not rooms[0].name and not rooms[0].things:
        rooms[0] = room("living room", [])
    elif bed_in(rooms[0]) or rooms[0].capacity:
        rooms.insert(0, room(_unused("living room", rooms), []))
    names = {w for r in rooms for w in words(" ".join([r.name, *(t.name for t in r.things)]))}
    if names.isdisjoint(("kitchen", "stove", "hearth", "oven")):
        rooms.append(room("kitchen", []))
    if not any(is_bathroom(r.name) for r in rooms):
        rooms.append(room("bathroom", []))
    return tuple(rooms)


def with_flat(place: Place, lodger: str) -> Place:
    """A public place with private quarters, which `lodger` shares with whoever else lives there."""
    rooms = {r.name: r for r in place.rooms}
    for name in ("private living room", "private kitchen", "private bathroom"):
        quarter = rooms.get(name) or room(name, [])
        rooms[name] = replace(quarter, owners=(*quarter.owners, lodger))
    return replace(place, rooms=tuple(rooms.values()))


def with_bed(place: Place, sleeper: str, room_name: str | None) -> tuple[Place, Room]:
    """The place with a bed for `sleeper`: in the named room, a spare bedroom, or a new one."""
    rooms = list(place.rooms)
    if room_name is None:
        spare = (r.name for r in rooms if bed_in(r) and not r.owners)
        taken = any(r.owners for r in rooms)
        room_name = next(spare, _unused(f"{sleeper}'s bedroom" if taken else "bedroom", rooms))
    at = next((n for n, r in enumerate(rooms) if r.name.lower() == room_name.lower()), len(rooms))
    chosen = rooms[at] if at < len(rooms) else room(room_name, list(_FURNITURE["bedroom"]))
    things = chosen.things if bed_in(chosen) else (Thing("bed"), *chosen.things)
    # Everyone comes in through the first room, so it belongs to nobody.
    chosen = replace(chosen, things=things, owners=(*chosen.owners, sleeper) if at else ())
    rooms[at : at + 1] = [chosen]
    return replace(place, rooms=tuple(rooms)), chosen


def _unused(name: str, rooms: list[Room]) -> str:
    taken = {r.name.lower() for r in rooms}
    candidates = (name, *(f"{name} {n}" for n in range(2, len(rooms) + 3)))
    return next(candidate for candidate in candidates if candidate.lower() not in taken)
