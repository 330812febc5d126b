"""The protocol of every action, whether a resident, a player or a routine takes it."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import ClassVar, Self

from townsfolk.society.books import Books
from townsfolk.world.places import IDLE, place_of
from townsfolk.world.world import Body, World


class Refusal(Exception):
    """The world says no: `reason` is for programs, and `words` are what the actor perceives."""

    def __init__(self, reason: str, words: str) -> None:
        super().__init__(words)
        self.reason, self.words = reason, words


@dataclass
class Scene:
    """Who acts, where and when. The engine carries out what an action leaves in it."""

    world: World
    books: Books
    actor: str
    spot: str
    since: datetime
    now: datetime
    memories: list[tuple[str, int]] = field(default_factory=list)
    states: dict[str, str] = field(default_factory=dict)
    moved: dict[str, Body] = field(default_factory=dict)
    """Those who have begun something new, as they were before."""

    @cached_property
    def inventory(self) -> dict[str, int]:
        return dict(self.books[self.actor].goods)

    @cached_property
    def chance(self) -> random.Random:
        return self.books.chance(self.actor, self.now, "pursuit")

    def state_of(self, thing: str) -> str:
        return self.world.states.get(thing, IDLE)

    def move(self, name: str, body: Body) -> None:
        self.moved[name] = self.world.bodies[name]
        self.world.set_body(name, body)

    def check_beside(self, other: str) -> None:
        if self.world.bodies[other].place != place_of(self.spot):
            raise Refusal("not_here", f"{other} is not here.")
        if self.world.bodies[other].manner == "sleep":
            raise Refusal("asleep", f"{other} is asleep.")


class Action(ABC):
    """A kind of action is a subclass, and its fields are what the action takes."""

    name: ClassVar[str] = ""
    where: ClassVar[str] = ""
    """Of a user's own kind: its words after "She is", and the place where people do it."""
    lasting: ClassVar[bool] = False
    """Whether a player must spend time on it, as a resident always does."""

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Self]:
        """The ways of taking a user's own kind, among which the actor chooses."""
        return [cls()]

    def check(self, scene: Scene) -> None:  # noqa: B027
        """Raise a Refusal unless the world allows it. Change nothing."""

    @abstractmethod
    def perform(self, scene: Scene) -> None:
        """Make its changes."""

    def told(self, scene: Scene) -> tuple[str, int] | None:
        """What bystanders remember of it, and how important that is, from 1 to 10."""
        return None

    def take(self, scene: Scene) -> None:
        self.check(scene)
        self.perform(scene)
