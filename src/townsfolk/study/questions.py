"""A survey's questions, from YAML or a table."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from townsfolk.errors import InputError
from townsfolk.scenario.document import Document, Items, Keys, Position
from townsfolk.scenario.files import decoded, read_bytes
from townsfolk.scenario.people import grids
from townsfolk.scenario.people.including import placed
from townsfolk.scenario.schema import Section
from townsfolk.scenario.values import Label
from townsfolk.study.entries import checked, entries, read_yaml
from townsfolk.text import suggestion

_MOST_POINTS = 11
_RANGE = re.compile(r"(-?\d{1,12}) ?(?:-|–|—|to|\.\.) ?(-?\d{1,12})")
_TABLES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods")


def _choices(value: object) -> object:
    if not isinstance(value, str):
        return value
    separator = next((mark for mark in "|;," if mark in value), "/")
    return [choice.strip() for choice in value.split(separator) if choice.strip()]


def _range(value: object) -> object:
    if not isinstance(value, str):
        return value
    if ends := _RANGE.fullmatch(value):
        return ends[1], ends[2]
    raise ValueError(f"'{value}' is not a range. Write it like 1 to 5")


class Question(Section):
    question: Annotated[str, Field(min_length=1, max_length=500)]
    name: Label | None = None
    type: Literal["choice", "scale", "number", "text"]
    choices: Annotated[tuple[Label, ...], Field(max_length=20), BeforeValidator(_choices)] = ()
    range: Annotated[tuple[int, int] | None, BeforeValidator(_range)] = None

    @property
    def label(self) -> str:
        return self.name or self.question

    @property
    def options(self) -> dict[str, float | None]:
        """What may be answered, in the author's order. A point on a scale has its number."""
        if self.type == "scale" and self.range:
            return {str(point): point for point in range(self.range[0], self.range[1] + 1)}
        return {c: n if self.type == "scale" else None for n, c in enumerate(self.choices, 1)}

    @model_validator(mode="before")
    @classmethod
    def _with_its_type(cls, value: object) -> object:
        given: Any = {"question": value} if isinstance(value, str) else value
        if not isinstance(given, dict):
            return given
        if "range" not in given and _RANGE.fullmatch(str(given.get("choices"))):
            given = {"range" if key == "choices" else key: part for key, part in given.items()}
        implied = "choice" if "choices" in given else "scale" if "range" in given else "text"
        return {**given, "type": str(given.get("type", implied)).lower().removeprefix("free ")}

    @model_validator(mode="after")
    def _can_be_answered(self) -> Self:
        given = [key for key in ("choices", "range") if getattr(self, key)]
        needs: dict[str, tuple[list[list[str]], str]] = {
            "choice": ([["choices"]], "needs `choices`, and takes no `range`"),
            "scale": ([["choices"], ["range"]], "needs either a `range` or `choices`"),
            "number": ([[], ["range"]], "takes no `choices`"),
            "text": ([[]], "takes neither `choices` nor a `range`"),
        }
        allowed, rule = needs[self.type]
        if given not in allowed:
            raise ValueError(f"a {self.type} question {rule}")
        if len(self.choices) == 1 or len({c.casefold() for c in self.choices}) < len(self.choices):
            raise ValueError("give two or more different choices, such as yes | no")
        low, high = self.range or (0, 1)
        if low >= high:
            raise ValueError("a range goes from its lower end to its higher")
        if self.type == "scale" and high - low >= _MOST_POINTS:
            raise ValueError(f"a scale has at most {_MOST_POINTS} points. Use `type: number`")
        return self


def doubts_about(questions: Iterable[Question]) -> list[str]:
    """What is no mistake, but spoils the answers."""
    return [
        f"'{one.label}' does not say what {one.range[0]} and {one.range[1]} mean, so its ratings "
        "may run either way. Name its points instead: `type: scale, choices: [poor, fair, good]`."
        for one in questions
        if one.type == "scale"
        and one.range
        and not set(map(str, one.range)) <= set(re.findall(r"(?<!\d)-?\d+", one.question))
    ]


def read_questions(path: Path) -> tuple[Question, ...]:
    if str(path).endswith("?"):
        raise InputError(f"Questions come from a file. Put this in a YAML one: - {path}")
    document = _table(path) if path.suffix.lower() in _TABLES else read_yaml(path)
    data = document.data
    if isinstance(data, Keys) and "question" not in data:
        for key in data.keys() - {"questions"}:
            document.problem((key,), f"unknown key '{key}'. {suggestion(key, ['questions'])}")
    else:
        data = Keys()
        data.put("questions", document.data, Position(path, 1))
    questions = questions_in(entries(data, "questions"), document)
    document.refuse_if_faulty()
    if not questions:
        raise InputError(f"{path}: there are no questions in this file.")
    return questions


def questions_in(given: Iterable[tuple[Any, Position]], document: Document) -> tuple[Question, ...]:
    found: dict[str, Question] = {}
    for entry, at in given:
        if question := checked(Question, entry, at, document):
            if question.label in found:
                document.problem(at, f"'{question.label}' is there twice. Give each its own name.")
            found[question.label] = question
    return tuple(found.values())


def _table(path: Path) -> Document:
    document = Document(path, Items())
    (line, header), *rows = _from_the_header(path)
    headings = [_heading(cell) for cell in header]
    for heading in filter(None, headings):
        if heading not in Question.model_fields:
            hint = suggestion(heading, Question.model_fields)
            document.problem(Position(path, line), f"unknown column '{heading}'. {hint}")
        elif headings.count(heading) > 1:
            document.problem(Position(path, line), f"the column '{heading}' is there twice.")
    document.refuse_if_faulty()
    for line, cells in rows:
        at = Position(path, line)
        if len(cells) > len(headings):
            advice = "Put quotes around text that holds the separator."
            document.problem(at, f"{len(cells)} cells under {len(headings)} headings. {advice}")
        elif cells != header and not cells[0].startswith("#"):
            record = {h: cell for h, cell in zip(headings, cells, strict=False) if h and cell}
            document.data.put(placed(record, at), at)
    return document


def _from_the_header(path: Path) -> grids.Grid:
    data = read_bytes(path)
    if data.startswith(b"\xd0\xcf\x11\xe0") or path.suffix.lower() == ".ods":
        raise InputError(f"{path}: an old, locked or OpenDocument workbook. Save it as CSV.")
    is_workbook = data.startswith(b"PK\x03\x04")
    for grid in grids.sheets(path).values() if is_workbook else [_cells(decoded(data, path), path)]:
        for n, (_, cells) in enumerate(grid[: grids.HEADER_WITHIN]):
            if "question" in map(_heading, cells):
                return grid[n:]
    raise InputError(f"{path}: no header. Add a first row such as name,question,type,choices.")


def _cells(text: str, path: Path) -> grids.Grid:
    """The header tells the separator, since choices are parted by the others."""
    header = re.search(r"(?im)^(?:.*([,;\t|]))?[ \"]*question[ \"]*([,;\t|]|$)", text)
    if not header or text.lstrip('"').lower().startswith("sep="):
        return grids.delimited(text, path)
    hinted = grids.delimited(f"sep={header[1] or header[2] or chr(9)}\n{text}", path)
    return [(line - 1, cells) for line, cells in hinted]


def _heading(cell: str) -> str:
    plain = cell.lower().strip("# :")
    return {"id": "name", "options": "choices"}.get(plain, plain)
