"""What a game declares: its own actions, its lore, and the conditions that unlock things."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

Flag = bool | int | str
ArgumentKind = Literal["person", "place", "good", "number"]
ANYONE = ("",)
"""Stands for everyone, among those for whom a condition holds."""
REFUSE, SOMETHING_ELSE, NOTHING = "refuse", "something else", "nothing"
"""The options that stand beside a game's actions, so that none of those can have such a name."""
MOST_ACTIONS, MOST_FLAGS = 200, 10_000


@dataclass(frozen=True)
class Condition:
    """Every part that is given must hold."""

    flags: tuple[str, ...] = ()
    equals: str | None = None
    """The value that `flags` must have. Without it, any will do but false, 0 and no text."""
    unless: tuple[str, ...] = ()
    regard: int | None = None
    regard_below: int | None = None
    toward: str | None = None
    """Whom the regard is for, if not the person being dealt with."""
    at: str | None = None

    def holds_for(
        self,
        people: Iterable[str],
        flags: Mapping[str, Flag],
        regard: Callable[[str], int],
        place: str | None,
    ) -> tuple[str, ...]:
        """ANYONE, or those of `people` who are regarded as it requires."""
        raised = all(self._is_met_by(flags.get(name, False)) for name in self.flags)
        if not raised or any(map(flags.get, self.unless)) or self.at not in (None, place):
            return ()
        if self.regard is None and self.regard_below is None:
            return ANYONE
        if self.toward:
            return ANYONE if self._allows(regard(self.toward)) else ()
        return tuple(person for person in people if self._allows(regard(person)))

    def _is_met_by(self, value: Flag) -> bool:
        if self.equals is None:
            return bool(value)
        return str(value).casefold() == self.equals.casefold()

    def _allows(self, regard: int) -> bool:
        enough = self.regard is None or regard >= self.regard
        return enough and (self.regard_below is None or regard < self.regard_below)


@dataclass(frozen=True)
class GameAction:
    """Something that only the game can carry out, such as opening a gate."""

    name: str
    about: str = ""
    who: tuple[str, ...] = ()
    """Those who can take it. With none, anyone can."""
    takes: dict[str, ArgumentKind | tuple[str, ...]] = field(default_factory=dict)
    when: Condition = Condition()
    timeout: int = 10
    """The game minutes in which the game must say how it went."""
    sets: dict[str, Flag] = field(default_factory=dict)
    """The flags that it sets once it is done."""


@dataclass(frozen=True)
class Goal:
    """One that a resident has only while its condition holds."""

    text: str
    when: Condition = Condition()


@dataclass(frozen=True)
class Fact:
    """A piece of lore."""

    text: str
    known_by: tuple[str, ...] = ()
    """With none, everyone knows it."""
    when: Condition | None = None


@dataclass(frozen=True)
class Quests:
    """What a game may change while it is served."""

    flags: dict[str, Flag] = field(default_factory=dict)
    actions: dict[str, GameAction] = field(default_factory=dict)


def lock_on(locked: object, position: int) -> str:
    """How a mind refers to a confidence, goal or fact without holding its words."""
    return f"{type(locked).__name__.lower()} {position}"
