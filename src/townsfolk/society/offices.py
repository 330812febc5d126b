"""Offices: their taxes and fines, and the elections that fill them."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from townsfolk.society.books import Books
from townsfolk.society.charter import Office
from townsfolk.society.deeds import Deed, Shift, moving, so_many
from townsfolk.society.standing import COLD, Seat
from townsfolk.society.work import progress
from townsfolk.text import listed
from townsfolk.world.clock import DAY

_TAX_STEP, _BETWEEN_CHANGES, _CANVASS = 5, 3 * DAY, 3 * DAY
_MOST_CHALLENGERS, _VOTES_CITED = 2, 8
_HABIT, _WHIM = 15, 15
"""What a holder gains by being known, and the most that a voter's mood adds."""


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


def govern(books: Books, name: str) -> None:
    """A holder taxes for its own goal, and eases off when it has reached that or faces a vote."""
    for office in books.charter.offices:
        seat = books.town.seats[office.name]
        lately = seat.decreed or (seat.taxed_at and books.now - seat.taxed_at < _BETWEEN_CHANGES)
        if seat.holder != name or lately or books.chance("tax", name, books.now).random() < 0.5:
            continue
        target = books[name].calling.target
        grasping = not books.holds(name, target) and seat.election - books.now > _CANVASS
        rate = min(office.most_tax, seat.tax + _TAX_STEP) if grasping else seat.tax - _TAX_STEP
        if rate != seat.tax and (grasping or rate >= office.tax):
            set_tax(books, office.name, rate)


def set_tax(books: Books, office: str, rate: int, decreed: bool = False) -> Deed:
    seat = books.town.seats[office]
    way = "raised" if rate > seat.tax else "cut" if rate < seat.tax else "kept"
    to = "at" if rate == seat.tax else "to"
    text = f"{seat.holder}, the {office}, {way} the tax {to} {rate} percent."
    deed = books.record("tax_set", seat.holder, "", text, because=[seat.won_by])
    _seat(
        books,
        office,
        replace(seat, tax=rate, taxed_by=deed.id, taxed_at=books.now, decreed=decreed),
    )
    return deed


def fine(books: Books, breach: Deed) -> None:
    """A holder looks the other way for a friend, and for itself."""
    for office in books.charter.offices:
        holder, name = books.town.seats[office.name].holder, breach.doer
        number = min(office.fine, books.held(name, books.money)) if books[name].ties else 0
        if number and holder != name and books.regard(holder, name) < -COLD:
            text = f"{holder}, the {office.name}, fined {name} {so_many(number, books.money)}."
            transfers = moving(name, holder, {books.money: number})
            shifts = [Shift(name, holder, -20)]
            books.record("fine", holder, name, text, transfers, shifts, [breach.id])


def elect(books: Books, office: Office, voters: Sequence[str], residents: Sequence[str]) -> None:
    seat = books.town.seats[office.name]
    seat = replace(seat, election=seat.election + office.term * DAY)
    _seat(books, office.name, seat)
    candidates = _candidates(books, office, seat, voters, residents)
    if not voters or not candidates:
        return
    votes = [_vote(books, voter, office, seat, candidates) for voter in voters]
    tally = Counter(vote.other for vote in votes)
    winner = max(candidates, key=lambda name: tally[name])
    counts = listed(
        f"{tally[name]} for {name}" for name in sorted(candidates, key=lambda n: -tally[n])
    )
    result = "stays" if winner == seat.holder else f"replaces {seat.holder} as"
    text = f"{winner} {result} {office.name}, with votes of {counts}."
    shifts = [Shift(name, winner, -10) for name in candidates if name != winner]
    cited = sorted((v for v in votes if v.other == winner), key=lambda vote: not vote.because)
    because = [vote.id for vote in cited[:_VOTES_CITED]]
    deed = books.record("election", winner, seat.holder, text, (), shifts, because)
    _seat(books, office.name, replace(seat, holder=winner, won_by=deed.id))
    if winner != seat.holder and seat.tax > office.tax and not seat.decreed:
        set_tax(books, office.name, office.tax)


def _candidates(
    books: Books, office: Office, seat: Seat, voters: Sequence[str], residents: Sequence[str]
) -> list[str]:
    """The holder first, so that a tie keeps it. Then the ambitious, its enemies and the liked."""
    esteem: Counter[str] = Counter()
    for voter in voters:
        for other in {*books[voter].feelings, *books[voter].calling.regards}:
            esteem[other] += books.regard(voter, other)

    def keenness(name: str) -> tuple[bool, int, str]:
        side = books[name].side
        opposed = side is not None and (side.leader, side.rival) == (name, seat.holder)
        seeking = books[name].calling.seeks == office.name and progress(books, name) != 1
        return seeking or opposed, esteem[name], name

    others = (name for name in voters if name != seat.holder)
    challengers = heapq.nlargest(_MOST_CHALLENGERS, others, key=keenness)
    challengers = challengers[:1] + [name for name in challengers[1:] if keenness(name)[0]]
    return [seat.holder] * (seat.holder in residents) + challengers


def _vote(books: Books, voter: str, office: Office, seat: Seat, candidates: list[str]) -> Deed:
    side, mood = books[voter].side, books.chance("vote", voter, books.now)

    def appeal(name: str) -> float:
        theirs = books[name].side
        loyalty = 25 * bool(side and theirs and side.leader == theirs.leader) + 500 * (
            name == voter
        )
        habit = _HABIT * (name == seat.holder)
        return books.regard(voter, name) + loyalty + habit + mood.uniform(0, _WHIM)

    chosen = max(candidates, key=appeal)
    against = books.causes(voter, seat.holder, -1)[:2] if chosen != seat.holder else []
    because = [*against, *books.causes(voter, chosen, 1)[:1]]
    return books.record(
        "vote", voter, chosen, f"{voter} voted for {chosen} as {office.name}.", because=because
    )


def _feel_the_rate(books: Books, name: str, office: Office, seat: Seat) -> None:
    felt = books[name].taxes_felt
    if (rise := seat.tax - felt.get(office.name, office.tax)) == 0:
        return
    books.change(name, taxes_felt=felt | {office.name: seat.tax})
    if name != seat.holder and books[name].calling.sells:
        text = f"{name} {'resented' if rise > 0 else 'welcomed'} the tax of {seat.tax} percent."
        shifts = [Shift(name, seat.holder, -round(rise * 0.6))]
        books.record("tax_felt", name, seat.holder, text, (), shifts, [seat.taxed_by])


def _seat(books: Books, office: str, seat: Seat) -> None:
    books.town = replace(books.town, seats=books.town.seats | {office: seat})
