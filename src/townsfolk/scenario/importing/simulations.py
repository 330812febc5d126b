"""A Smallville simulation, once read, as the files of an ordinary scenario."""

from __future__ import annotations

import json
from typing import Any

from townsfolk.mind.identity import Identity, Seed
from townsfolk.scenario.dates import write_clock, write_hours, write_moment, write_times
from townsfolk.scenario.identities import LONGEST_DAY, SHORTEST_DAY
from townsfolk.scenario.maps.tiled_writing import MAP_FILE, map_files
from townsfolk.scenario.town import Scenario
from townsfolk.scenario.writing import Files, town_file, without_gaps
from townsfolk.text import words


def simulation_files(town: Scenario, heading: str) -> Files:
    files = map_files(town.places, town.ground, town.art)
    residents = []
    for number, resident in enumerate(town.residents, 1):
        entry = _entry(resident)
        # A long run leaves thousands of memories, which would bury the rest of the scenario.
        if any(memory.time for memory in resident.memories):
            entry["memories"] = f"memories/{number}-{'-'.join(words(resident.name))[:60]}.jsonl"
            lines = (_line(n, memory) for n, memory in enumerate(resident.memories, 1))
            files[entry["memories"]] = "".join(lines).encode()
        residents.append(entry)
    places = [
        {"name": place.name, "open": write_hours(place.hours) if place.hours else None}
        for place in town.places
    ]
    top = {"name": town.name, "start": write_moment(town.start), "map": MAP_FILE}
    return town_file({**top, "places": places, "residents": residents}, heading) | files


def _entry(resident: Identity) -> dict[str, Any]:
    awake, shift = resident.awake, resident.work_hours
    usable = SHORTEST_DAY <= awake.end - awake.start <= LONGEST_DAY
    return {
        **{"name": resident.name, "age": resident.age, "persona": resident.persona},
        **{"goal": resident.goal, "habits": resident.habits},
        **{"home": "/".join(resident.bed.split("/")[:2]), "work": resident.work},
        "hours": write_hours(shift) if shift else None,
        **(write_times(awake) if usable else {}),
        "dinner": write_clock(resident.dinner),
        "knows": list(resident.knows),
        "memories": [memory.text for memory in resident.memories],
    }


def _line(id: int, memory: Seed) -> str:
    record = {
        **{"id": id, "at": write_moment(memory.time) if memory.time else None},
        **{"kind": memory.kind, "importance": memory.importance, "text": memory.text},
        "evidence": [n + 1 for n in memory.evidence],
    }
    return json.dumps(without_gaps(record), ensure_ascii=False) + "\n"
