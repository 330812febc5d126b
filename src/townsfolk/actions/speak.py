"""Speaking. The world says who can be spoken to, and the words are for minds to make and hear."""

from dataclasses import dataclass
from datetime import datetime

from townsfolk.actions.action import Action, Refusal, Scene
from townsfolk.world.clock import MINUTE
from townsfolk.world.doing import Doing
from townsfolk.world.world import Body, World

LONGEST, LARGEST_CIRCLE = 45 * MINUTE, 8


@dataclass(frozen=True)
class Talk(Action):
    """Beginning a conversation, or joining one. It holds a speaker until it leaves."""

    partner: str
    because: int | None = None

    def check(self, scene: Scene) -> None:
        world, them = scene.world, scene.world.bodies[self.partner]
        free = world.bodies[scene.actor].approachable and (them.approachable or self._joins(scene))
        crowded = len(circle_of(world, self.partner)) >= LARGEST_CIRCLE
        if crowded or not free or self.partner not in world.near(scene.actor):
            raise Refusal("busy", f"{self.partner} was not free to talk.")
        if self._end(scene) <= scene.now:
            raise Refusal("closed", f"{world.atlas[scene.spot].place.name} was closing.")

    def perform(self, scene: Scene) -> None:
        pair, end = (scene.actor, self.partner), self._end(scene)
        sides = (*pair, self.because), (*pair[::-1], None)
        for name, other, because in sides[:1] if self._joins(scene) else sides:
            scene.move(name, talking(scene.world, name, other, scene.now, end, because))

    def _joins(self, scene: Scene) -> bool:
        return scene.world.bodies[self.partner].manner == "talk"

    def _end(self, scene: Scene) -> datetime:
        world, here, now = scene.world, scene.world.atlas[scene.spot], scene.now
        theirs = world.bodies[self.partner].action
        if theirs and self._joins(scene):
            attending = world.bodies[scene.actor].manner == "attend"
            return min(
                theirs.end, datetime.max if attending else world.closing(scene.actor, here, now)
            )
        visitors = (n for n in (scene.actor, self.partner) if world.bodies[n].manner != "attend")
        return min([now + LONGEST, *(world.closing(name, here, now) for name in visitors)])


def talking(
    world: World, name: str, other: str, now: datetime, end: datetime, because: int | None = None
) -> Body:
    spot, activity = world.spot_of(name).path, f"talking with {other}"
    return Body(spot, Doing("talk", activity, spot, now, end, because=because, partner=other))


def circle_of(world: World, name: str, *others: str) -> list[str]:
    """Everyone in its conversation: each is talking with one of the others."""
    doings = {n: world.bodies[n].action for n in world.in_room(world.bodies[name].spot)}
    pairs = [{n, doing.partner} for n, doing in doings.items() if doing and doing.partner]
    circle, size = {name, *others}, 0
    while len(circle) > size:
        size = len(circle)
        circle = circle.union(*(pair for pair in pairs if pair & circle))
    return sorted(n for n in circle if world.bodies[n].manner == "talk")


@dataclass(frozen=True)
class Say(Action):
    """One line, such as a player's."""

    to: str
    words: str

    def check(self, scene: Scene) -> None:
        scene.check_beside(self.to)

    def perform(self, scene: Scene) -> None:
        """Words change nothing in the world or the books."""
