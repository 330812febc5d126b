"""What one resident thinks of another, and how an exchange changes that."""

from __future__ import annotations

import asyncio

from townsfolk.language.names import first_name_of, has_name
from townsfolk.mind.decide import Situation, decide
from townsfolk.mind.details import Conversing
from townsfolk.mind.importance import NOTABLE
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Landing, Outcome, Thought
from townsfolk.mind.transcript import Line
from townsfolk.society.standing import Stance
from townsfolk.text import quoted

FEELS = {
    "warm": "You are fond of {}.",
    "neutral": "",
    "wary": "You do not trust {}.",
    "cold": "You are angry with {}.",
    "hostile": "You hate {}.",
}
_BETTER, _WORSE, _SAME = "glad", "hurt", "unmoved"
# Nearness to these only shortlists a memory. What to do about it is the resident's choice.
_ILL = (
    "I cannot stand them, and avoid them.",
    "They cheated, lied and stole.",
    "They insulted and wronged me.",
    "I am afraid of them, they are dangerous.",
    "They are annoying, rude and boring.",
    "We quarrelled, and I am angry.",
    "I owe them money and am ashamed.",
)
_WELL = (
    "They are a good friend.",
    "They are my neighbour and colleague.",
    "They are kind, and I like them.",
    "They are planning an event.",
    "They are my family.",
)
_PLAINLY_WELL = 0.05


def is_view_of(name: str, memory: Memory) -> bool:
    """Having been told something by them, or seen them about, is no view of them."""
    return memory.importance >= NOTABLE and has_name(memory.news, first_name_of(name))


def may_count_against(mind: Mind, name: str, memory: Memory) -> bool:
    """An inner voice may mean someone without naming them."""
    if not (memory.source == "whispered" or is_view_of(name, memory)):
        return False
    vector, embed = mind.stream.vector(memory), mind.commons.embed
    ill, well = (max(float(vector @ embed(text)) for text in texts) for texts in (_ILL, _WELL))
    named = memory.source == "whispered" and is_view_of(name, memory)
    return named or (memory.source != "planned" and well - ill < _PLAINLY_WELL)


def views_of(thought: Thought, name: str) -> list[Memory]:
    """Its settled ones."""
    settled = (m for m in thought.mind.stream.newest_first() if m.kind in ("seed", "reflection"))
    return [m for m in settled if is_view_of(name, m) and not m.confidence]


def may_change_regard(line: Line, name: str, temper: str, stance: Stance) -> bool:
    """Whether it is worth asking. Plain talk from someone of good `temper` and `stance` is not."""
    named = not line.act.small_talk and has_name(line.act.about, first_name_of(name))
    personal = line.act.person or named
    cross = temper in ("blunt", "rude") or stance not in ("warm", "neutral")
    return bool(personal) or cross or line.act.kind in ("refuse", "deny", "confide")


def exchange(other: str, said: str) -> Situation:
    text, options = f"{other} has said to you: {quoted(said)}", (_BETTER, _WORSE, _SAME)
    question = "Given that, how do you feel about what they said?"
    return Situation("regard", text, question, options, (said, other))


async def weigh_talk(thought: Thought) -> Outcome:
    """Afterwards, of each who spoke to it."""
    talk = Conversing.of(thought.details).talk
    said = {one.speaker: " ".join(n.words for n in talk.of(one.speaker)) for one in talk.lines}
    made = await asyncio.gather(*(decide(thought, exchange(*pair)) for pair in said.items()))

    def land(at: Landing) -> None:
        for other, decision in zip(said, made, strict=True):
            if decision.choice != _SAME:
                at.impressions.append((other, decision.choice == _BETTER))
            if decision.choice == _WORSE:
                decision.keep(at, at.mind, f"I took offence at what {other} said.", NOTABLE)

    return land
