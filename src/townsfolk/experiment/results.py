"""What an experiment found, run by run. A report is made from this alone."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from townsfolk.errors import InputError
from townsfolk.store.records import Record

FILE = "results.json"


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
    unit: Literal["share", "mean", "words"]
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


@dataclass(frozen=True)
class Run:
    condition: str
    seed: int
    world: str
    status: Literal["done", "failed", "unfinished"]
    trouble: str = ""
    findings: Findings | None = None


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
