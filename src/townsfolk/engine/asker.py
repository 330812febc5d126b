"""The one way to a model: an answer is recorded when it arrives, and never asked for again."""

from __future__ import annotations

import asyncio
from collections import defaultdict, deque
from dataclasses import dataclass, field, replace
from datetime import datetime

from townsfolk.errors import StoppedError
from townsfolk.mind.answers import UnusableAnswerError, checked
from townsfolk.models.base import MODERATED, Answer, Blank, Prompt
from townsfolk.models.roster import Roster
from townsfolk.store.call_log import Ledger
from townsfolk.store.file import Connection
from townsfolk.store.remembered import Remembered

_CHECK = Prompt("check", "Answer briefly.", "Is water wet?", (Blank("wet", "", ("yes", "no")),))
# Enough for a model's output limit and its reasoning to be adjusted between them.
_CHECK_ATTEMPTS = 5
# A run stops when, of the latest questions of one kind, at least this many and most have failed.
_LATEST, _FEWEST_FAILURES = 20, 3


class Asker:
    def __init__(self, connection: Connection, roster: Roster, ledger: Ledger) -> None:
        self.roster, self.ledger = roster, ledger
        self._in_flight: set[asyncio.Task[Answer]] = set()
        self._latest: defaultdict[str, deque[list[str]]] = defaultdict(
            lambda: deque(maxlen=_LATEST)
        )
        self.remembered = Remembered(connection)

    async def check_models(self) -> None:
        """Ask each served model that is new to this world one question, before the town begins."""
        for name in self.roster.access:
            await self._check(name)
        for name in self.roster.names:
            self.roster.model(name)

    async def answer(self, key: str, resident: str, now: datetime, prompt: Prompt) -> Answer:
        if (recorded := self.ledger.recorded(key)) is not None:
            return recorded
        call = asyncio.create_task(
            self._call(key, resident, now, replace(prompt, resident=resident))
        )
        self._in_flight.add(call)
        call.add_done_callback(self._in_flight.discard)
        return await call

    def tally(self, task: str, unusable: list[str], resident: str) -> None:
        """Note how a question ended: well, or with these keys' answers and then its default."""
        latest = self._latest[task]
        latest.append(unusable)
        failures = sum(map(bool, latest))
        if not unusable or failures < _FEWEST_FAILURES or 2 * failures <= len(latest):
            return
        self.ledger.set_aside(
            [key for kind in self._latest.values() for keys in kind for key in keys]
        )
        with self.roster.budget.halting():
            raise StoppedError(
                f"{self.roster.name_for(task)} gave no usable answer to {failures} of the last "
                f"{len(latest)} '{task}' questions, the latest for {resident} (`export WORLD "
                "calls` shows them). The world is saved: "
                f"go on with another --model, or with --task-model {task}=MODEL."
            )

    async def finish(self) -> None:
        """Wait for the calls already sent, so that none is paid for and then lost."""
        await asyncio.gather(*self._in_flight, return_exceptions=True)

    async def _check(self, name: str) -> None:
        key = f"check {name}"
        for _ in range(_CHECK_ATTEMPTS):
            if (answer := self.ledger.recorded(key)) is None:
                answer = await self.roster.model(name).answer(_CHECK, 0)
                self.ledger.record(key, _CHECK.task, name, _CHECK.transcript(), answer)
            try:
                checked(answer.values, _CHECK)
                return
            except UnusableAnswerError:
                self.ledger.set_aside([key])
        raise StoppedError(
            f"{name} gave no usable answer to the opening yes-or-no question, {_CHECK_ATTEMPTS} "
            "times running. Check that it is a chat model, or give another --model."
        )

    async def _call(self, key: str, resident: str, now: datetime, prompt: Prompt) -> Answer:
        name = self.roster.name_for(prompt.task)
        answer = await self.roster.model(name).answer(prompt, int(key[:8], 16))
        with self.roster.budget.halting():
            self.ledger.record(key, prompt.task, name, prompt.transcript(), answer, resident, now)
        return answer


@dataclass(frozen=True)
class AsOf:
    """The asker as one thought sees it: it remembers only what was settled when that began."""

    asker: Asker
    step: int
    now: datetime
    for_a_player: bool = False
    """Whatever a player says, and however the model fails at it, the town goes on."""
    _answers: dict[str, tuple[str, dict[str, str]]] = field(default_factory=dict, init=False)
    """By key: for whom, and what."""

    async def answer(self, key: str, resident: str, prompt: Prompt) -> Answer:
        answer = await self.asker.answer(key, resident, self.now, prompt)
        self._answers[key] = resident, answer.values
        return answer

    def remembered(self, digest: str) -> dict[str, str] | None:
        return self.asker.remembered.as_of(digest, self.step)

    def tally(self, task: str, unusable: list[str]) -> None:
        failed = [self._answers[key] for key in unusable]
        # Moderation is no sign of a model that cannot cope, and would stop each resumed run too.
        if not self.for_a_player and all(values != MODERATED for _, values in failed):
            self.asker.tally(task, unusable, failed[0][0] if failed else "")
