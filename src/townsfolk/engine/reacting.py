"""Who is made to react, other than by what it sees for itself: witnesses, sleepers and hearers."""

from __future__ import annotations

from townsfolk.engine.state import State
from townsfolk.mind.details import Noticed
from townsfolk.mind.perception import knows_of, wish_to_react
from townsfolk.world.places import IDLE

_MOST_HEARERS = 12


def startle(
    sim: State, name: str, memory: int, alarm_at: str | None = None, unrated: bool = False
) -> None:
    """By what it has just come to remember. A game wakes a dormant resident for what is grave."""
    if not unrated:
        sim.audience.drawn_in(name)
    if name in sim.awake and (action := (body := sim.world.bodies[name]).action):
        how = action.activity, body.manner == "sleep", alarm_at is not None, unrated
        sim.think(name, wish_to_react(Noticed(alarm_at or body.spot, "", memory, *how), sim.now))


def stir_sleepers(sim: State, thing: str, state: str) -> None:
    """Each wakes only if it finds that grave."""
    for name in sim.world.present(thing) if state != IDLE else ():
        if name in sim.awake and sim.world.bodies[name].manner == "sleep":
            sim.think(name, wish_to_react(Noticed(thing, state, asleep=True), sim.now))


def think_again(sim: State, name: str, thing: str) -> None:
    if thing in sim.world.states and (state := sim.minds[name].state.beliefs.get(thing)):
        sim.think(name, wish_to_react(Noticed(thing, state), sim.now))


def raise_alarm(sim: State, crier: str, path: str, news: str, importance: int) -> None:
    """A shout fills the building, and carries to the public places in sight of it."""
    spot = sim.world.atlas[path]
    places = dict.fromkeys([spot.place.name, *sim.world.passed((spot.tile,))])
    near = [name for place in places for name in sorted(sim.world.in_place(place) & sim.awake)]
    for name in near[:_MOST_HEARERS]:
        aware = sim.thinking.of(name, "react") or knows_of(sim.minds[name], news, sim.now)
        if not aware and sim.world.bodies[name].place:
            text = f"{crier} raised the alarm at {spot.place.name}: {news}"
            heard = sim.mind(name).remember(sim.now, "observation", "seen", text, importance)
            startle(sim, name, heard.id, path)
