"""Confidences: what a resident tells only to someone it trusts, and how trust is won."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime

from townsfolk.mind.decide import Situation, decide
from townsfolk.mind.dialogue.intent import manner_of
from townsfolk.mind.identity import Confidence, Identity
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind, Topic
from townsfolk.mind.thought import Thought
from townsfolk.mind.topics import PRESSING
from townsfolk.text import as_sentence

_LEAST_TRUST = -2
WON, _PUT_OFF, HURT = 1, -1, -2
"""Trust is lost faster than it is won, and fastest to harsh words."""
MORE, LESS, STUNG = "trust them more", "trust them less", "hurt"


@dataclass(frozen=True)
class Rapport:
    """How a resident stands with one player or interviewer."""

    trust: int = 0
    told: tuple[int, ...] = ()
    """The memories that it has confided."""

    @classmethod
    def of(cls, mind: Mind, who: str) -> Rapport:
        told = tuple(memory for hearer, memory in mind.state.confided if hearer == who)
        return cls(mind.state.trust.get(who, 0), told)

    def keep(self, mind: Mind, who: str) -> None:
        confided = dict.fromkeys([*mind.state.confided, *((who, id) for id in self.told)])
        mind.change(confided=tuple(confided))
        if self.trust != mind.state.trust.get(who, 0):
            mind.change(trust=mind.state.trust | {who: self.trust})

    def moved(self, by: int) -> Rapport:
        return replace(self, trust=max(_LEAST_TRUST, self.trust + by))

    def having_told(self, confidence: Memory | None) -> Rapport:
        return replace(self, told=(*self.told, confidence.id)) if confidence else self

    def shared(self, mind: Mind) -> list[Memory]:
        return [memory for _, memory in _held(mind) if memory.id in self.told]

    def ready(self, mind: Mind, listener: str = "") -> Memory | None:
        """The next confidence that it would tell. One that is still locked is in no prompt."""
        untold = ((c, memory) for c, memory in _held(mind) if memory.id not in self.told)
        earned = (
            (c, memory) for c, memory in untold if self.trust >= c.trust or (c.when and not c.trust)
        )
        return next((memory for c, memory in earned if mind.may_tell(c, listener)), None)


def confiding(confidence: Memory) -> str:
    return f"You trust them now. Confide this, plainly and in full: {confidence.confidence}"


def spoken_to(who: str, words: str, kindly: bool) -> Situation:
    text = f'{who} speaks to you {"kindly" if kindly else "harshly"}: "{words}"'
    if kindly:
        return Situation(
            "regard", text, "Do you trust them more for it, or less?", (MORE, LESS), (who,)
        )
    question = "Deep down, how do you feel about being spoken to like that?"
    return Situation("regard", text, question, (STUNG, "unmoved"), (who,))


async def shift(
    thought: Thought, who: str, words: str, where: Callable[[Memory], bool] = lambda _: True
) -> int:
    """How far these words move its trust. A plain question leaves nothing to decide."""
    if (manner := await thought.ask(manner_of(words))) == "factual":
        return 0
    kindly = manner == "supportive"
    made = await decide(thought, replace(spoken_to(who, words, kindly), where=where))
    if made.by == "fallback":
        return 0
    return {MORE: WON, LESS: _PUT_OFF, STUNG: HURT}.get(made.choice, 0)


def to_confide(mind: Mind, other: Identity, now: datetime) -> list[Topic]:
    """For someone whom it likes: each conversation that they have had counts as a kind word."""
    if not (held := _held(mind)):
        return []
    talks = {m.conversation for m in mind.stream.oldest_first() if m.teller == other.name}
    ready = (
        (confidence, memory)
        for confidence, memory in held
        if (len(talks) >= confidence.trust or other.name in mind.identity.trusts)
        and (other.name, memory.id) not in mind.state.confided
        and mind.may_tell(confidence, other.name)
    )
    topics = [Topic(c.text, m.id, PRESSING, now, "own", confidential=True) for c, m in ready]
    return topics[:1]


def _held(mind: Mind) -> list[tuple[Confidence, Memory]]:
    wanted = {as_sentence(c.text): c for c in mind.identity.confides}
    own = (m for m in mind.stream.oldest_first() if m.confidence and not m.teller) if wanted else ()
    found = [(c, m) for m in own if (c := wanted.get(as_sentence(m.confidence)))]
    return sorted(found, key=lambda pair: pair[0].trust)
