"""Elections: who stands, how the dormant vote, and the count."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Iterable, Sequence

from townsfolk.society import offices
from townsfolk.society.books import Books
from townsfolk.society.charter import Office
from townsfolk.society.deeds import Shift
from townsfolk.society.standing import SECOND_THOUGHTS, Leaning
from townsfolk.society.work import progress
from townsfolk.text import listed

_MOST_CHALLENGERS, _VOTES_CITED = 2, 8
_HABIT, _LOYALTY, _WHIM = 15, 25, 15
"""With a dormant voter: what being known and being of its faction are worth, and its mood."""


def nominate(books: Books, office: str, voters: Sequence[str]) -> None:
    """The challengers are the ambitious and the holder's enemies, or else the best liked."""
    holder = books.town.seats[office].holder
    esteem: Counter[str] = Counter()
    for voter in voters:
        for other in {*books[voter].feelings, *books[voter].calling.regards}:
            esteem[other] += books.regard(voter, other)

    def keenness(name: str) -> tuple[bool, int, str]:
        side = books[name].side
        opposed = side is not None and (side.leader, side.rival) == (name, holder)
        seeking = books[name].calling.seeks == office and progress(books, name) != 1
        return seeking or opposed, esteem[name], name

    first = heapq.nlargest(_MOST_CHALLENGERS, (n for n in voters if n != holder), key=keenness)
    rivals = (name for name in first if name == first[0] or keenness(name)[0])
    offices.change_seat(books, office, rivals=tuple(rivals))


def matter_of(office: str) -> str:
    return f"vote {office}"


def cast(books: Books, voter: str, office: str, chosen: str, because: Iterable[int]) -> int:
    text = f"{voter} voted for {chosen} as {office}."
    return books.record("vote", voter, chosen, text, because=because).id


def vote_cast(books: Books, voter: str, office: str) -> Leaning | None:
    """The one that it has cast awake, in the poll that is open."""
    leaning, opened = books[voter].leanings.get(matter_of(office)), books.town.seats[office].polling
    return leaning if leaning and leaning.deed and opened and leaning.since >= opened else None


def by_habit(books: Books, voter: str, office: str, candidates: Sequence[str]) -> tuple[str, int]:
    """A dormant vote, and its deed. It stays with whom it chose awake until its regards shift."""
    holder, side = books.town.seats[office].holder, books[voter].side
    leaning, mood = (
        books[voter].leanings.get(matter_of(office)),
        books.chance("vote", voter, books.now),
    )

    def appeal(name: str) -> float:
        regard, theirs = books.regard(voter, name), books[name].side
        if leaning and leaning.choice in candidates:
            then = leaning.regards.get(name, leaning.regards[leaning.choice])
            return regard - then + SECOND_THOUGHTS * (name == leaning.choice)
        if name == voter:
            return float("inf")
        loyal = bool(side and theirs and side.leader == theirs.leader)
        return regard + _LOYALTY * loyal + _HABIT * (name == holder) + mood.uniform(0, _WHIM)

    chosen = max(candidates, key=appeal)
    against = books.causes(voter, holder, -1)[:2] if chosen != holder else []
    return chosen, cast(
        books, voter, office, chosen, [*against, *books.causes(voter, chosen, 1)[:1]]
    )


def count(
    books: Books, office: Office, candidates: Sequence[str], votes: Sequence[tuple[str, int]]
) -> None:
    """Each vote is a candidate and a deed. A tie goes to the earlier candidate."""
    holder, tally = books.town.seats[office.name].holder, Counter(name for name, _ in votes)
    ranked = sorted(candidates, key=lambda name: -tally[name])
    winner, counts = ranked[0], listed(f"{tally[name]} for {name}" for name in ranked)
    result = "stays" if winner == holder else f"replaces {holder} as"
    text = f"{winner} {result} {office.name}, with votes of {counts}."
    shifts = [Shift(name, winner, -10) for name in candidates if name != winner]
    cited = [deed for name, deed in votes if name == winner][:_VOTES_CITED]
    deed = books.record("election", winner, holder, text, (), shifts, cited)
    offices.change_seat(books, office.name, holder=winner, won_by=deed.id)
