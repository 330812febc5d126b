"""The town's history in pieces, so that a page loads only what it is showing."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime

from townsfolk.scenario.town import Scenario
from townsfolk.store import history, records
from townsfolk.store.file import Connection
from townsfolk.store.records import Record, pick
from townsfolk.world.clock import HOUR
from townsfolk.world.paths import Paths
from townsfolk.world.places import Atlas

STRETCH = 3 * HOUR
_ACTION = "id resident time until manner activity spot partner path".split()
_LINE = "conversation time speaker listeners text".split()
# Finding ways takes time from a served town. Past this many, walkers go as the crow flies.
_MOST_WALKS = 500


class Ways:
    """The dormant walk without a path. The page is given one, so that they are seen on the road."""

    def __init__(self, town: Scenario) -> None:
        self.town, self._atlas, self._paths = town, Atlas(town.places), Paths(town.ground)

    def filled_in(self, acts: list[history.Act]) -> Iterator[Record]:
        """A walk begins where the last action left the walker, or in bed."""
        stood, left = {resident.name: resident.bed for resident in self.town.residents}, _MOST_WALKS
        for act in sorted(acts):
            start, stood[act.resident], shown = (
                stood.get(act.resident),
                act.spot,
                pick(act, *_ACTION),
            )
            if left and start and _lacks_a_path(act):
                ends = self._atlas[start].tile, self._atlas[act.spot].tile
                shown["path"], left = self._paths.between(*ends) or (), left - 1
            yield shown


def _lacks_a_path(act: history.Act) -> bool:
    return act.manner == "walk" and not act.path


def stretch(connection: Connection, ways: Ways, number: int) -> Record:
    """Everything needed to draw any moment of the town's `number`th three hours."""
    begins = ways.town.start + number * STRETCH
    ends = begins + STRETCH
    staying = [name for name, in_town in players(connection, begins).items() if in_town]
    acts = [*history.actions(connection, begins, ends)]
    for name in (*(resident.name for resident in ways.town.residents), *staying):
        last = history.last_actions(connection, name, begins, 2)
        # The action before a walk says where that began.
        acts += last if last and _lacks_a_path(last[0]) else last[:1]
    lines = history.conversations_during(connection, begins, ends)
    return {
        "actions": [*ways.filled_in(acts)],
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
