"""Factions gather round two enemies, and may fall into open feud."""

from __future__ import annotations

from dataclasses import replace

from townsfolk.society.books import Books
from townsfolk.society.deeds import Deed, Shift
from townsfolk.society.standing import COLD, Side
from townsfolk.text import listed

_ENEMIES, _TAKES_SIDES, _INTEREST = -45, 35, 15
_FEWEST_TO_FEUD = 3
_CALM = 2 * COLD + 1
PEACE = "make peace"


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


def quarrel_before(books: Books, name: str) -> Side | None:
    """As its leader has it: the quarrel that it is in, or else the one that it feels most."""
    if side := books[name].side:
        return books[side.leader].side
    known = sorted({*books[name].feelings, *books[name].calling.regards})
    leaders = [s for other in known if (s := books[other].side) and s.leader == other]
    return max(
        leaders,
        key=lambda s: max(
            _pull(books, name, s.leader, s.rival), _pull(books, name, s.rival, s.leader)
        ),
        default=None,
    )


def take_sides(books: Books, name: str) -> None:
    """Once a day, if dormant: join a faction, leave one or, as its leader, make peace."""
    quarrel, side = quarrel_before(books, name), books[name].side
    if quarrel is None or books.leaning(name, "side", quarrel.deed):
        return
    if quarrel.leader == name:
        make_peace_if_willing(books, name)
    elif side is None:
        for leader, rival in ((quarrel.leader, quarrel.rival), (quarrel.rival, quarrel.leader)):
            if _pull(books, name, leader, rival) >= _TAKES_SIDES:
                because = [*books.causes(name, rival, -1)[:2], *books.causes(name, leader, 1)[:1]]
                follow(books, name, leader, because)
    elif _pull(books, name, side.leader, side.rival) < _TAKES_SIDES / 3:
        follow(books, name, None, [])


def follow(books: Books, name: str, leader: str | None, because: list[int]) -> None:
    """Side with a leader, or with nobody."""
    side, leading = books[name].side, books[leader].side if leader else None
    if side and side.leader in (name, leader):
        return
    if side:
        books.change(name, side=None)
        text = f"{name} stopped siding with {side.leader}."
        books.record("sided", name, side.leader, text, because=[side.deed, *because])
    if leading and leading.leader == leader:
        text = f"{name} sided with {leader} against {leading.rival}."
        deed = books.record("sided", name, leader, text, because=because)
        books.change(name, side=Side(leader, leading.rival, deed.id))


def make_peace_if_willing(books: Books, name: str) -> None:
    """Both leaders must be: by their own choice or, where they made none, once anger has faded."""
    if (side := books[name].side) is None or side.leader != name:
        return
    pairs = (name, side.rival), (side.rival, name)
    for who, other in pairs:
        leaning = books.leaning(who, "peace", side.deed)
        if leaning.choice != PEACE if leaning else books.regard(who, other) < _CALM:
            return
    for member in (*books.factions[name], *books.factions[side.rival]):
        books.change(member, side=None)
    text = f"{name} and {side.rival} made peace."
    shifts = [Shift(who, other, max(0, _CALM - books.regard(who, other))) for who, other in pairs]
    because = [side.feud or side.deed, *books.causes(name, side.rival, 1)]
    books.record("peace", name, side.rival, text, (), shifts, because)


def _feud(books: Books, side: Side) -> int | None:
    leading = books[side.leader].side
    return leading.feud if leading else None


def _pull(books: Books, name: str, leader: str, rival: str) -> int:
    def tie(other: str) -> int:
        mine, theirs = books[name], books[other]
        custom = {*mine.calling.sells} & {*theirs.calling.needs, *theirs.calling.buys}
        supply = {*theirs.calling.sells} & {*mine.calling.needs, *mine.calling.buys}
        shared = bool({*mine.ties} & {*theirs.ties} or custom or supply)
        return books.regard(name, other) + _INTEREST * shared

    # Disliking one of two enemies is no reason to join the other, if it dislikes both.
    return tie(leader) - tie(rival) if tie(leader) > 0 else 0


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
