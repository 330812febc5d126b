"""Putting memories into the words of a prompt."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from datetime import datetime

from townsfolk.language.names import finder
from townsfolk.language.periods import mentions_in
from townsfolk.mind.identity import Identity
from townsfolk.mind.memory import Memory
from townsfolk.world.clock import DAY, midnight, say_clock, say_date

MEMORY_BUDGET = 6_000
"""The characters of memories in one prompt, not counting the longest of them."""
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
    memories: Iterable[Memory], now: datetime, owner: Identity, *, addressed: bool = True
) -> tuple[str, ...]:
    """How every prompt shows memories: whole, dated, and addressed to their owner or as written."""
    return tuple(
        _when(memory, now, owner)
        + (_addressed(memory, owner) if addressed else memory.text)
        + _times_meant(memory, now, owner)
        for memory in memories
    )


def _when(memory: Memory, now: datetime, owner: Identity) -> str:
    """Plans and summaries say their own day, and a seed has none unless its author gave one."""
    timeless = memory.source == "seeded" and memory.time not in owner.dated
    if timeless or memory.source in ("planned", "summarised"):
        return ""
    age = midnight(now) - midnight(memory.time)
    if age <= DAY:
        return f"({'Yesterday' if age else 'Today'}, {say_clock(memory.time)}) "
    year = f", {memory.time.year}" if memory.time.year != now.year else ""
    return f"({say_date(memory.time)}{year}) "


def _times_meant(memory: Memory, now: datetime, owner: Identity) -> str:
    """Shown only the day on which it heard "last week", a small model still says "last week"."""
    if midnight(memory.time) == midnight(now) or memory.source == "summarised":
        return ""
    meant = [m for m in mentions_in(memory.text, memory.time) if m.relative and m.periods]
    if not meant or any(memory.text in source.passages for source in owner.sources):
        return ""
    said = dict.fromkeys(f'"{one.words}" then meant {one.periods[0]}' for one in meant)
    return f" ({'; '.join(said)}.)"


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


def names(text: str, person: Identity) -> bool:
    short = person.first_name
    return short in text and finder(short).search(text) is not None


def about(person: Identity) -> Callable[[Memory], bool]:
    """Picks the memories that say who someone is, rather than what they were seen doing."""
    return lambda memory: memory.kind not in ("observation", "plan") and names(memory.text, person)
