"""Carrying one leg on from wherever its world has got to, on this machine or another."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Literal, Protocol

from townsfolk.engine.clock import Progress
from townsfolk.errors import LimitError, StoppedError, TownsfolkError
from townsfolk.experiment.conditions import Intervention
from townsfolk.experiment.interventions import KINDS
from townsfolk.experiment.measures import Measure
from townsfolk.experiment.measuring import Survey, measured
from townsfolk.experiment.results import Bill, Findings
from townsfolk.models.roster import Choice
from townsfolk.runtime.run import run_to, run_to_completion
from townsfolk.store import calls, file, history, records


@dataclass(frozen=True)
class Job:
    title: str
    inputs: tuple[Intervention, ...]
    inherited_inputs: int
    """How many the base world had had before the experiment."""
    end: datetime
    measures: tuple[tuple[Measure, ...], tuple[Survey, ...]] | None
    choice: Choice
    """Its limits are this job's share of the budget."""


@dataclass(frozen=True)
class Outcome:
    status: Literal["done", "paused", "at its limit", "failed", "lost"]
    spent: Bill = field(default_factory=Bill)
    trouble: str = ""
    findings: Findings | None = None


class Workers(Protocol):
    @property
    def capacity(self) -> int:
        """How many jobs can run at once, as of now."""

    def start(self, job: Job, world: Path) -> None: ...

    def next_finished(self) -> tuple[Path, Outcome] | None:
        """None if the capacity grows before a job finishes."""


class ThisProcess:
    """One job at a time, since one town already fills a model's batch."""

    capacity = 1

    def __init__(self, report: Callable[[str, Progress], None]) -> None:
        self._report = report

    def start(self, job: Job, world: Path) -> None:
        self._finished = world, work(job, world, lambda now: self._report(job.title, now))

    def next_finished(self) -> tuple[Path, Outcome]:
        return self._finished


def work(
    job: Job,
    world: Path,
    report: Callable[[Progress], None] = lambda _: None,
    seconds: float = math.inf,
) -> Outcome:
    """After `seconds` it pauses, once it has got somewhere, with its world saved."""
    shift = _Shift(job, world, report, time.monotonic() + seconds)
    try:
        findings = shift.carry_on()
    except _PausedError:
        return Outcome("paused", shift.spent())
    except TownsfolkError as error:
        at_limit = isinstance(error, LimitError)
        return Outcome("at its limit" if at_limit else "failed", shift.spent(), str(error))
    # Whatever went wrong in one run, the others have been paid for and should finish.
    except Exception as error:
        return Outcome("failed", shift.spent(), f"{type(error).__name__}: {error}")
    return Outcome("done", shift.spent(), findings=findings)


def bill_of(world: Path) -> Bill:
    with file.reading(world) as connection:
        return Bill.of(records.stats(connection))


def inputs_had(world: Path) -> int:
    with file.reading(world) as connection:
        return len(history.events(connection, *(kind.event for kind in KINDS.values())))


def within(choice: Choice, spent: Bill, shares: int = 1) -> Choice:
    """With one of `shares` equal parts of what is left of its limits."""
    calls, cost = choice.max_calls, choice.max_cost
    return replace(
        choice,
        max_calls=None if calls is None else math.ceil(max(0, calls - spent.calls) / shares),
        max_cost=None if cost is None else max(0.0, cost - (spent.cost_usd or 0)) / shares,
    )


class _PausedError(StoppedError):
    pass


class _Shift:
    def __init__(
        self, job: Job, world: Path, report: Callable[[Progress], None], deadline: float
    ) -> None:
        self._job, self._world, self._report, self._deadline = job, world, report, deadline
        self._before, self._surveys = self._on_the_ledger(), Bill()
        self._began_at: datetime | None = None

    def carry_on(self) -> Findings | None:
        job = self._job
        for intervention in job.inputs[inputs_had(self._world) - job.inherited_inputs :]:
            self._live_to(intervention.at)
            intervention.apply(self._world, self._choice())
        self._live_to(job.end)
        return job.measures and measured(self._world, *job.measures, self._choice(), self._charge)

    def spent(self) -> Bill:
        return self._on_the_ledger().plus(self._before, -1).plus(self._surveys)

    def _on_the_ledger(self) -> Bill:
        """A call whose price is unknown must not hide the cost of the others."""
        with file.reading(self._world) as connection:
            count, cost = calls.spent(connection)
        return Bill(count, cost_usd=cost)

    def _choice(self) -> Choice:
        return within(self._job.choice, self.spent())

    def _charge(self, bill: Bill) -> None:
        self._surveys = bill

    def _live_to(self, end: datetime) -> None:
        run_to_completion(run_to(self._world, end, self._choice(), lambda _: None, self._watch))

    def _watch(self, progress: Progress) -> None:
        self._report(progress)
        self._began_at = self._began_at or progress.time
        if time.monotonic() > self._deadline and self._began_at < progress.time < progress.until:
            self._deadline = math.inf
            raise _PausedError
