"""The town's history in pieces, so that a page loads only what it is showing."""

from __future__ import annotations

from datetime import datetime

from townsfolk.scenario.town import Scenario
from townsfolk.server.ways import Ways, lacks_a_path
from townsfolk.store import history, records
from townsfolk.store.file import Connection
from townsfolk.store.records import Record, pick
from townsfolk.world.clock import HOUR

STRETCH = 3 * HOUR
_ACTION = "id resident time until manner activity spot partner path".split()
_LINE = "conversation time speaker listeners text".split()


def stretch(connection: Connection, town: Scenario, ways: Ways, number: int) -> Record:
    """Everything needed to draw any moment of the town's `number`th three hours."""
    begins, ends = town.start + number * STRETCH, town.start + (number + 1) * STRETCH
    staying = [name for name, in_town in players(connection, begins).items() if in_town]
    acts = [*history.actions(connection, begins, ends)]
    for name in (*(resident.name for resident in town.residents), *staying):
        last = history.last_actions(connection, name, begins, 2)
        # The action before a walk says where that began.
        acts += last if last and lacks_a_path(last[0]._asdict()) else last[:1]
    doings = [pick(act, *_ACTION) for act in sorted(acts)]
    ways.fill_in(doings)
    lines = history.conversations_during(connection, begins, ends)
    return {
        "actions": doings,
        "lines": [pick(line, *_LINE) for line in sorted(lines, key=lambda line: line.time)],
        "changes": [
            {"time": event.time, "object": event.fields["object"], "state": event.fields["state"]}
            for event in history.events(connection, "object_state")
            if event.time < ends
        ],
    }


def players(connection: Connection, before: datetime = datetime.max) -> dict[str, bool]:
    """Each who has entered the town by then, and whether it has yet to leave."""
    comings = history.events(connection, "player_entered", "player_left")
    return {e.fields["player"]: e.kind == "player_entered" for e in comings if e.time < before}


def bill(connection: Connection) -> Record:
    """As `stats`, but a model in a folder is not given with its path: a replay is for sharing."""
    stats = records.stats(connection)
    models = [name.replace("\\", "/").rstrip("/").rpartition("/")[2] for name in stats["models"]]
    return {name: stats[name] for name in stats.keys() - {"model", "embedder"}} | {"models": models}
