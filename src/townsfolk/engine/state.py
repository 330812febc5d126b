"""A town while it runs: what each part of the loop reads and changes."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from townsfolk.engine.agenda import Agenda, Due
from townsfolk.engine.audience import Audience
from townsfolk.engine.thoughts import Thinking
from townsfolk.mind.state import Commons, Mind
from townsfolk.mind.thought import Think
from townsfolk.society import posts
from townsfolk.society.books import Books
from townsfolk.store import history
from townsfolk.store.journal import Journal
from townsfolk.world.world import World


@dataclass
class State:
    world: World
    books: Books
    minds: dict[str, Mind]
    agenda: Agenda
    thinking: Thinking
    journal: Journal

    def __post_init__(self) -> None:
        self.commons: Commons = next(iter(self.minds.values())).commons
        self.awake = {name for name, mind in self.minds.items() if mind.state.attention == "awake"}
        self.audience = Audience()
        self.happenings: list[tuple[datetime, str]] = []
        """What an onlooker would report, for whoever is showing progress."""
        self.mid_step = False
        self._touched: dict[str, Mind] = {}

    @property
    def now(self) -> datetime:
        return self.journal.now

    @cached_property
    def posts(self) -> posts.Posts:
        """Read once from the store. Whoever records one of its events also gives it to this."""
        found = posts.Posts()
        for event in history.events(self.journal.connection, *posts.EVENTS):
            found.take(event.kind, event.time, event.fields)
        return found

    def living(self) -> list[str]:
        """The residents who have not left town."""
        return [name for name in self.minds if not self.world.bodies[name].gone]

    def receive(self, kind: str, **fields: object) -> None:
        """Record an input from outside, as a step of its own."""
        self.journal.step += 1
        self.journal.event(kind, **fields)

    def mind(self, name: str) -> Mind:
        """A mind that is about to change, and so must be saved with this step."""
        return self._touched.setdefault(name, self.minds[name])

    def think(self, name: str, wish: Think) -> None:
        if all(due.subject != wish.subject for due in self.thinking.of(name, wish.kind)):
            due = Due(wish.due, wish.kind, name, wish.subject, wish.details)
            self.thinking.expect(self.agenda.add(due))
