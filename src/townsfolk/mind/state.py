"""A mind: its memory stream, and the few values that it keeps in view beside it."""

from __future__ import annotations

import heapq
import itertools
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any, Literal

from townsfolk.actions.game import Offer
from townsfolk.actions.order import Order
from townsfolk.language.names import Names
from townsfolk.language.terms import stems
from townsfolk.mind.deaths import with_deaths
from townsfolk.mind.identity import Confidence, Identity
from townsfolk.mind.lore import Lore
from townsfolk.mind.memory import Kind, Memory, Quote, Source, Stream
from townsfolk.mind.memory.relevance import Searcher
from townsfolk.mind.memory.retrieval import Recalled, Where, ranked
from townsfolk.mind.plan import Entry
from townsfolk.mind.settings import Settings
from townsfolk.models.base import Vector
from townsfolk.models.own import Own
from townsfolk.society.charter import Charter
from townsfolk.society.deeds import Tale
from townsfolk.society.quests import ANYONE, lock_on
from townsfolk.world.clock import HOUR, say_clock, say_date
from townsfolk.world.places import Atlas, Place, place_of

USUAL_LENGTH = 2 * HOUR

Attention = Literal["awake", "dormant", "frozen"]


@dataclass(frozen=True)
class Appointment:
    start: datetime
    end: datetime
    place: str
    title: str = ""
    hosting: bool = False
    memory: int | None = None
    host: str = ""
    """Whose it is, if that is known."""
    private: bool = False
    """Whether it is nobody else's business, like a visit to the dentist."""
    off: bool = False
    replaces: tuple[datetime, str] | None = None
    """The `key` that it had before it was moved."""
    weighed: int | None = None
    """The latest memory that its owner had on deciding about it. None until then."""

    @property
    def key(self) -> tuple[datetime, str]:
        return self.start, self.place

    @property
    def when_and_where(self) -> str:
        times = f"at {say_clock(self.start)}"
        if self.end - self.start != USUAL_LENGTH:
            times = f"from {say_clock(self.start)} to {say_clock(self.end)}"
        return f"at {self.place} on {say_date(self.start)} {times}"

    def same_as(self, other: Appointment | None) -> bool:
        return other is not None and self.key == other.key


@dataclass(frozen=True)
class Topic:
    """Something on a resident's mind that it would tell others."""

    text: str
    memory: int
    weight: int
    since: datetime
    origin: Literal["own", "seen", "heard"]
    occasion: Appointment | None = None
    shared_with: tuple[str, ...] = ()
    stale: int = 0
    """How often it has told it, and how many of its listeners knew already."""
    meant_for: str | None = None
    """If it is for one person's ears only."""
    confidential: bool = False
    tale: Tale | None = None
    aim: str = ""
    """Someone's goal as its author wrote it, if `text` had to add whose it is."""
    denies: bool = False
    """Whether `text` is a story that it says is untrue."""
    story: str = ""
    """For hearsay, a digest of the words that it began as, which every retelling shares."""

    @property
    def own(self) -> bool:
        return self.origin == "own"


@dataclass(frozen=True)
class MindState:
    """Each field is saved apart whenever it changes, so any past value can be read back."""

    summary: str = ""
    temper: str = "friendly"
    new_goals: tuple[str, ...] = ()
    day: datetime | None = None
    """When it woke on the day that `plan` is for."""
    plan: tuple[Entry, ...] = ()
    revisions: tuple[Entry, ...] = ()
    """Changes to the plan. They take its place while they last, the latest first."""
    place_leanings: dict[str, Literal["shuns", "seeks"]] = field(default_factory=dict)
    """The places that it has chosen to keep away from, or to go to."""
    heeded: int = 0
    """The latest memory that its plans have taken into account."""
    calendar: tuple[Appointment, ...] = ()
    heard_of: tuple[Appointment, ...] = ()
    """The occasions that it has refused, has yet to decide on, or knows to be off."""
    topics: tuple[Topic, ...] = ()
    known: tuple[str, ...] = ()
    """The paths of the places and rooms that it knows of."""
    beliefs: dict[str, str] = field(default_factory=dict)
    """The things that were not idle when it last saw them."""
    noticed: dict[str, tuple[str, datetime]] = field(default_factory=dict)
    """Whom it has lately taken note of, doing what and when."""
    faces: tuple[str, ...] = ()
    """Those whom it would know by sight."""
    considered: dict[str, datetime] = field(default_factory=dict)
    """Whom it has lately thought of talking to."""
    talked: dict[str, datetime] = field(default_factory=dict)
    inclinations: dict[str, tuple[bool, int]] = field(default_factory=dict)
    """Whom it seeks and what it tells, each with the latest memory that it had on choosing."""
    confided: tuple[tuple[str, int], ...] = ()
    """To whom it has told which of its secret memories."""
    trust: dict[str, int] = field(default_factory=dict)
    """What each player and interviewer has won, towards its confidences."""
    unreflected: int = 0
    """The summed importance of what it has not reflected on."""
    folded_until: datetime | None = None
    """The routine of the days before this has been folded into summaries."""
    attention: Attention = "awake"
    awake_until_deed: int = 0
    """Later deeds it has yet to recollect, unless it is awake."""
    steered: bool = False
    """Whether a game says when its walks end."""
    order: Order | None = None
    mourned: dict[str, int] = field(default_factory=dict)
    """Its memory of each death that it saw or that was made known."""
    unlocked: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For whom each confidence, goal and fact is open whose condition holds. See `lock_on`."""
    in_a_game: bool = False
    """Whether a game has actions of its own, so that it can do no other deed for the asking."""
    offers: tuple[Offer, ...] = ()
    company: tuple[str, ...] = ()
    """Those who are with it, while anything is on offer."""
    offers_weighed: datetime | None = None
    progress: str = ""
    """How its goal stands, by the books."""
    reckoned: tuple[str, ...] = ()
    """A stretch of the day, and the errands that it has weighed in it."""


@dataclass(frozen=True)
class Commons:
    """What all the minds of one town draw on."""

    atlas: Atlas
    residents: dict[str, Identity]
    """For the names of those in sight. No prompt holds another resident's persona."""
    settings: Settings
    seed: int
    start: datetime
    embed: Callable[[str], Vector]
    memory_ids: Iterator[int]
    charter: Charter = field(default_factory=Charter)
    players: set[str] = field(default_factory=set)
    own: Own = field(default_factory=Own)
    era: str = ""
    lore: Lore = field(default_factory=Lore)

    def stems(self, text: str) -> frozenset[str]:
        return stems(text, self.settings.language)

    @cached_property
    def names(self) -> Names:
        return Names(self.residents)


class Mind:
    def __init__(
        self, identity: Identity, commons: Commons, state: MindState, stream: Stream
    ) -> None:
        self.identity = identity
        self.name = identity.name
        self.commons = commons
        self.state = state
        self.stream = stream
        stream.shared = commons.lore.stream

    def snapshot(self) -> Mind:
        return Mind(self.identity, self.commons, self.state, self.stream.snapshot())

    def change(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def remember(
        self,
        now: datetime,
        kind: Kind,
        source: Source,
        text: str,
        importance: int,
        evidence: Iterable[int | None] = (),
        teller: str | None = None,
        conversation: int | None = None,
        deed: int | None = None,
        quote: Quote | None = None,
    ) -> Memory:
        cited = tuple(dict.fromkeys(id for id in evidence if id is not None))
        id, origin = next(self.commons.memory_ids), (teller, conversation, deed, quote)
        memory = Memory(id, self.name, now, kind, source, text, importance, cited, *origin)
        self.stream.add(memory, self.commons.embed(text))
        if kind != "reflection" and source != "summarised":
            self.change(unreflected=self.state.unreflected + importance)
        return memory

    def ranked(
        self, query: str, now: datetime, where: Where = lambda _: True
    ) -> Iterator[Recalled]:
        settings, scoring = self.commons.settings, self.commons.own.scoring
        searcher = Searcher(self.commons.embed, settings.language, self.identity.dated)
        own = ranked(self.stream, query, now, searcher, settings.retrieval, scoring, where)
        lore = self.lore_on(query, now, where)
        # Scores are scaled within one stream, so two can be compared only by their bearing.
        found = heapq.merge(own, lore, key=lambda one: -one.bearing) if lore else own
        known = ((name, self.stream.find(id)) for name, id in self.state.mourned.items())
        deaths = {name: memory for name, memory in known if memory and where(memory)}
        return with_deaths(query, found, deaths, self.commons.names) if deaths else found

    def lore_on(self, query: str, now: datetime, where: Where) -> list[Recalled]:
        searcher = Searcher(self.commons.embed, self.commons.settings.language)
        known = self.name, self.state.unlocked
        return self.commons.lore.recalled(*known, query, now, searcher, where)

    def may_tell(self, confidence: Confidence, listener: str) -> bool:
        """Whether its `when` allows it. Trust is another matter."""
        lock = lock_on(confidence, self.identity.confides.index(confidence))
        people = self.state.unlocked.get(lock, ()) if confidence.when else ANYONE
        return people == ANYONE or listener in people

    def seeds(self) -> Iterator[Memory]:
        return itertools.takewhile(lambda m: m.source == "seeded", self.stream.oldest_first())

    def revise(self, *entries: Entry) -> None:
        """Lay these over the plan."""
        self.change(revisions=(*self.state.revisions, *entries))

    def learn(self, *paths: str) -> None:
        if new := set(paths) - set(self.state.known):
            self.change(known=tuple(sorted({*self.state.known, *new})))

    def public_places(self) -> list[Place]:
        """The places that it knows of and may visit uninvited."""
        names = dict.fromkeys(place_of(path) for path in self.state.known)
        places = (self.commons.atlas.places[name] for name in names)
        return [place for place in places if not (place.private or place.gone)]

    def household(self) -> tuple[str, ...]:
        members = self.commons.atlas.places[self.identity.home].members
        return tuple(n for n in members if self.commons.residents[n].home == self.identity.home)

    def likeness(self, a: str, b: str) -> float:
        return float(self.commons.embed(a) @ self.commons.embed(b))

    def chance(self, *occasion: object) -> random.Random:
        """Randomness that depends only on the seed, the resident and the occasion."""
        return random.Random("|".join(map(str, (self.commons.seed, self.name, *occasion))))
