"""What a world was made from, and which models it goes on with."""

from __future__ import annotations

from sqlalchemy import Connection

from townsfolk.errors import InputError
from townsfolk.models.own import Own
from townsfolk.scenario.town import Scenario
from townsfolk.store import past, tables

MAX_SEED = 2**31 - 1


def check_seed(seed: int) -> None:
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"The seed must be from 0 to {MAX_SEED}, not {seed}.")


def begin(
    connection: Connection, town: Scenario, seed: int, model: str, embedder: str, own: Own
) -> None:
    row = {"seed": seed, "model": model, "embedder": embedder, "step": 0}
    row |= {"start": town.start, "time": town.start, "residents": len(town.residents)}
    row |= {"scoring": own.scoring is not None, "pursuits": [kind.name for kind in own.actions]}
    connection.execute(tables.world.insert(), row)
    connection.execute(tables.scenario.insert(), {"json": past.SCENARIO.dump_json(town).decode()})


def set_model(connection: Connection, model: str) -> None:
    connection.execute(tables.world.update().values(model=model))
    connection.commit()
