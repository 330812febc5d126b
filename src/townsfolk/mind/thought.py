"""A thought reads a snapshot of a mind, asks the model, and lands its effects later.

It cannot look at the world, so what it needs to know is given to it as one of the dataclasses in
`details.py`. The time at which it lands is fixed when it begins.
"""

from __future__ import annotations

import hashlib
import itertools
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Generic, Literal, Protocol, TypeVar

from townsfolk.actions.game import Attempt
from townsfolk.actions.speak import Talk
from townsfolk.language.terms import ENGLISH
from townsfolk.mind.answers import UnusableAnswerError, checked
from townsfolk.mind.decision import Decision
from townsfolk.mind.details import NO_DETAILS, Details
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind
from townsfolk.mind.transcript import Line, Transcript
from townsfolk.models.base import TOO_LONG, Answer, Blank, Prompt
from townsfolk.society.charter import Calling, Lot
from townsfolk.society.deeds import Tale
from townsfolk.society.favours import Favour

ATTEMPTS = 3
BEARS_ON = 0.3
"""How near a memory must be to a question to be worth showing with it."""
_IN_THEIR_OWN_WORDS = frozenset(
    ("speech", "note", "insight", "interview", "reply", "occasion", "recap")
)
T = TypeVar("T")
ThoughtKind = Literal[
    "take_stock",
    "plan",
    "detail",
    "replan",
    "reflect",
    "react",
    "approach",
    "converse",
    "overhear",
    "weigh_talk",
    "heed",
    "rethink",
    "appraise",
    "reckon",
    "deliberate",
    "vote",
    "convene",
    "take_the_floor",
    "meeting_vote",
    "reply",
    "mull",
    "keep_exchange",
    "act_unasked",
    "play",
    "table_talk",
    "read_post",
    "glance",
    "weigh_post",
    "offer_post",
]


@dataclass(frozen=True)
class Think:
    """A mind's wish to think. It has one thought of a kind about a subject at a time."""

    kind: ThoughtKind
    due: datetime
    subject: str = ""
    details: Details = NO_DETAILS


@dataclass(frozen=True)
class Question(Generic[T]):
    prompt: Prompt
    read: Callable[[dict[str, str]], T]
    """Turns the answer into a value, or raises UnusableAnswerError."""
    default: T
    reusable: bool = False
    """Whether anyone who asks this again may be given the same answer."""


def choice(
    task: str, system: str, examples: dict[str, str], text: str, blank: Blank, default: str
) -> Question[str]:
    """One of the blank's choices, which anyone who asks the same may be given too."""
    shown = tuple((asked, f"{blank.lead} {answer}".strip()) for asked, answer in examples.items())
    prompt = Prompt(task=task, system=system, earlier=shown, text=text, blanks=(blank,))
    return Question(prompt, lambda answer: answer[blank.name], default, reusable=True)


class Oracle(Protocol):
    """The engine's side of a thought."""

    async def answer(self, key: str, resident: str, prompt: Prompt) -> Answer: ...

    def remembered(self, digest: str) -> dict[str, str] | None: ...

    def tally(self, task: str, unusable: list[str]) -> None: ...


@dataclass
class Landing:
    """The moment at which a thought takes effect, on the minds as they are by then."""

    now: datetime
    mind: Mind
    partner: Mind | None = None
    talk: Talk | None = None
    said: Line | None = None
    """Its turn in a conversation."""
    memory: int | None = None
    """The memory that words from outside became."""
    understood: dict[str, object] = field(default_factory=dict)
    """How they were read."""
    decision: Decision | None = None
    """Its move in a study's game."""
    events: list[tuple[str, dict[str, object]]] = field(default_factory=list)
    calling: Calling | None = None
    prices: Lot = field(default_factory=dict)
    tales: list[tuple[str, str, Tale]] = field(default_factory=list)
    """Gossip that was passed on, as (listener, teller, tale)."""
    misgivings: list[tuple[str, str]] = field(default_factory=list)
    """Who has grown wary of whom, by what it remembers."""
    impressions: list[tuple[str, bool]] = field(default_factory=list)
    """Whose words have changed its regard, and whether for the better."""
    spoken_to: tuple[str, bool] | None = None
    """By which player, and whether kindly."""
    reply: tuple[Line, str, Favour | None] | None = None
    """To a player: the words, what it took theirs to mean, and what it grants."""
    recap: Transcript | None = None
    """Its talk with a player, with the older part summed up."""
    habits: list[Decision] = field(default_factory=list)
    """What was chosen by rule as it landed."""
    attempts: list[Attempt] = field(default_factory=list)
    alarm: tuple[str, str, int] | None = None
    """Where it has raised one, in what words, and how grave the matter is."""
    addressed: str = ""
    """Whom it answered at a meeting."""
    links: list[tuple[Decision, int]] = field(default_factory=list)

    def link(self, decision: Decision, memory: int) -> None:
        """Say which memory a decision left or judged, so that `why` and `trace` can find it."""
        self.links.append((decision, memory))


@dataclass(frozen=True)
class Weighed(Generic[T]):
    value: T
    odds: dict[str, dict[str, float]]
    """By blank, from a model that gives them."""
    prompt: Prompt | None
    """As it was answered, which may be with fewer memories. None if the default was taken."""


Outcome = Callable[[Landing], None]
Thinker = Callable[["Thought"], Awaitable[Outcome]]


class Thought:
    def __init__(
        self, wish: Think, now: datetime, mind: Mind, partner: Mind | None, oracle: Oracle
    ) -> None:
        self.wish, self.now, self.mind, self.partner = wish, now, mind, partner
        self.details = wish.details
        self.retrieved: set[tuple[str, int]] = set()
        self.learned: dict[str, dict[str, str]] = {}
        self.substitutes: list[tuple[str, str, str]] = []
        """Answers that the model did not give, as (resident, task, remembered or fallback)."""
        self.decisions: list[Decision] = []
        """Recorded when it lands."""
        self.speaking = ""
        """The words so far, while a player is waiting for them."""
        self._oracle = oracle
        self._asked: Counter[str] = Counter()

    @property
    def has_asked(self) -> bool:
        return bool(self._asked)

    def recall(
        self,
        query: str,
        count: int | None = None,
        where: Callable[[Memory], bool] = lambda _: True,
        mind: Mind | None = None,
        bearing: float | None = None,
    ) -> list[Memory]:
        """The best memories for `query`. Their recency is refreshed when the thought lands.

        With `bearing`, only those so near to it, and the latest word on the best is not counted.
        """
        mind = mind or self.mind
        top_k = mind.identity.top_k or mind.commons.settings.retrieval.top_k
        best = mind.ranked(query, self.now, lambda m: not m.confidence and where(m))
        wanted, found = count or top_k, list[Memory]()
        for one in itertools.islice(best, 4 * top_k):
            if bearing is not None and one.follows is not None:
                found += [one.memory] if found else []
                wanted += bool(found)
            elif len(found) >= wanted:
                break
            elif bearing is None or one.bearing >= bearing:
                found.append(one.memory)
        del found[top_k:]
        self.retrieved.update((mind.name, memory.id) for memory in found)
        return found

    async def ask(self, question: Question[T], mind: Mind | None = None) -> T:
        return (await self._ask(question, mind)).value

    async def weigh(self, prompt: Prompt, mind: Mind | None = None) -> Weighed[dict[str, str]]:
        """The values of its blanks, with the odds of those that ask for them."""
        return await self._ask(Question(prompt, dict, {}), mind)

    async def _ask(self, question: Question[T], mind: Mind | None) -> Weighed[T]:
        resident = (mind or self.mind).name
        prompt = _in_language(question.prompt, self.mind.commons.settings.language)
        digest = digest_of(prompt.task, prompt.transcript())
        if question.reusable and (known := self._oracle.remembered(digest)) is not None:
            try:
                value = question.read(known)
                self.substitutes.append((resident, prompt.task, "remembered"))
                return Weighed(value, {}, prompt)
            except UnusableAnswerError:
                pass  # It suited whoever asked first, but not this resident.
        # Keyed by content rather than by order, which depends on when other answers arrive.
        self._asked[digest] = times = self._asked[digest] + 1
        identity = (self.mind.commons.seed, self.mind.name, self.wish.kind, self.wish.subject)
        unusable: list[str] = []
        for attempt in itertools.count():
            # store/provenance.py works this out again, to tell whose call is whose.
            key = digest_of(*identity, self.now, digest, times, attempt)
            answer = await self._oracle.answer(key, resident, prompt)
            if answer.values == TOO_LONG and (shorter := prompt.shorter()):
                prompt = shorter
                continue
            try:
                value = question.read(values := checked(answer.values, prompt))
            except UnusableAnswerError:
                unusable.append(key)
                if len(unusable) == ATTEMPTS or answer.values == TOO_LONG:
                    break
                prompt = replace(prompt, temperature=max(prompt.temperature, 0.8))
                continue
            if question.reusable:
                # Asked twice at once, the same one must win whichever was answered first.
                earlier = self.learned.get(digest, values)
                self.learned[digest] = min(earlier, values, key=str)
            self._oracle.tally(prompt.task, [])
            return Weighed(value, answer.odds, prompt)
        self._oracle.tally(prompt.task, unusable)
        self.substitutes.append((resident, prompt.task, "fallback"))
        return Weighed(question.default, {}, None)


def digest_of(*parts: object) -> str:
    return hashlib.blake2b("\x1f".join(map(str, parts)).encode(), digest_size=12).hexdigest()


def _in_language(prompt: Prompt, language: str) -> Prompt:
    if language == ENGLISH or prompt.task not in _IN_THEIR_OWN_WORDS:
        return prompt
    blanks = tuple(replace(blank, start="") for blank in prompt.blanks)
    if all(blank.choices for blank in blanks):
        return prompt
    return replace(prompt, text=f"{prompt.text}\n(Write in {language}.)", blanks=blanks)
