"""A table of real answers: a row for each person, and a column for each question."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from townsfolk.errors import InputError
from townsfolk.mind.identity import Identity
from townsfolk.scenario.document import Document, Position
from townsfolk.scenario.people.columns import GAPS, prose
from townsfolk.scenario.people.grids import read_grid
from townsfolk.scenario.people.headings import in_words
from townsfolk.scenario.people.tables import read_table
from townsfolk.study.against.people import Key, key_of
from townsfolk.study.against.spellings import Given, Spellings
from townsfolk.study.questions import Question
from townsfolk.study.sampling import spaced
from townsfolk.text import listed, suggestion

_MOST_NAMED = 10
_Rows = list[tuple[dict[str, str], Position]]


@dataclass(frozen=True)
class Person:
    resident: str | None
    """None in a table whose people are not the town's."""
    answers: dict[str, Given]
    """By the question's label, for those that it answered."""
    traits: dict[str, str]
    """The table's other columns."""


def read_people(
    path: Path,
    questions: Sequence[Question],
    residents: Sequence[Identity],
    notify: Callable[[str], None],
) -> list[Person]:
    document = Document(path)
    closed = [question for question in questions if question.type != "text"]
    if not closed:
        raise InputError("Only closed questions can be compared, and all of these are text.")
    rows = _rows(document, closed)
    headings = list(dict.fromkeys(heading for row, _ in rows for heading in row))
    columns = _columns(document, headings, closed)
    others = [h for h in headings if not any(_is_about(h, question) for question in questions)]
    key = key_of(others, [row for row, _ in rows], residents)
    if key:
        named = _of_residents(document, rows, key, columns)
        rows, others = list(named.values()), [h for h in others if h not in key.headings]
    else:
        document.notes.append(
            f"{path}: no `name` or `id` column finds any resident, so these are taken for other "
            "people, and only tallies are compared."
        )
    answers = {q.label: _answers(document, rows, h, q) for h, q in columns.items()}
    for note in document.notes:
        notify(note)
    if not any(answers.values()):
        raise InputError(f"{path}: none of its answers is one that the questions offer.")
    return [
        Person(
            key.find(key.of(row)) if key else None,
            {label: given[n] for label, given in answers.items() if n in given},
            {heading: row[heading] for heading in others if not _is_blank(row.get(heading, ""))},
        )
        for n, (row, _) in enumerate(rows)
    ]


def _rows(document: Document, questions: Sequence[Question]) -> _Rows:
    def weigh(row: list[str]) -> int:
        return 10 * any(_is_about(cell, question) for cell in row for question in questions)

    path = document.path
    is_json = "json" in path.suffix.lower()
    rows = read_table(path, document) if is_json else read_grid(path, document, weigh)[2]
    document.refuse_if_faulty()
    if not rows:
        raise InputError(f"{path}: there are no rows under its header.")
    return [({heading: prose(cell) for heading, cell in row.items()}, at) for row, at in rows]


def _is_about(heading: str, question: Question) -> bool:
    ways = (heading, question.label, question.question)
    own, *others = (spaced(in_words(way)).replace(" ", "") or way for way in ways)
    return own in others


def _columns(
    document: Document, headings: list[str], questions: Sequence[Question]
) -> dict[str, Question]:
    columns, lacking, path = dict[str, Question](), [], document.path
    for question in questions:
        found = [h for h in headings if h == question.label]
        found = found or [h for h in headings if _is_about(h, question)]
        if found[1:]:
            raise InputError(f"{path}: {_some(found)} both hold '{question.label}'. Keep one.")
        columns |= dict.fromkeys(found, question)
        lacking += [] if found else [question.label]
    if lacking:
        problem = f"{path}: there is no column for {_some(lacking)}."
        hint = suggestion(lacking[0], (h for h in headings if h not in columns))
        if not columns:
            raise InputError(f"{problem} Head each column with its question's `name`. {hint}")
        document.notes.append(problem)
    return columns


def _of_residents(
    document: Document, rows: _Rows, key: Key, columns: Iterable[str]
) -> dict[str, tuple[dict[str, str], Position]]:
    """Each resident's one row. Rows that repeat count once, and rows that disagree not at all."""
    theirs = defaultdict[str | None, _Rows](list)
    for row, at in rows:
        theirs[key.find(key.of(row))].append((row, at))
    if unknown := theirs.pop(None, []):
        who = _some(key.of(row) for row, _ in unknown)
        cause = f"left out {len(unknown):,} of its rows, for people who are no one resident"
        document.notes.append(f"{unknown[0][1]}: {cause}: {who}.")
    found = {}
    for name, own in theirs.items():
        if len({tuple(spaced(row.get(h, "")) for h in columns) for row, _ in own}) == 1:
            found[str(name)] = own[0]
    if twice := [own[1] for name, own in theirs.items() if name not in found]:
        who = _some(key.of(row) for row, _ in twice)
        document.notes.append(f"{twice[0][1]}: left out {who}, for having rows that disagree.")
    return found


def _answers(document: Document, rows: _Rows, heading: str, question: Question) -> dict[int, Given]:
    """By the number of the row."""
    cells = [row.get(heading, "") for row, _ in rows]
    counts, spellings = Counter(cells), Spellings(question, set(cells))
    read = {cell: spellings.read(cell) for cell in counts if cell}
    unread = [cell for cell in counts if read.get(cell) is None]
    about = f"{document.path}: under '{heading}',"
    if blank := sum(counts[cell] for cell in unread if _is_blank(cell)):
        document.notes.append(f"{about} left out {blank:,} blank of {len(cells):,}.")
    if assumed := [f"{cell}' as '{c}" for cell, c in spellings.assumed.items() if cell != c]:
        document.notes.append(f"{about} read {_some(assumed)}.")
    if strange := [cell for cell in unread if not _is_blank(cell)]:
        offered = f"none of {_some(question.options)}" if question.options else "no number in range"
        document.notes.append(
            f"{rows[cells.index(strange[0])][1]}: under '{heading}', left out "
            f"{sum(counts[cell] for cell in strange):,} for being {offered}: {_some(strange)}."
        )
    return {n: given for n, cell in enumerate(cells) if (given := read.get(cell)) is not None}


def _is_blank(cell: str) -> bool:
    return cell in GAPS or cell in ("NA", ".")


def _some(texts: Iterable[str]) -> str:
    quoted = [f"'{text[:120]}'" for text in dict.fromkeys(texts)]
    more = len(quoted) - _MOST_NAMED
    return listed(quoted[:_MOST_NAMED] + [f"{more:,} more"] * (more > 0))
