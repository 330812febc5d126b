"""People and places that come and go in a world that has already run. Its past keeps them all."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime

from townsfolk.engine.simulation import Simulation
from townsfolk.errors import InputError
from townsfolk.mind.importance import MAJOR, NOTABLE
from townsfolk.mind.memory import Stream
from townsfolk.mind.state import Mind, MindState
from townsfolk.runtime.startup import settle
from townsfolk.scenario.files import folded
from townsfolk.scenario.town import Scenario
from townsfolk.store.ledgers import first_standing
from townsfolk.store.records import Record
from townsfolk.text import listed, suggestion
from townsfolk.world.paths import Paths
from townsfolk.world.places import Atlas, place_of
from townsfolk.world.world import Body

_AWAITED_BY_OTHERS = ("converse", "vote", "take_the_floor", "heed")
"""The thoughts that still land when their thinker has gone."""


def without(town: Scenario, name: str, now: datetime) -> Scenario:
    """The town once the resident of this name has left, or else the place has gone."""
    present = [resident for resident in town.residents if resident.left is None]
    if any(r.left and folded(r.name) == folded(name) for r in town.residents):
        raise InputError(f"{name} has left town already.")
    known = [*(r.name for r in present), *(place.name for place in town.places if not place.gone)]
    # It cannot be undone, so a part of a name will not do.
    if (whole := next((k for k in known if folded(k) == folded(name.strip())), None)) is None:
        raise InputError(
            f"No resident or place is called '{name[:100]}'. {suggestion(name, known)}"
        )
    name = whole
    if any(resident.name == name for resident in present):
        if len(present) == 1:
            raise InputError(f"{name} is the last resident, and a town needs one.")
        return departed(town, name, now)
    if household := [resident.name for resident in present if resident.home == name]:
        raise InputError(f"{name} is home to {listed(household[:6])}. Remove them first.")
    residents = (
        replace(r, work=None, work_hours=None) if r.work == name else r for r in town.residents
    )
    places = (replace(p, gone=True, members=()) if p.name == name else p for p in town.places)
    return replace(town, residents=tuple(residents), places=tuple(places))


def departed(town: Scenario, name: str, now: datetime, died: bool = False) -> Scenario:
    residents = (replace(r, left=now, died=died) if r.name == name else r for r in town.residents)
    places = (replace(p, members=tuple(m for m in p.members if m != name)) for p in town.places)
    return replace(town, residents=tuple(residents), places=tuple(places))


def returned(town: Scenario, name: str) -> Scenario:
    [back] = (replace(r, left=None) for r in town.residents if r.name == name)
    residents = (back if r.name == name else r for r in town.residents)
    places = (
        replace(p, members=(*p.members, name)) if p.name in (back.home, back.work) else p
        for p in town.places
    )
    return replace(town, residents=tuple(residents), places=tuple(places))


def take_over(sim: Simulation, before: Scenario, after: Scenario) -> None:
    """As if it had been revived with `after`, for a served town, whose thoughts must go on."""
    atlas, residents = Atlas(after.places), {r.name: r for r in after.residents}
    sim.commons = replace(sim.commons, atlas=atlas, residents=residents, charter=after.charter)
    sim.books.charter = after.charter
    sim.world.rebuild(
        atlas, sim.world.paths if after.ground == before.ground else Paths(after.ground)
    )
    for name, identity in residents.items():
        if name not in sim.minds:
            sim.minds[name] = Mind(identity, sim.commons, MindState(), Stream())
            sim.world.set_body(name, Body(identity.bed))
            sim.books.enrol(name, first_standing(identity))
            sim.awake.add(name)
        sim.minds[name].identity, sim.minds[name].commons = identity, sim.commons


async def change_over(sim: Simulation, before: Scenario, after: Scenario) -> Record:
    return find_out(sim, before, after)


def find_out(sim: Simulation, before: Scenario, after: Scenario) -> Record:
    """`sim` has been given `after`, and its people now find out."""
    new = [resident.name for resident in after.residents[len(before.residents) :]]
    built = after.places[len(before.places) :]
    moved = [a for b, a in zip(before.residents, after.residents, strict=False) if a.left != b.left]
    left, joined = [r for r in moved if r.left], [*new, *(r.name for r in moved if not r.left)]
    gone = [a.name for b, a in zip(before.places, after.places, strict=False) if a.gone != b.gone]
    change = {"joined": joined, "left": [resident.name for resident in left]}
    change |= {"built": [place.name for place in built], "gone": gone}
    sim.receive("town_changed", **change)
    sim.journal.town(after)
    for name in new:
        settle(sim.minds[name], sim.journal, sim.agenda)
    for leaver in left:
        _see_off(sim, leaver.name)
        close = (p.members for p in after.places if p.name in (leaver.home, leaver.work))
        for name in () if leaver.died else sorted(set().union(*close)):
            _tell(sim, name, f"{leaver.name} has left town.", MAJOR)
    for name in (r.name for r in after.residents if r.left is None and r.name not in joined):
        for place in (place for place in built if not place.private):
            sim.minds[name].learn(place.name)
            _tell(sim, name, f"{place.name} has opened.", NOTABLE)
        for closed in sorted({*gone} & {*map(place_of, sim.minds[name].state.known)}):
            _call_off(sim.minds[name], closed)
            _tell(sim, name, f"{closed} has closed for good.", NOTABLE)
    for place in (place for place in before.places if place.name in gone):
        for name in place.members:
            sim.minds[name].change(day=None)  # Out of work, it plans the rest of the day anew.
            sim.journal.mind(sim.minds[name])
    for name in gone:
        sim.clear_out(name)
    sim.save_changes()
    return {"time": sim.now.isoformat(timespec="seconds"), **change}


def _see_off(sim: Simulation, name: str) -> None:
    sim.send_away(name)
    sim.mind(name).change(attention="dormant", order=None)
    sim.awake.discard(name)
    for due in sim.thinking.all_of(name):
        if due.kind not in _AWAITED_BY_OTHERS:
            sim.thinking.drop(due)
            sim.agenda.remove(due)


def _call_off(mind: Mind, place: str) -> None:
    state = mind.state
    mind.change(
        calendar=tuple(booked for booked in state.calendar if booked.place != place),
        heard_of=tuple(known for known in state.heard_of if known.place != place),
        topics=tuple(t for t in state.topics if not t.occasion or t.occasion.place != place),
    )


def _tell(sim: Simulation, name: str, news: str, importance: int) -> None:
    sim.minds[name].remember(sim.now, "observation", "announced", news, importance)
    sim.journal.mind(sim.minds[name])
