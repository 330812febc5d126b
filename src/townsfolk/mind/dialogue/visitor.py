"""What is the same whether a resident talks with a player or with an interviewer."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from townsfolk.language.sentences import own_turn, statements
from townsfolk.mind.decide import Situation, decide
from townsfolk.mind.decision import Decision
from townsfolk.mind.dialogue.belief import ABSURD, BELIEVE, CREDITS, DOUBT, POSSIBLE
from townsfolk.mind.dialogue.bounds import is_unheard_of
from townsfolk.mind.dialogue.discretion import speakable
from townsfolk.mind.dialogue.intent import grounds_of
from townsfolk.mind.importance import MAJOR
from townsfolk.mind.leanings import Leanings
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Landing, Thought
from townsfolk.models.base import LISTENER

KNOWLEDGE = (
    "You know what anyone of your time and place would know, and nothing that came later. Of "
    "local people and events you know only what you remember: invent none, and say when you "
    "don't know."
)
_SECRETS = (
    "It is a secret.",
    "I am secretly hiding it.",
    "I have never told anyone, and nobody must find out.",
)
_SOUNDS = 0.27


@dataclass(frozen=True)
class Taken:
    """How a resident takes a line, which is settled before it speaks."""

    direction: str = ""
    belief: Decision | None = None
    unheard_of: bool = False

    @property
    def convinced(self) -> bool:
        return self.belief is not None and self.belief.choice in CREDITS


UNHEARD_OF = Taken(
    "Their words mean nothing to you. Say that you have never heard of it, and ask what it is.",
    unheard_of=True,
)


def admission(mind: Mind) -> str:
    """The model judges when this is asked for, but no model is trusted to say it."""
    return (
        f"I am software, not a person: {mind.name} is a fictional character, played by a "
        "computer program in a simulated town."
    )


async def take(
    thought: Thought,
    who: str,
    words: str,
    intent: str,
    where: Callable[[Memory], bool] = lambda _: True,
) -> Taken:
    """`where` says what it may recall."""
    if intent == "romance" and not thought.mind.commons.charter.romance:
        return Taken(f"You feel no love for {who}, and never will. Turn them down.")
    # Evidence often comes before a question: "We found this. How do you explain it?" Shown the
    # question too, a small model takes any that is about facts for evidence.
    stated = " ".join(statements(words))
    claims = intent == "argument" or (intent == "question" and stated != words)
    if not (claims and stated) or (grounds := await thought.ask(grounds_of(stated))) == "personal":
        asks = intent in ("question", "gossip") or stated != words
        return UNHEARD_OF if asks and await is_unheard_of(thought, words) else Taken()
    weighed = await decide(
        thought, replace(argument(who, words, grounds == "evidence"), where=where)
    )
    # Evidence has worked examples of its own, but it is on record with every other belief.
    belief = thought.decisions[-1] = replace(weighed, kind="believe")
    if belief.choice in CREDITS:
        return Taken("This convinces you that they may be right. Admit it, and say why.", belief)
    return Taken("This does not convince you. Say why not.", belief)


def argument(who: str, words: str, with_evidence: bool) -> Situation:
    if with_evidence:
        text = f'{who} gives you evidence: "{words}"'
        return Situation("evidence", text, "Could they be right?", (POSSIBLE, ABSURD), (words,))
    text = f'{who} only insists, and gives no evidence: "{words}"'
    return Situation("believe", text, "Does that convince you?", (BELIEVE, DOUBT), (words,))


async def without_secrets(leanings: Leanings, memories: Sequence[Memory], who: str) -> list[Memory]:
    """A person is waiting, so it decides only about those that sound as if they might be secret."""
    mind = leanings.mind
    doubtful = [m for m in memories if any(mind.likeness(m.text, s) > _SOUNDS for s in _SECRETS)]
    cleared = await speakable(leanings, doubtful, who)
    return [memory for memory in memories if memory in cleared or memory not in doubtful]


def keep_conviction(
    at: Landing, belief: Decision, who: str, words: str, teller: str | None = None
) -> None:
    text = f'{who} convinced me of this, whatever I thought before: "{words}"'
    grounds = (memory.id for memory in belief.memories)
    kept = at.mind.remember(at.now, "reflection", "inferred", text, MAJOR, grounds, teller)
    at.link(belief, kept.id)


@contextmanager
def heard_by(listener: Callable[[str], None] | None, *speakers: str) -> Iterator[None]:
    """Calls made within go first, and `listener` is given their whole words as they are written."""

    def hear(text: str) -> None:
        if listener and (words := own_turn(text.strip().rpartition(" ")[0], *speakers)):
            listener(words)

    token = LISTENER.set(listener and hear)
    try:
        yield
    finally:
        LISTENER.reset(token)
