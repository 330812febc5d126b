"""Keeping private words out of a report. Its figures still count everything."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from townsfolk.experiment.measures import Measure
from townsfolk.experiment.results import Reading
from townsfolk.runtime.access import Embed
from townsfolk.store import file
from townsfolk.store.address import Address
from townsfolk.store.erasing import WITHHELD
from townsfolk.store.provenance import Private
from townsfolk.store.publishable import publishable
from townsfolk.store.records import Record
from townsfolk.study.lens import Lens
from townsfolk.study.questions import Question
from townsfolk.study.survey import Panel


def quoting_nothing_private(
    readings: list[Reading], measures: Sequence[Measure], world: Address, embed: Embed
) -> list[Reading]:
    with publishable(world) as source:
        if source == world:
            return readings
        with file.reading(source) as connection:
            lens = Lens(connection, embed)
            return [
                replace(reading, quotes=measure.read(lens).quotes) if reading.quotes else reading
                for reading, measure in zip(readings, measures, strict=True)
            ]


def answers_without(
    private: Private, rows: list[Record], panel: Panel, questions: Sequence[Question]
) -> list[Record]:
    """A choice or a number stands, and words that may repeat something private do not."""
    summaries = {mind.name: mind.state.summary for mind in panel.minds}
    asked, told = {question.label: question for question in questions}, set[str]()

    def shown(row: Record) -> Record:
        memories = [memory for memory in row["memories"] if memory["id"] not in private.memories]
        question = asked[row["name"]]
        carried = row["resident"] in told and question.shows_earlier_answers
        own = memories != row["memories"] or summaries[row["resident"]] in private.texts
        if not own and not carried:
            return row
        worded = ("answer", "said") if row["type"] in ("text", "number") else ()
        told.update([row["resident"]] if worded else [])
        kept = {"memories": memories, "question": question.question}
        return row | kept | {name: WITHHELD for name in worded if row[name]}

    return [shown(row) for row in rows]
