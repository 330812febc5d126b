"""Doing something somewhere, and the walk there. Onlookers see either for as long as it lasts."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from townsfolk.actions.action import Action, Refusal, Scene
from townsfolk.world.doing import Doing, Manner
from townsfolk.world.places import OUTDOORS, Place, Spot, Tile
from townsfolk.world.world import Body, World

STEP = timedelta(seconds=4)
"""The time to cross one tile."""
_LONGEST_REPORTED_WALK = timedelta(hours=1)
Travel = Literal["path", "straight", "reported"]
"""A walk follows a path, takes only its time, or lasts until a game says that it has ended."""


@dataclass(frozen=True)
class Do(Action):
    """If `place` is in another building, this starts the walk there."""

    activity: str
    place: str
    until: datetime
    manner: Manner = "do"
    importance: int = 1
    mends: bool = False
    """If it is carried through, the thing at `place` is back to normal."""
    because: int | None = None
    """The memory, usually a plan, behind it."""
    travel: Travel = "path"
    ordered: bool = False
    """A game wants it, and no rule of the town's stands in the way."""

    def check(self, scene: Scene) -> None:
        if self.ordered:
            return
        world, name, there = scene.world, scene.actor, scene.world.atlas[self.place]
        room, place, (_, arrival) = there.room, there.place, self._route(scene, there)
        if not (self._is_let_in(world, place) or place.open_to(name, arrival)):
            raise Refusal("closed", f"{place.name} was closed.")
        # There is always room in one's own bedroom, so a refused resident has somewhere to go.
        if name in room.owners and self.manner in ("wait", "sleep"):
            return
        # Someone on the way counts, so that two walkers never arrive at room for one.
        if room.capacity and len(world.in_room(there.path) - {name}) >= room.capacity:
            raise Refusal("full", f"The {room.name} at {place.name} was occupied.")
        limit = None if name in place.members else place.capacity
        if limit and len(world.in_place(place.name) - {name, *place.members}) >= limit:
            raise Refusal("full", f"{place.name} was full.")

    def perform(self, scene: Scene) -> None:
        world, now, there = scene.world, scene.now, scene.world.atlas[self.place]
        path, arrival = self._route(scene, there)
        if arrival > now:
            end = now + _LONGEST_REPORTED_WALK if self.travel == "reported" else arrival
            going = f"walking to {there.place.name}"
            doing = Doing("walk", going, OUTDOORS, now, end, because=self.because, path=path)
        else:
            end = self.until
            if not (self.ordered or self._is_let_in(world, there.place)):
                end = min(end, world.closing(scene.actor, there, now))
            how = self.importance, self.mends, self.because
            doing = Doing(self.manner, self.activity, there.path, now, end, *how, path=path)
        scene.move(scene.actor, Body(there.path, doing))

    def _route(self, scene: Scene, there: Spot) -> tuple[tuple[Tile, ...], datetime]:
        here = scene.world.atlas[scene.spot]
        path = scene.world.paths.between(here.tile, there.tile) if self.travel == "path" else ()
        if path is None and not self.ordered:
            raise Refusal("unreachable", f"I could find no way to {there.place.name}.")
        path = path or ()
        if there.place is here.place:
            return path, scene.now
        (x, y), (to_x, to_y) = here.tile, there.tile
        return path, scene.now + (len(path) or 1 + abs(to_x - x) + abs(to_y - y)) * STEP

    def _is_let_in(self, world: World, place: Place) -> bool:
        """Someone who belongs to a closed place can let in those who have an appointment there."""
        hosts = place.members if self.manner in ("attend", "meet") else ()
        return any(world.spot_of(name).place is place for name in hosts)
