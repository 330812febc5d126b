"""What the books allow a resident to do for a player who asks. Whether to is its own choice."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from townsfolk.society import market, promises
from townsfolk.society.books import Books
from townsfolk.society.charter import Lot
from townsfolk.society.deeds import Shift, moving, so_many
from townsfolk.world.clock import DAY

LOAN_DAYS = 3
_GAVE = "favour"


@dataclass(frozen=True)
class Favour:
    kind: Literal["gift", "loan", "discount"]
    good: str = ""
    number: int = 1


@dataclass(frozen=True)
class Terms:
    """How one resident would deal with one player now."""

    shuns: bool = False
    sells: Lot = field(default_factory=dict)
    """The price of each good."""
    buys: Lot = field(default_factory=dict)
    sellers: dict[str, str] = field(default_factory=dict)
    """Someone else who sells each good."""
    gifts: tuple[str, ...] = ()
    loans: Lot = field(default_factory=dict)
    """The most of each good."""
    discounts: Lot = field(default_factory=dict)
    """The prices that it could come down to."""

    def allow(self, favour: Favour) -> bool:
        if favour.kind == "loan":
            return 0 < favour.number <= self.loans.get(favour.good, 0)
        return favour.good in self.gifts if favour.kind == "gift" else bool(self.discounts)


def terms(books: Books, name: str, player: str) -> Terms:
    """A gift is one cheap thing a day and never money, so that no talk can strip a resident."""
    if market.shuns(books, name, player):
        return Terms(shuns=True)
    sells = {good: price for good, (_, price) in market.wares(books, name, player).items()}
    buys = {good: price for good, (_, price) in market.wants(books, name, player).items()}
    others = ((g, s) for g in books.charter.goods for s in books.sellers[g][:2] if s != name)
    worth, gave = books.worth(books[name].goods), _GAVE in books[name].tried
    gifts = tuple(good for good in sells if not gave and books.price(good) * 10 <= worth)
    room = len(books[player].owes) < promises.MOST_PROMISES
    credit = market.credit(books, name, player) * room
    lendable = (good for good in (books.money, *sells) if books.price(good))
    loans = {g: min(market.spare(books, name, g), credit // books.price(g)) for g in lendable}
    lowest = {good: market.asking(books, name, player, good, haggled=True) for good in sells}
    discounts = {good: price for good, price in lowest.items() if price < sells[good]}
    return Terms(False, sells, buys, dict(others), gifts, loans, discounts)


def grant(books: Books, name: str, player: str, favour: Favour) -> bool:
    """False if the books no longer allow it."""
    if not terms(books, name, player).allow(favour):
        return False
    lot, moved = (
        so_many(favour.number, favour.good),
        moving(name, player, {favour.good: favour.number}),
    )
    if favour.kind == "discount":
        books.change(name, tried=(*books[name].tried, market.haggled_by(player)))
    elif favour.kind == "gift":
        books.change(name, tried=(*books[name].tried, _GAVE))
        # A favour is goodwill spent.
        shifts, because = (
            [Shift(name, player, -2), Shift(player, name, 5)],
            books.causes(name, player, 1),
        )
        books.record(
            "gift",
            name,
            player,
            f"{name} gave {lot} to {player}, as a favour.",
            moved,
            shifts,
            because,
        )
    else:
        loan = books.record("gift", name, player, f"{name} lent {lot} to {player}.", moved)
        due = books.now + LOAN_DAYS * DAY
        promises.make(books, player, name, favour.good, favour.number, due, loan.id)
    return True
