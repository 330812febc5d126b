"""The town's history in pieces, so that a page loads only what it is showing."""

from __future__ import annotations

from datetime import datetime

from sqlalchemy import Connection, bindparam, select

from townsfolk.scenario.town import Scenario
from townsfolk.server.ways import Ways, lacks_a_path
from townsfolk.store import records, tables
from townsfolk.store.records import Record
from townsfolk.world.clock import HOUR

STRETCH = 3 * HOUR
_ACTION = tuple("id resident time until manner activity spot partner path".split())


def stretch(connection: Connection, town: Scenario, ways: Ways, number: int) -> Record:
    """Everything needed to draw any moment of the town's `number`th three hours."""
    begins = town.start + number * STRETCH
    actions, said, events = tables.actions, tables.utterances, tables.events
    earlier = select(actions.c.step).where(actions.c.time < begins)
    step = connection.scalar(earlier.order_by(actions.c.time.desc(), actions.c.id.desc()).limit(1))
    acted = select(*actions.c[_ACTION])
    theirs = acted.where(actions.c.resident == bindparam("name"), actions.c.step <= (step or 0))
    latest = theirs.order_by(actions.c.step.desc(), actions.c.id.desc()).limit(2)
    staying = [name for name, in_town in players(connection, begins).items() if in_town]
    doings: list[Record] = []
    for name in (*(resident.name for resident in town.residents), *staying):
        last = [row._asdict() for row in connection.execute(latest, {"name": name})]
        # The action before a walk says where that began.
        doings += last if last and lacks_a_path(last[0]) else last[:1]
    begun = acted.where(actions.c.time >= begins, actions.c.time < begins + STRETCH)
    doings += (row._asdict() for row in connection.execute(begun))
    doings.sort(key=lambda action: action["id"])
    ways.fill_in(doings)
    talks = select(said.c.conversation).where(said.c.time.between(begins, begins + STRETCH))
    spoken = select(*said.c["conversation", "time", "speaker", "listeners", "text"])
    changed = select(events.c.time, events.c.fields).where(
        events.c.kind == "object_state", events.c.time < begins + STRETCH
    )
    return {
        "actions": doings,
        "lines": [
            row._asdict()
            for row in connection.execute(
                spoken.where(said.c.conversation.in_(talks)).order_by(said.c.time, said.c.id)
            )
        ],
        "changes": [
            {"time": time, "object": fields["object"], "state": fields["state"]}
            for time, fields in connection.execute(changed.order_by(events.c.id))
        ],
    }


def players(connection: Connection, before: datetime = datetime.max) -> dict[str, bool]:
    """Each who has entered the town by then, and whether it has yet to leave."""
    events = tables.events
    comings = select(events.c.kind, events.c.fields).where(
        events.c.kind.in_(("player_entered", "player_left")), events.c.time < before
    )
    return {
        fields["player"]: kind == "player_entered"
        for kind, fields in connection.execute(comings.order_by(events.c.id))
    }


def first_conversation(connection: Connection) -> datetime | None:
    said = tables.utterances
    moment: datetime | None = connection.scalar(select(said.c.time).order_by(said.c.id).limit(1))
    return moment


def bill(connection: Connection) -> Record:
    """As `stats`, but a model in a folder is not given with its path: a replay is for sharing."""
    stats = records.stats(connection)
    models = [name.replace("\\", "/").rstrip("/").rpartition("/")[2] for name in stats["models"]]
    return {name: stats[name] for name in stats.keys() - {"model", "embedder"}} | {"models": models}
