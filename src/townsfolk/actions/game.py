"""A game's own actions: which are on offer to a resident, and an attempt at one."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from townsfolk.actions.action import Action, Refusal, Scene
from townsfolk.society.books import Books
from townsfolk.society.quests import ANYONE, GameAction

Arguments = dict[str, str | int]


@dataclass(frozen=True)
class Offer:
    action: GameAction
    people: tuple[str, ...] = ANYONE
    """Those for whom it may be taken."""

    def is_open_to(self, person: str) -> bool:
        return self.people == ANYONE or person in self.people

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.action.name, self.action.about)))


def offers(books: Books, name: str, place: str | None, company: tuple[str, ...]) -> list[Offer]:
    quests, regard = books.town.quests, partial(books.regard, name)
    own = (action for action in quests.actions.values() if not action.who or name in action.who)
    found = (Offer(a, a.when.holds_for(company, quests.flags, regard, place)) for a in own)
    return [offer for offer in found if offer.people]


@dataclass(frozen=True)
class Attempt(Action):
    """The town changes nothing for it. The game carries it out, and says how it went."""

    who: str
    action: str
    arguments: Arguments
    asked_by: str | None = None

    @property
    def in_words(self) -> str:
        return in_words(self.action, self.arguments)

    def check(self, scene: Scene) -> None:
        """It was on offer when the thought began, which may have been before a flag changed."""
        world = scene.world
        company = tuple(filter(None, (self.asked_by, *world.beside(self.who))))
        on_offer = offers(scene.books, self.who, world.bodies[self.who].place, company)
        if world.bodies[self.who].gone or all(o.action.name != self.action for o in on_offer):
            raise Refusal("unknown", f"I meant to {self.in_words}, but no longer could.")

    def perform(self, scene: Scene) -> None:
        """See `engine/game_actions.py`."""


def in_words(action: str, arguments: Arguments) -> str:
    """To follow "I tried to": "open gate (traveller: Robin)"."""
    given = ", ".join(f"{name.replace('_', ' ')}: {value}" for name, value in arguments.items())
    return action.replace("_", " ") + (f" ({given})" if given else "")
