"""A plan as a tree: the day's items, their blocks, and the blocks' actions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from townsfolk.world.clock import MINUTE
from townsfolk.world.doing import Manner

Level = Literal["item", "block", "action"]


@dataclass(frozen=True)
class Entry:
    start: datetime
    end: datetime
    activity: str
    place: str
    level: Level = "action"
    importance: int = 1
    manner: Manner = "do"
    mends: bool = False
    memory: int | None = None
    parts: tuple[Entry, ...] = ()
    partner: str | None = None
    """The player for whom it stays."""

    @property
    def minutes(self) -> int:
        return (self.end - self.start) // MINUTE

    @property
    def rough(self) -> bool:
        """Whether it has yet to be split."""
        return self.level != "action" and not self.parts and self.minutes >= 30

    def covers(self, moment: datetime) -> bool:
        return self.start <= moment < self.end


def lineage(entries: Sequence[Entry], moment: datetime) -> list[Entry]:
    """The entries that cover `moment`, from the coarsest to the finest."""
    for entry in entries:
        if entry.covers(moment):
            return [entry, *lineage(entry.parts, moment)]
    return []


def leaves(entries: Sequence[Entry]) -> Iterator[Entry]:
    for entry in entries:
        yield from leaves(entry.parts) if entry.parts else (entry,)


def with_parts(
    entries: Sequence[Entry], whole: Entry, parts: tuple[Entry, ...]
) -> tuple[Entry, ...]:
    """The same plan with `whole`, if it is still there, split into `parts`."""
    return tuple(
        replace(entry, parts=parts if entry == whole else with_parts(entry.parts, whole, parts))
        if entry.covers(whole.start)
        else entry
        for entry in entries
    )


def cut_at(entries: Sequence[Entry], moment: datetime) -> tuple[Entry, ...]:
    """As much of the plan as comes before `moment`."""
    return tuple(
        replace(entry, end=min(entry.end, moment), parts=cut_at(entry.parts, moment))
        for entry in entries
        if entry.start < moment
    )


def divide(start: datetime, end: datetime, count: int) -> list[tuple[datetime, datetime]]:
    """`count` stretches, as equal as five-minute marks allow."""
    fives = (end - start) // (5 * MINUTE)
    cuts = [start + 5 * MINUTE * (fives * i // count) for i in range(count)]
    return list(zip(cuts, [*cuts[1:], end], strict=True))
