"""What a society has on the agenda: each day's chores, the beat, due dates and elections."""

from __future__ import annotations

import itertools
import json
from collections.abc import Iterable
from typing import TYPE_CHECKING

from townsfolk.engine import dealings
from townsfolk.engine.agenda import BEAT, CHORES, ELECTION, PROMISE, Due
from townsfolk.mind.appraising import goods_in_goal
from townsfolk.mind.thought import Think
from townsfolk.society import factions, offices, promises, work
from townsfolk.society.deeds import so_many
from townsfolk.text import listed
from townsfolk.world.clock import DAY, MINUTE, midnight
from townsfolk.world.places import place_of

if TYPE_CHECKING:
    from townsfolk.engine.life import Life

_END_OF_WORK = 17 * 60
_MOST_ERRANDS = 3
_SECOND_THOUGHTS = 4
"""The hours after which an errand that is still undone is weighed again."""


def start(life: Life) -> None:
    """Put on the agenda whatever is not there yet: in a new world, or for someone new to it."""
    books, newcomers = life.books, _newcomers(life)
    for name in newcomers:
        hours = life.minds[name].identity.work_hours
        minutes = (hours.end if hours else _END_OF_WORK) - books.chance("chores", name).randrange(
            60
        )
        time = life.now + (midnight(life.now) + minutes * MINUTE - life.now) % DAY
        life.agenda.add(Due(time, CHORES, name))
    _appraise(life, newcomers)
    for office, seat in books.town.seats.items() if not life.agenda.holds(ELECTION) else ():
        life.agenda.add(Due(seat.election, ELECTION, "", office))


def is_started(life: Life) -> bool:
    return not _newcomers(life)


def keep_the_beat(life: Life) -> None:
    if life.books.charter.goods and life.awake and not life.agenda.holds(BEAT):
        life.agenda.add(Due(life.now + life.books.charter.beat * MINUTE, BEAT))


def take(life: Life, due: Due) -> None:
    books = life.books
    if due.kind == CHORES:
        _chores(life, due.resident)
    elif due.kind == BEAT:
        for name in sorted(life.awake):
            _take_stock(life, name)
        keep_the_beat(life)
    elif due.kind == PROMISE:
        deed = promises.fall_due(books, due.resident, int(due.subject))
        if deed and deed.kind == "broken":
            offices.fine(books, deed)
    else:
        [office] = (office for office in books.charter.offices if office.name == due.subject)
        living = life.living()
        voters = [name for name in living if life.minds[name].state.attention != "frozen"]
        offices.elect(books, office, voters, living)
        life.agenda.add(Due(books.town.seats[office.name].election, ELECTION, "", office.name))


def _newcomers(life: Life) -> list[str]:
    enrolled = {due.resident for due in life.agenda.waiting.values() if due.kind == CHORES}
    return [name for name in life.living() if name not in enrolled]


def _chores(life: Life, name: str) -> None:
    if life.world.bodies[name].gone:
        return
    life.agenda.add(Due(life.now + DAY, CHORES, name))
    if life.minds[name].state.attention != "frozen":
        for chore in (work.work, work.use, offices.pay_taxes, offices.govern, factions.take_sides):
            chore(life.books, name)
        promises.write_off(life.books, name)
    life.books.change(name, tried=())


def _take_stock(life: Life, name: str) -> None:
    """It asks the model only about an errand that it has not weighed lately."""
    body, books, state = life.world.bodies[name], life.books, life.minds[name].state
    if body.approachable:
        dealings.deal_here(life, name)
    dealings.note_progress(life, name)
    if not (body.action and body.action.manner == "do") or _is_stirring(life, name):
        return
    lately = f"{life.now:%Y-%m-%d} {life.now.hour // _SECOND_THOUGHTS}"
    weighed = state.reckoned if state.reckoned[:1] == (lately,) else (lately,)
    # Two who set out to see each other would pass on the way.
    staying = (e for e in dealings.errands_abroad(life, name) if not _is_stirring(life, e.other))
    found = list(itertools.islice(staying, _MOST_ERRANDS))
    if new := [errand.activity for errand in found if errand.activity not in weighed]:
        life.mind(name).change(reckoned=(*weighed, *new))
        places = {e.activity: place_of(life.world.bodies[e.other].spot) for e in found}
        goods = dict.fromkeys((*(errand.good for errand in found), books.money))
        holding = f"I have {listed(so_many(books.held(name, good), good) for good in goods)}."
        details = {"errands": json.dumps(places), "holding": holding, "doing": body.action.activity}
        life.think(name, Think("reckon", life.now + 2 * MINUTE, details=details))


def _is_stirring(life: Life, name: str) -> bool:
    revisions = life.minds[name].state.revisions if name in life.minds else ()
    return bool(life.thinking.of(name, "reckon")) or any(e.covers(life.now) for e in revisions)


def _appraise(life: Life, names: Iterable[str]) -> None:
    """Each missing price is asked for by the first who has that good."""
    books = life.books
    unpriced = [good for good in books.charter.goods if not books.price(good)]
    purse = sum(books.held(name, books.money) for name in life.minds) // len(life.minds)
    for name in names if books.charter.goods else ():
        standing = books[name]
        mine = [good for good in unpriced if good in (*standing.goods, *standing.calling.makes)]
        unpriced = [good for good in unpriced if good not in mine]
        if mine or goods_in_goal(life.minds[name].identity, books.charter):
            details = {"unpriced": json.dumps(mine), "purse": str(purse)}
            life.think(name, Think("appraise", life.now + 20 * MINUTE, details=details))
