"""The dormant walk without a path. The page is given one, so that they are seen on the road."""

from __future__ import annotations

from townsfolk.scenario.town import Scenario
from townsfolk.store.records import Record
from townsfolk.world.paths import Paths
from townsfolk.world.places import Atlas

# Finding ways takes time from a served town. Past this many, walkers go as the crow flies.
_MOST_WALKS = 500


class Ways:
    def __init__(self, town: Scenario) -> None:
        self._atlas, self._paths = Atlas(town.places), Paths(town.ground)
        self._beds = {resident.name: resident.bed for resident in town.residents}

    def fill_in(self, actions: list[Record]) -> None:
        """`actions` are in order, and a walk begins where the last left the walker, or in bed."""
        atlas, stood, left = self._atlas, dict(self._beds), _MOST_WALKS
        for action in actions:
            start, goal = stood.get(action["resident"]), action["spot"]
            stood[action["resident"]] = goal
            if left and start and lacks_a_path(action):
                action["path"] = self._paths.between(atlas[start].tile, atlas[goal].tile) or ()
                left -= 1


def lacks_a_path(action: Record) -> bool:
    return action["manner"] == "walk" and not action["path"]
