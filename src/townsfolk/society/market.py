"""Prices, and trades that both sides must accept."""

from __future__ import annotations

import math
from dataclasses import replace

from townsfolk.society.books import Books
from townsfolk.society.deeds import Deed, so_many
from townsfolk.society.factions import at_feud
from townsfolk.society.standing import HOSTILE
from townsfolk.society.work import DAYS_OF_STOCK, need_for

_DAYS_BOUGHT, _DAILY_LOT = 3, 5
_MARKUP = {"warm": 0.8, "neutral": 1.0, "wary": 1.15, "cold": 1.4, "hostile": 1.4}
_HAGGLED = 0.1


def shuns(books: Books, name: str, other: str) -> bool:
    return books.regard(name, other) <= HOSTILE or at_feud(books, name, other)


def spare(books: Books, name: str, good: str) -> int:
    """What it would part with."""
    if good == books.money:
        return books.held(name, good)
    if good not in books[name].calling.sells:
        return 0
    return max(0, books.held(name, good) - need_for(books, name, good))


def wanted(books: Books, name: str, good: str) -> int:
    """How many it would buy now."""
    standing, held = books[name], books.held(name, good)
    calling, need = standing.calling, need_for(books, name, good)
    if good == books.money or good in calling.makes:
        return 0
    if need and held < 2 * need:
        return _DAYS_BOUGHT * need - held
    if f"bought {good}" in standing.tried:
        return 0
    if good in calling.target:
        return max(0, min(calling.target[good] - held, max(_DAILY_LOT, calling.target[good] // 10)))
    return _DAILY_LOT * (good in calling.buys)


def asking(books: Books, seller: str, buyer: str, good: str, haggled: bool = False) -> int:
    """For one. It follows the seller's stock, and what it thinks of the buyer."""
    usual, made = books.price(good), books[seller].calling.makes.get(good, 0)
    if good == books.money or not usual:
        return usual
    stock = spare(books, seller, good)
    supply = 1.2 if stock < made / 2 else 0.9 if made and stock >= DAYS_OF_STOCK * made else 1
    markup = _MARKUP[books.stance(seller, buyer)]
    markup -= _HAGGLED * (haggled or haggled_by(buyer) in books[seller].tried)
    # Rounded away from the plain price, so that regard shows even on what costs very little.
    rounded = math.floor if markup < 1 else math.ceil
    return max(1, rounded(round(round(usual * supply) * markup, 6)))


def bidding(books: Books, buyer: str, seller: str, good: str) -> int:
    """The most that it would give for one that it wants."""
    usual = books.price(good)
    if good == books.money:
        return usual
    pressed = books.held(buyer, good) < need_for(books, buyer, good)
    return math.ceil(usual * (1.7 if pressed else 1.25) / _MARKUP[books.stance(buyer, seller)])


def wares(books: Books, seller: str, buyer: str) -> dict[str, tuple[int, int]]:
    """What it would sell to this buyer: how many, and for how much each."""
    goods = () if shuns(books, seller, buyer) else books[seller].calling.sells
    found = {
        good: (spare(books, seller, good), asking(books, seller, buyer, good)) for good in goods
    }
    return {good: terms for good, terms in found.items() if all(terms) and good != books.money}


def wants(books: Books, buyer: str, seller: str) -> dict[str, tuple[int, int]]:
    goods = () if shuns(books, buyer, seller) else books.charter.goods
    found = {
        good: (wanted(books, buyer, good), bidding(books, buyer, seller, good)) for good in goods
    }
    return {good: terms for good, terms in found.items() if all(terms)}


def credit(books: Books, lender: str, borrower: str) -> int:
    """The most that it would be owed by this person."""
    stance = books.stance(lender, borrower)
    if any(promise.to == lender for promise in books[borrower].owes):
        return 0
    return int(books.worth(books[lender].goods) * {"warm": 0.4, "neutral": 0.25}.get(stance, 0))


def haggled_by(buyer: str) -> str:
    """What a seller's standing holds on a day when it has agreed to come down."""
    return f"haggled by {buyer}"


def set_price(books: Books, good: str, price: int) -> Deed:
    books.town = replace(books.town, prices=books.town.prices | {good: price})
    text = f"The price of {good} is now {so_many(price, books.money)}."
    return books.record("price", "", "", text, good=good)
