"""Putting memories into the words of a prompt."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime

from townsfolk.language.periods import mentions_in
from townsfolk.mind.identity import Identity
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind
from townsfolk.world.clock import DAY, midnight, say_clock, say_date

MEMORY_BUDGET = 6_000
"""The characters of memories in one prompt, not counting the longest of them."""


def persona(mind: Mind) -> str:
    """How each of a resident's prompts begins. It never changes, so a model reads it once."""
    return f"{mind.commons.era} You are {mind.identity.introduction()}".strip()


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


def recollections(memories: Iterable[Memory], now: datetime, owner: Identity) -> tuple[str, ...]:
    """How a prompt shows memories: whole, dated and as they were written."""
    return tuple(_when(m, now, owner) + m.text + _times_meant(m, now, owner) for m in memories)


def reminders(memories: Iterable[Memory], now: datetime, owner: Identity) -> tuple[str, ...]:
    """The same for a choice, where what counts is how long ago it was."""
    return tuple(m.text + _times_meant(m, now, owner) + _ago(m, now, owner) for m in memories)


def _is_dated(memory: Memory, owner: Identity) -> bool:
    """Plans and summaries say their own day, and a seed has none unless its author gave one."""
    timeless = memory.source == "seeded" and memory.time not in owner.dated
    return not timeless and memory.source not in ("planned", "summarised")


def _ago(memory: Memory, now: datetime, owner: Identity) -> str:
    if not _is_dated(memory, owner):
        return ""
    days = (midnight(now) - midnight(memory.time)).days
    recent = {0: f"today, {say_clock(memory.time)}", 1: "yesterday"}
    return f" ({recent.get(days, f'{days} days ago')})"


def _when(memory: Memory, now: datetime, owner: Identity) -> str:
    if not _is_dated(memory, owner):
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
