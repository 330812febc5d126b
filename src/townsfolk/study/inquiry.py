"""Asking a model on a researcher's behalf. The calls are billed apart from the town's own."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from townsfolk.engine.host import HOSTS
from townsfolk.errors import StoppedError
from townsfolk.models.base import Answer, Prompt
from townsfolk.models.roster import Choice, Roster
from townsfolk.runtime.access import Embed, consult
from townsfolk.store import file
from townsfolk.store.address import Address
from townsfolk.store.notebook import TOKENS, Purpose, add, add_bill, entries, notebook_of, total
from townsfolk.study.lens import Lens

Read = TypeVar("Read")
T = TypeVar("T")


def inquire(
    world: Address,
    choice: Choice,
    read: Callable[[Lens], Read],
    ask: Callable[[Read, Inquiry], Awaitable[T]],
    notebook: Path | None = None,
    purpose: Purpose = "surveys",
) -> T:
    """All is read first, so that the world is free while the model is asked.

    Without a `notebook` it is an interview: it is asked afresh, and only its bill is kept.
    """

    async def visit(roster: Roster, embed: Embed) -> T:
        with file.reading(world) as connection:
            found = read(Lens(connection, embed, choice.own))
        inquiry = (
            Inquiry(roster, notebook, purpose)
            if notebook
            else Inquiry(roster, notebook_of(world), "interviews", afresh=True)
        )
        try:
            return await ask(found, inquiry)
        except StoppedError:
            await inquiry.finish()
            raise

    return consult(world, choice, visit)


class Inquiry:
    def __init__(
        self,
        roster: Roster,
        notebook: Path | None = None,
        purpose: Purpose = "surveys",
        afresh: bool = False,
    ) -> None:
        """Answers are added to `notebook` as they arrive. With `afresh`, only their bills are."""
        self.roster, self._notebook, self._afresh = roster, notebook, afresh
        self._purpose: Purpose = purpose
        # A running town's roster already puts its failures on that town's ledger.
        if notebook and not any(h.sim.thinking.asker.roster is roster for h in [*HOSTS.values()]):
            note = partial(add_bill, notebook, purpose)
            roster.budget.report_failure = lambda _, model, trouble: note(
                model=model, trouble=trouble
            )
        self.answers: dict[str, Answer] = {}
        """All that this inquiry rests on, whether asked now or found in the notebook."""
        self._kept = read_notebook(notebook) if notebook and not afresh else {}
        self._asking: dict[str, asyncio.Task[Answer]] = {}

    async def answer(self, key: str, resident: str, prompt: Prompt) -> Answer:
        model = self.roster.name_for(prompt.task)
        entry = f"{model} {key}"
        if entry not in self._kept and entry not in self._asking:
            prompt = replace(prompt, resident=resident)
            self._asking[entry] = asyncio.create_task(self._ask(entry, model, prompt, key))
        self.answers[entry] = self._kept.get(entry) or await self._asking[entry]
        return self.answers[entry]

    def remembered(self, digest: str) -> None:
        return None

    def tally(self, task: str, unusable: list[str]) -> None:
        """A question that fails is reported as failed, so there is no need to stop."""

    async def finish(self) -> None:
        """Wait for the calls already sent, so that none is paid for and then lost."""
        await asyncio.gather(*self._asking.values(), return_exceptions=True)

    def bill(self) -> dict[str, float | None]:
        figures = total([vars(answer) for answer in self.answers.values()])
        del figures["failed_calls"]
        return {"calls": figures["calls"], "calls_this_time": len(self._asking)} | figures

    async def _ask(self, entry: str, model: str, prompt: Prompt, key: str) -> Answer:
        answer = await self.roster.model(model).answer(prompt, int(key[:8], 16))
        if self._notebook and self._afresh:
            figures = {name: getattr(answer, name) for name in (*TOKENS, "cost_usd")}
            add_bill(self._notebook, self._purpose, model=model, **figures)
        elif self._notebook:
            about = {"key": entry, "for": self._purpose, "resident": prompt.resident}
            add(self._notebook, about | vars(answer))
        return answer


def read_notebook(notebook: Path) -> dict[str, Answer]:
    names = [field.name for field in fields(Answer)]
    return {
        entry["key"]: Answer(**{name: entry[name] for name in names if name in entry})
        for entry in entries(notebook)
        if entry.get("key") and "values" in entry
    }
