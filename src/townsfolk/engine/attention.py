"""Who is awake. `run` wakes everyone, `advance` nobody, and `serve` those near a player."""

from __future__ import annotations

from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Connection, select

from townsfolk.engine import dealings, rounds, talking
from townsfolk.engine.agenda import CHORES
from townsfolk.engine.life import Life
from townsfolk.mind import dormancy
from townsfolk.mind.state import Mind
from townsfolk.society.accounts import recollection
from townsfolk.society.deeds import PUBLIC, Deed
from townsfolk.store import ledgers, tables

MODE = "attention"
"""The kind of the event that records a change of mode."""


def last_mode(connection: Connection) -> dict[str, Any]:
    events = tables.events
    latest = select(events).filter_by(kind=MODE).order_by(events.c.id.desc()).limit(1)
    row = connection.execute(latest).first()
    return row.fields | {"time": row.time} if row else {"mode": "run"}


def end_of_advance(connection: Connection, now: datetime, span: timedelta) -> datetime:
    """One that was interrupted keeps its target."""
    last = last_mode(connection)
    if last["mode"] == "advance":
        until = datetime.fromisoformat(last["until"])
        if now < until == last["time"] + span:
            return until
    return now + span


def wake_everyone(life: Life) -> None:
    books = life.books
    has_society = books.charter.goods or books.charter.offices or life.agenda.holds(CHORES)
    has_society = has_society or any(standing.calling.regards for standing in books.people.values())
    changing = last_mode(life.journal.connection)["mode"] != "run"
    # A run that resumes must take no step that an unbroken one would not.
    if changing or (has_society and not rounds.is_started(life)):
        with life.step():
            if changing:
                life.journal.event(MODE, mode="run")
            send_players_away(life)
            for name in life.minds:
                wake(life, name)
            rounds.start(life)
            rounds.keep_the_beat(life)


def rest_everyone(life: Life, until: datetime) -> None:
    mode = {"mode": "advance", "until": until.isoformat()}
    resuming = mode.items() <= last_mode(life.journal.connection).items()
    if not resuming or life.awake or not rounds.is_started(life):
        with life.step():
            if not resuming:
                life.journal.event(MODE, **mode)
            send_players_away(life)
            for name in sorted(life.awake):
                rest(life, name)
            rounds.start(life)


def send_players_away(life: Life) -> None:
    for name in sorted(life.commons.players):
        if not life.world.bodies[name].gone:
            send_player_away(life, name)


def send_player_away(life: Life, name: str) -> None:
    life.send_away(name)
    for resident in sorted(life.awake):
        talking.stop_waiting(life, resident, name)
    life.journal.event("player_left", player=name, last_deed=life.books.last_deed)


def wake(life: Life, name: str) -> None:
    if name in life.awake or life.world.bodies[name].gone:
        return
    mind, action = life.mind(name), life.world.bodies[name].action
    recollect(mind, life.now, deeds_since(life, name, mind.state.awake_until_deed))
    mind.change(attention="awake")
    life.awake.add(name)
    life.thinking.release(name)
    dealings.note_progress(life, name)
    if action and action.manner != "sleep":
        dormancy.take_up_routine(mind, life.now, for_good=True)
    if action and action.manner == "frozen":
        life.act(name)
    life.perceive(name)
    life.wish(name)
    rounds.keep_the_beat(life)


def rest(life: Life, name: str) -> None:
    mind, action = life.mind(name), life.world.bodies[name].action
    attention = "dormant" if mind.identity.persistent else "frozen"
    mind.change(attention=attention, awake_until_deed=life.books.last_deed)
    life.awake.discard(name)
    if attention == "frozen" and action and action.manner not in ("walk", "talk"):
        life.act(name)


def recollect(mind: Mind, now: datetime, deeds: list[Deed]) -> None:
    for text, importance, deed in recollection(mind.name, mind.commons.charter.money, deeds):
        mind.remember(now, "observation", "ledger", text, importance, deed=deed)


def deeds_since(life: Life, name: str, after: int) -> list[Deed]:
    """Its own and the public ones, whether or not they have reached the store."""
    journal = life.journal
    saved = ledgers.concerning(journal.connection, name, after, journal.step)
    unsaved = (
        ledgers.as_deed(row)
        for row in journal.unsaved(tables.deeds)
        if row["id"] > after and (name in (row["doer"], row["other"]) or row["kind"] in PUBLIC)
    )
    return [*saved, *unsaved]
