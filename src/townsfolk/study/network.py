"""Who is acquainted with whom, by the world's records."""

from __future__ import annotations

from datetime import datetime

from townsfolk.language.names import Names
from townsfolk.store import history, past
from townsfolk.store.file import Connection
from townsfolk.store.records import Record, iso


def first_memories(connection: Connection) -> dict[tuple[str, str], tuple[datetime, bool]]:
    """By (resident, other): the time of its first memory naming them, and if it is a seed."""
    names = Names(r.name for r in past.scenario(connection).residents)
    found: dict[tuple[str, str], tuple[datetime, bool]] = {}
    for memory in history.memories(connection):
        for other in names.named_in(memory.text):
            if other != memory.resident:
                found.setdefault((memory.resident, other), (memory.time, memory.source == "seeded"))
    return found


def acquaintances(connection: Connection) -> list[Record]:
    """Each pair that has talked or whose memories name each other, from when and how that began."""
    known = first_memories(connection)
    talked: dict[tuple[str, str], datetime] = {}
    for event in history.events(connection, "conversation"):
        talked.setdefault(
            (min(event.fields["residents"]), max(event.fields["residents"])), event.time
        )
    found = []
    for a, b in sorted({*talked, *((a, b) for a, b in known if a < b and (b, a) in known)}):
        ways = [(talked[a, b], "talked")] if (a, b) in talked else []
        if (a, b) in known and (b, a) in known:
            (first, seeded), (second, too) = known[a, b], known[b, a]
            ways.append((max(first, second), "seeded" if seeded and too else "met"))
        time, how = min(ways)
        spoke = iso(talked[a, b]) if (a, b) in talked else None
        found.append({"residents": [a, b], "time": iso(time), "how": how, "talked": spoke})
    return sorted(found, key=lambda pair: pair["time"])
