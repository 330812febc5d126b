"""Offices: their taxes and fines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from townsfolk.society.books import Books
from townsfolk.society.charter import Office
from townsfolk.society.deeds import Deed, Shift, moving, so_many
from townsfolk.society.standing import COLD, Seat
from townsfolk.world.clock import DAY

_TAX_STEP, _BETWEEN_CHANGES, _CANVASS = 5, 3 * DAY, 3 * DAY
_RAISE, _CUT, _KEEP = "raise it", "cut it", "leave it as it is"


def pay_taxes(books: Books, name: str) -> None:
    takings = books[name].takings
    books.change(name, takings=0)
    for office in books.charter.offices:
        seat = books.town.seats[office.name]
        due = min(round(takings * seat.tax / 100), books.held(name, books.money))
        if due and seat.holder != name:
            text = f"{name} paid {so_many(due, books.money)} in tax to {seat.holder}."
            transfers = moving(name, seat.holder, {books.money: due})
            # Every payment above the town's old rate rankles.
            shifts = [Shift(name, seat.holder, -(max(0, seat.tax - office.tax) // _TAX_STEP))]
            books.record("tax", name, seat.holder, text, transfers, shifts, [seat.taxed_by])
        _feel_the_rate(books, name, office, seat)


def with_a_rate_to_set(books: Books, name: str) -> Iterator[Office]:
    """The offices whose tax it may change, and has not lately changed or chosen to leave."""
    for office in books.charter.offices:
        seat = books.town.seats[office.name]
        if seat.holder == name and not seat.decreed and len(rates_open(office, seat)) > 1:
            leaning = books.leaning(name, f"tax {office.name}", seat.won_by)
            last = filter(None, (seat.taxed_at, leaning.since if leaning else None))
            if all(books.now - time >= _BETWEEN_CHANGES for time in last):
                yield office


def rates_open(office: Office, seat: Seat) -> dict[str, int]:
    """By what the holder would do."""
    higher, lower = (
        min(office.most_tax, seat.tax + _TAX_STEP),
        max(office.tax, seat.tax - _TAX_STEP),
    )
    rates = {_RAISE: higher} if higher > seat.tax else {}
    return rates | ({_CUT: lower} if lower < seat.tax else {}) | {_KEEP: seat.tax}


def govern(books: Books, name: str) -> None:
    """A dormant holder taxes for its goal, and eases off when it has reached that or faces a vote.

    One who chose while awake not to raise the tax does not raise it.
    """
    for office in with_a_rate_to_set(books, name):
        seat = books.town.seats[office.name]
        leaning = books.leaning(name, f"tax {office.name}", seat.won_by)
        short = not books.holds(name, books[name].calling.target)
        way = _RAISE if short and seat.election - books.now > _CANVASS else _CUT
        if way == _RAISE and leaning:
            way = leaning.choice
        rate = rates_open(office, seat).get(way, seat.tax)
        if rate != seat.tax and books.chance("tax", name, books.now).random() >= 0.5:
            set_tax(books, office.name, rate)


def restore_tax(books: Books, office: Office) -> None:
    seat = books.town.seats[office.name]
    if seat.tax > office.tax and not seat.decreed:
        set_tax(books, office.name, office.tax)


def set_tax(
    books: Books, office: str, rate: int, decreed: bool = False, because: Iterable[int] = ()
) -> Deed:
    seat = books.town.seats[office]
    way = "raised" if rate > seat.tax else "cut" if rate < seat.tax else "kept"
    to = "at" if rate == seat.tax else "to"
    text = f"{seat.holder}, the {office}, {way} the tax {to} {rate} percent."
    deed = books.record("tax_set", seat.holder, "", text, because=[seat.won_by, *because])
    change_seat(books, office, tax=rate, taxed_by=deed.id, taxed_at=books.now, decreed=decreed)
    return deed


def able_to_fine(books: Books, name: str) -> Iterator[Office]:
    """No holder fines itself or a player, or someone who has nothing."""
    for office in books.charter.offices if books[name].ties else ():
        holder = books.town.seats[office.name].holder
        if holder != name and min(office.fine, books.held(name, books.money)):
            yield office


def fine_by_habit(books: Books, office: Office, breach: Deed) -> None:
    """A dormant holder looks the other way for a friend."""
    if books.regard(books.town.seats[office.name].holder, breach.doer) < -COLD:
        fine(books, office, breach.doer, [breach.id])


def fine(books: Books, office: Office, name: str, because: Iterable[int | None]) -> None:
    holder = books.town.seats[office.name].holder
    number = min(office.fine, books.held(name, books.money))
    text = f"{holder}, the {office.name}, fined {name} {so_many(number, books.money)}."
    transfers = moving(name, holder, {books.money: number})
    books.record("fine", holder, name, text, transfers, [Shift(name, holder, -20)], because)


def change_seat(books: Books, office: str, **fields: Any) -> None:
    seat = replace(books.town.seats[office], **fields)
    books.town = replace(books.town, seats=books.town.seats | {office: seat})


def _feel_the_rate(books: Books, name: str, office: Office, seat: Seat) -> None:
    felt = books[name].taxes_felt
    if (rise := seat.tax - felt.get(office.name, office.tax)) == 0:
        return
    books.change(name, taxes_felt=felt | {office.name: seat.tax})
    if name != seat.holder and books[name].calling.sells:
        text = f"{name} {'resented' if rise > 0 else 'welcomed'} the tax of {seat.tax} percent."
        shifts = [Shift(name, seat.holder, -round(rise * 0.6))]
        books.record("tax_felt", name, seat.holder, text, (), shifts, [seat.taxed_by])
