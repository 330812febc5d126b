"""The clock of a served game: it follows the wall, and postpones a thought that is late."""

from __future__ import annotations

import asyncio
import gc
import time
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, nullcontext
from datetime import datetime, timedelta

from townsfolk.engine import attention, rounds
from townsfolk.engine.agenda import Due
from townsfolk.engine.host import Host
from townsfolk.errors import InputError
from townsfolk.game.game import IDLE_SECONDS, Game
from townsfolk.mind.details import PlayerTurn
from townsfolk.models.roster import Choice
from townsfolk.runtime.run import holding, writing
from townsfolk.scenario.town import uncollected
from townsfolk.store import file, past
from townsfolk.store.address import Address
from townsfolk.world.clock import DAY

SLOWEST, FASTEST = 0.01, 3600
LONGEST_CATCH_UP = 30 * DAY
_TICK, _SLICE, _SAVE_EVERY, _LOOK_EVERY = 0.02, 0.004, 0.1, 0.1
"""In seconds. Requests are answered between slices."""
_REST = 9
"""News waits this many times as long as the last save took, so a slow disk gets it in batches."""
_TURNS = 6
"""Of the loop, between slices: enough to carry a request from its socket to its answer."""
_PATIENT = ("take_stock", "appraise")
"""The dormant have these thoughts a few at a time, so that the awake need not queue behind them."""


async def serve(
    path: Address,
    choice: Choice,
    speed: float,
    notify: Callable[[str], None],
    opened: Callable[[Game], AbstractAsyncContextManager[object]],
) -> None:
    """Until it is cancelled. Players may call from when `opened` is entered."""
    if not SLOWEST <= speed <= FASTEST:
        raise InputError(f"The speed must be from {SLOWEST} to {FASTEST} times real time.")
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
        clock = _Clock(host, Game(host.sim, past.name_of(connection), speed))
        try:
            await clock.make_up_lost_time(notify)
            gc.freeze()
            async with opened(clock.game):
                try:
                    await clock.keep_time()
                finally:
                    await clock.stop()
        finally:
            await clock.stop()
            await host.close()
            await host.sim.thinking.stop(at_once=True)
            if not (host.sim.mid_step or clock.game.broken):
                clock.game.save()


class _Clock:
    def __init__(self, host: Host, game: Game) -> None:
        self.game, self._host, self._sim = game, host, host.sim
        self._late: set[int] = set()
        self._ready: list[Due] = []
        self._speaking: dict[int, str] = {}
        self._visitors: asyncio.Task[None] | None = None
        self._next_save = self._next_news = self._next_look = 0.0
        self._sim.thinking.on_finish = self._finished

    async def make_up_lost_time(self, notify: Callable[[str], None]) -> None:
        sim, last = self._sim, attention.last_mode(self._sim.journal.connection)
        wall, lost, brief = time.time(), timedelta(), False
        if "wall" in last:
            passed = min((wall - last["wall"]) * last["speed"], 100 * 366 * DAY.total_seconds())
            lost = max(lost, last["time"] + timedelta(seconds=int(passed)) - sim.now)
            brief = lost.total_seconds() / last["speed"] < IDLE_SECONDS
        with sim.step():
            if not brief:
                attention.send_players_away(sim)
            for name in sorted(sim.awake):
                attention.rest(sim, name)
            rounds.start(sim)
        if lost > LONGEST_CATCH_UP:
            notify(f"Of {lost.days:,} game days missed, the town lives {LONGEST_CATCH_UP.days}.")
        elif lost:
            notify(f"Catching up on {lost} of game time.")
        await self._live_to(sim.now + min(lost, LONGEST_CATCH_UP))
        # Counted from before the catching up, so that the time which that took is not lost too.
        self._began = sim.now, time.monotonic() - (time.time() - wall)
        sim.receive(attention.MODE, mode="serve", wall=wall, speed=self.game.speed)
        self.game.save()

    async def keep_time(self) -> None:
        time_then, wall_then = self._began
        while True:
            passed = (time.monotonic() - wall_then) * self.game.speed
            await self._live_to(time_then + timedelta(seconds=int(passed)))
            await asyncio.sleep(_TICK)

    async def stop(self) -> None:
        self.game.close()
        if self._visitors:
            self._visitors.cancel()
            await asyncio.gather(self._visitors, return_exceptions=True)

    async def _live_to(self, moment: datetime) -> None:
        sim, pause_at = self._sim, time.monotonic() + _SLICE
        while not self.game.broken and (due := sim.agenda.first()) and due.time <= moment:
            if due.is_thought and not sim.thinking.has_finished(due):
                sim.agenda.set_aside(due)
                self._late.add(due.id)
            else:
                sim.take_step(due)
            if time.monotonic() > pause_at:
                self._tend()
                for _ in range(_TURNS):
                    await asyncio.sleep(0)
                pause_at = time.monotonic() + _SLICE
        sim.journal.now = max(sim.now, moment)
        self._tend()

    def _finished(self, due: Due) -> None:
        if due.id in self._late:
            self._ready.append(due)

    def _tend(self) -> None:
        sim, game, now = self._sim, self.game, time.monotonic()
        if game.broken:
            raise game.broken
        while self._ready:
            self._late.discard((due := self._ready.pop(0)).id)
            if sim.thinking.has_finished(due):
                sim.take_step(due)
        sim.release_thoughts()
        if now > self._next_look:
            game.look_after_players()
            self._next_look = now + _LOOK_EVERY
        if now > self._next_save or (game.feed.has_news and now > self._next_news):
            self._save()
        self._pass_on_words()
        self._let_visitors_in()

    def _save(self) -> None:
        game, began = self.game, time.monotonic()
        told = game.feed.cursor != game.feed.saved
        with nullcontext() if told else file.unsynced(self._sim.journal.connection):
            game.save()
        self._sim.happenings.clear()
        ended = time.monotonic()
        self._next_news = ended + min(_SAVE_EVERY, _REST * (ended - began))
        self._next_save = ended + _SAVE_EVERY

    def _pass_on_words(self) -> None:
        under_way, before, self._speaking = self._sim.thinking.under_way, self._speaking, {}
        for id, due in self.game.stage.replies.items():
            self._speaking[id] = under_way[id].thought.speaking if id in under_way else ""
            if self._speaking[id] != before.get(id, ""):
                self.game.feed.ring(PlayerTurn.of(due.details).player)

    def _let_visitors_in(self) -> None:
        """A whisper from the viewer waits for the model, so it waits beside the clock."""
        if self._host.waiting and (self._visitors is None or self._visitors.done()):
            self._visitors = asyncio.create_task(self._receive_visitors())

    async def _receive_visitors(self) -> None:
        try:
            await self._host.let_in(self.game.save)
        except Exception as error:
            self.game.broken = error
