"""A survey's questions, from YAML or a table."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from townsfolk.errors import InputError
from townsfolk.scenario.document import Document, Items, Keys, Position, entries, placed
from townsfolk.scenario.files import folded, read_text, tidy
from townsfolk.scenario.people.grids import read_grid
from townsfolk.scenario.schema import Section
from townsfolk.scenario.values import Label
from townsfolk.scenario.yaml_tree import MAX_BYTES, read_document
from townsfolk.study.validation import checked
from townsfolk.text import suggestion

_MOST_POINTS = 11
_RANGE = re.compile(r"([-−–+]?\d{1,12}) ?(?:-|–|—|to|\.\.) ?([-−–+]?\d{1,12})")
_VALUE = r"([-−–+]?[$£€¥]?\d{1,12}(?:,\d{3})*(?:\.\d+)?)"
# 3, 3+, $3, "3 or more", "1 = poor", "1 (poor)", "poor (1)" and "poor = 1"; not "1-2" or "1 day".
_POINT = re.compile(
    rf"\(?{_VALUE}(?: ?[+%€]?$| or | stars?$| ?[-–—=:.()] ?[^\W\d])|\D+[(\[=:] ?{_VALUE}[)\]]?$"
)
_OFF_THE_SCALE = re.compile(
    r"\b(?:(?:don.?t|do not) know|not sure|unsure|no (?:opinion|answer)|n/a|not applicable"
    r"|(?:prefer|rather) not|can.?t say|refused)\b"
)
_HEADINGS = {
    **dict.fromkeys(("id", "question id"), "name"),
    **dict.fromkeys(("questions", "question text"), "question"),
    **dict.fromkeys(("options", "answer options", "answers", "responses"), "choices"),
    "question type": "type",
}
_TABLES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods")


def _choices(value: object) -> object:
    """Parted by the first of | ; / and the comma that is not part of a choice."""
    if not isinstance(value, str):
        return value
    marks = [r"\|", ";", " / ", r"(?<!\d),|,(?!\d{3}\b)", r"(?i)(?<!\bn)/|/(?!a\b)"]
    found = (mark for mark in marks if re.search(mark, value))
    mark = next(found, ",") if value.strip("0123456789,") else ","
    if mark == " / " and ", " in value:
        raise ValueError("both / and commas could part these choices. Put | between them")
    return [choice.strip() for choice in re.split(mark, value) if choice.strip()]


def _range(value: object) -> object:
    if not isinstance(value, str):
        return value
    if ends := _RANGE.fullmatch(value):
        return tuple(end.replace("−", "-").replace("–", "-") for end in ends.groups())
    raise ValueError(f"'{value}' is not a range. Write it like 1 to 5")


def _points(choices: tuple[str, ...]) -> list[float | None]:
    """A point that is a number has that value. The others keep step with those, or count from 1."""
    if choices[2:] and _OFF_THE_SCALE.search(folded(choices[-1])):
        return [*_points(choices[:-1]), None]
    found = {n: _POINT.match(folded(choice)) for n, choice in enumerate(choices)}
    signs = str.maketrans("−–", "--", ",$£€¥")
    stated = {n: float((m[1] or m[2]).translate(signs)) for n, m in found.items() if m}
    if len(set(stated.values())) == len(choices):
        return [int(value) if value.is_integer() else value for value in stated.values()]
    for step in (1, -1):
        if len(firsts := {value - step * n for n, value in stated.items()} or {1}) == 1:
            return [int(min(firsts)) + step * n for n in range(len(choices))]
    raise ValueError(
        "give each point of this scale its number, as in `0 = never`, or use `type: choice`"
    )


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
        if self.type == "scale":
            return dict(zip(self.choices, _points(self.choices), strict=True))
        return dict.fromkeys(self.choices)

    @model_validator(mode="before")
    @classmethod
    def _with_its_type(cls, value: object) -> object:
        given: Any = {"question": value} if isinstance(value, str) else value
        if not isinstance(given, dict):
            return given
        if "range" not in given and _RANGE.fullmatch(str(given.get("choices"))):
            given = {"range" if key == "choices" else key: part for key, part in given.items()}
        implied = "choice" if "choices" in given else "scale" if "range" in given else "text"
        return {**given, "type": folded(str(given.get("type", implied))).removeprefix("free ")}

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
        if self.type == "scale" and self.choices:
            _points(self.choices)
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


def read_questions(
    path: Path, notify: Callable[[str], None] = lambda _: None
) -> tuple[Question, ...]:
    if str(path).endswith("?"):
        raise InputError(f"Questions come from a file. Put this in a YAML one: - {path}")
    document = _table(path) if path.suffix.lower() in _TABLES else _text(path)
    data = document.data
    if isinstance(data, Keys) and "question" not in data:
        for key in data.keys() - {"questions"}:
            document.problem((key,), f"unknown key '{key}'. {suggestion(key, ['questions'])}")
    else:
        data = placed({"questions": data}, Position(path, 1))
    questions = questions_in(entries(data, "questions"), document)
    document.refuse_if_faulty()
    if not questions:
        raise InputError(f"{path}: there are no questions in this file.")
    for note in document.notes:
        notify(note)
    return questions


def questions_in(given: Iterable[tuple[Any, Position]], document: Document) -> tuple[Question, ...]:
    found: dict[str, Question] = {}
    for entry, at in given:
        if question := checked(Question, entry, at, document):
            if question.label in found:
                document.problem(at, f"'{question.label}' is there twice. Give each its own name.")
            found[question.label] = question
    return tuple(found.values())


def _text(path: Path) -> Document:
    """YAML, or a question on each line, which YAML would join into one."""
    document = Document(path)
    lines = enumerate(map(tidy, read_text(path, MAX_BYTES, document.notes).split("\n")), 1)
    asked = Items((line, Position(path, n)) for n, line in lines if line and line[0] != "#")
    is_plain = path.suffix.lower() == ".txt" or all(line.endswith("?") for line in asked)
    if not asked or not is_plain or re.match(r"(?i)[-\[{%\"']|(?:questions?|name|type):", asked[0]):
        return read_document(path)
    document.data = asked
    return document


def _table(path: Path) -> Document:
    document = Document(path, Items())
    headings, top, rows = read_grid(path, document, _weight)
    keys = [key for key in map(_key, headings) if key in Question.model_fields]
    if "question" not in keys:
        raise InputError(f"{path}: no header. Add a first row such as name,question,type,choices.")
    # A column of notes is left out, but not one that may hold the choices.
    wanted = [key for key in ("choices", "options", "answers", "range", "type") if key not in keys]
    for key in dict.fromkeys(_key(heading) for record, _ in rows for heading in record):
        if keys.count(key) > 1:
            document.problem(top, f"the column '{key}' is there twice.")
        elif key not in keys and "choices" in wanted and get_close_matches(key, wanted, 1, 0.7):
            document.problem(top, f"unknown column '{key}'. Head one `choices`, parted by |.")
        elif key not in keys:
            document.notes.append(f"{path}: left out the column '{key}'.")
    for record, at in rows:
        given = {_key(h): cell for h, cell in record.items() if cell and _key(h) in keys}
        for key, cell in given.items():  # A cell may hold a choice on each of its lines.
            given[key] = tidy(cell.replace("\n", " | ") if key == "choices" else cell)
        if given and not next(iter(record.values())).startswith("# "):
            document.data.put(placed(given, at), at)
    return document


def _key(heading: str) -> str:
    plain = folded(heading).replace("_", " ").strip("# :")
    return _HEADINGS.get(plain, plain)


def _weight(row: list[str]) -> int:
    return 10 * ("question" in map(_key, row))
