"""A game's orders, which take the place of a resident's plan in anything but an emergency."""

from __future__ import annotations

from dataclasses import replace

from townsfolk.actions.do import Do
from townsfolk.engine.state import State
from townsfolk.mind.state import Mind
from townsfolk.world.clock import HOUR, MINUTE
from townsfolk.world.places import place_of

_LOOKS_AGAIN = 10 * MINUTE
"""For its leader. In a served game it is told at once when the leader moves."""


def obeying(sim: State, mind: Mind, planned: Do) -> Do:
    order, now = mind.state.order, sim.now
    if order is None or now >= order.until or planned.manner == "urgent":
        return planned
    spot, until = order.target, min(order.until, now + HOUR)
    if order.kind == "follow":
        if (leader := sim.world.bodies[order.target]).gone:
            return planned
        spot, until = sim.world.atlas[leader.spot].room_path, now + _LOOKS_AGAIN
    elif sim.world.atlas[spot].place.gone:
        return planned
    there = place_of(planned.place) == place_of(spot)
    if order.kind == "stay":
        # An appointment or a change of mind is a reason to leave. Turning to a player is not.
        reasons = [
            e.start for e in mind.state.revisions if e.start >= order.since and not e.partner
        ]
        has_left = place_of(sim.world.bodies[mind.name].spot) != place_of(spot)
        if has_left or (until := min([until, *reasons])) <= now:
            return planned
    if there and (order.kind == "stay" or planned.manner == "wait"):
        return replace(planned, ordered=True)
    return Do(order.activity, spot, until, ordered=True)
