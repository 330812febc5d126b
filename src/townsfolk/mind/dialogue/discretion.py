"""Whether to speak of something, or keep it to oneself."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from townsfolk.language.names import first_name_of, has_name
from townsfolk.mind.decide import Situation, decide
from townsfolk.mind.importance import NOTABLE
from townsfolk.mind.leanings import Leanings, incline, is_against
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind, Topic
from townsfolk.mind.thought import Thought
from townsfolk.mind.topics import BEARS_ON, subjects_of
from townsfolk.text import quoted

_PRIVATE = ("seeded", "whispered", "inferred")
"""The sources of what nobody else need know."""


def telling(text: str, about: tuple[str, ...], listener: str = "", news: bool = True) -> Situation:
    """With no `listener`, it is asked of people in general. What is called news gets shared."""
    lead = "Here is some news" if news else "You know this"
    return Situation(
        "tell",
        f"You are chatting with {listener or 'a neighbour'}. {lead}: {quoted(text)}",
        "Do you share it, or have you a reason not to?",
        ("share it", "keep it secret"),
        (*about, listener),
    )


async def will_tell(leanings: Leanings, topic: Topic, listener: str) -> bool:
    """Only a reason to keep it from this listener reopens what was meant to be told."""
    if topic.confidential or topic.meant_for:
        return True
    meant = topic.occasion and (topic.occasion.hosting or topic.occasion.off)
    return await _will_tell(leanings, topic.text, topic.memory, listener, bool(meant))


async def speakable(leanings: Leanings, memories: Iterable[Memory], listener: str) -> list[Memory]:
    """A model soon blurts out what it is shown, so it is shown only what it would speak of."""
    return [
        memory
        for memory in memories
        if (memory.source not in _PRIVATE and not is_against(leanings.mind, _key(memory.id)))
        or await _will_tell(leanings, memory.text, memory.id, listener)
    ]


async def weigh_telling(thought: Thought, text: str) -> Callable[[Mind, int], None]:
    """On learning it, since it may be dormant when next it meets anyone. Give the new memory."""
    situation = telling(text, subjects_of(thought.mind, text))
    tells = (await decide(thought, situation)).choice == situation.options[0]
    return lambda mind, memory: incline(mind, _key(memory), tells, memory)


def keeps_quiet(mind: Mind, topic: Topic, listener: str) -> bool:
    """By what it has already chosen."""
    to_them = _key(topic.memory, listener)
    return is_against(mind, to_them if to_them in mind.state.inclinations else _key(topic.memory))


async def _will_tell(
    leanings: Leanings, text: str, memory: int, listener: str, meant: bool = False
) -> bool:
    mind, them = leanings.mind, first_name_of(listener)
    about = subjects_of(mind, text)
    related = [
        m
        for m in mind.stream.near(mind.commons.embed(about[0]), BEARS_ON)
        if m.source in _PRIVATE and m.kind != "plan" and m.importance >= NOTABLE
    ]
    concerned = any(has_name(said, them) for said in (text, *(m.text for m in related)))
    if meant and not concerned:
        return True
    whom = listener if concerned else ""
    held = mind.stream.find(memory)
    is_news = (
        held is None
        or held.source not in ("seeded", "inferred")
        or any(topic.memory == memory for topic in mind.state.topics)
    )
    situation = telling(text, about, whom, is_news)
    return await leanings.towards(_key(memory, whom), situation, related.__contains__)


def _key(memory: int, listener: str = "") -> str:
    return f"tell {memory} {listener}".strip()
