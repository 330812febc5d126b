"""The clock of a served game: it follows the wall, and postpones a thought that is late."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from contextlib import nullcontext
from datetime import datetime, timedelta

from townsfolk.engine import attention, rounds
from townsfolk.engine.agenda import Due
from townsfolk.engine.host import Host
from townsfolk.game.game import IDLE_SECONDS, Game
from townsfolk.mind.details import PlayerTurn
from townsfolk.store import file
from townsfolk.store.records import Record
from townsfolk.world.clock import DAY

SLOWEST, FASTEST = 0.01, 3600
LONGEST_CATCH_UP = 30 * DAY
_SLICE, _SAVE_EVERY, _LOOK_EVERY = 0.004, 0.1, 0.1
"""In seconds. Requests are answered between slices."""
_REST = 9
"""News waits this many times as long as the last save took, so a slow disk gets it in batches."""
_TURNS = 6
"""Of the loop, between slices: enough to carry a request from its socket to its answer."""


class LiveClock:
    def __init__(self, host: Host, game: Game) -> None:
        self.game, self._host, self._sim = game, host, host.sim
        self.paused = False
        self._catches_up, self._interrupted = True, False
        self._began = self._sim.now, time.monotonic()
        self._late: set[int] = set()
        self._ready: list[Due] = []
        self._speaking: dict[int, str] = {}
        self._visitors: asyncio.Task[None] | None = None
        self._next_save = self._next_news = self._next_look = 0.0
        self._sim.thinking.on_finish = self._finished

    async def make_up_lost_time(self, notify: Callable[[str], None], wanted: bool | None) -> None:
        """Unless told, it does as when the world was last served. A save makes up nothing."""
        sim, last = self._sim, attention.last_mode(self._sim.journal.connection)
        wall, lost, brief = time.time(), timedelta(), False
        self._catches_up = last.get("catch_up", True) if wanted is None else wanted
        if "wall" in last and (last.get("paused") or not self._catches_up):
            brief = True
        elif "wall" in last:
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
        sim.receive(attention.MODE, **self.mode() | {"wall": wall})
        self.game.save()

    def going_on_with(self, game: Game) -> LiveClock:
        """After a load: at the same pace, from the saved moment."""
        clock = LiveClock(self._host, game)
        clock.paused, clock._catches_up = self.paused, self._catches_up
        with game.sim.step():
            rounds.start(game.sim)
        return clock

    def mode(self) -> Record:
        """What the next start needs, to work out how much time was lost."""
        pace = {"speed": self.game.speed, "paused": self.paused, "catch_up": self._catches_up}
        return {"mode": "serve", "wall": time.time(), **pace}

    def set(self, paused: bool | None, speed: float | None) -> Record:
        """Within a step. It takes hold at the present, even if the town is behind the wall."""
        game = self.game
        pace = self.paused if paused is None else paused, speed or game.speed
        if pace != (self.paused, game.speed):
            for player in game.stage.players() if self.paused else ():
                game.hear_from(player)
            self.paused, game.speed = pace
            game.stage.speed = game.speed
            self._began = self._sim.now, time.monotonic()
            self._sim.journal.event(attention.MODE, **self.mode())
            self.interrupt()
        return {"paused": self.paused, "speed": game.speed}

    def interrupt(self) -> None:
        """The tick under way ends with its slice."""
        self._interrupted = True

    async def tick(self) -> None:
        """While paused, only what is due at the present happens, such as a reply."""
        (time_then, wall_then), self._interrupted = self._began, False
        passed = 0 if self.paused else (time.monotonic() - wall_then) * self.game.speed
        await self._live_to(time_then + timedelta(seconds=int(passed)))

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
                if self._interrupted:
                    return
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
        if now > self._next_look and not self.paused:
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
