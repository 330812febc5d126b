"""A survey whose answers are then compared with real ones."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from townsfolk.errors import InputError
from townsfolk.mind.identity import Identity
from townsfolk.models.roster import Choice
from townsfolk.scenario.people.headings import in_words
from townsfolk.store.address import Address
from townsfolk.store.notebook import notebook_of
from townsfolk.store.records import Record
from townsfolk.study.against.agreement import agreement
from townsfolk.study.against.table import Person, read_people
from townsfolk.study.inquiry import Inquiry, inquire
from townsfolk.study.lens import Lens, When
from townsfolk.study.questions import Question
from townsfolk.study.survey import Panel, Report


def survey_against(
    world: Address,
    questions: Sequence[Question],
    real: Path,
    choice: Choice,
    who: Iterable[str] = (),
    sample: int | None = None,
    at: When = None,
    report: Report = lambda done, total: None,
    notify: Callable[[str], None] = lambda _: None,
) -> tuple[list[Record], list[Record]]:
    """The answers, which the real ones never touch, and their agreement with those."""

    def read(lens: Lens) -> tuple[Panel, list[Person]]:
        panel = Panel.of(lens, who, sample, at)
        people = read_people(real, questions, lens.town.residents, notify)
        named = {person.resident for person in people if person.resident}
        if named and named.isdisjoint(mind.name for mind in panel.minds):
            raise InputError(f"{real}: none of its people is among those who would be asked.")
        for doubt in _given_away(questions, [mind.identity for mind in panel.minds]):
            notify(doubt)
        return panel, people

    async def ask(
        found: tuple[Panel, list[Person]], inquiry: Inquiry
    ) -> tuple[list[Record], list[Record]]:
        panel, people = found
        rows = await panel.asked(questions, inquiry, report)
        return rows, agreement(questions, rows, people, [mind.identity for mind in panel.minds])

    return inquire(world, choice, read, ask, notebook_of(world))


def _given_away(questions: Sequence[Question], residents: Sequence[Identity]) -> Iterator[str]:
    told = {in_words(heading) for resident in residents for heading, _ in resident.attributes}
    for question in questions:
        if told & {in_words(question.label), in_words(question.question)}:
            yield (
                f"The residents' own table has a column '{question.label}', so they were told "
                "that answer. Its agreement says nothing of how well they predict."
            )
