"""Taking every measure of one finished world, its surveys included."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from statistics import fmean

from townsfolk.experiment.game_measures import rounds_played
from townsfolk.experiment.measures import QUOTES, Measure, as_evidence
from townsfolk.experiment.privacy import answers_without, quoting_nothing_private
from townsfolk.experiment.results import Bill, Findings, Quote, Reading, Unit
from townsfolk.models.roster import Choice, Roster
from townsfolk.runtime.access import Embed, consult
from townsfolk.store import file, provenance, records
from townsfolk.store.address import Address
from townsfolk.store.notebook import notebook_of
from townsfolk.store.records import Record
from townsfolk.study import network
from townsfolk.study.inquiry import Inquiry, read_notebook
from townsfolk.study.lens import Lens
from townsfolk.study.questions import Question
from townsfolk.study.respondent import SKIPPED
from townsfolk.study.routing import picks_in
from townsfolk.study.survey import Panel


@dataclass(frozen=True)
class Survey:
    questions: tuple[Question, ...]
    name: str | None = None
    """It goes before each question's name, to tell two rounds of the same questions apart."""
    who: tuple[str, ...] = ()
    sample: int | None = None
    at: datetime | None = None
    wave: int | None = None
    """Its number, if the same people are asked several times."""

    def called(self, question: str) -> str:
        return f"{self.name}: {question}" if self.name else question

    def label(self, question: str) -> str:
        return self.called(question) + (f", wave {self.wave}" if self.wave else "")


def measured(
    world: Address,
    measures: Sequence[Measure],
    surveys: Sequence[Survey],
    choice: Choice,
    charge: Callable[[Bill], None] = lambda _: None,
) -> Findings:
    """`charge` is told what was spent just now, even if the surveys are stopped."""

    async def measure(roster: Roster, embed: Embed) -> Findings:
        with file.reading(world) as connection:
            lens = Lens(connection, embed)
            readings = [measure.read(lens) for measure in measures]
            panels = [Panel.of(lens, survey.who, survey.sample, survey.at) for survey in surveys]
            links, stats = network.acquaintances(connection), records.stats(connection)
            rounds = rounds_played(connection)
            private = provenance.unpublishable(connection) if surveys else provenance.Private(set())
        readings = quoting_nothing_private(readings, measures, world, embed)
        inquiry, answers = Inquiry(roster, notebook_of(world)), list[Record]()
        first_wave: dict[str, list[Reading]] = {}
        paid_before = survey_bill(world).cost_usd or 0
        try:
            for survey, panel in zip(surveys, panels, strict=True):
                rows = await panel.asked(survey.questions, inquiry)
                rows = answers_without(private, rows, panel, survey.questions)
                for question in survey.questions:
                    theirs = [row for row in rows if row["name"] == question.label]
                    found = [*_readings(survey.label(question.label), question, theirs)]
                    readings += found
                    if survey.wave:
                        first = first_wave.setdefault(survey.called(question.label), found)
                        readings += _changes(first, found) if survey.wave > 1 else ()
                wave = {"wave": survey.wave or 1}
                answers += [row | {"name": survey.called(row["name"])} | wave for row in rows]
        finally:
            cost = (survey_bill(world).cost_usd or 0) - paid_before
            charge(Bill(roster.budget.calls, cost_usd=cost))
        models = sorted({*stats["models"], *(row["model"] for row in answers)})
        names = list(lens.commons.residents)
        return Findings(readings, answers, names, links, models, stats["fallbacks"], rounds)

    return consult(world, choice, measure)


def survey_bill(world: Address) -> Bill:
    """All that has been paid for questions to this world."""
    bill = Bill()
    for answer in read_notebook(notebook_of(world)).values():
        bill = bill.plus(Bill(1, answer.input_tokens, answer.output_tokens, answer.cost_usd))
    return bill


def options_counted(question: Question) -> Sequence[str]:
    """Those that each get a share. Of two, the second's would only repeat the first's."""
    if question.type not in ("choice", "several", "ranking"):
        return ()
    return question.choices[
        : 1 if len(question.choices) == 2 and question.type != "several" else None
    ]


def _readings(label: str, question: Question, rows: list[Record]) -> Iterator[Reading]:
    """Missing answers are counted apart, and never stand in for any value."""
    rows = [row for row in rows if row["by"] != SKIPPED]
    given = [row for row in rows if row["answer"] is not None]
    counts, about = (len(given), len(rows) - len(given)), f"Asked “{question.question}”"
    if options := options_counted(question):
        # A ranking counts for its first choice.
        one = None if question.type == "several" else 1
        for option in options:
            each = {row["resident"]: float(option in picks_in(row)[:one]) for row in given}
            quotes = _quotes([row for row in given if each[row["resident"]]], 1)
            name = f"{label}: {option}"
            yield Reading(name, "share", _mean(each), *counts, about, [], quotes, each=each)
    elif question.type == "text":
        yield Reading(label, "words", None, *counts, about, [], _quotes(given, QUOTES))
    else:
        valued = ((question.options[choice], choice) for choice in question.choices)
        points = ", ".join(f"{value} = {choice}" for value, choice in valued if value is not None)
        each = {row["resident"]: row["value"] for row in given if row["value"] is not None}
        about = f"{about} {points}".strip()
        yield Reading(label, "mean", _mean(each), *counts, about, [], _quotes(given, 1), each=each)


def _changes(first: list[Reading], later: list[Reading]) -> Iterator[Reading]:
    """Among those who answered both times."""
    for before, after in zip(first, later, strict=True):
        if after.unit != "words":
            each = {n: v - before.each[n] for n, v in after.each.items() if n in before.each}
            unit: Unit = "points" if after.unit == "share" else "mean"
            label, about = f"{after.measure}, less wave 1", f"The change in each one. {after.about}"
            yield Reading(label, unit, _mean(each), len(each), about=about, each=each)


def _mean(each: dict[str, float]) -> float | None:
    return fmean(each.values()) if each else None


def _quotes(rows: list[Record], count: int) -> list[Quote]:
    """Drawn by lot, so that nobody has picked the good ones."""
    drawn = random.Random(str([row["said"] for row in rows])).sample(rows, min(count, len(rows)))
    return [
        Quote(row["resident"], row["time"], row["said"], list(map(as_evidence, row["memories"])))
        for row in drawn
    ]
