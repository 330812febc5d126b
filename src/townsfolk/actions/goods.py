"""Giving, trading and promising. Each is a deed in the books, which both sides remember."""

from dataclasses import dataclass
from datetime import datetime

from townsfolk.actions.action import Action, Refusal, Scene
from townsfolk.society import promises
from townsfolk.society.charter import Lot
from townsfolk.society.deeds import Shift, in_words, moving, so_many
from townsfolk.society.market import asking, bidding, credit, shuns, spare, wanted
from townsfolk.world.clock import DAY

_LONGEST_CREDIT = 7 * DAY


@dataclass(frozen=True)
class Give(Action):
    to: str
    goods: Lot

    def check(self, scene: Scene) -> None:
        scene.check_beside(self.to)
        if not scene.books.holds(scene.actor, self.goods):
            raise Refusal("lacking", "You do not have that much.")

    def perform(self, scene: Scene) -> None:
        """Debts come first. Thanks are in proportion, so a gift gains nothing by being split."""
        books, name, other, left = scene.books, scene.actor, self.to, dict(self.goods)
        for promise in books[name].owes:
            if promise.to == other and (number := min(promise.number, left.get(promise.good, 0))):
                promises.pay(books, name, promise, number)
                left[promise.good] -= number
        if any(left.values()):
            needed = {g: min(n, wanted(books, other, g)) for g, n in left.items()}
            value = books.worth(left) + 2 * books.worth(needed)
            thanks = min(45, 150 * value // (books.worth(books[other].goods) + value))
            text, shifts = f"{name} gave {in_words(left)} to {other}.", [Shift(other, name, thanks)]
            books.record("gift", name, other, text, moving(name, other, left), shifts)


@dataclass(frozen=True)
class Trade(Action):
    """The actor has agreed by offering. With `pay_by`, what it gives is only promised."""

    to: str
    gives: Lot
    takes: Lot
    pay_by: datetime | None = None

    def check(self, scene: Scene) -> None:
        _check_resident(scene, self.to)
        books, name, other = scene.books, scene.actor, self.to
        gives, takes, pay_by = self.gives, self.takes, self.pay_by
        if not gives or not takes or gives.keys() & takes.keys():
            raise Refusal("unclear", "A trade needs something on each side, and nothing on both.")
        if not pay_by and not books.holds(name, gives):
            raise Refusal("lacking", f"{name} does not have {in_words(gives)}.")
        if shuns(books, other, name):
            raise Refusal("shunned", f"{other} will not deal with {name}.")
        for good, number in sorted(takes.items()):
            if number > (most := spare(books, other, good) * bool(books.price(good))):
                enough = f"only {so_many(most, good)}" if most else f"no {good}"
                raise Refusal("not_for_sale", f"{other} has {enough} to spare.")
        for good, number in sorted(gives.items()):
            if good != books.money and number > (most := wanted(books, other, good)):
                enough = f"only {so_many(most, good)}" if most else f"no {good}"
                raise Refusal("unwanted", f"{other} wants {enough}.")
        asked = sum(number * asking(books, other, name, good) for good, number in takes.items())
        offered = sum(number * bidding(books, other, name, good) for good, number in gives.items())
        if offered < asked:
            values = f"{other} puts {in_words(takes)} at {so_many(asked, books.money)}"
            raise Refusal("too_little", f"{values}, and the offer at {offered}.")
        if pay_by:
            # Credit is for wares. Nobody lends a stranger money against goods it may never see.
            if set(gives) != {books.money}:
                raise Refusal("no_credit", f"{other} gives credit only against {books.money}.")
            soon = books.now < pay_by <= books.now + _LONGEST_CREDIT
            room = len(books[name].owes) + len(gives) <= promises.MOST_PROMISES
            if not (room and (most := credit(books, other, name))):
                raise Refusal("no_credit", f"{other} will not give {name} credit.")
            if not soon or asked > most:
                raise Refusal("no_credit", f"{other} will not give {name} that much credit.")

    def perform(self, scene: Scene) -> None:
        books, name, other, takes = scene.books, scene.actor, self.to, self.takes
        paid = {} if self.pay_by else self.gives
        for seller, buyer, got, sold in ((name, other, takes, paid), (other, name, paid, takes)):
            books.change(seller, takings=books[seller].takings + got.get(books.money, 0))
            if books[buyer].ties and (bought := [f"bought {g}" for g in sold if g != books.money]):
                books.change(buyer, tried=tuple(dict.fromkeys((*books[buyer].tried, *bought))))
        if set(takes) == {books.money} and paid:
            text = f"{name} sold {in_words(paid)} to {other} for {in_words(takes)}."
        else:
            terms = "." if paid else ", on credit."
            text = f"{name} bought {in_words(takes)} from {other} for {in_words(self.gives)}{terms}"
        moved = moving(name, other, paid) + moving(other, name, takes)
        deed = books.record("trade", name, other, text, moved)
        if self.pay_by:
            Promise(other, self.gives, self.pay_by, deed.id).perform(scene)


@dataclass(frozen=True)
class Promise(Action):
    to: str
    goods: Lot
    due: datetime
    cause: int | None = None

    def check(self, scene: Scene) -> None:
        _check_resident(scene, self.to)
        if len(scene.books[scene.actor].owes) + len(self.goods) > promises.MOST_PROMISES:
            raise Refusal("overpromised", f"You can owe at most {promises.MOST_PROMISES} things.")

    def perform(self, scene: Scene) -> None:
        for good, number in self.goods.items():
            promises.make(scene.books, scene.actor, self.to, good, number, self.due, self.cause)


def _check_resident(scene: Scene, other: str) -> None:
    scene.check_beside(other)
    if not scene.books[other].ties:
        raise Refusal("player", "No rule can agree for a player. Give instead.")
