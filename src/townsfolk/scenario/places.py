"""A town's places: those on its map, those declared, and those supplied to meet a need."""

from __future__ import annotations

import difflib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

from townsfolk.mind.identity import Identity
from townsfolk.scenario import furnishing
from townsfolk.scenario.document import Document, Where
from townsfolk.scenario.files import folded
from townsfolk.scenario.maps import settling
from townsfolk.scenario.maps.floorplan import Floorplan
from townsfolk.scenario.schema import PlaceSpec, ResidentSpec
from townsfolk.scenario.values import MAX_NAME, MAX_PARTS
from townsfolk.text import suggestion, words
from townsfolk.world.places import OUTDOORS, Place, Room, Spot

_COMMON_PLACES = (
    PlaceSpec(name="Inn", about="meals, drinks and company", objects=["counter", "tables"]),
    PlaceSpec(name="Square", about="walks, errands and trade", objects=["stalls", "bench"]),
)
_MOST_KNOWN, _MOST_SUGGESTED = 40, 300


def check_unique(document: Document, where: Where, names: Iterable[str]) -> None:
    first: dict[str, int] = {}
    for n, name in enumerate(names):
        if (earlier := first.setdefault(folded(name), n)) != n:
            line = document.position((*where, earlier)).line
            document.problem(
                (*where, n), f"'{name}' is there twice (see line {line}). Give each its own name."
            )


class Estate:
    def __init__(self, document: Document, specs: list[PlaceSpec], plan: Floorplan | None) -> None:
        self._document = document
        self._drawn = {folded(place.name): place for place in plan.places} if plan else {}
        self.places = dict(self._drawn)
        """By `folded` name."""
        self._members: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._workplaces: set[str] = set()
        self._none_declared = not specs
        check_unique(document, ("places",), [spec.name for spec in specs])
        for n, spec in enumerate(specs):
            if plan and folded(spec.name) not in self._drawn:
                self._doubt(("places", n), spec.name, self._drawn, "")
                document.notes.append(f"'{spec.name}' is not on the map, so it gets open ground.")
            self._declare(("places", n), spec)
        self._named = dict(self.places)

    def find(self, where: Where, name: str) -> Place | None:
        if (place := self.places.get(folded(name))) is None:
            likeliest = islice(self.places.values(), _MOST_SUGGESTED)
            hint = suggestion(name, (known.name for known in likeliest))
            self._document.problem(where, f"there is no place '{name}'. {hint}")
        return place

    def employ(self, where: Where, spec: ResidentSpec) -> str | None:
        if spec.work is None:
            return None
        place = self._wanted((*where, "work"), spec.work)
        self._members[place.name][spec.name] = None
        self._workplaces.add(place.name)
        return place.name

    def house(self, where: Where, spec: ResidentSpec) -> str:
        """The path of the resident's bed. Everyone has been employed by now."""
        name, *rooms = [part.strip() for part in (spec.home or "").split("/")]
        if len(rooms) > 1 or "" in rooms or len(name) > MAX_NAME:
            self._document.problem((*where, "home"), "a home is a place, or `Place/room`.")
        own = folded(furnishing.house_of(spec.name))
        if not name and own not in self.places:
            place = self.places[own] = furnishing.house_for(spec.name)
            self._members[place.name][spec.name] = None
            return Spot(place, place.rooms[-1], furnishing.bed_in(place.rooms[-1])).path
        place = self._wanted((*where, "home"), name) if name else self.places[own]
        self._members[place.name][spec.name] = None
        private = not (name and self._is_public(place))
        room_name = rooms[0] if rooms else None
        if len(place.rooms) > 3 * MAX_PARTS:
            message = f"{place.name} would need over {3 * MAX_PARTS} rooms. Use more homes."
            self._document.problem(self._document.position(where[:1]), message)
            return place.name
        if folded(place.name) in self._drawn:
            place, room = settling.with_sleeper(place, spec.name, room_name)
        else:
            if not private:
                place = furnishing.with_flat(place, spec.name)
            elif not place.private:
                place = furnishing.habitable(place)
            place, room = furnishing.with_bed(place, spec.name, room_name)
        self.places[folded(place.name)] = replace(place, private=private, outdoor=False)
        return Spot(place, room, furnishing.bed_in(room)).path

    def add_somewhere_to_meet(self) -> None:
        for key in self._drawn:
            place = self.places[key]
            if any(map(furnishing.bed_in, place.rooms)) and not self._is_public(place):
                self.places[key] = replace(place, private=True)
        if self._none_declared and all(self.places[key].private for key in self._drawn):
            for spec in _COMMON_PLACES:
                if folded(spec.name) not in self.places:
                    self._declare((), spec)

    @cached_property
    def well_known(self) -> list[str]:
        """What everyone knows of, once everyone is housed."""
        return [place.name for place in self.places.values() if not place.private][:_MOST_KNOWN]

    def finished(self, residents: Sequence[Identity]) -> list[Place]:
        places = zip(self.places, self.with_members(), strict=True)
        return [settling.settled(p, residents) if key in self._drawn else p for key, p in places]

    def with_members(self) -> list[Place]:
        return [replace(p, members=tuple(self._members[p.name])) for p in self.places.values()]

    def _is_public(self, place: Place) -> bool:
        staffed = place.name in self._workplaces
        return bool(place.hours or place.capacity or staffed or place.serves_food)

    def _wanted(self, where: Where, name: str) -> Place:
        """A place that was never declared is supplied, unless it looks like a misspelling."""
        if folded(name) not in self.places:
            self._doubt(
                where, name, self._named, " If it is another place, add it under `places:`."
            )
            self._check_name(where, name)
            self._note_if_short_for_another(where, name)
        return self._supplied(name)

    def _note_if_short_for_another(self, where: Where, name: str) -> None:
        for known in islice(self._named.values(), _MOST_SUGGESTED):
            if f" {folded(name)} " in f" {folded(known.name)} ":
                at = self._document.position(where)
                self._document.notes.append(f"{at}: '{name}' is a new place, not '{known.name}'.")
                return

    def _supplied(self, name: str) -> Place:
        if (key := folded(name)) not in self.places:
            self.places[key] = Place(name, (Room(""),), outdoor=furnishing.is_outdoor(name))
        return self.places[key]

    def _doubt(self, where: Where, name: str, known: dict[str, Place], advice: str) -> None:
        for near in difflib.get_close_matches(folded(name), known, 1, 0.85):
            # "Flat 12" beside "Flat 11" is no slip.
            if not all(word.isdigit() for word in set(words(name)) ^ set(words(near)) or "?"):
                hint = f"Did you mean '{known[near].name}'?{advice}"
                self._document.problem(where, f"there is no place '{name}'. {hint}")

    def _check_name(self, where: Where, name: str) -> None:
        if name == OUTDOORS:
            self._document.problem(where, f"'{name}' is where walkers are. Choose another name.")

    def _declare(self, where: Where, spec: PlaceSpec) -> None:
        self._check_name(where, spec.name)
        parts = [*(room.name for room in spec.rooms), *spec.objects]
        check_unique(self._document, (*where, "rooms"), parts)
        for n, room in enumerate(spec.rooms):
            check_unique(self._document, (*where, "rooms", n, "objects"), room.objects)
        drawn = self._drawn.get(folded(spec.name))
        if drawn:
            rooms = settling.with_more(drawn.rooms, spec)
        else:
            rooms = [furnishing.room(room.name, room.objects, room.capacity) for room in spec.rooms]
            if spec.objects or not rooms or rooms[0].capacity == 1:
                rooms.insert(0, furnishing.room("", spec.objects))
        outdoor = furnishing.is_outdoor(spec.name) if spec.outdoor is None else spec.outdoor
        always = spec.open and not spec.open.week and spec.open.end - spec.open.start >= 24 * 60
        hours = None if always else spec.open
        name, about = (drawn.name, spec.about or drawn.about) if drawn else (spec.name, spec.about)
        place = Place(name, tuple(rooms), about, hours, spec.capacity, outdoor=outdoor)
        self.places[folded(name)] = place
