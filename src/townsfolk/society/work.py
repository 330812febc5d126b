"""A day's making and using, and how far a goal has come."""

from __future__ import annotations

from collections import Counter

from townsfolk.society.books import Books
from townsfolk.society.charter import MOST_OF_A_GOOD, Lot
from townsfolk.society.deeds import NOBODY, in_words, moving
from townsfolk.text import listed

DAYS_OF_STOCK = 5
"""With this much unsold, nobody makes more."""


def daily_use(books: Books, name: str) -> Lot:
    standing = books[name]
    return books.charter.uses | standing.calling.uses if standing.ties else {}


def daily_need(books: Books, name: str) -> Counter[str]:
    return Counter(daily_use(books, name)) + Counter(books[name].calling.needs)


def need_for(books: Books, name: str, good: str) -> int:
    """One good's part of `daily_need`. Every price asks for it."""
    return daily_use(books, name).get(good, 0) + books[name].calling.needs.get(good, 0)


def work(books: Books, name: str) -> None:
    calling = books[name].calling
    room = any(
        books.held(name, good) < max(DAYS_OF_STOCK * number, calling.target.get(good, 0))
        or (good == books.money and books.held(name, good) < MOST_OF_A_GOOD)
        for good, number in calling.makes.items()
    )
    if room and books.holds(name, calling.needs):
        out_of = f" from {in_words(calling.needs)}" if calling.needs else ""
        transfers = moving(name, NOBODY, calling.needs) + moving(NOBODY, name, calling.makes)
        books.record("make", name, "", f"{name} made {in_words(calling.makes)}{out_of}.", transfers)


def use(books: Books, name: str) -> None:
    wanted = daily_use(books, name)
    used = {good: min(number, books.held(name, good)) for good, number in wanted.items()}
    if any(used.values()):
        books.record("use", name, "", f"{name} used {in_words(used)}.", moving(name, NOBODY, used))
    if lacking := sorted(good for good in wanted if wanted[good] and not used[good]):
        books.record("want", name, "", f"{name} went without {listed(lacking)}.")


def progress(books: Books, name: str) -> float | None:
    """From 0 to 1, or None if its goal cannot be measured."""
    calling = books[name].calling
    parts = [min(1, books.held(name, good) / n) for good, n in calling.target.items() if n]
    if calling.seeks:
        parts.append(books.town.seats[calling.seeks].holder == name)
    return sum(parts) / len(parts) if parts else None


def how_it_stands(books: Books, name: str) -> str:
    """Its progress, in its own words."""
    calling = books[name].calling
    said = [
        f"I have {books.held(name, good)} of the {number} {good} that I aim for."
        if books.held(name, good) < number
        else f"I have reached my aim of {number} {good}."
        for good, number in sorted(calling.target.items())[:2]
    ]
    for office, seat in books.town.seats.items():
        if seat.holder == name:
            said.append(f"I am the {office}.")
        elif office == calling.seeks:
            said.append(f"{seat.holder} is the {office}, and I mean to be.")
    return " ".join(said)
