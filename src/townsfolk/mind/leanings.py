"""Leanings: choices that stand until a new memory bears on them. The dormant keep to them too."""

from __future__ import annotations

from collections.abc import Callable

from townsfolk.mind.decide import Situation, decide
from townsfolk.mind.importance import NOTABLE
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Thought

_MOST_KEPT = 60


def is_against(mind: Mind, key: str) -> bool:
    """Whether it last chose not to."""
    return key in mind.state.inclinations and not mind.state.inclinations[key][0]


def incline(mind: Mind, key: str, yes: bool, as_of: int) -> None:
    """`as_of` is the latest memory that it had on choosing."""
    older = [pair for pair in mind.state.inclinations.items() if pair[0] != key]
    mind.change(inclinations=dict([*older, (key, (yes, as_of))][-_MOST_KEPT:]))


class Leanings:
    """Those that one thought forms."""

    def __init__(self, thought: Thought) -> None:
        self.thought, self.mind = thought, thought.mind
        self._formed: dict[str, tuple[bool, int]] = {}

    async def towards(
        self, key: str, situation: Situation, bears: Callable[[Memory], bool]
    ) -> bool:
        """Whether it takes the first option. `key` holds names and numbers, and never words."""
        stream = self.mind.stream
        if held := self._formed.get(key) or self.mind.state.inclinations.get(key):
            since = (stream[row] for row in stream.rows_after(held[1]))
            if not any(m.importance >= NOTABLE and bears(m) for m in since):
                return held[0]
        decision = await decide(self.thought, situation)
        yes = decision.choice == situation.options[0]
        if decision.by == "model":
            self._formed[key] = yes, stream.last_id
        return yes

    def keep(self, mind: Mind) -> None:
        for key, (yes, as_of) in self._formed.items():
            incline(mind, key, yes, as_of)
