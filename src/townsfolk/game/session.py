"""One spell of serving a world. It outlasts a load, which replaces its game and its clock."""

from __future__ import annotations

import asyncio
import gc
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from pathlib import Path

from townsfolk.engine.host import Host
from townsfolk.errors import InputError, StoppedError, TownsfolkError
from townsfolk.game.feed import GAME
from townsfolk.game.game import Game
from townsfolk.game.live_clock import FASTEST, SLOWEST, LiveClock
from townsfolk.game.player import Player
from townsfolk.game.saves import Saves, carry_over
from townsfolk.models.roster import Choice
from townsfolk.runtime.run import check_revivable, holding, revived_again, writing
from townsfolk.scenario.town import uncollected
from townsfolk.store import file, past, players, snapshots
from townsfolk.store.address import Address
from townsfolk.store.records import Record
from townsfolk.world.places import place_of

Notify = Callable[[str], None]
_TICK = 0.02
_PATIENT = ("take_stock", "appraise")
"""The dormant have these thoughts a few at a time, so that the awake need not queue behind them."""


async def serve(
    path: Address,
    choice: Choice,
    speed: float,
    notify: Notify,
    opened: Callable[[Session], AbstractAsyncContextManager[object]],
    saves: Path | None = None,
    catch_up: bool | None = None,
) -> None:
    """Until it is cancelled. Players may call from when `opened` is entered."""
    if not SLOWEST <= speed <= FASTEST:
        raise InputError(f"The speed must be from {SLOWEST} to {FASTEST} times real time.")
    folder = Saves(path, saves)
    async with AsyncExitStack() as held:
        connection = held.enter_context(writing(path))
        file.enlarge_cache(connection)
        held.callback(gc.unfreeze)
        with uncollected():
            host = await held.enter_async_context(
                holding(path, connection, choice, notify, None, _PATIENT)
            )
            # What was loaded stays, and searching it for garbage would stall a request.
            gc.freeze()
        session = Session(path, host, speed, folder, notify)
        try:
            await session.clock.make_up_lost_time(notify, catch_up)
            gc.freeze()
            async with opened(session):
                try:
                    await session.keep_time()
                finally:
                    await session.clock.stop()
        finally:
            await session.clock.stop()
            await host.close()
            await session.come_to_rest()


class Session:
    def __init__(
        self, path: Address, host: Host, speed: float, saves: Saves, notify: Notify
    ) -> None:
        self._path, self._host, self._notify, self.saves = path, host, notify, saves
        self._connection = host.sim.journal.connection
        self.game = Game(host.sim, past.name_of(self._connection), speed)
        """Never keep it across an `await`."""
        self.clock = LiveClock(host, self.game)
        self.loads = 0
        self._to_load: list[tuple[str, str | None, asyncio.Future[Record]]] = []

    def save(self, name: str, key: str | None) -> Record:
        def write() -> Record:
            self.game.save()
            return self.saves.write(name, self.game, self.clock.mode())

        return self._once(key, f"save {name}", write)

    def delete(self, name: str, key: str | None) -> Record:
        def delete() -> Record:
            self.saves.delete(name)
            return {"name": name}

        return self._once(key, f"delete {name}", delete)

    async def load(self, name: str, key: str | None) -> Record:
        done: asyncio.Future[Record] = asyncio.get_running_loop().create_future()
        self._to_load.append((name, key, done))
        self.clock.interrupt()
        return await asyncio.shield(done)

    async def keep_time(self) -> None:
        while True:
            await self.clock.tick()
            while self._to_load:
                name, key, done = self._to_load.pop(0)
                try:
                    done.set_result(await self._load(name, key))
                except TownsfolkError as error:
                    done.set_exception(error)
                    if self.game.closed:
                        raise
            await asyncio.sleep(_TICK)

    async def come_to_rest(self) -> None:
        sim = self.game.sim
        await sim.thinking.stop(at_once=True)
        if not (sim.mid_step or self.game.broken):
            self.game.save()

    def _once(self, key: str | None, request: str, work: Callable[[], Record]) -> Record:
        """The work is no part of the step, since a file that fails must not stop the town."""
        save = {} if self._is_settled(key) else work()
        return self.game.write(GAME, key, request, lambda: {"save": save})

    def _is_settled(self, key: str | None) -> bool:
        """Whether `Game.write` will answer without acting."""
        stopping = self.game.closed or self.game.broken
        return bool(stopping or (key and players.receipt(self._connection, GAME, key)))

    async def _load(self, name: str, key: str | None) -> Record:
        before, request = self.game, f"load {name}"
        if self._is_settled(key):
            return before.write(GAME, key, request, dict)
        with self.saves.draft_of(name) as draft:
            with uncollected():
                check_revivable(self.saves.path_of(name), draft, before.sim.thinking.asker)
            await self.clock.stop()
            await self.come_to_rest()
            before.broken = StoppedError("Nothing more may be saved of a game that was left.")
            try:
                later = carry_over(before, draft, name, self.clock.mode())
                with file.explained(self._path):
                    snapshots.put_back(draft, self._connection)
            finally:
                # If that failed, the world is as it was, and goes on from there.
                self._begin_anew()
        for player, digests in later.items():
            self._bring_along(before, player, digests)
        answer = {"cursor": before.feed.cursor, "save": {"name": name}}
        return self.game.write(GAME, key, request, lambda: answer)

    def _begin_anew(self) -> None:
        before, roster = self.game, self.game.sim.thinking.asker.roster
        gc.unfreeze()
        gc.collect()
        with uncollected():
            sim = revived_again(self._path, self._connection, roster, self._notify, _PATIENT)
            gc.freeze()
        self._host.sim, self.loads = sim, self.loads + 1
        self.game = Game(sim, past.name_of(self._connection), before.speed)
        self.clock = self.clock.going_on_with(self.game)
        before.feed.ring_all()

    def _bring_along(self, before: Game, name: str, digests: list[str]) -> None:
        """A player whom the save never knew is a newcomer to it, where it was standing."""
        game, body = self.game, before.sim.world.bodies[name]
        place = game.sim.world.atlas.places.get(place_of(body.spot))

        def settle() -> Record:
            for digest in digests:
                game.keep_token(name, digest)
            return Player(game.stage, name).leave() if body.gone else {}

        if game.join(name, place.name if place and not place.gone else None, None, "")["accepted"]:
            game.write(GAME, None, "", settle)
