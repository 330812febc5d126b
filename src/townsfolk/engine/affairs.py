"""An awake resident's choices of tax, fines, sides, credit and debts, and what each then does.

A dormant one has the same choices made by rule in `society/`, in line with what it chose here.
"""

from __future__ import annotations

from townsfolk.actions.errands import Errand
from townsfolk.actions.goods import Trade
from townsfolk.engine import acting, matters
from townsfolk.engine.state import State
from townsfolk.mind.decision import Decision
from townsfolk.mind.details import Matter
from townsfolk.society import factions, market, offices, promises
from townsfolk.society.deeds import Deed, Shift, so_many
from townsfolk.society.work import how_it_stands, need_for
from townsfolk.world.clock import DAY, say_date

_CREDIT = 3 * DAY


def weigh_the_tax(sim: State, name: str) -> None:
    books = sim.books
    for office in offices.with_a_rate_to_set(books, name):
        seat = books.town.seats[office.name]
        text = (
            f"You are the {office.name}. The tax is {seat.tax} percent of what sellers take, and "
            f"it goes to you. The next election is on {say_date(seat.election)}."
        )
        if books[name].calling.target:
            text += f' You think: "{how_it_stands(books, name)}"'
        options = tuple(offices.rates_open(office, seat))
        question = "What do you do about the tax?"
        matters.put(sim, name, Matter("tax", text, question, options, (), office.name))


def set_the_tax(sim: State, name: str, matter: Matter, decision: Decision) -> None:
    books = sim.books
    for office in offices.with_a_rate_to_set(books, name):
        seat = books.town.seats[office.name]
        if office.name == matter.thing:
            books.lean(name, f"tax {office.name}", decision.choice, (), seat.won_by)
            if (
                rate := offices.rates_open(office, seat).get(decision.choice, seat.tax)
            ) != seat.tax:
                offices.set_tax(books, office.name, rate, because=matters.deeds_behind(decision))


def weigh_a_fine(sim: State, breach: Deed) -> None:
    books, debtor = sim.books, breach.doer
    for office in offices.able_to_fine(books, debtor):
        if (holder := books.town.seats[office.name].holder) not in sim.awake:
            offices.fine_by_habit(books, office, breach)
            continue
        text = f"{breach.text} As {office.name}, you may take a fine of "
        text += f"{so_many(office.fine, books.money)}.{matters.feelings(sim, holder, [debtor])}"
        asked = text, f"Do you fine {debtor}?", ("take the fine", "let it pass")
        matters.put(sim, holder, Matter("fine", *asked, (debtor,), office.name, breach.id))


def fine(sim: State, name: str, matter: Matter, decision: Decision) -> None:
    books, [debtor] = sim.books, matter.people
    for office in offices.able_to_fine(books, debtor):
        holding = office.name == matter.thing and books.town.seats[office.name].holder == name
        if holding and decision.choice == matter.options[0]:
            offices.fine(books, office, debtor, [matter.deed, *matters.deeds_behind(decision)])


def weigh_sides(sim: State, name: str) -> None:
    books = sim.books
    if (side := factions.quarrel_before(books, name)) is None:
        return
    a, b = pair = side.leader, side.rival
    people: tuple[str, ...]
    options: tuple[str, ...]
    if name == a:
        kind, people, options = "peace", (b,), (factions.PEACE, "keep up the quarrel")
        text, question = f"You and {b} are open enemies.", f"Do you make peace with {b}?"
    else:
        kind, people, options = "side", pair, (f"side with {a}", f"side with {b}", "stay out of it")
        text, question = f"{a} and {b} are open enemies, and want supporters.", "What do you do?"
    if matters.is_open(sim, name, books.leaning(name, kind, side.deed)):
        text += matters.feelings(sim, name, people)
        matters.put(sim, name, Matter(kind, text, question, options, people, deed=side.deed))


def take_a_side(sim: State, name: str, matter: Matter, decision: Decision) -> None:
    sim.books.lean(name, matter.kind, decision.choice, matter.people, matter.deed)
    if matter.kind == "peace":
        factions.make_peace_if_willing(sim.books, name)
    else:
        leader = dict(zip(matter.options, matter.people, strict=False)).get(decision.choice)
        factions.follow(sim.books, name, leader, matters.deeds_behind(decision))


def weigh_debts(sim: State, name: str) -> None:
    books = sim.books
    for promise in {promise.to: promise for promise in reversed(books[name].owes)}.values():
        if books.held(name, promise.good) >= promise.number and matters.is_open(
            sim, name, promises.leaning_on(books, name, promise)
        ):
            have = so_many(books.held(name, promise.good), promise.good)
            text = f"You promised {so_many(promise.number, promise.good)} to {promise.to} by "
            text += f"{say_date(promise.due)}. You have {have}."
            text += matters.feelings(sim, name, [promise.to])
            asked = text, f"Do you pay {promise.to}?", (promises.PAY, "break my promise")
            matters.put(sim, name, Matter("repay", *asked, (promise.to,), deed=promise.id))


def resolve_on_a_debt(sim: State, name: str, matter: Matter, decision: Decision) -> None:
    # A failed call is no reason to break a promise.
    choice = promises.PAY if decision.by == "fallback" else decision.choice
    sim.books.lean(name, f"repay {matter.people[0]}", choice, matter.people, matter.deed)


def ask_for_credit(sim: State, name: str, errand: Errand) -> bool:
    """Whether this errand comes to that. If so the seller thinks it over, and the errand is run."""
    books, seller, good = sim.books, errand.other, errand.good
    if (
        errand.kind != "buy"
        or seller not in sim.awake
        or not (sale := _on_credit(sim, name, seller, good))
    ):
        return False
    books.change(name, tried=(*books[name].tried, errand.activity))
    text = f"{name} has run out of {good} and cannot pay, and asks you for "
    text += f"{so_many(sale.takes[good], good)} now, and to pay you "
    text += f"{so_many(sale.gives[books.money], books.money)} in {_CREDIT.days} days."
    asked = f"Do you give {name} credit?", ("give credit", "refuse")
    text += matters.feelings(sim, seller, [name])
    matters.put(sim, seller, Matter("request", text, *asked, (name,), good))
    return True


def answer_on_credit(sim: State, name: str, matter: Matter, decision: Decision) -> None:
    [buyer], good = matter.people, matter.thing
    if decision.choice != matter.options[0]:
        text, sting = f"{name} refused {buyer} credit for {good}.", Shift(buyer, name, -6)
        sim.books.record("refusal", name, buyer, text, (), [sting], matters.deeds_behind(decision))
    elif sale := _on_credit(sim, buyer, name, good):
        # The checks that it skips are those by which a dormant seller would have answered.
        sale.perform(acting.scene_of(sim, buyer))


def _on_credit(sim: State, buyer: str, seller: str, good: str) -> Trade | None:
    """What someone who has run out would ask for, if it cannot pay and owes them nothing."""
    books = sim.books
    price, owes = market.asking(books, seller, buyer, good), books[buyer].owes
    number = min(market.wanted(books, buyer, good), market.spare(books, seller, good))
    pressed = books.held(buyer, good) < need_for(books, buyer, good)
    short = books.held(buyer, books.money) < price <= market.bidding(books, buyer, seller, good)
    clear = len(owes) < promises.MOST_PROMISES and all(promise.to != seller for promise in owes)
    if number and pressed and short and clear and not market.shuns(books, seller, buyer):
        return Trade(seller, {books.money: number * price}, {good: number}, sim.now + _CREDIT)
    return None
