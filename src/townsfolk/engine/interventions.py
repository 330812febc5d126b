"""Reaching into a world from outside. Each input is a recorded step at the world's present."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence

from townsfolk.engine.agenda import Due
from townsfolk.engine.simulation import Simulation
from townsfolk.mind.details import Message
from townsfolk.mind.thought import Landing
from townsfolk.society import market, offices
from townsfolk.store.records import Record


async def whisper(sim: Simulation, name: str, text: str) -> Record:
    sim.receive("whisper", resident=name, text=text)
    [landing] = await _heed(sim, [name], Message("whispered", text))
    effects = [_in_words(kind, fields) for kind, fields in landing.events]
    if any(t.memory == landing.memory and not t.meant_for for t in landing.mind.state.topics):
        effects.append("Will tell others.")
    return {"resident": name, "time": _now(sim), "memory": landing.memory, "effects": effects}


async def announce(sim: Simulation, text: str) -> Record:
    sim.receive("announcement", text=text)
    first, *others = sim.living()
    # The first to hear it settles the questions whose answers everyone can share.
    landings = await _heed(sim, [first], Message("announced", text))
    landings += await _heed(sim, others, Message("announced", text))
    going = [landing.mind.name for landing in landings if landing.events]
    return {"time": _now(sim), "heard": len(landings), "going": going}


async def remember_interview(sim: Simulation, name: str, account: Message) -> Record:
    sim.receive("interview", resident=name, text=account.text)
    [landing] = await _heed(sim, [name], account)
    return {"memory": landing.memory}


async def set_state(sim: Simulation, thing: str, state: str) -> Record:
    sim.receive("intervention", object=thing, state=state)
    sim.take_step(sim.agenda.add_change(sim.now, thing, state))
    return {"time": _now(sim), "object": thing, "state": state}


async def set_price(sim: Simulation, good: str, price: int) -> Record:
    with sim.step():
        sim.journal.event("price_set", good=good, price=price)
        return {"deed": market.set_price(sim.books, good, price).id}


async def set_tax(sim: Simulation, office: str, rate: int) -> Record:
    with sim.step():
        sim.journal.event("tax_set", office=office, tax=rate)
        return {"deed": offices.set_tax(sim.books, office, rate, decreed=True).id}


async def _heed(sim: Simulation, names: Sequence[str], message: Message) -> list[Landing]:
    dues = [sim.think_now(Due(sim.now, "heed", name, message.source, message)) for name in names]
    await asyncio.gather(*(sim.thinking.under_way[due.id].task for due in dues))
    return [landing for due in dues if (landing := sim.take_step(due))]


def _in_words(kind: str, fields: Record) -> str:
    if kind == "goal":
        return "Has it as a new aim."
    verb = "hosting" if fields.get("hosting") else "attending"
    doing = fields.get("activity") or f"{verb} {fields['title']}"
    return (
        f"Plans to be {doing} at {fields['place']}, from {fields['start'][:16].replace('T', ' ')}."
    )


def _now(sim: Simulation) -> str:
    return sim.now.isoformat(timespec="seconds")
