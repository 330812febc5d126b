"""What meeting, gossip and words do to regard."""

from __future__ import annotations

from townsfolk.society import factions
from townsfolk.society.books import Books
from townsfolk.society.deeds import Deed, Shift, Tale
from townsfolk.society.standing import COLD, WARM

NEWSWORTHY = 12
"""A deed that sways the other this much is talked about."""
_TALES_KEPT = 60
QUARRELSOME = {"friendly": 0.2, "quiet": 0.1, "blunt": 0.45, "rude": 0.7}
_FORGIVING = {"friendly": 0.15, "quiet": 0.08, "blunt": 0.04, "rude": 0.02}


def meet(books: Books, name: str, other: str, temper: str) -> Deed | None:
    """Two dormant residents run into each other. Friends chat, and enemies may not."""
    luck = books.chance("meet", name, other, books.now).random()
    mine, theirs = books.regard(name, other), books.regard(other, name)
    feuding = factions.at_feud(books, name, other)
    if mine <= COLD or feuding:
        if luck < QUARRELSOME[temper] + 0.2 * feuding:
            return _quarrel(books, name, other)
        if luck > 1 - _FORGIVING[temper] and not feuding:
            text = f"{name} made it up with {other}."
            shifts = [Shift(name, other, 20), Shift(other, name, 20)]
            return books.record(
                "amends", name, other, text, (), shifts, books.causes(name, other, -1)
            )
        return None
    return chat(books, name, other) if theirs > COLD else None


def after_talk(books: Books, name: str, other: str, better: bool) -> Deed:
    """It has chosen how to take what the other said. Between enemies, offence is a quarrel."""
    if better:
        shifts = [Shift(name, other, 4)] * (books.regard(name, other) < WARM + 5)
        return books.record("chat", name, other, f"{name} felt closer to {other}.", (), shifts)
    if books.regard(name, other) <= COLD:
        return _quarrel(books, name, other)
    text = f"{name} took offence at {other}."
    return books.record("misgiving", name, other, text, (), [Shift(name, other, -6)])


def chat(books: Books, name: str, other: str) -> Deed:
    """Company alone makes a friend of someone, and no more."""
    pairs = ((name, other), (other, name))
    shifts = [Shift(a, b, 2) for a, b in pairs if COLD < books.regard(a, b) < WARM + 5]
    return books.record("chat", name, other, f"{name} chatted with {other}.", (), shifts)


def hear(books: Books, listener: str, teller: str | None, tale: Tale) -> Deed | None:
    """It takes the part of whoever it likes better, and doubts a teller whom it dislikes.

    With no teller, it saw the deed itself.
    """
    if tale.deed in books[listener].tales or listener in (tale.doer, tale.other):
        return None
    books.change(listener, tales=(*books[listener].tales, tale.deed)[-_TALES_KEPT:])
    for_doer, for_other = (books.regard(listener, name) for name in (tale.doer, tale.other))
    belief = 0.6 if teller is None else 0.4 if books.regard(listener, teller) > COLD else 0.1
    shift = Shift(listener, tale.doer, round(tale.sway * belief))
    if tale.sway < 0 and for_doer - for_other >= WARM:
        shift = Shift(listener, tale.other, round(tale.sway * belief / 2))
    text = f"{teller} told {listener}" if teller else f"{listener} saw"
    text += f" what {tale.doer} did to {tale.other}."
    return books.record("gossip", listener, teller or "", text, (), [shift], [tale.deed])


def grow_wary(books: Books, name: str, other: str) -> None:
    """What it remembers has put it off someone. Only a deed of theirs can turn it cold."""
    if books.stance(name, other) == "neutral":
        text = f"{name} had misgivings about {other}."
        books.record("misgiving", name, other, text, (), [Shift(name, other, -6)])


def spoken_to(books: Books, name: str, speaker: str, kindly: bool) -> Deed | None:
    """Fair words open a door, but mend no wrong and earn no discount."""
    if not kindly:
        shifts = [Shift(name, speaker, -NEWSWORTHY)]
        return books.record("insult", speaker, name, f"{speaker} insulted {name}.", (), shifts)
    key = f"kind words from {speaker}"
    if key in books[name].tried or books.regard(name, speaker) >= WARM - 5:
        return None
    books.change(name, tried=(*books[name].tried, key))
    text = f"{speaker} spoke kindly to {name}."
    return books.record("kindness", speaker, name, text, (), [Shift(name, speaker, 3)])


def report(books: Books, doer: str, other: str, text: str, sway: int) -> Deed:
    """Something that a game saw one person do to another."""
    return books.record(
        "help" if sway > 0 else "harm", doer, other, text, (), [Shift(other, doer, sway)]
    )


def _quarrel(books: Books, name: str, other: str) -> Deed:
    seats = books.town.seats.values()
    if any(promise.to == name and promise.broken for promise in books[other].owes):
        over = " over a debt"
    else:
        over = " over the tax" if any(s.holder == other and s.tax for s in seats) else ""
    shifts = [Shift(other, name, -NEWSWORTHY), Shift(name, other, -6)]
    side = books[name].side
    because = books.causes(name, other, -1) or ([side.deed] if side else [])
    deed = books.record(
        "quarrel", name, other, f"{name} quarrelled with {other}{over}.", (), shifts, because
    )
    factions.after_quarrel(books, deed)
    return deed
