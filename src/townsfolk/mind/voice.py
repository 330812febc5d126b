"""Putting memories into the words of a prompt."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from datetime import datetime

from townsfolk.mind.identity import Identity
from townsfolk.mind.memory import Memory
from townsfolk.text import finder

LONGEST_MEMORY = 240
MEMORY_BUDGET = 6_000
"""The characters of memories in one prompt, not counting the longest of them."""
CONFIDENCE = "A secret that I keep: "
CONFIDED = " told me a secret: "
_AS_YOU = {
    **{"i am": "you are", "i was": "you were", "i'm": "you're", "i": "you", "me": "you"},
    **{"my": "your", "myself": "yourself", "we": "you", "our": "your"},
}
_FIRST_PERSON = re.compile(r'("[^"]*"?)|\b(I am|I was|I\'m|I|me|[Mm]y|myself|[Ww]e|[Oo]ur)\b')
_SECRET = re.compile(r"\b(?:secret|secretly|never told|nobody knows|no one knows)\b", re.IGNORECASE)


def as_you(text: str) -> str:
    """Memories come in every grammatical person, and a small model needs just one."""
    text = _FIRST_PERSON.sub(lambda match: match[1] or _AS_YOU[match[2].lower()], text)
    return re.sub(r"(^|[.!?] )you", r"\1You", text)


def as_mine(activity: str) -> str:
    """ "writing his book" becomes "writing my book", unless a name comes before the "his"."""
    if re.search(r"s\b.* their ", activity):
        return activity  # "helping customers with their orders"
    return re.sub(r"^([^A-Z]*?)\b(?:his|her|their)\b(?= \w)", r"\1my", activity)


def passages(memories: Iterable[Memory]) -> tuple[str, ...]:
    return tuple(as_you(memory.text) for memory in memories)


def bullets(memories: Iterable[Memory], owner: Identity) -> list[str]:
    return [f"- {_addressed(memory, owner)}" for memory in memories]


def within_budget(best_first: Iterable[Memory]) -> list[Memory]:
    """Those that a prompt has room for. None is ever cut, and the best always gets in."""
    kept: list[Memory] = []
    total = longest = 0
    for memory in best_first:
        length = len(memory.text)
        if total + length - max(longest, length) <= MEMORY_BUDGET:
            kept.append(memory)
            total, longest = total + length, max(longest, length)
    return kept


def recollections(
    memories: Iterable[Memory], now: datetime, to: Identity | None = None
) -> tuple[str, ...]:
    """How every prompt shows memories: each whole, addressed `to` its owner or else as written."""
    return tuple(_addressed(memory, to) if to else memory.text for memory in memories)


def _addressed(memory: Memory, owner: Identity) -> str:
    """Told of itself by name, a small model takes itself for someone else."""
    if memory.source == "announced":
        return memory.text  # Its "I" and "we" are the announcer's.
    me = rf"(?<!\w)(?:{re.escape(owner.name)}|{re.escape(owner.first_name)})"
    text = re.sub(rf"^{me}'s", "Your", as_you(memory.text))
    text = re.sub(rf"^{me} (also |mostly )?is\b", r"You \1are", text)
    return re.sub(rf"^{me} (also |mostly )?(\w{{3,}}[^seh]|\w+[^ho]e)s\b", r"You \1\2", text)


def is_secret(text: str) -> bool:
    return _SECRET.search(text) is not None


def is_withheld(memory: Memory) -> bool:
    """Whether it is kept out of what its owner says. What was announced to all is no secret."""
    return memory.source != "announced" and is_secret(memory.text)


def is_confidence(text: str) -> bool:
    """Its own, or one that it was told. No prompt holds one until `trust` says so."""
    return text.startswith(CONFIDENCE) or CONFIDED in text


def names(text: str, person: Identity) -> bool:
    short = person.first_name
    return short in text and finder(short).search(text) is not None


def about(person: Identity) -> Callable[[Memory], bool]:
    """Picks the memories that say who someone is, rather than what they were seen doing."""
    return lambda memory: memory.kind not in ("observation", "plan") and names(memory.text, person)
