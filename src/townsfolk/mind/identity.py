"""Who a resident is, as its author wrote it. Nothing that happens changes this."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, lru_cache

from townsfolk.language.names import first_name_of, has_name
from townsfolk.language.sentences import sentence_ends, sentences
from townsfolk.mind.memory import Kind
from townsfolk.society.charter import Calling
from townsfolk.society.quests import Condition, Goal
from townsfolk.text import as_sentence
from townsfolk.world.clock import Hours
from townsfolk.world.places import place_of

PERSONA_SHOWN = 2_000
"""Prompts hold a persona to the end of the sentence that reaches this many characters."""


@dataclass(frozen=True)
class Seed:
    text: str
    importance: int | None = None
    time: datetime | None = None
    """When it was made, if that was before the town's start."""
    kind: Kind = "seed"
    evidence: tuple[int, ...] = ()
    """The positions, among its owner's seeds, of the earlier ones that it rests on."""


@dataclass(frozen=True)
class Source:
    title: str
    passages: tuple[str, ...]


@dataclass(frozen=True)
class Confidence:
    text: str
    trust: int = 3
    """How much must be won before it is told."""
    when: Condition | None = None
    """Until this has first held, its owner has no memory of it. Alone, it makes `trust` 0."""


@dataclass(frozen=True)
class Identity:
    name: str
    persona: str
    bed: str
    """The path of the spot where it sleeps."""
    awake: Hours
    age: int | None = None
    goal: str = ""
    habits: str = ""
    dinner: int = 18 * 60
    work: str | None = None
    work_hours: Hours | None = None
    memories: tuple[Seed, ...] = ()
    knows: tuple[str, ...] = ()
    """The places and rooms that it knows at the start."""
    inventory: tuple[tuple[str, int], ...] = ()
    top_k: int | None = None
    sources: tuple[Source, ...] = ()
    """If there are any, they and its other memories are all that it knows."""
    confides: tuple[Confidence, ...] = ()
    trusts: tuple[str, ...] = ()
    calling: Calling = field(default_factory=Calling, hash=False)
    persistent: bool = True
    """Whether it lives on while no player is near."""
    joined: datetime | None = None
    """If it came after the town's start."""
    left: datetime | None = None
    died: bool = False
    """Whether that is how it left."""
    goals: tuple[Goal, ...] = ()
    """Those that a game unlocks."""
    attributes: tuple[tuple[str, str], ...] = ()
    """Its row of a table, as (heading, cell), for studies. No prompts show them."""

    @property
    def first_name(self) -> str:
        return first_name_of(self.name)

    @property
    def home(self) -> str:
        return place_of(self.bed)

    @cached_property
    def dated(self) -> frozenset[datetime]:
        """The times that the author gave to its seeds. The others have only the town's start."""
        return frozenset(seed.time for seed in self.memories if seed.time)

    @cached_property
    def aims(self) -> dict[str, str]:
        """The goal's sentences, each made to say whose it is, with the bare aim where none did."""
        aims = map(as_sentence, sentences(self.goal))
        return dict(
            (aim, "") if self.is_named_in(aim) else (f"{self.name}'s aim: {aim}", aim)
            for aim in aims
        )

    @property
    def persona_shown(self) -> str:
        """The part of the persona that prompts begin with, which is usually all of it."""
        return self.persona if len(self.persona) <= PERSONA_SHOWN else _opening(self.persona)

    @property
    def persona_recalled(self) -> str:
        """The rest. Each of its sentences is a seeded memory, and is reached by retrieval."""
        return self.persona[len(self.persona_shown) :].strip()

    def is_named_in(self, text: str) -> bool:
        return has_name(text, self.first_name)

    def introduction(self) -> str:
        age = f", {self.age}" if self.age is not None else ""
        return f"{self.name}{age}. {self.persona_shown}".strip()


@lru_cache(maxsize=1024)
def _opening(persona: str) -> str:
    return persona[: next((end for end in sentence_ends(persona) if end >= PERSONA_SHOWN), None)]
