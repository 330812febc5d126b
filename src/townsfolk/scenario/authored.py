"""From a YAML file to a whole town: names are resolved, and what is missing is supplied."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from townsfolk.mind.calendar import USUAL_LENGTH
from townsfolk.mind.identity import Identity, Seed
from townsfolk.mind.settings import Retrieval, Settings
from townsfolk.mind.whereabouts import serves_food
from townsfolk.scenario import furnishing, rhythm
from townsfolk.scenario.layout import lay_out
from townsfolk.scenario.schema import PlaceSpec, ResidentSpec, refuse, validated
from townsfolk.scenario.town import Gathering, Scenario, ScheduledEvent
from townsfolk.scenario.yaml_tree import Where, YamlFile
from townsfolk.text import as_sentence, suggestion
from townsfolk.world.clock import MINUTE, Hours
from townsfolk.world.places import OUTDOORS, Atlas, Place, Spot

_FIRST_DAY = datetime(2026, 6, 1)
_COMMON_PLACES = (
    PlaceSpec(name="Inn", about="meals, drinks and company", objects=["counter", "tables"]),
    PlaceSpec(name="Square", about="walks, errands and trade", objects=["stalls", "bench"]),
)
_SHORTEST_DAY, _LONGEST_DAY, _LONGEST_SHIFT = 8 * 60, 22 * 60, 12 * 60
_MOST_KNOWN = 40


def read_yaml(path: Path) -> Scenario:
    return _Builder(YamlFile(path)).build()


class _Builder:
    def __init__(self, file: YamlFile) -> None:
        self.file = file
        self.spec = validated(file)
        self.problems: list[str] = []
        self.places: dict[str, Place] = {}
        """By case-folded name."""

    def build(self) -> Scenario:
        spec = self.spec
        self._unique(("places",), [place.name for place in spec.places])
        self._unique(("residents",), [resident.name for resident in spec.residents])
        for n, place in enumerate(spec.places):
            self._declare(("places", n), place)
        jobs = [self._employ(("residents", n), r) for n, r in enumerate(spec.residents)]
        beds = [self._house(("residents", n), r, jobs) for n, r in enumerate(spec.residents)]
        if not spec.places:
            for place in _COMMON_PLACES:
                if place.name.casefold() not in self.places:
                    self._declare((), place)
        public = [place.name for place in self.places.values() if not place.private]
        residents = tuple(
            self._identity(("residents", n), resident, job, bed, public[:_MOST_KNOWN])
            for n, (resident, job, bed) in enumerate(zip(spec.residents, jobs, beds, strict=True))
        )
        start = spec.start or self._first_morning(residents)
        events = self._events(start)
        gatherings = self._gatherings()
        refuse(self.problems)
        places, ground = lay_out(list(self.places.values()))
        given = spec.settings
        settings = Settings(
            Retrieval(**given.retrieval.model_dump()), given.reflection_threshold, given.sight
        )
        name = spec.name or self.file.path.stem
        return Scenario(
            *(name, start, places, ground, residents, events, settings, spec.models),
            topics=tuple(spec.evaluate.topics),
            gatherings=gatherings,
        )

    def _gatherings(self) -> tuple[Gathering, ...]:
        found = []
        for n, spec in enumerate(self.spec.evaluate.gatherings):
            where, end = ("evaluate", "gatherings", n), spec.until or spec.at + USUAL_LENGTH
            if (place := self.places.get(spec.place.casefold())) is None:
                hint = suggestion(spec.place, (known.name for known in self.places.values()))
                self._problem((*where, "place"), f"there is no place '{spec.place}'. {hint}")
            elif end <= spec.at:
                self._problem((*where, "until"), "a gathering must end after it begins.")
            else:
                found.append(Gathering(place.name, spec.at, end))
        return tuple(found)

    def _problem(self, where: Where, message: str) -> None:
        self.problems.append(self.file.problem(where, message))

    def _unique(self, where: Where, names: Iterable[str]) -> None:
        seen = set()
        for n, name in enumerate(names):
            if name.casefold() in seen:
                self._problem((*where, n), f"'{name}' is there twice. Give each its own name.")
            seen.add(name.casefold())

    def _declare(self, where: Where, spec: PlaceSpec) -> Place:
        if spec.name == OUTDOORS:
            self._problem(where, f"'{OUTDOORS}' is where walkers are. Choose another name.")
        self._unique((*where, "rooms"), [*(room.name for room in spec.rooms), *spec.objects])
        for n, room in enumerate(spec.rooms):
            self._unique((*where, "rooms", n, "objects"), room.objects)
        rooms = [furnishing.room(room.name, room.objects, room.capacity) for room in spec.rooms]
        if spec.objects or not rooms or rooms[0].capacity == 1:
            rooms.insert(0, furnishing.room("", spec.objects))
        outdoor = furnishing.is_outdoor(spec.name) if spec.outdoor is None else spec.outdoor
        hours = spec.open if spec.open and spec.open.end - spec.open.start < 24 * 60 else None
        place = Place(spec.name, tuple(rooms), spec.about, hours, spec.capacity, outdoor=outdoor)
        self.places[spec.name.casefold()] = place
        return place

    def _place(self, where: Where, name: str) -> Place:
        """A place that was never declared is supplied, unless it looks like a misspelling."""
        if name.casefold() in self.places:
            return self.places[name.casefold()]
        declared = {place.name.casefold(): place.name for place in self.spec.places}
        if near := difflib.get_close_matches(name.casefold(), declared, 1, 0.85):
            self._problem(
                where,
                f"there is no place '{name}'. Did you mean '{declared[near[0]]}'? "
                "If it is another place, add it under `places:`.",
            )
        return self._declare(where, PlaceSpec.model_construct(name=name))

    def _admit(self, place: Place, name: str) -> Place:
        place = replace(place, members=tuple(dict.fromkeys((*place.members, name))))
        self.places[place.name.casefold()] = place
        return place

    def _employ(self, where: Where, spec: ResidentSpec) -> str | None:
        if spec.work is None:
            if spec.hours:
                self._problem((*where, "hours"), "`hours:` needs `work:`, the place of work.")
            return None
        return self._admit(self._place((*where, "work"), spec.work), spec.name).name

    def _house(self, where: Where, spec: ResidentSpec, jobs: list[str | None]) -> str:
        name, *rooms = [part.strip() for part in (spec.home or "").split("/")]
        if len(rooms) > 1 or "" in rooms or len(name) > 100:
            self._problem((*where, "home"), "a home is a place, or `Place/room`.")
        place = self._place((*where, "home"), name) if name else self._own_house(where, spec)
        public = place.hours or place.capacity or place.name in jobs or serves_food(place)
        place = replace(place, private=not (name and public), outdoor=False)
        place = (
            furnishing.habitable(place) if place.private else furnishing.with_flat(place, spec.name)
        )
        place, room = furnishing.with_bed(place, spec.name, rooms[0] if rooms else None)
        return Spot(self._admit(place, spec.name), room, furnishing.bed_in(room)).path

    def _own_house(self, where: Where, spec: ResidentSpec) -> Place:
        name = f"{spec.name}'s home"
        known = self.places.get(name.casefold())
        return known or self._declare(where, PlaceSpec.model_construct(name=name))

    def _identity(
        self, where: Where, spec: ResidentSpec, work: str | None, bed: str, public: list[str]
    ) -> Identity:
        config = spec.agent_config
        parts = (spec.persona, config.persona, config.interaction_style)
        persona = " ".join(as_sentence(part) for part in parts if part)
        hours = spec.hours or (_shift(self.places[work.casefold()]) if work else None)
        awake = rhythm.waking_hours(persona, hours, spec.wakes, spec.sleeps)
        if not _SHORTEST_DAY <= awake.end - awake.start <= _LONGEST_DAY:
            self._problem(
                where,
                f"{spec.name} would be awake {(awake.end - awake.start) / 60:g} hours a day. "
                "Set `wakes:` and `sleeps:`, such as 7am and 11pm, 8 to 22 hours apart.",
            )
        if spec.hours and not rhythm.awake_for(awake, hours):
            message = (
                f"{spec.name} would be asleep for some of these hours. Move `wakes:` or `sleeps:`."
            )
            self._problem((*where, "hours"), message)
        for n, name in enumerate(spec.knows or ()):
            if name.casefold() not in self.places:
                hint = suggestion(name, (place.name for place in self.places.values()))
                self._problem((*where, "knows", n), f"there is no place '{name}'. {hint}")
        named = (name.casefold() for name in (public if spec.knows is None else spec.knows))
        known = [self.places[name].name for name in named if name in self.places]
        for name in filter(None, (bed.partition("/")[0], work)):
            place = self.places[name.casefold()]
            known += [Spot(place, room).room_path for room in place.rooms]
        return Identity(
            spec.name,
            persona,
            bed,
            awake,
            spec.age,
            " ".join(filter(None, (spec.goal, config.autonomous_goal))),
            dinner=rhythm.dinner_time(persona) if spec.dinner is None else spec.dinner,
            work=work,
            work_hours=hours,
            memories=tuple(Seed(memory.text, memory.importance) for memory in spec.memories),
            knows=tuple(dict.fromkeys(known)),
            inventory=tuple(spec.inventory.items()),
            top_k=config.memory_retrieval,
        )

    def _first_morning(self, residents: tuple[Identity, ...]) -> datetime:
        first = min((event.at for event in self.spec.events), default=None)
        day = datetime(first.year, first.month, first.day) if first else _FIRST_DAY
        morning = day + min(resident.awake.start for resident in residents) * MINUTE
        return min(morning, first) if first else morning

    def _events(self, start: datetime) -> tuple[ScheduledEvent, ...]:
        things = [spot for spot in Atlas(self.places.values()).spots.values() if spot.thing]
        paths: dict[str, list[str]] = {}
        for spot in things:
            assert spot.thing
            paths.setdefault(f"{spot.place.name}/{spot.thing.name}".casefold(), []).append(
                spot.path
            )
        paths |= {spot.path.casefold(): [spot.path] for spot in things}
        events = []
        for n, event in enumerate(self.spec.events):
            found = paths.get("/".join(p.strip() for p in event.object.split("/")).casefold(), [])
            if len(found) == 1:
                events.append(ScheduledEvent(event.at, found[0], event.state))
            else:
                hint = suggestion(event.object, found or (spot.path for spot in things))
                trouble = "more than one" if found else "no"
                self._problem(
                    ("events", n, "object"), f"there is {trouble} '{event.object}'. {hint}"
                )
            if event.at < start:
                self._problem(("events", n, "at"), f"this is before the town starts, at {start}.")
        return tuple(events)


def _shift(place: Place) -> Hours:
    """Someone who works at a place is there while it is open."""
    hours = place.hours or rhythm.OFFICE_HOURS
    return Hours(hours.start, min(hours.end, hours.start + _LONGEST_SHIFT))
