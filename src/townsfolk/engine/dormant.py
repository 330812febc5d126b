"""A dormant resident's step: its routine, its errands, and whom it runs into."""

from __future__ import annotations

from collections.abc import Iterator

from townsfolk.actions.do import Do
from townsfolk.actions.errands import Errand
from townsfolk.engine import business, conversations
from townsfolk.engine.state import State
from townsfolk.mind.dormant import gossip, routine
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Landing
from townsfolk.society import relations
from townsfolk.world.clock import MINUTE
from townsfolk.world.places import place_of

_A_CALL = 10 * MINUTE
_MEETS, _GLANCES = 0.7, 3


def next_intent(sim: State, mind: Mind, dealt: Errand | None) -> Do:
    usual, here = routine.next_intent(mind, sim.now), sim.world.bodies[mind.name].spot
    if sim.books.charter.goods and routine.at_leisure(mind, sim.now):
        if dealt and place_of(usual.place) != place_of(here):
            return Do(dealt.activity, here, sim.now + _A_CALL)
        if errand := next(business.errands_abroad(sim, mind.name), None):
            there = place_of(sim.world.bodies[errand.other].spot)
            return Do(errand.activity, there, sim.now + _A_CALL)
    return usual


def meet_someone(sim: State, name: str) -> Iterator[str]:
    """Yields whoever has agreed to be somewhere, and so must look at its plans again."""
    bodies, luck = sim.world.bodies, sim.books.chance("company", name, sim.now)
    if not bodies[name].perceiving or luck.random() > _MEETS:
        return
    room = sorted(sim.world.in_room(bodies[name].spot))
    for other in luck.sample(room, min(_GLANCES, len(room))):
        dormant = other in sim.minds and other not in sim.awake
        if other != name and dormant and bodies[other].approachable:
            deed = relations.meet(sim.books, name, other, sim.minds[name].state.temper)
            if deed and deed.kind == "chat":
                yield from _pass_news(sim, name, other)
            return


def _pass_news(sim: State, *pair: str) -> Iterator[str]:
    number, place = sim.journal.step, sim.world.spot_of(pair[0]).room_path
    begun, moved = False, list[str]()
    for teller, name in (pair, pair[::-1]):
        at = Landing(sim.now, sim.mind(name))
        line = gossip.pass_news(at, sim.mind(teller), number, sim.books.regard(name, teller))
        if line is None:
            continue
        if not begun:
            sim.journal.event("conversation", conversation=number, residents=[*pair], place=place)
        begun = True
        conversations.utter(sim, number, teller, [name], place, line.words, line.act.kind)
        business.land(sim, at)
        for made in at.habits:
            sim.journal.decision(made)
        for kind, fields in at.events:
            sim.journal.event(kind, **fields)
        moved += [name] * bool(at.events)
    yield from moved
