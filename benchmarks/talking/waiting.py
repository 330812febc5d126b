"""How long a player waits for the first word of a reply, while the town thinks.

The time is that of the processor, the server's and the model's together, so other work on the
machine does not count. It is set against the model's speed at reading a long prompt that is new.
"""

import asyncio
import random
import statistics
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import psutil

from talking import scripts
from townsfolk.engine.thoughts import UnderWay
from townsfolk.game.game import Game
from townsfolk.game.player import Player
from townsfolk.game.session import Session, serve
from townsfolk.models.base import LISTENER, Answer, Blank, Model, Prompt
from townsfolk.models.roster import Choice
from townsfolk.store.address import Address

_PLAYER = "Robin"
_TYPING_SECONDS = 1
"""In which the town's thoughts get under way again."""


class Metered:
    def __init__(self, model: Model) -> None:
        self.name, self._model = "metered", model
        self.reply: UnderWay | None = None
        self.read: list[tuple[str, int]] = []
        """The task and the uncached tokens of each call that began before its first word."""
        self.awaited = self.others = 0
        """The calls that are under way: for the player, and the town's own."""

    @property
    def silent(self) -> bool:
        return bool(self.reply and not (self.reply.task.done() or self.reply.thought.speaking))

    async def answer(self, prompt: Prompt, seed: int) -> Answer:
        awaited = LISTENER.get() is not None
        silent = awaited and self.silent
        self.awaited, self.others = self.awaited + awaited, self.others + (not awaited)
        try:
            answer = await self._model.answer(prompt, seed)
        finally:
            self.awaited, self.others = self.awaited - awaited, self.others - (not awaited)
        self.read += [(prompt.task, answer.input_tokens - answer.cached_tokens)] * silent
        return answer


async def first_words(world: Address, real: Model) -> str:
    a_token, model = await _seconds_to_read_a_token(real), Metered(real)
    ready: asyncio.Future[Game] = asyncio.get_running_loop().create_future()

    @asynccontextmanager
    async def opened(session: Session) -> AsyncIterator[None]:
        ready.set_result(session.game)
        yield

    serving = asyncio.create_task(serve(world, Choice(model), 10, print, opened))
    either: list[asyncio.Future[Any]] = [ready, serving]
    await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
    game = ready.result()
    smith = next(name for name in game.sim.minds if name.startswith("Brand"))
    game.join(_PLAYER, game.sim.world.bodies[smith].place, None, "")
    turns = [await _turn(game, model, smith, line) for line in scripts.IN_A_GAME]
    serving.cancel()
    await asyncio.wait([serving])
    tokens, seconds, busy = zip(*turns, strict=True)
    ratios = [wait / (count * a_token) for count, wait, _ in turns if count]
    return (
        f"Before a first word, median: {statistics.median(tokens):.0f} uncached tokens and "
        f"{statistics.median(seconds):.1f} s. At {1 / a_token:.0f} tokens a second, that is "
        f"{statistics.median(ratios):.2f} times what they need, and at worst {max(ratios):.2f}. "
        f"The town was thinking at {sum(busy)} of {len(turns)} turns."
    )


async def _turn(game: Game, model: Metered, to: str, line: str) -> tuple[int, float, bool]:
    """The tokens and the seconds before a first word, and whether the town was thinking."""
    await asyncio.sleep(_TYPING_SECONDS)
    model.read, busy, began = [], bool(model.others), _processor_seconds()
    said = game.write(_PLAYER, None, "", partial(Player(game.stage, _PLAYER).say, to, line))
    number = said["reply"]
    model.reply = game.sim.thinking.under_way[number]
    while model.silent:
        await asyncio.sleep(0.02)
    waited = _processor_seconds() - began
    while number in game.stage.replies:
        await asyncio.sleep(0.02)
    # It weighs the player's tone while they read, and that goes before the town's thoughts too.
    await asyncio.sleep(0.3)
    while model.awaited:
        await asyncio.sleep(0.1)
    game.save()
    words = next(e["text"] for e in game.feed.read(_PLAYER, 0) if e.get("reply") == number)
    print(f"{line} — {words} {model.read} {waited:.2f} s", flush=True)
    return sum(count for _, count in model.read), waited, busy


async def _seconds_to_read_a_token(model: Model) -> float:
    words, rates = " ".join(scripts.KIND).split(), []
    for seed in range(3):
        text = " ".join(random.Random(seed).choices(words, k=200))
        prompt = Prompt("reading", text, "Go on?", (Blank("go", choices=("yes", "no")),))
        began = _processor_seconds()
        answer = await model.answer(prompt, seed)
        spent = max(_processor_seconds() - began, 0.001)
        rates.append(spent / (answer.input_tokens - answer.cached_tokens))
    return statistics.median(rates)


def _processor_seconds() -> float:
    me = psutil.Process()
    return float(sum(sum(process.cpu_times()[:2]) for process in (me, *me.children())))
