"""A pursuit: the short way to declare a kind of action."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime

from townsfolk.actions.action import Action, Scene
from townsfolk.text import words


@dataclass
class Outcome:
    """What a pursuit's `effect` is given. What it asks for happens once it has returned."""

    resident: str
    start: datetime
    end: datetime
    inventory: dict[str, int]
    """A copy. Change it, and the resident's goods change by a deed in the ledger."""
    chance: random.Random
    """Seeded, so that a resumed or forked world has the same luck."""
    memories: list[tuple[str, int]] = field(default_factory=list)
    """Add (text, importance from 1 to 10). From 5 it is news, which the resident tells."""
    states: dict[str, str] = field(default_factory=dict)
    """Set an object's state, by its path."""


@dataclass(frozen=True)
class Pursuit:
    """Residents are told of it when they plan, and the dormant take it up in their free time."""

    activity: str
    """As it would follow "She is": "fishing"."""
    place: str
    effect: Callable[[Outcome], None]
    """Called when someone stops, if that was after five minutes or more."""

    def as_kind(self) -> type[Action]:
        effect = self.effect

        class Pursue(Action):
            name, where, lasting = self.activity, self.place, True

            def perform(self, scene: Scene) -> None:
                when = scene.since, scene.now
                effect(got := Outcome(scene.actor, *when, scene.inventory, scene.chance))
                scene.inventory, scene.memories = got.inventory, got.memories
                scene.states = got.states

        return Pursue


def kind_in(activity: str, kinds: Iterable[type[Action]]) -> type[Action] | None:
    return next((kind for kind in kinds if set(words(kind.name)) <= set(words(activity))), None)
