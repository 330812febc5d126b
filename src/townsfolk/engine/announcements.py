"""Telling a town something, or a part of it, once or several times."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta

from townsfolk.engine.agenda import REPEAT, Due
from townsfolk.engine.simulation import Simulation
from townsfolk.mind.details import Message, Repeat
from townsfolk.mind.planning.calendar import upcoming
from townsfolk.mind.thought import Landing
from townsfolk.store.records import Record, iso
from townsfolk.world.clock import HOUR

MOST_TIMES = 100


async def announce(
    sim: Simulation,
    text: str,
    sender: str = "",
    to: Sequence[str] | None = None,
    times: int = 1,
    every: timedelta = HOUR,
) -> Record:
    """With `to` None, everyone hears it. A sender who lives here remembers having said it."""
    named = None if to is None else {*to, sender}
    hearers = [name for name in sim.living() if named is None or name in named]
    whom = None if to is None else hearers
    particulars = {"sender": sender, "to": whom}
    sim.receive("announcement", text=text, **{k: v for k, v in particulars.items() if v})
    message = Message("announced", text, sender=sender, for_some=len(hearers) < len(sim.living()))
    landings = await _hear(sim, hearers, message)
    for n in range(1, times):
        if every:
            again = Repeat(message, None if whom is None else tuple(whom))
            sim.agenda.add(Due(sim.now + n * every, REPEAT, details=again))
        else:
            sim.receive("announcement_repeated", text=text)
            await _hear(sim, hearers, message, f" {n}")

    def those(kind: str) -> list[str]:
        return sorted(at.mind.name for at in landings if any(kind == k for k, _ in at.events))

    # To someone who never knew of a gathering, that it is off is only news.
    reading = min((at.understood for at in landings), key=lambda one: one["act"] == "tell")
    sim.receive("understood", **reading)
    done = {"time": iso(sim.now), "heard": len(landings), "understood": reading["meaning"]}
    return {
        **done,
        "to": whom,
        "going": those("appointment"),
        "dropped": those("appointment_dropped"),
    }


async def _hear(
    sim: Simulation, names: list[str], message: Message, nth: str = ""
) -> list[Landing]:
    # Of those who know of the same occasions, the first reads it and the rest share that reading.
    known = {name: tuple(o.key for o in upcoming(sim.minds[name], sim.now)) for name in names}
    first, *readers = sorted({keys: name for name, keys in reversed(known.items())}.values())
    landings = []
    for some in ([first], readers, [name for name in known if name not in {first, *readers}]):
        dues = [Due(sim.now, "heed", name, message.source + nth, message) for name in some]
        landings += await sim.think_out(dues)
    return landings
