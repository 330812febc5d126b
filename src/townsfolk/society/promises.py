"""Promises and debts: made, and then kept or broken."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime

from townsfolk.society.books import Books
from townsfolk.society.deeds import Deed, Shift, moving, so_many
from townsfolk.society.standing import COLD, Leaning, Promise
from townsfolk.world.clock import DAY, say_date

MOST_PROMISES = 10
PAY = "pay what I owe"
_WRITTEN_OFF = 14 * DAY
_FAITHLESS = 0.15
"""How often a dormant resident who could pay does not."""
_BREACH = -45


def make(
    books: Books,
    name: str,
    to: str,
    good: str,
    number: int,
    due: datetime,
    cause: int | None = None,
) -> Deed:
    text = f"{name} promised {so_many(number, good)} to {to} by {say_date(due)}."
    deed = books.record("promise", name, to, text, because=[cause])
    books.change(name, owes=(*books[name].owes, Promise(deed.id, to, good, number, due)))
    return deed


def leaning_on(books: Books, name: str, promise: Promise) -> Leaning | None:
    """It decides once about all that it owes someone, when the oldest of that is before it."""
    oldest = next(owed for owed in books[name].owes if owed.to == promise.to)
    return books.leaning(name, f"repay {promise.to}", oldest.id)


def means_to_keep(books: Books, name: str, promise: Promise) -> bool:
    if leaning := leaning_on(books, name, promise):
        return leaning.choice == PAY
    honest = books.chance("promise", promise.id).random() >= _FAITHLESS
    return honest and books.regard(name, promise.to) > COLD


def pay(books: Books, name: str, promise: Promise, number: int) -> Deed:
    to, lot, paid = promise.to, {promise.good: number}, so_many(number, promise.good)
    transfers, because = moving(name, to, lot), [promise.id, promise.broken]
    if left := promise.number - number:
        _amend(books, name, promise, replace(promise, number=left))
        text = f"{name} paid {paid} to {to}, and still owes {left}."
        return books.record("gift", name, to, text, transfers, because=because)
    _amend(books, name, promise, None)
    if promise.broken:
        text, shifts = f"{name} paid {paid} to {to} at last.", [Shift(to, name, -_BREACH * 2 // 3)]
        return books.record("mended", name, to, text, transfers, shifts, because)
    # In proportion, or a string of penny promises would buy a friend.
    trust = min(8, 50 * books.worth(lot) // (books.worth(books[to].goods) + 1))
    text = f"{name} paid {paid} to {to}, as promised."
    return books.record("kept", name, to, text, transfers, [Shift(to, name, trust)], because)


def fall_due(books: Books, name: str, id: int) -> Deed | None:
    promise = next((p for p in books[name].owes if p.id == id and not p.broken), None)
    if promise is None:
        return None
    able = books[name].ties and books.held(name, promise.good) >= promise.number
    if able and means_to_keep(books, name, promise):
        return pay(books, name, promise, promise.number)
    to, owed = promise.to, so_many(promise.number, promise.good)
    text = f"{name} broke a promise to pay {owed} to {to}."
    because = [promise.id, *books.causes(name, to, -1)]
    deed = books.record("broken", name, to, text, (), [Shift(to, name, _BREACH)], because)
    _amend(books, name, promise, replace(promise, broken=deed.id))
    return deed


def write_off(books: Books, name: str) -> None:
    for promise in books[name].owes:
        if promise.broken and books.now - promise.due > _WRITTEN_OFF:
            _amend(books, name, promise, None)
            owed = so_many(promise.number, promise.good)
            text = f"{promise.to} gave up on the {owed} that {name} owed."
            books.record("lapsed", name, promise.to, text, because=[promise.broken])


def _amend(books: Books, name: str, old: Promise, new: Promise | None) -> None:
    owes = (new if promise.id == old.id else promise for promise in books[name].owes)
    books.change(name, owes=tuple(filter(None, owes)))
