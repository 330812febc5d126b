"""The same questions put to many residents, each answering from its own memories."""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from statistics import fmean

from townsfolk.errors import StoppedError
from townsfolk.mind.state import Mind
from townsfolk.models.roster import Choice
from townsfolk.store.address import Address
from townsfolk.store.notebook import notebook_of
from townsfolk.store.records import Record
from townsfolk.study.inquiry import Inquiry, inquire
from townsfolk.study.lens import Lens, When
from townsfolk.study.questions import Question
from townsfolk.study.respondent import SKIPPED, Respondent
from townsfolk.study.routing import picks_in
from townsfolk.study.sampling import chosen, living_in

# Enough to fill a model's batch, and few enough that each one's prompt stays in its cache.
_RESIDENTS_AT_ONCE = 32
Report = Callable[[int, int], None]


def survey(
    world: Address,
    questions: Sequence[Question],
    choice: Choice,
    who: Iterable[str] = (),
    sample: int | None = None,
    at: When = None,
    report: Report = lambda done, total: None,
) -> list[Record]:
    """A row for each answer. They are kept beside the world, so it resumes if stopped."""
    return inquire(
        world,
        choice,
        lambda lens: Panel.of(lens, who, sample, at),
        lambda panel, inquiry: panel.asked(questions, inquiry, report),
        notebook_of(world),
    )


def totals(questions: Sequence[Question], rows: Sequence[Record]) -> list[str]:
    """A line for each closed question that was answered, and one for the whole survey."""
    lines, answered = [], [row for row in rows if row["answer"] is not None]
    for question in questions:
        own = [row for row in answered if row["name"] == question.label]
        is_ranking = question.type == "ranking"
        counts = Counter(pick for row in own for pick in picks_in(row)[: is_ranking or None])
        parts = [f"{option} ({counts[option]:,})" for option in question.options]
        if values := [row["value"] for row in own if row["value"] is not None]:
            parts.append(f"mean {fmean(values):,.2f}")
        if own and parts:
            lines.append(f"{question.label}{', ranked first' * is_ranking}: {', '.join(parts)}")
    skipped = sum(row["by"] == SKIPPED for row in rows)
    given = f"{len(answered):,} answers, " + f"{skipped:,} skipped, " * bool(skipped)
    return [*lines, f"{given}and {len(rows) - len(answered) - skipped:,} missing."]


@dataclass(frozen=True)
class Panel:
    """The respondents, read beforehand so that the world is free while the model is asked."""

    minds: list[Mind]
    moment: datetime

    @classmethod
    def of(cls, lens: Lens, who: Iterable[str], sample: int | None, at: When) -> Panel:
        moment = lens.moment(at)
        names = chosen(living_in(lens.town, moment), who, sample, lens.header.seed)
        step = lens.step(moment)
        return cls([lens.mind(name, step) for name in names], moment)

    async def asked(
        self, questions: Sequence[Question], inquiry: Inquiry, report: Report = lambda *_: None
    ) -> list[Record]:
        rows: dict[str, list[Record]] = {mind.name: [] for mind in self.minds}
        waiting, done = iter(self.minds), 0

        async def take_turns() -> None:
            nonlocal done
            for mind in waiting:
                respondent = Respondent(inquiry, mind, self.moment)
                for question in questions:
                    rows[mind.name].append(await respondent.answer(question))
                    report(done := done + 1, len(self.minds) * len(questions))

        interviewers = [asyncio.create_task(take_turns()) for _ in range(_RESIDENTS_AT_ONCE)]
        try:
            await asyncio.gather(*interviewers)
        except StoppedError:
            await asyncio.gather(*interviewers, return_exceptions=True)
            raise
        return [row for theirs in rows.values() for row in theirs]
