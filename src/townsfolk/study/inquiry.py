"""Asking a model on a researcher's behalf. The calls are no part of the town's history or bill."""

from __future__ import annotations

import asyncio
import json
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from townsfolk.engine.visiting import Embed, consult
from townsfolk.errors import StoppedError
from townsfolk.models.base import Answer, Prompt
from townsfolk.models.roster import Choice, Roster
from townsfolk.store import file
from townsfolk.store.address import Address
from townsfolk.study.lens import Lens

Read = TypeVar("Read")
T = TypeVar("T")


def inquire(
    world: Address,
    choice: Choice,
    read: Callable[[Lens], Read],
    ask: Callable[[Read, Inquiry], Awaitable[T]],
    notebook: Path | None = None,
) -> T:
    """All is read first, so that the world is free while the model is asked."""

    async def visit(roster: Roster, embed: Embed) -> T:
        with file.reading(world) as connection:
            found = read(Lens(connection, embed, choice.own))
        inquiry = Inquiry(roster, notebook)
        try:
            return await ask(found, inquiry)
        except StoppedError:
            await inquiry.finish()
            raise

    return consult(world, choice, visit)


class Inquiry:
    def __init__(self, roster: Roster, notebook: Path | None = None) -> None:
        """Answers are added to `notebook` as they arrive, and never asked for twice."""
        self.roster, self._notebook = roster, notebook
        self.answers: dict[str, Answer] = {}
        """All that this inquiry rests on, whether asked now or found in the notebook."""
        self._kept = read_notebook(notebook) if notebook and notebook.exists() else {}
        self._asking: dict[str, asyncio.Task[Answer]] = {}

    async def answer(self, key: str, resident: str, prompt: Prompt) -> dict[str, str]:
        model = self.roster.name_for(prompt.task)
        entry = f"{model} {key}"
        if entry not in self._kept and entry not in self._asking:
            self._asking[entry] = asyncio.create_task(self._ask(entry, model, prompt, key))
        self.answers[entry] = self._kept.get(entry) or await self._asking[entry]
        return self.answers[entry].values

    def remembered(self, digest: str) -> None:
        return None

    def tally(self, task: str, unusable: list[str]) -> None:
        """A question that fails is reported as failed, so there is no need to stop."""

    async def finish(self) -> None:
        """Wait for the calls already sent, so that none is paid for and then lost."""
        await asyncio.gather(*self._asking.values(), return_exceptions=True)

    def bill(self) -> dict[str, float | None]:
        tokens: Counter[str] = Counter()
        for answer in self.answers.values():
            tokens.update({name: getattr(answer, name) for name in _TOKENS})
        costs = [answer.cost_usd for answer in self.answers.values()]
        return {
            "calls": len(self.answers),
            "calls_this_time": len(self._asking),
            **{name: tokens[name] for name in _TOKENS},
            "cost_usd": None if None in costs else sum(filter(None, costs)),
        }

    async def _ask(self, entry: str, model: str, prompt: Prompt, key: str) -> Answer:
        answer = await self.roster.model(model).answer(prompt, int(key[:8], 16))
        if self._notebook:
            with self._notebook.open("a", encoding="utf-8") as notebook:
                # The break comes first, to end a line that a kill may have left half written.
                notebook.write("\n" + json.dumps({"key": entry, **vars(answer)}))
        return answer


_TOKENS = ("input_tokens", "cached_tokens", "output_tokens")


def read_notebook(notebook: Path) -> dict[str, Answer]:
    kept = {}
    for line in notebook.read_text(encoding="utf-8", errors="replace").splitlines():
        with suppress(ValueError, TypeError, KeyError, AttributeError):
            fields = json.loads(line)
            key = fields.pop("key")
            kept[key] = Answer(**fields)
    return kept
