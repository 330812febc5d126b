"""One resident's mind, as the page inspects it."""

from __future__ import annotations

from datetime import datetime
from itertools import takewhile

from townsfolk.store import decisions, history, past
from townsfolk.store.file import Connection
from townsfolk.store.records import Record, pick
from townsfolk.world.clock import DAY

_SHOWN = ("summary", "new_goals", "plan", "revisions", "calendar", "topics", "attention")
_MEMORY = "id time kind source text importance evidence teller conversation".split()
_CHOICE = "id time kind question options choice odds memories reason by".split()


def stream(connection: Connection, resident: str, after: int = -1) -> Record:
    """Its memories, retrievals and choices since step `after`: enough for any moment."""
    memories = [*history.memories(connection, after, resident=resident)]
    latest = decisions.latest_first(connection, resident=resident)
    choices = [*takewhile(lambda made: made.step > after, latest)][::-1]
    # Lore is in a prompt, and in nobody's stream.
    others = {id for made in choices for id in made.memories} - {memory.id for memory in memories}
    return {
        "step": past.header(connection).step,
        "memories": [pick(memory, *_MEMORY) for memory in memories],
        "choices": [pick(made, *_CHOICE) for made in choices],
        "cited": [pick(history.memory(connection, id), *_MEMORY) for id in sorted(others)],
        "retrievals": [one._asdict() for one in history.retrievals(connection, resident, after)],
    }


def day(connection: Connection, resident: str, start: datetime, number: int) -> Record:
    """Each value that its plan, calendar and the like had in the town's `number`th 24 hours.

    The dormant make no plan, so what it did by routine is given too.
    """
    begins = start + number * DAY
    values = past.changes(connection, resident, _SHOWN, begins, begins + DAY)
    dormant = any(part == "attention" and value != "awake" for _, part, value in values)
    done = history.actions(connection, begins, begins + DAY, resident=resident) if dormant else ()
    return {
        "changes": [{"time": time, "part": part, "value": value} for time, part, value in values],
        "routine": [
            pick(act, "time", "until", "activity", "place") for act in done if act.manner != "walk"
        ],
    }
