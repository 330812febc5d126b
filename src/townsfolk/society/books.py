"""The books: who holds what, and who thinks what of whom."""

from __future__ import annotations

import bisect
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from typing import Any

from townsfolk.society.charter import Charter, Lot
from townsfolk.society.deeds import NOBODY, Deed, Kind, Shift, Transfer
from townsfolk.society.standing import (
    SECOND_THOUGHTS,
    Commonwealth,
    Feeling,
    Leaning,
    Stance,
    Standing,
    stance_of,
)

MOST_FEELINGS = 100
_MOST_CAUSES = 4


class Books:
    def __init__(
        self,
        charter: Charter,
        people: dict[str, Standing],
        town: Commonwealth,
        seed: int,
        last_deed: int,
        clock: Callable[[], datetime],
        where: Callable[[str], str],
    ) -> None:
        self.charter, self.money, self.town = charter, charter.money, town
        self.people: dict[str, Standing] = {}
        self.fresh: list[Deed] = []
        self.changed: dict[str, None] = {}
        """Like `fresh`, what the engine has yet to save."""
        self.sellers: defaultdict[str, list[str]] = defaultdict(list)
        self.buyers: defaultdict[str, list[str]] = defaultdict(list)
        self.factions: defaultdict[str, list[str]] = defaultdict(list)
        """Each is sorted, so that a resumed world chooses as an unbroken one does."""
        self.last_deed = last_deed
        self._seed, self._clock, self._where = seed, clock, where
        self.draw = lru_cache(maxsize=2**17)(self._draw)
        for name, standing in people.items():
            self.enrol(name, standing)
        self.changed.clear()

    def __getitem__(self, name: str) -> Standing:
        return self.people[name]

    @property
    def now(self) -> datetime:
        return self._clock()

    def chance(self, *occasion: object) -> random.Random:
        return random.Random("|".join(map(str, (self._seed, *occasion))))

    def enrol(self, name: str, standing: Standing) -> None:
        old = self.people.get(name)
        self.people[name], self.changed[name] = standing, None
        if old is None or old.calling is not standing.calling or old.side != standing.side:
            for roll in self._rolls(old) if old else ():
                del roll[bisect.bisect_left(roll, name)]
            for roll in self._rolls(standing):
                bisect.insort(roll, name)

    def change(self, name: str, **fields: Any) -> None:
        self.enrol(name, replace(self.people[name], **fields))

    def held(self, name: str, good: str) -> int:
        return self.people[name].goods.get(good, 0)

    def holds(self, name: str, lot: Lot) -> bool:
        return all(self.held(name, good) >= number for good, number in lot.items())

    def price(self, good: str) -> int:
        """The usual one, or 0 if there is none yet."""
        return 1 if good == self.money else self.town.prices.get(good, 0)

    def worth(self, lot: Lot) -> int:
        return sum(number * (self.price(good) or 1) for good, number in lot.items())

    def regard(self, who: str, about: str) -> int:
        standing = self.people[who]
        settled = standing.calling.regards.get(about, 0)
        feeling = standing.feelings.get(about)
        return feeling.at(self.now, settled) if feeling else settled

    def stance(self, who: str, about: str) -> Stance:
        return stance_of(self.regard(who, about))

    def causes(self, who: str, about: str, sign: int) -> list[int]:
        """The deeds behind its liking (1) or its dislike (-1), the weightiest first."""
        feeling = self.people[who].feelings.get(about)
        return [deed for deed, by in feeling.causes if by * sign > 0] if feeling else []

    def lean(
        self, name: str, matter: str, choice: str, people: Iterable[str], deed: int | None = None
    ) -> None:
        leaning = Leaning(choice, self.now, {p: self.regard(name, p) for p in people}, deed)
        self.change(name, leanings=self.people[name].leanings | {matter: leaning})

    def leaning(self, name: str, matter: str, deed: int | None) -> Leaning | None:
        """What it chose about this deed, unless it now thinks otherwise of those concerned."""
        if (found := self.people[name].leanings.get(matter)) is None or found.deed != deed:
            return None
        moved = (abs(self.regard(name, other) - then) for other, then in found.regards.items())
        return found if max(moved, default=0) < SECOND_THOUGHTS else None

    def record(
        self,
        kind: Kind,
        doer: str,
        other: str,
        text: str,
        transfers: Iterable[Transfer] = (),
        shifts: Iterable[Shift] = (),
        because: Iterable[int | None] = (),
        good: str | None = None,
    ) -> Deed:
        moved = tuple(transfers)
        self._move(moved)
        self.last_deed += 1
        # What a player thinks of anyone is the player's own business.
        felt = (self._shift(s, self.last_deed) for s in shifts if self.people[s.who].ties)
        deed = Deed(
            *(self.last_deed, self.now, kind, doer, other, self._where(doer), text, moved),
            shifts=tuple(shift for shift in felt if shift.by),
            because=tuple(dict.fromkeys(cause for cause in because if cause is not None)),
            good=good,
        )
        self.fresh.append(deed)
        return deed

    def _draw(self, count: int, among: int, *occasion: str) -> tuple[int, ...]:
        return tuple(self.chance(*occasion).sample(range(among), count))

    def _move(self, transfers: tuple[Transfer, ...]) -> None:
        gains: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for giver, taker, good, number in transfers:
            assert number > 0
            gains[giver][good] -= number
            gains[taker][good] += number
        gains.pop(NOBODY, None)
        after = {
            name: self.people[name].goods | {g: self.held(name, g) + n for g, n in gain.items()}
            for name, gain in gains.items()
        }
        assert all(number >= 0 for goods in after.values() for number in goods.values())
        for name, goods in after.items():
            self.change(name, goods=dict(sorted(goods.items())))

    def _shift(self, shift: Shift, deed: int) -> Shift:
        """Returns it as it took effect, within the ends of the scale."""
        who, about, by = shift
        before, feelings = self.regard(who, about), dict(self.people[who].feelings)
        if by := max(-100, min(100, before + by)) - before:
            causes = [*(feelings[about].causes if about in feelings else ()), (deed, by)]
            causes.sort(key=lambda cause: (-abs(cause[1]), -cause[0]))
            feelings[about] = Feeling(before + by, self.now, tuple(causes[:_MOST_CAUSES]))
            if len(feelings) > MOST_FEELINGS:
                others = (name for name in feelings if name != about)
                del feelings[min(others, key=lambda name: (abs(self.regard(who, name)), name))]
            self.change(who, feelings=feelings)
        return Shift(who, about, by)

    def _rolls(self, standing: Standing) -> Iterator[list[str]]:
        calling = standing.calling
        yield from (self.sellers[good] for good in set(calling.sells))
        wanted = {*calling.buys, *calling.needs, *calling.uses, *calling.target}
        yield from (self.buyers[good] for good in wanted)
        if standing.side:
            yield self.factions[standing.side.leader]
