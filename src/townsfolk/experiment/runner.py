"""Seeing an experiment through: which leg goes next, on what share of the one budget."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from townsfolk.errors import InputError
from townsfolk.experiment.conditions import treated
from townsfolk.experiment.folder import Folder
from townsfolk.experiment.games import Play
from townsfolk.experiment.legs import Leg
from townsfolk.experiment.people import attributes_of
from townsfolk.experiment.power import what_it_can_find
from townsfolk.experiment.results import FILE, RESULTS, Bill, Results, Run
from townsfolk.experiment.workers import Job, Outcome, Workers, within
from townsfolk.folders import replace_file
from townsfolk.runtime.estimate import estimates
from townsfolk.study.questions import doubts_about
from townsfolk.world.clock import DAY

_MOST_LOSSES = 3


def outline(folder: Folder) -> list[str]:
    """What the whole experiment amounts to, said before any of it is spent."""
    design, stage = folder.design, folder.design.stage
    legs = {leg for run in folder.runs for leg in run.lineage()}
    lived = sum((leg.end - (leg.parent.end if leg.parent else stage.start)) / DAY for leg in legs)
    size = len(stage.residents)
    asked = sum(len(s.questions) * (s.sample or size) for s in design.surveys) * len(folder.runs)
    own = (one for leg in legs for one in leg.inputs[len(leg.parent.inputs) if leg.parent else 0 :])
    moves = sum(one.choices_made() for one in own if isinstance(one, Play))
    return [
        f"{design.name}: {len(folder.runs)} runs of {size} residents on {folder.roster.default}. "
        f"That is {lived * size:,.1f} resident-days and up to {asked:,} survey answers."
        + f" Its games take {moves:,} choices."
        * bool(moves),
        *(
            f"{condition.name}, {one.at:%a %H:%M}: {one.in_words()}"
            for condition in design.conditions
            for one in condition.interventions
        ),
        *what_it_can_find(design),
        *doubts_about(question for survey in design.surveys for question in survey.questions),
        *estimates(folder.roster, lived * size),
    ]


class Runner:
    def __init__(self, folder: Folder, workers: Workers, notify: Callable[[str], None]) -> None:
        self._folder, self._workers, self._notify = folder, workers, notify
        self._findings = {run: folder.findings(run) for run in folder.runs}
        self._done = {run for run, findings in self._findings.items() if findings}
        self._failed: dict[Leg, str] = {}
        self._running: dict[Path, tuple[Leg, Bill]] = {}
        """Each with the part of the budget that it may spend, which nobody else is given."""
        self._spent = Bill()
        self._losses: Counter[Leg] = Counter()
        self._affordable = len(folder.runs)
        """How many legs at once the rest of the budget may be split between."""

    @property
    def _width(self) -> int:
        return min(self._affordable, self._workers.capacity)

    def run(self) -> Results:
        """However it ends, the folder's results say how far each run has come."""
        try:
            while self._start_what_is_ready() or self._running:
                if self._running and (finished := self._workers.next_finished()):
                    world, outcome = finished
                    self._settle(*self._running.pop(world), outcome)
        finally:
            results = self._results()
            replace_file(self._folder.path / FILE, RESULTS.dump_json(results))
        return results

    def _start_what_is_ready(self) -> bool:
        ready = self._ready()[: max(0, self._width - len(self._running))]
        for n, leg in enumerate(ready):
            committed = self._spent
            for _, share in self._running.values():
                committed = committed.plus(share)
            choice = within(self._folder.roster.choice, committed, len(ready) - n)
            if self._running and 0 in (choice.max_calls, choice.max_cost):
                break
            design, world = self._folder.design, self._folder.world(leg)
            measures = (design.measures, design.surveys) if leg.is_last else None
            job = Job(
                leg.title, leg.inputs, self._folder.inherited_inputs, leg.end, measures, choice
            )
            try:
                self._folder.make_world(leg)
                self._workers.start(job, world)
            except InputError as error:
                self._settle(leg, Bill(), Outcome("failed", trouble=str(error)))
            else:
                self._running[world] = (
                    leg,
                    Bill(choice.max_calls or 0, cost_usd=choice.max_cost or 0),
                )
        return bool(ready)

    def _ready(self) -> list[Leg]:
        """The next leg of each run. A world that exists has no more need of its parent."""
        ready: dict[Leg, None] = {}
        for run in self._folder.runs:
            leg = run
            while (
                leg.parent and leg.parent not in self._done and not self._folder.world(leg).exists()
            ):
                leg = leg.parent
            if run not in self._done and not self._trouble(run):
                ready[leg] = None
        by_world = {self._folder.world(leg): leg for leg in ready}
        return [leg for world, leg in by_world.items() if world not in self._running]

    def _settle(self, leg: Leg, share: Bill, outcome: Outcome) -> None:
        if outcome.status == "lost":
            # Nobody knows what a lost worker spent, so all that it might have is counted.
            self._losses[leg] += 1
            again = self._losses[leg] < _MOST_LOSSES
            outcome = replace(outcome, spent=share, status="lost" if again else "failed")
        whole = within(self._folder.roster.choice, self._spent)
        self._spent = self._spent.plus(outcome.spent)
        if outcome.status == "done":
            self._done.add(leg)
            if outcome.findings:
                self._folder.keep(leg, outcome.findings)
                self._findings[leg] = self._folder.findings(leg)
        elif outcome.status == "failed":
            self._failed[leg] = outcome.trouble
        elif outcome.status == "at its limit":
            # What is left goes to fewer legs at once, until one has had all of it to itself.
            had_all = share == Bill(whole.max_calls or 0, cost_usd=whole.max_cost or 0)
            self._affordable = 0 if had_all else min(self._affordable, max(1, self._width // 2))
        if outcome.status in ("done", "failed", "lost"):
            self._notify(f"{leg.title}: {outcome.status}. {outcome.trouble}".strip())

    def _trouble(self, run: Leg) -> str:
        return next((self._failed[leg] for leg in run.lineage() if leg in self._failed), "")

    def _results(self) -> Results:
        design, stage, runs = self._folder.design, self._folder.design.stage, []
        reached = cache(partial(treated, design.conditions, stage))
        for leg in self._folder.runs:
            findings = self._findings[leg]
            trouble = "" if findings else self._trouble(leg)
            [name], world = leg.conditions, f"worlds/{leg.file}"
            run = Run(name, leg.seed, world, "done", trouble, findings, reached(leg.seed)[name])
            runs.append(
                run if findings else replace(run, status="failed" if trouble else "unfinished")
            )
        conditions = {
            condition.name: [(one.at, one.in_words()) for one in condition.interventions]
            for condition in design.conditions
        }
        return Results(
            name=design.name,
            about=design.about,
            town=stage.town.name,
            residents=len(stage.residents),
            start=stage.start,
            end=stage.end,
            model=self._folder.roster.default,
            conditions=conditions,
            runs=runs,
            bill=self._folder.bill(),
            people={resident.name: attributes_of(resident) for resident in stage.residents},
            levels={one.name: dict(one.levels) for one in design.conditions if one.levels},
            subgroups=list(design.subgroups),
        )
