"""Speaking. The world says who can be spoken to, and the words are for minds to make and hear."""

from dataclasses import dataclass
from datetime import datetime

from townsfolk.actions.action import Action, Refusal, Scene
from townsfolk.world.clock import MINUTE
from townsfolk.world.doing import Doing
from townsfolk.world.world import Body

LENGTH = 15 * MINUTE


@dataclass(frozen=True)
class Talk(Action):
    """A conversation, which holds both speakers for as long as it lasts."""

    partner: str
    because: int | None = None

    def check(self, scene: Scene) -> None:
        world = scene.world
        free = all(world.bodies[name].approachable for name in (scene.actor, self.partner))
        if not free or self.partner not in world.near(scene.actor):
            raise Refusal("busy", f"{self.partner} was not free to talk.")
        if self._end(scene) <= scene.now:
            raise Refusal("closed", f"{world.atlas[scene.spot].place.name} was closing.")

    def perform(self, scene: Scene) -> None:
        pair, end = (scene.actor, self.partner), self._end(scene)
        for name, other, because in ((*pair, self.because), (*pair[::-1], None)):
            spot, talking = scene.world.spot_of(name).path, f"talking with {other}"
            doing = Doing("talk", talking, spot, scene.now, end, because=because, partner=other)
            scene.move(name, Body(spot, doing))

    def _end(self, scene: Scene) -> datetime:
        world, here, now = scene.world, scene.world.atlas[scene.spot], scene.now
        visitors = (n for n in (scene.actor, self.partner) if world.bodies[n].manner != "attend")
        return min([now + LENGTH, *(world.closing(name, here, now) for name in visitors)])


@dataclass(frozen=True)
class Say(Action):
    """One line, such as a player's."""

    to: str
    words: str

    def check(self, scene: Scene) -> None:
        scene.check_beside(self.to)

    def perform(self, scene: Scene) -> None:
        """Words change nothing in the world or the books."""
