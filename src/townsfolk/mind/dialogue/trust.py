"""Confidences: what a resident tells only to someone it trusts, and how trust is won."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from townsfolk.mind.identity import Confidence, Identity
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind, Topic
from townsfolk.mind.thought import Question, Thought, choice
from townsfolk.mind.topics import PRESSING
from townsfolk.models.base import Blank
from townsfolk.text import as_sentence

_TRUST = {"supportive": 1, "factual": 0, "impatient": -2}
_LEAST_TRUST, _LATEST_LINES = -2, 20


@dataclass(frozen=True)
class Rapport:
    """How an interview stands."""

    guarded: bool = False
    told: tuple[Memory, ...] = ()
    telling: Memory | None = None


async def rapport(
    thought: Thought, role: str, earlier: Sequence[tuple[str, str]], question: str
) -> Rapport:
    """Each kind word wins a little trust, and a harsh one loses twice as much."""
    mind = thought.mind
    if not (held := _held(mind)):
        return Rapport()
    before = [*(pair for pair in _remembered(mind, role) if pair not in earlier), *earlier]
    lines = [*(asked for asked, _ in before), question][-_LATEST_LINES:]
    tones = await asyncio.gather(*(thought.ask(_tone(line)) for line in lines))
    trust = 0
    for tone in tones:
        trust = max(_LEAST_TRUST, trust + _TRUST[tone])
    told = tuple(m for c, m in held if any(_tells(mind, said, c) for _, said in before))
    guarded = trust < 0 or tones[-1] == "impatient"
    ready = (m for c, m in held if trust >= c.trust and m not in told and not guarded)
    return Rapport(guarded, told, next(ready, None))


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
    )
    topics = [Topic(c.text, m.id, PRESSING, now, "own", confidential=True) for c, m in ready]
    return topics[:1]


def _held(mind: Mind) -> list[tuple[Confidence, Memory]]:
    wanted = {as_sentence(c.text): c for c in mind.identity.confides}
    own = (m for m in mind.stream.oldest_first() if m.confidence and not m.teller) if wanted else ()
    found = [(c, m) for m in own if (c := wanted.get(as_sentence(m.confidence)))]
    return sorted(found, key=lambda pair: pair[0].trust)


def _remembered(mind: Mind, role: str) -> list[tuple[str, str]]:
    asker, quotes = (role or "a visitor").casefold(), (m.quote for m in mind.stream.oldest_first())
    return [(q.words, q.answer) for q in quotes if q and q.asker.casefold() == asker]


def _tells(mind: Mind, said: str, confidence: Confidence) -> bool:
    telling = mind.commons.stems(confidence.text)
    in_words = 2 * len(telling & mind.commons.stems(said)) >= max(1, len(telling))
    return in_words or (bool(said) and mind.likeness(said, confidence.text) >= 0.65)


def _tone(line: str) -> Question[str]:
    system = "Say whether the speaker is being supportive, impatient or factual."
    examples = {
        '"That must have been frightening. I\'m glad you told me."': "supportive",
        '"Hurry up, I have other things to do."': "impatient",
        '"What time did you get here?"': "factual",
        '"Stop moaning. Other people manage."': "impatient",
        '"There\'s no rush. Say as much or as little as you like."': "supportive",
        '"So what exactly is wrong with you?"': "impatient",
        "\"I'm sorry you've had to cope alone. How has it been?\"": "supportive",
    }
    # Offered "neutral", a small model chooses nothing else.
    blank = Blank("tone", "The speaker is being", tuple(_TRUST))
    return choice("tone", system, examples, f'"{line}"', blank, "factual")
