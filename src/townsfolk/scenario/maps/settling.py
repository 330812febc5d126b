"""Moving people into places that were drawn, without moving any walls."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from townsfolk.mind.identity import Identity
from townsfolk.scenario import furnishing
from townsfolk.scenario.schema import PlaceSpec, RoomSpec
from townsfolk.text import words
from townsfolk.world.places import Place, Room, Spot, Thing


def with_more(drawn: Sequence[Room], spec: PlaceSpec) -> list[Room]:
    """The drawn rooms, with whatever the scenario adds to them."""
    rooms = {room.name.casefold(): room for room in drawn}
    main = RoomSpec.model_construct(name=drawn[0].name, objects=spec.objects)
    for added in (main, *spec.rooms):
        room = rooms.get(added.name.casefold()) or furnishing.room(added.name, added.objects)
        there = {thing.name.casefold() for thing in room.things}
        more = (Thing(name) for name in added.objects if name.casefold() not in there)
        things, capacity = (*room.things, *more), added.capacity or room.capacity
        rooms[added.name.casefold()] = replace(room, things=things, capacity=capacity)
    return list(rooms.values())


def with_sleeper(place: Place, sleeper: str, room_name: str | None) -> tuple[Place, Room]:
    """The named room as it was drawn; else a drawn bed, shared if need be; else a new bedroom."""
    named = [r for r in place.rooms if r.name.casefold() == (room_name or "/").casefold()]
    beds = [r for r in place.rooms if r.floor and furnishing.bed_in(r) and not room_name]
    chosen = min(named or beds, key=lambda room: len(room.owners), default=None)
    if chosen is None:
        return furnishing.with_bed(place, sleeper, room_name)
    taken = replace(chosen, owners=(*chosen.owners, sleeper))
    return replace(place, rooms=tuple(taken if r is chosen else r for r in place.rooms)), taken


def settled(place: Place, residents: Sequence[Identity]) -> Place:
    """The place with its rooms' owners, and a room for visitors first."""
    household = [resident for resident in residents if resident.home == place.name]
    rooms = [replace(room, owners=_owners(place, room, household)) for room in place.rooms]
    # Visitors come into a shared room with somewhere to sit.
    rooms.sort(
        key=lambda r: (r.capacity == 1, bool(r.owners), bool(furnishing.bed_in(r)), -len(r.things))
    )
    rooms.sort(key=lambda room: (room.name != "", "common" not in room.name))
    rooms[0] = replace(rooms[0], owners=())
    return replace(place, rooms=tuple(rooms))


def _owners(place: Place, room: Room, household: list[Identity]) -> tuple[str, ...]:
    path = f"{Spot(place, room).room_path}/"
    named = (r for r in household if f"{r.bed}/".startswith(path) or r.name in room.name)
    if owners := tuple(resident.name for resident in named):
        return owners
    for sign, pronouns in ((("man", "men"), {"he", "his"}), (("woman", "women"), {"she", "her"})):
        if "".join(words(room.name)[:1]) in sign:
            described = (r for r in household if pronouns & set(words(f"{r.persona} {r.goal}")))
            return tuple(resident.name for resident in described)
    return ()
