"""Reaching into a world from outside. Each input is a recorded step at the world's present."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence

from townsfolk.engine.agenda import CHANGE, Due
from townsfolk.engine.life import Life
from townsfolk.mind.memory import Source
from townsfolk.mind.thought import Landing
from townsfolk.society import market, offices
from townsfolk.store.records import Record


async def whisper(life: Life, name: str, text: str) -> Record:
    life.receive("whisper", resident=name, text=text)
    [landing] = await _heed(life, [name], "whispered", text)
    effects = [_in_words(kind, fields) for kind, fields in landing.events]
    if any(t.memory == landing.memory and not t.meant_for for t in landing.mind.state.topics):
        effects.append("Will tell others.")
    return {"resident": name, "time": _now(life), "memory": landing.memory, "effects": effects}


async def announce(life: Life, text: str) -> Record:
    life.receive("announcement", text=text)
    first, *others = life.living()
    # The first to hear it settles the questions whose answers everyone can share.
    landings = await _heed(life, [first], "announced", text)
    landings += await _heed(life, others, "announced", text)
    going = [landing.mind.name for landing in landings if landing.events]
    return {"time": _now(life), "heard": len(landings), "going": going}


async def remember_interview(life: Life, name: str, account: str) -> Record:
    life.receive("interview", resident=name, text=account)
    [landing] = await _heed(life, [name], "interviewed", account)
    return {"memory": landing.memory}


async def set_state(life: Life, thing: str, state: str) -> Record:
    life.receive("intervention", object=thing, state=state)
    life.take_step(life.agenda.add(Due(life.now, CHANGE, "", thing, {"state": state})))
    return {"time": _now(life), "object": thing, "state": state}


async def set_price(life: Life, good: str, price: int) -> Record:
    with life.step():
        life.journal.event("price_set", good=good, price=price)
        return {"deed": market.set_price(life.books, good, price).id}


async def set_tax(life: Life, office: str, rate: int) -> Record:
    with life.step():
        life.journal.event("tax_set", office=office, tax=rate)
        return {"deed": offices.set_tax(life.books, office, rate, decreed=True).id}


async def _heed(life: Life, names: Sequence[str], source: Source, text: str) -> list[Landing]:
    details = {"source": source, "text": text}
    dues = [life.think_now(Due(life.now, "heed", name, source, details)) for name in names]
    await asyncio.gather(*(life.thinking.under_way[due.id].task for due in dues))
    return [landing for due in dues if (landing := life.take_step(due))]


def _in_words(kind: str, fields: Record) -> str:
    if kind == "goal":
        return "Has it as a new aim."
    verb = "hosting" if fields.get("hosting") else "attending"
    doing = fields.get("activity") or f"{verb} {fields['title']}"
    return (
        f"Plans to be {doing} at {fields['place']}, from {fields['start'][:16].replace('T', ' ')}."
    )


def _now(life: Life) -> str:
    return life.now.isoformat(timespec="seconds")
