"""Calling on a world, whether it lies in its file or is being run by another thread."""

from __future__ import annotations

import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import CancelledError
from contextlib import nullcontext
from datetime import datetime
from functools import cache, partial
from typing import TypeVar

from townsfolk.engine.host import HOSTS, Host
from townsfolk.engine.simulation import Simulation
from townsfolk.engine.thoughts import THINKERS
from townsfolk.errors import InputError
from townsfolk.models.base import Vector
from townsfolk.models.roster import Choice, Roster
from townsfolk.runtime import embedding
from townsfolk.runtime.run import gathered, roster_of, run_to_completion
from townsfolk.runtime.startup import revive
from townsfolk.runtime.town_changes import change_over
from townsfolk.scenario.town import Scenario
from townsfolk.store import embeddings, file, past
from townsfolk.store.address import Address
from townsfolk.store.file import Connection
from townsfolk.store.records import Record

T = TypeVar("T")
Embed = Callable[[str], Vector]
# The embedded model serves one event loop at a time.
_ONE_AT_A_TIME = threading.Lock()
_ONE_CHANGE_AT_A_TIME = threading.Lock()
_AT_ONCE = {"keep_exchange", "heed", "read_post", "play", "table_talk"}
"""The thoughts that an input from outside waits for."""


def consult(path: Address, choice: Choice, work: Callable[[Roster, Embed], Awaitable[T]]) -> T:
    """Do work that needs the world's models and changes nothing."""

    async def visit(host: Host | None) -> T:
        if host and choice.model in (None, (shared := host.sim.thinking.asker.roster).default):
            return await work(shared, host.sim.commons.embed)
        roster = _roster(path, choice)
        try:
            return await work(roster, embedding_with(path, roster))
        finally:
            await roster.close()

    return _on_the_right_loop(path, choice, visit)


def intervene(path: Address, choice: Choice, act: Callable[[Simulation], Awaitable[T]]) -> T:
    """Change the world at its present, wholly or not at all."""

    async def visit(host: Host | None) -> T:
        if host:
            return await host.between_steps(act)
        with _ONE_CHANGE_AT_A_TIME, file.writing(path) as connection:
            return await _awhile(path, connection, choice, act)

    return _on_the_right_loop(path, choice, visit)


def reshape(
    path: Address, choice: Choice, change: Callable[[Scenario, datetime], Scenario]
) -> Record:
    """Change who and what is in the town. No run may be holding it."""
    with file.writing(path) as connection:
        before = past.scenario(connection)
        after = change(before, past.header(connection).time)
        act = partial(change_over, before=before, after=after)
        return run_to_completion(_awhile(path, connection, choice, act, after))


async def _awhile(
    path: Address,
    connection: Connection,
    choice: Choice,
    act: Callable[[Simulation], Awaitable[T]],
    changed: Scenario | None = None,
) -> T:
    async with gathered(path, connection, _roster(path, choice)) as asker:
        embedder = embedding.kept(connection, asker.roster.load_embedder(), asker.ledger)
        # Other thoughts wait for the next run, which begins them from their snapshots.
        sim = revive(connection, asker, embedder, THINKERS.keys() - _AT_ONCE, changed)
        try:
            result = await act(sim)
            sim.journal.commit()
            return result
        finally:
            await sim.thinking.stop(at_once=True)


def embedding_for(path: Address, choice: Choice) -> Embed:
    """The world's embedder, for work that needs no language model."""
    host = HOSTS.get(path.resolve())
    if host and choice.embedder is None:
        given = host.sim.thinking.asker.roster.choice
        return embedding_with(path, _roster(path, given))
    return embedding_with(path, _roster(path, choice))


def embedding_with(path: Address, roster: Roster) -> Embed:
    with file.reading(path) as connection:
        width = embeddings.width(connection)
    load = cache(lambda: embedding.billed(path, roster.load_embedder()))

    @cache
    def embed(text: str) -> Vector:
        vector = load()(text)
        if width and len(vector) != width:
            raise InputError(f"{roster.embedder} no longer gives vectors as wide as this world's.")
        return vector

    return embed


def _roster(path: Address, choice: Choice) -> Roster:
    with file.reading(path) as connection:
        header, roster = past.header(connection), roster_of(connection, choice)
    if roster.embedder != header.embedder:
        raise InputError(f"This world's memories were embedded by {header.embedder}.")
    return roster


def _on_the_right_loop(
    path: Address, choice: Choice, visit: Callable[[Host | None], Awaitable[T]]
) -> T:
    async def call(host: Host | None) -> T:
        return await visit(host)

    if host := HOSTS.get(path.resolve()):
        if host.thread is threading.current_thread():
            raise InputError("A running town can be asked or changed only from another thread.")
        try:
            return host.submit(call(host)).result()
        except CancelledError:
            host.gone.wait()  # The run ended first, and has let go of the file.
    # A server that never answers one question must not hold up the others.
    embedded = any(name.startswith("embedded") for name in _roster(path, choice).names)
    with _ONE_AT_A_TIME if embedded else nullcontext():
        return run_to_completion(call(None))
