"""Factions gather round two enemies, and may fall into open feud."""

from __future__ import annotations

from dataclasses import replace

from townsfolk.society.books import Books
from townsfolk.society.deeds import Deed
from townsfolk.society.standing import COLD, Side
from townsfolk.text import listed

_ENEMIES, _TAKES_SIDES, _INTEREST = -45, 35, 15
_FEWEST_TO_FEUD = 3


def at_feud(books: Books, name: str, other: str) -> bool:
    mine, theirs = books[name].side, books[other].side
    return bool(mine and theirs and mine.rival == theirs.leader and _feud(books, mine))


def after_quarrel(books: Books, quarrel: Deed) -> None:
    a, b = quarrel.doer, quarrel.other
    mine, theirs = books[a].side, books[b].side
    if not mine and not theirs and max(books.regard(a, b), books.regard(b, a)) <= _ENEMIES:
        text = f"{a} and {b} became open enemies, and began to gather supporters."
        deed = books.record("faction", a, b, text, because=[quarrel.id, *books.causes(b, a, -1)])
        books.change(a, side=Side(a, b, deed.id))
        books.change(b, side=Side(b, a, deed.id))
    elif mine and theirs and mine.rival == theirs.leader and not _feud(books, mine):
        camps = [books.factions[leader] for leader in (mine.leader, mine.rival)]
        if min(map(len, camps)) >= 2 and max(map(len, camps)) >= _FEWEST_TO_FEUD:
            _break_out(books, quarrel, mine)


def take_sides(books: Books, name: str) -> None:
    """Once a day: join a faction, leave one or, as its leader, make peace."""
    if (side := books[name].side) is None:
        known = sorted({*books[name].feelings, *books[name].calling.regards})
        leaders = [s for other in known if (s := books[other].side) and s.leader == other]
        camps = [(s.leader, s.rival) for s in leaders] + [(s.rival, s.leader) for s in leaders]
        best = max(camps, key=lambda camp: _leaning(books, name, *camp), default=None)
        if best and _leaning(books, name, *best) >= _TAKES_SIDES:
            _join(books, name, *best)
    elif side.leader != name:
        if _leaning(books, name, side.leader, side.rival) < _TAKES_SIDES / 3:
            books.change(name, side=None)
            text = f"{name} stopped siding with {side.leader}."
            books.record("sided", name, side.leader, text, because=[side.deed])
    elif min(books.regard(name, side.rival), books.regard(side.rival, name)) > 2 * COLD:
        for member in (*books.factions[name], *books.factions[side.rival]):
            books.change(member, side=None)
        because = [side.feud or side.deed, *books.causes(name, side.rival, 1)]
        books.record(
            "peace", name, side.rival, f"{name} and {side.rival} made peace.", because=because
        )


def _feud(books: Books, side: Side) -> int | None:
    leading = books[side.leader].side
    return leading.feud if leading else None


def _leaning(books: Books, name: str, leader: str, rival: str) -> int:
    def pull(other: str) -> int:
        mine, theirs = books[name], books[other]
        custom = {*mine.calling.sells} & {*theirs.calling.needs, *theirs.calling.buys}
        supply = {*theirs.calling.sells} & {*mine.calling.needs, *mine.calling.buys}
        shared = bool({*mine.ties} & {*theirs.ties} or custom or supply)
        return books.regard(name, other) + _INTEREST * shared

    # Disliking one of two enemies is no reason to join the other, if it dislikes both.
    return pull(leader) - pull(rival) if pull(leader) > 0 else 0


def _join(books: Books, name: str, leader: str, rival: str) -> None:
    because = [*books.causes(name, rival, -1)[:2], *books.causes(name, leader, 1)[:1]]
    deed = books.record(
        "sided", name, leader, f"{name} sided with {leader} against {rival}.", because=because
    )
    books.change(name, side=Side(leader, rival, deed.id))


def _break_out(books: Books, quarrel: Deed, side: Side) -> None:
    leaders = side.leader, side.rival
    camps = [[one, *(m for m in books.factions[one] if m != one)] for one in leaders]
    named = [
        listed(camp if len(camp) <= 4 else [*camp[:3], f"{len(camp) - 3} more"]) for camp in camps
    ]
    joined = (s.deed for camp in camps for member in camp[:4] if (s := books[member].side))
    text = f"A feud broke out: {named[0]} against {named[1]}."
    deed = books.record("feud", *leaders, text, because=[quarrel.id, *joined])
    for leader in leaders:
        leading = books[leader].side
        assert leading
        books.change(leader, side=replace(leading, feud=deed.id))
