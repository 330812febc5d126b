"""What a game makes residents hear, hold and do, whatever they would have chosen."""

from __future__ import annotations

from dataclasses import replace

from townsfolk.actions.action import Refusal
from townsfolk.actions.order import Order
from townsfolk.engine import acting
from townsfolk.game.names import resident_called, someone
from townsfolk.game.player import spot_called
from townsfolk.game.stage import Stage
from townsfolk.mind.details import Message
from townsfolk.mind.plan import lineage
from townsfolk.mind.thought import Think
from townsfolk.runtime import town_changes
from townsfolk.scenario.society import MOST_GOODS
from townsfolk.society.charter import MOST_OF_A_GOOD, Lot
from townsfolk.society.deeds import NOBODY, in_words, moving, so_many
from townsfolk.store import past
from townsfolk.store.records import Record
from townsfolk.text import as_sentence
from townsfolk.world.clock import HOUR
from townsfolk.world.places import place_of


def whisper(stage: Stage, who: str, text: str) -> Record:
    sim, name = stage.sim, resident_called(stage, who)
    sim.journal.event("whisper", resident=name, text=text)
    stage.bubble.take_in(name)
    sim.think(name, Think("heed", sim.now, str(sim.journal.step), Message("whispered", text)))
    return {}


def announce(stage: Stage, text: str) -> Record:
    sim, message = stage.sim, Message("announced", text, for_all=True)
    sim.journal.event("announcement", text=text)
    for name in sorted(sim.awake)[:1] or sim.living()[:1]:
        sim.think(name, Think("heed", sim.now, str(sim.journal.step), message))
    for player in stage.players():
        stage.feed.post(player, "announcement", text=text)
    return {}


def goods(stage: Stage, who: str, change: Lot, text: str) -> Record:
    """A count below zero is taken away. The dead can be robbed."""
    sim, books, name = stage.sim, stage.sim.books, someone(stage, who, or_gone=True)
    spelt = {good.casefold(): good for good in books.charter.goods}
    lot = {spelt.setdefault(good.casefold(), good): number for good, number in change.items()}
    if len(lot) < len(change):
        raise Refusal("unclear", "A good is there twice.")
    if len(spelt) > MOST_GOODS:
        raise Refusal("full", f"A town has at most {MOST_GOODS} kinds of goods.")
    for good, number in lot.items():
        if (held := books.held(name, good)) + number < 0:
            raise Refusal("lacking", f"{name} has {so_many(held, good)}.")
        if held + number > MOST_OF_A_GOOD:
            raise Refusal("full", f"Nobody can hold more than {MOST_OF_A_GOOD:,} of a good.")
    if len(spelt) > len(books.charter.goods):
        before = past.scenario(sim.journal.connection)
        known = tuple(sorted({*spelt.values(), books.money}))
        after = replace(before, charter=replace(before.charter, goods=known))
        town_changes.take_over(sim, before, after)
        sim.journal.town(after)
    gained, lost = ({g: n * sign for g, n in lot.items() if n * sign > 0} for sign in (1, -1))
    parts = [f"{verb} {in_words(of)}" for verb, of in (("got", gained), ("lost", lost)) if of]
    told = f"{as_sentence(text)} {name} {' and '.join(parts)}.".strip()
    books.record(
        "fortune", name, "", told, moving(name, NOBODY, lost) + moving(NOBODY, name, gained)
    )
    return {"words": told}


def follow(stage: Stage, who: str, leader: str) -> Record:
    name, other = resident_called(stage, who), someone(stage, leader)
    if name == other:
        raise Refusal("unclear", "Nobody can follow themselves.")
    return _order(stage, name, Order("follow", other, f"following {other}", stage.sim.now))


def hold(stage: Stage, who: str, place: str, activity: str) -> Record:
    name, spot = resident_called(stage, who), spot_called(stage, place)
    return _order(stage, name, Order("hold", spot, activity, stage.sim.now))


def release(stage: Stage, who: str) -> Record:
    return _order(stage, resident_called(stage, who), None)


def put_at(stage: Stage, name: str, spot: str, stays: bool) -> None:
    """If it `stays`, that is until the next item of its day, and for an hour at the least."""
    sim, mind, before = stage.sim, stage.sim.mind(name), stage.sim.world.bodies[name]
    if stays and (mind.state.order is None or mind.state.order.kind == "stay"):
        ends = [entry.end for entry in lineage(mind.state.plan, sim.now)[:1]]
        until = max([sim.now + HOUR, *ends])
        mind.change(order=Order("stay", spot, "passing the time", sim.now, until))
    # Whoever it was talking to has been left behind.
    kept = (e for e in mind.state.revisions if not e.partner or place_of(e.place) == place_of(spot))
    mind.change(revisions=tuple(kept))
    sim.world.put(name, spot, "arriving", sim.now, sim.now)
    acting.began(sim, name, before)
    if before.action and before.action.partner:
        sim.part(name, before.action.partner)
    else:
        sim.act(name)


def _order(stage: Stage, name: str, order: Order | None) -> Record:
    stage.bubble.take_in(name)
    stage.sim.mind(name).change(order=order)
    stage.sim.journal.event(
        "order", resident=name, order=order and order.kind, target=order and order.target
    )
    stage.followers.add(name)
    stage.interrupt(name)
    return {}
