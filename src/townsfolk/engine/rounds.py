"""What a society has on the agenda: each day's chores, the beat, due dates and elections."""

from __future__ import annotations

import itertools
from collections.abc import Iterable

from townsfolk.engine import affairs, business, meetings, polls
from townsfolk.engine.agenda import BEAT, CHORES, ELECTION, PROMISE, Due
from townsfolk.engine.state import State
from townsfolk.mind.decision import Decision
from townsfolk.mind.details import Errands, Matter, Unpriced
from townsfolk.mind.thought import Think
from townsfolk.mind.trade import goods_in_goal
from townsfolk.society import factions, offices, promises, work
from townsfolk.society.deeds import so_many
from townsfolk.text import listed
from townsfolk.world.clock import DAY, MINUTE, midnight
from townsfolk.world.places import place_of

_END_OF_WORK = 17 * 60
_MOST_ERRANDS = 3
_SECOND_THOUGHTS = 4
"""The hours after which an errand that is still undone is weighed again."""
_CARRIED_OUT_BY = {
    "vote": polls.vote,
    "leaning": polls.lean,
    "opinion": meetings.form_an_opinion,
    "tax": affairs.set_the_tax,
    "fine": affairs.fine,
    "side": affairs.take_a_side,
    "peace": affairs.take_a_side,
    "repay": affairs.resolve_on_a_debt,
    "request": affairs.answer_on_credit,
}


def start(sim: State) -> None:
    """Put on the agenda whatever is not there yet: in a new world, or for someone new to it."""
    books, newcomers = sim.books, _newcomers(sim)
    for name in newcomers:
        hours = sim.minds[name].identity.work_hours
        minutes = (hours.end if hours else _END_OF_WORK) - books.chance("chores", name).randrange(
            60
        )
        time = sim.now + (midnight(sim.now) + minutes * MINUTE - sim.now) % DAY
        sim.agenda.add(Due(time, CHORES, name))
    _appraise(sim, newcomers)
    for office, seat in books.town.seats.items() if not sim.agenda.holds(ELECTION) else ():
        sim.agenda.add(Due(seat.election, ELECTION, "", office))


def is_started(sim: State) -> bool:
    return not _newcomers(sim)


def keep_the_beat(sim: State) -> None:
    charter = sim.books.charter
    if (charter.goods or charter.offices) and sim.awake and not sim.agenda.holds(BEAT):
        sim.agenda.add(Due(sim.now + charter.beat * MINUTE, BEAT))


def take(sim: State, due: Due) -> None:
    books = sim.books
    if due.kind == CHORES:
        _chores(sim, due.resident)
    elif due.kind == BEAT:
        for name in sorted(sim.awake):
            if not sim.world.bodies[name].gone:
                _take_stock(sim, name)
        keep_the_beat(sim)
    elif due.kind == PROMISE:
        deed = promises.fall_due(books, due.resident, int(due.subject))
        if deed and deed.kind == "broken":
            affairs.weigh_a_fine(sim, deed)
    else:
        [office] = (office for office in books.charter.offices if office.name == due.subject)
        polls.open_poll(sim, office)


def land(sim: State, due: Due, decisions: list[Decision]) -> None:
    """Carry out what a resident has decided about the books."""
    if isinstance(matter := due.details, Matter):
        [decision] = decisions
        _CARRIED_OUT_BY[matter.kind](sim, due.resident, matter, decision)


def _newcomers(sim: State) -> list[str]:
    enrolled = {due.resident for due in sim.agenda.waiting.values() if due.kind == CHORES}
    return [name for name in sim.living() if name not in enrolled]


def _chores(sim: State, name: str) -> None:
    if sim.world.bodies[name].gone:
        return
    sim.agenda.add(Due(sim.now + DAY, CHORES, name))
    if sim.minds[name].state.attention != "frozen":
        hours = sim.minds[name].identity.work_hours
        if hours is None or hours.on((sim.now - hours.start * MINUTE).weekday()):
            work.work(sim.books, name)
        for chore in (work.use, offices.pay_taxes, promises.write_off):
            chore(sim.books, name)
        if name in sim.awake:
            affairs.weigh_the_tax(sim, name)
            affairs.weigh_sides(sim, name)
        else:
            offices.govern(sim.books, name)
            factions.take_sides(sim.books, name)
    sim.books.change(name, tried=())


def _take_stock(sim: State, name: str) -> None:
    """It asks the model only about an errand that it has not weighed lately."""
    body, books, state = sim.world.bodies[name], sim.books, sim.minds[name].state
    if body.perceiving:
        polls.canvass(sim, name)
        affairs.weigh_debts(sim, name)
    if body.approachable:
        business.deal_here(sim, name)
    business.note_progress(sim, name)
    if not (body.action and body.action.manner == "do") or _is_stirring(sim, name):
        return
    lately = f"{sim.now:%Y-%m-%d} {sim.now.hour // _SECOND_THOUGHTS}"
    weighed = state.reckoned if state.reckoned[:1] == (lately,) else (lately,)
    # Two who set out to see each other would pass on the way.
    staying = (e for e in business.errands_abroad(sim, name) if not _is_stirring(sim, e.other))
    found = list(itertools.islice(staying, _MOST_ERRANDS))
    if new := [errand.activity for errand in found if errand.activity not in weighed]:
        sim.mind(name).change(reckoned=(*weighed, *new))
        places = {e.activity: place_of(sim.world.bodies[e.other].spot) for e in found}
        goods = dict.fromkeys((*(errand.good for errand in found), books.money))
        holding = f"I have {listed(so_many(books.held(name, good), good) for good in goods)}."
        details = Errands(places, holding, body.action.activity)
        sim.think(name, Think("reckon", sim.now + 2 * MINUTE, details=details))


def _is_stirring(sim: State, name: str) -> bool:
    revisions = sim.minds[name].state.revisions if name in sim.minds else ()
    return bool(sim.thinking.of(name, "reckon")) or any(e.covers(sim.now) for e in revisions)


def _appraise(sim: State, names: Iterable[str]) -> None:
    """Each missing price is asked for by the first who has that good."""
    books = sim.books
    unpriced = [good for good in books.charter.goods if not books.price(good)]
    purse = sum(books.held(name, books.money) for name in sim.minds) // len(sim.minds)
    for name in names if books.charter.goods else ():
        standing = books[name]
        mine = [good for good in unpriced if good in (*standing.goods, *standing.calling.makes)]
        unpriced = [good for good in unpriced if good not in mine]
        if mine or goods_in_goal(sim.minds[name].identity, books.charter):
            sim.think(name, Think("appraise", sim.now + 20 * MINUTE, details=Unpriced(mine, purse)))
