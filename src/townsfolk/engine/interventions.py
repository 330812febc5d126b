"""Reaching into a world from outside. Each input is a recorded step at the world's present."""

from __future__ import annotations

from townsfolk.engine.agenda import Due
from townsfolk.engine.simulation import Simulation
from townsfolk.engine.unlocking import set_flags
from townsfolk.mind.details import Message
from townsfolk.mind.planning.attendance import wish_to_rethink
from townsfolk.society import market, offices
from townsfolk.society.quests import Flag
from townsfolk.store.records import Record


async def whisper(sim: Simulation, name: str, text: str) -> Record:
    sim.receive("whisper", resident=name, text=text)
    message = Message("whispered", text)
    [landing] = await sim.think_out([Due(sim.now, "heed", name, message.source, message)])
    effects = list(filter(None, (_in_words(kind, fields) for kind, fields in landing.events)))
    mind, memory = landing.mind, landing.memory
    if any(o.memory == memory and not o.off for o in mind.state.heard_of):
        effects.append("Has decided not to go.")
    elif wish_to_rethink(mind, sim.now):
        effects.append("Will think again about its appointments.")
    if any(topic.memory == memory and not topic.meant_for for topic in mind.state.topics):
        effects.append("May tell others.")
    done = {"resident": name, "time": _now(sim), "memory": memory}
    return {**done, "understood": landing.understood["meaning"], "effects": effects}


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


async def set_flag(sim: Simulation, name: str, value: Flag) -> Record:
    with sim.step():
        sim.journal.event("flag_set", name=name, value=value)
        set_flags(sim, {name: value})
    return {"time": _now(sim), "name": name, "value": value}


def _in_words(kind: str, fields: Record) -> str:
    if kind == "goal":
        return "Has it as a new aim."
    if kind == "errand_declined":
        return "Has decided not to."
    if kind == "appointment_dropped":
        return f"Has dropped {fields['title']}, of {fields['start'][:16].replace('T', ' ')}."
    if kind not in ("appointment", "errand"):
        return ""
    verb = "hosting" if fields.get("hosting") else "attending"
    doing = fields.get("activity") or f"{verb} {fields['title']}"
    return (
        f"Plans to be {doing} at {fields['place']}, from {fields['start'][:16].replace('T', ' ')}."
    )


def _now(sim: Simulation) -> str:
    return sim.now.isoformat(timespec="seconds")
