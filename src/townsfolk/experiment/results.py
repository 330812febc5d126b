"""What an experiment found, run by run. A report is made from this alone."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from statistics import fmean
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from townsfolk.errors import InputError
from townsfolk.store.records import Record

FILE = "results.json"
Unit = Literal["share", "points", "mean", "words"]
"""Points are a change in a share."""


@dataclass(frozen=True)
class Quote:
    resident: str
    time: str
    words: str
    evidence: list[str]
    """The memories or the conversation behind the words."""


@dataclass(frozen=True)
class Reading:
    """One number from one run."""

    measure: str
    unit: Unit
    value: float | None
    counted: int
    """How many residents, answers or pairs it is taken over."""
    missing: int = 0
    about: str = ""
    curve: list[tuple[datetime, float]] = field(default_factory=list)
    """Each change in the value."""
    quotes: list[Quote] = field(default_factory=list)
    by_wording: bool = False
    """Whether its cases were found by matching words, which can miss some."""
    each: dict[str, float] = field(default_factory=dict)
    """By resident, if it is a mean over them."""
    by_round: dict[int, float] = field(default_factory=dict)
    tally: dict[float, int] = field(default_factory=dict)
    """How often each value was chosen in a game."""


@dataclass(frozen=True)
class Bill:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = 0.0

    @classmethod
    def of(cls, figures: Record) -> Bill:
        return cls(**{name: figures[name] for name in vars(cls())})

    def plus(self, other: Bill, times: int = 1) -> Bill:
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Bill(*(None if None in (a, b) else a + times * b for a, b in pairs))  # type: ignore[arg-type]


@dataclass(frozen=True)
class Findings:
    readings: list[Reading]
    answers: list[Record]
    residents: list[str]
    links: list[Record]
    models: list[str]
    fallbacks: int
    rounds: list[Record] = field(default_factory=list)


@dataclass(frozen=True)
class Run:
    condition: str
    seed: int
    world: str
    status: Literal["done", "failed", "unfinished"]
    trouble: str = ""
    findings: Findings | None = None
    treated: dict[str, datetime] = field(default_factory=dict)
    """When each was first addressed by an intervention that some other condition lacks."""


@dataclass(frozen=True)
class Subgroup:
    trait: str
    value: str
    members: list[str] | None
    """None stands for those whom each run treated."""
    others: list[str] | None
    """Those who are known not to be in it."""


@dataclass(frozen=True)
class Results:
    name: str
    about: str
    town: str
    residents: int
    start: datetime
    end: datetime
    model: str
    conditions: dict[str, list[tuple[datetime, str]]]
    """Each with its interventions in words. The others are compared with the first."""
    runs: list[Run]
    bill: Bill
    """What was paid in all, counting a shared beginning once."""
    format: Literal[1] = 1
    people: dict[str, Record] = field(default_factory=dict)
    """Each resident's attributes."""
    levels: dict[str, dict[str, str]] = field(default_factory=dict)
    """By condition, its level of each factor."""
    subgroups: list[Subgroup] = field(default_factory=list)

    @property
    def measures(self) -> dict[str, Reading]:
        """Each by its name, with one of its readings as an example."""
        found = (run.findings.readings for run in self.runs if run.findings)
        return {reading.measure: reading for readings in found for reading in readings}

    def readings(self, condition: str, measure: str) -> dict[int, Reading]:
        """By seed, from the runs that finished."""
        return {
            run.seed: reading
            for run in self.runs
            if run.condition == condition and run.findings
            for reading in run.findings.readings
            if reading.measure == measure
        }

    def by_round(self, condition: str, measure: str) -> dict[int, float]:
        """The mean over runs."""
        runs = [reading.by_round for reading in self.readings(condition, measure).values()]
        rounds = sorted({number for run in runs for number in run})
        return {n: fmean(run[n] for run in runs if n in run) for n in rounds}

    def tally(self, condition: str, measure: str) -> dict[float, int]:
        """The sum over runs."""
        runs = self.readings(condition, measure).values()
        return dict(sorted(sum((Counter(run.tally) for run in runs), Counter()).items()))

    def values(self, condition: str, measure: str) -> dict[int, float]:
        readings = self.readings(condition, measure)
        return {seed: one.value for seed, one in readings.items() if one.value is not None}


RESULTS, FINDINGS = TypeAdapter(Results), TypeAdapter(Findings)


def read_results(folder: Path) -> Results:
    try:
        return RESULTS.validate_json((folder / FILE).read_bytes())
    except OSError as error:
        raise InputError(f"{folder}: no {FILE} here. `townsfolk experiment` makes one.") from error
    except ValidationError as error:
        raise InputError(
            f"{folder / FILE}: damaged, or from a newer Townsfolk. Run the experiment again, "
            "which writes it anew and repeats no finished run."
        ) from error
