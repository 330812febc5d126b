"""A world's lore: one stream for the whole town, which each resident searches beside its own."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import islice

from townsfolk.mind.memory import Memory, Stream
from townsfolk.mind.memory.relevance import Searcher
from townsfolk.mind.memory.retrieval import Recalled, Where, ranked
from townsfolk.mind.settings import Retrieval
from townsfolk.society.quests import Condition, Fact, lock_on

_MOST_RECALLED, _BEARS = 3, 0.3
_BY_RELEVANCE = Retrieval(recency=0, importance=0)


@dataclass(frozen=True)
class Lore:
    facts: tuple[Fact, ...] = ()
    stream: Stream = field(default_factory=Stream)
    """A memory of nobody's for each fact, in the same order."""

    @cached_property
    def conditional(self) -> dict[str, Condition]:
        return {lock_on(fact, n): fact.when for n, fact in enumerate(self.facts) if fact.when}

    def is_common(self, memory: Memory) -> bool:
        return not memory.resident and not self.facts[memory.id - self.stream[0].id].known_by

    def recalled(
        self,
        name: str,
        unlocked: Container[str],
        query: str,
        now: datetime,
        searcher: Searcher,
        where: Where,
    ) -> list[Recalled]:
        """Only what the query is about, or "How are you?" would bring on a history lesson."""

        def is_known(memory: Memory) -> bool:
            fact = self.facts[number := memory.id - self.stream[0].id]
            shared = not fact.known_by or name in fact.known_by
            return shared and (not fact.when or lock_on(fact, number) in unlocked) and where(memory)

        best = ranked(self.stream, query, now, searcher, _BY_RELEVANCE, where=is_known)
        return [r for r in islice(best, _MOST_RECALLED) if max(r.meaning, r.words) >= _BEARS]
