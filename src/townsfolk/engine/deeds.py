"""From the books to the minds: the deeds of a step become memories, and some become news."""

from __future__ import annotations

from townsfolk.engine.agenda import PROMISE, Due
from townsfolk.engine.state import State
from townsfolk.language.names import as_own
from townsfolk.mind.importance import MAJOR, NOTABLE, ROUTINE
from townsfolk.mind.state import Topic
from townsfolk.mind.topics import keep_in_mind
from townsfolk.society import relations
from townsfolk.society.deeds import PUBLIC, Deed, Tale

_UNNOTICED = ("use", "chat", "gossip", "misgiving", "tax_felt", "arrival", "lapsed", "payoff")
_PRIVATE = ("vote", "sided")
_WEIGHTY = ("faction", "sided", "fine", "amends")
_GRAVE = 30


def take_to_heart(sim: State) -> None:
    """The awake remember each of their deeds, and the dormant only those that are news."""
    for deed in sim.books.fresh:
        sim.audience.done(deed)
        if deed.kind == "promise":
            for promise in (p for p in sim.books[deed.doer].owes if p.id == deed.id):
                sim.agenda.add(Due(promise.due, PROMISE, deed.doer, str(deed.id)))
        if deed.kind in PUBLIC:
            sim.happenings.append((sim.now, deed.text))
            for name in sorted(name for name in sim.awake if not sim.world.bodies[name].gone):
                sim.mind(name).remember(
                    sim.now, "observation", "announced", deed.text, NOTABLE + 1, deed=deed.id
                )
        elif deed.kind == "tax_felt" and deed.doer in sim.awake:
            _have_it_out(sim, deed)
        elif deed.kind not in _UNNOTICED:
            _remember(sim, deed)


def _remember(sim: State, deed: Deed) -> None:
    news = abs(deed.sway) >= relations.NEWSWORTHY
    weighty = news or deed.kind in _WEIGHTY
    parties = (deed.doer,) if deed.kind in _PRIVATE else (deed.doer, deed.other)
    # A stranger's doings are better gossip than a neighbour's.
    strange = deed.doer not in sim.minds
    importance = (
        MAJOR if abs(deed.sway) >= _GRAVE else NOTABLE + 1 if weighty else ROUTINE + strange
    )
    if weighty or not sim.awake.isdisjoint(parties):
        sim.happenings.append((sim.now, deed.text))
    for name in (n for n in parties if n in sim.minds and (weighty or n in sim.awake)):
        mind, text = sim.mind(name), as_own(deed.text, name)
        memory = mind.remember(
            sim.now,
            "observation",
            "done" if name == deed.doer else "seen",
            text,
            importance,
            deed=deed.id,
        )
        if news and name == deed.other:
            tale = Tale(deed.id, deed.doer, deed.other, deed.sway)
            topic = Topic(
                deed.text, memory.id, importance + 2 * strange, sim.now, "seen", tale=tale
            )
            keep_in_mind(mind, topic, sim.now)


def _have_it_out(sim: State, deed: Deed) -> None:
    mind, text = sim.mind(deed.doer), as_own(deed.text, deed.doer)
    memory = mind.remember(sim.now, "observation", "done", text, NOTABLE, deed=deed.id)
    if any(shift.by < 0 for shift in deed.shifts):
        grievance = Topic(
            "The tax is too high.", memory.id, MAJOR, sim.now, "own", meant_for=deed.other
        )
        keep_in_mind(mind, grievance, sim.now)
