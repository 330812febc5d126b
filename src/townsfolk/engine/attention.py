"""Who is awake. `run` wakes everyone, `advance` nobody, and `serve` those near a player."""

from __future__ import annotations

from datetime import datetime, timedelta
from typing import Any

from townsfolk.engine import business, rounds
from townsfolk.engine.agenda import CHORES
from townsfolk.engine.simulation import Simulation
from townsfolk.mind.dormant import routine
from townsfolk.mind.state import Mind
from townsfolk.society.accounts import recollection
from townsfolk.society.deeds import PUBLIC, Deed
from townsfolk.store import history, ledgers
from townsfolk.store.file import Connection

MODE = "attention"
"""The kind of the event that records a change of mode."""


def last_mode(connection: Connection) -> dict[str, Any]:
    row = history.last_event(connection, MODE)
    return row.fields | {"time": row.time} if row else {"mode": "run"}


def end_of_advance(connection: Connection, now: datetime, span: timedelta) -> datetime:
    """One that was interrupted keeps its target."""
    last = last_mode(connection)
    if last["mode"] == "advance":
        until = datetime.fromisoformat(last["until"])
        if now < until == last["time"] + span:
            return until
    return now + span


def wake_everyone(sim: Simulation) -> None:
    books = sim.books
    has_society = books.charter.goods or books.charter.offices or sim.agenda.holds(CHORES)
    has_society = has_society or any(standing.calling.regards for standing in books.people.values())
    changing = last_mode(sim.journal.connection)["mode"] != "run"
    # A run that resumes must take no step that an unbroken one would not.
    if changing or (has_society and not rounds.is_started(sim)):
        with sim.step():
            if changing:
                sim.journal.event(MODE, mode="run")
            send_players_away(sim)
            for name in sim.minds:
                wake(sim, name)
            rounds.start(sim)
            rounds.keep_the_beat(sim)


def rest_everyone(sim: Simulation, until: datetime) -> None:
    mode = {"mode": "advance", "until": until.isoformat()}
    resuming = mode.items() <= last_mode(sim.journal.connection).items()
    if not resuming or sim.awake or not rounds.is_started(sim):
        with sim.step():
            if not resuming:
                sim.journal.event(MODE, **mode)
            send_players_away(sim)
            for name in sorted(sim.awake):
                rest(sim, name)
            rounds.start(sim)


def send_players_away(sim: Simulation) -> None:
    for name in sorted(sim.commons.players):
        if not sim.world.bodies[name].gone:
            send_player_away(sim, name)


def send_player_away(sim: Simulation, name: str) -> None:
    sim.send_away(name)
    for resident in sorted(sim.awake):
        sim.stop_waiting(resident, name)
    sim.journal.event("player_left", player=name, last_deed=sim.books.last_deed)


def wake(sim: Simulation, name: str) -> None:
    if name in sim.awake or sim.world.bodies[name].gone:
        return
    mind, action = sim.mind(name), sim.world.bodies[name].action
    recollect(mind, sim.now, deeds_since(sim, name, mind.state.awake_until_deed))
    mind.change(attention="awake")
    sim.awake.add(name)
    sim.thinking.release(name)
    business.note_progress(sim, name)
    if action and action.manner != "sleep":
        routine.take_up_routine(mind, sim.now, for_good=True)
    if action and action.manner == "frozen":
        sim.act(name)
    sim.perceive(name)
    sim.wish(name)
    rounds.keep_the_beat(sim)


def rest(sim: Simulation, name: str) -> None:
    mind, action = sim.mind(name), sim.world.bodies[name].action
    attention = "dormant" if mind.identity.persistent else "frozen"
    mind.change(attention=attention, awake_until_deed=sim.books.last_deed)
    sim.awake.discard(name)
    if attention == "frozen" and action and action.manner not in ("walk", "talk"):
        sim.act(name)


def recollect(mind: Mind, now: datetime, deeds: list[Deed]) -> None:
    for text, importance, deed in recollection(mind.name, mind.commons.charter.money, deeds):
        mind.remember(now, "observation", "ledger", text, importance, deed=deed)


def deeds_since(sim: Simulation, name: str, after: int) -> list[Deed]:
    """Its own and the public ones, whether or not they have reached the store."""
    journal = sim.journal
    saved = ledgers.concerning(journal.connection, name, after, journal.step)
    unsaved = (
        deed
        for deed in journal.unsaved_deeds
        if deed.id > after and (name in (deed.doer, deed.other) or deed.kind in PUBLIC)
    )
    return [*saved, *unsaved]
