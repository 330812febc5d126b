"""The business that a resident has with others: buying, selling and paying back."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from townsfolk.actions.action import Action, Refusal, Scene
from townsfolk.actions.goods import Give, Trade
from townsfolk.society import market, promises
from townsfolk.society.books import Books
from townsfolk.society.deeds import Shift
from townsfolk.society.work import daily_need, need_for
from townsfolk.world.clock import DAY

_KNOWN_DEALERS = 4
_CREDIT = 3 * DAY


@dataclass(frozen=True)
class Errand(Action):
    kind: Literal["buy", "sell", "repay"]
    other: str
    good: str

    @property
    def activity(self) -> str:
        if self.kind == "repay":
            return f"paying {self.other} back"
        verb, to = ("buying", "from") if self.kind == "buy" else ("offering", "to")
        return f"{verb} {self.good} {to} {self.other}"

    def check(self, scene: Scene) -> None:
        scene.check_beside(self.other)

    def perform(self, scene: Scene) -> None:
        """It has been tried, whether or not the two come to terms."""
        scene.books.change(scene.actor, tried=(*scene.books[scene.actor].tried, self.activity))
        with suppress(Refusal):
            {"buy": _buy, "sell": _sell, "repay": _repay}[self.kind](scene, self.other, self.good)


def errands(books: Books, name: str, within_reach: Callable[[str], bool]) -> Iterator[Errand]:
    """The most pressing first. Each is tried at most once a day."""
    found = (
        *_debts(books, name),
        *_purchases(books, name, within_reach),
        *_sales(books, name, within_reach),
    )
    return (e for e in found if e.activity not in books[name].tried and within_reach(e.other))


def _debts(books: Books, name: str) -> Iterator[Errand]:
    for promise in books[name].owes:
        able = books.held(name, promise.good) >= promise.number
        # Not on the day of borrowing, or there would have been no need to.
        timely = promise.due - books.now < _CREDIT - DAY / 2
        if able and timely and promises.means_to_keep(books, name, promise):
            yield Errand("repay", promise.to, promise.good)


def _purchases(books: Books, name: str, within_reach: Callable[[str], bool]) -> Iterator[Errand]:
    calling, need = books[name].calling, daily_need(books, name)
    for good in dict.fromkeys([*sorted(need), *calling.buys, *sorted(calling.target)]):
        affordable = good in need or books.held(name, books.money) >= books.price(good)
        if books.price(good) and affordable and market.wanted(books, name, good):
            known = _known(books, name, good, books.sellers[good], within_reach)
            stocked = (seller for seller in known if market.spare(books, seller, good))
            for seller in sorted(stocked, key=lambda s: market.asking(books, s, name, good)):
                yield Errand("buy", seller, good)


def _sales(books: Books, name: str, within_reach: Callable[[str], bool]) -> Iterator[Errand]:
    """Someone who is saving up goes to its customers."""
    calling = books[name].calling
    if books.held(name, books.money) < calling.target.get(books.money, 0):
        for good in calling.sells:
            if good != books.money and books.price(good) and market.spare(books, name, good):
                for buyer in _known(books, name, good, books.buyers[good], within_reach):
                    if market.wanted(books, buyer, good):
                        yield Errand("sell", buyer, good)


def _known(
    books: Books, name: str, good: str, dealers: list[str], within_reach: Callable[[str], bool]
) -> list[str]:
    if len(dealers) > _KNOWN_DEALERS:
        dealers = [dealers[n] for n in books.draw(_KNOWN_DEALERS, len(dealers), name, good)]
    found = (other for other in dealers if other != name and within_reach(other))
    return [other for other in found if not market.shuns(books, name, other)]


def _repay(scene: Scene, lender: str, good: str) -> None:
    owed = next(p.number for p in scene.books[scene.actor].owes if (p.to, p.good) == (lender, good))
    Give(lender, {good: min(owed, scene.books.held(scene.actor, good))}).take(scene)


def _buy(scene: Scene, seller: str, good: str) -> None:
    books, name = scene.books, scene.actor
    price, purse = market.asking(books, seller, name, good), books.held(name, books.money)
    number = min(market.wanted(books, name, good), market.spare(books, seller, good))
    pressed = books.held(name, good) < need_for(books, name, good)
    if market.shuns(books, seller, name):
        _refused(books, seller, name, f"{seller} refused to sell {good} to {name}.", -8)
    elif price > market.bidding(books, name, seller, good):
        _refused(books, seller, name, f"{seller} asked too much of {name} for {good}.", -3)
    elif purse >= price and number:
        number = min(number, purse // price)
        Trade(seller, {books.money: number * price}, {good: number}).take(scene)
    elif pressed and number:
        number = max(1, min(number, market.credit(books, seller, name) // price))
        try:
            terms = {books.money: number * price}, {good: number}, books.now + _CREDIT
            Trade(seller, *terms).take(scene)
        except Refusal:
            _refused(books, seller, name, f"{seller} refused {name} credit for {good}.", -6)


def _sell(scene: Scene, buyer: str, good: str) -> None:
    books, name = scene.books, scene.actor
    price = market.asking(books, name, buyer, good)
    number = min(market.wanted(books, buyer, good), market.spare(books, name, good))
    if number := min(number, books.held(buyer, books.money) // price):
        Trade(buyer, {good: number}, {books.money: number * price}).take(scene)


def _refused(books: Books, seller: str, buyer: str, text: str, sting: int) -> None:
    because = books.causes(seller, buyer, -1)
    books.record("refusal", seller, buyer, text, (), [Shift(buyer, seller, sting)], because)
