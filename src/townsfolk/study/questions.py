"""A survey's questions, from YAML or a table."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from townsfolk.errors import InputError
from townsfolk.language.numbers import number_in
from townsfolk.scenario.document import Document, Items, Keys, Position, entries, placed
from townsfolk.scenario.files import folded, read_text, tidy
from townsfolk.scenario.people.grids import read_grid
from townsfolk.scenario.schema import Section
from townsfolk.scenario.values import Label, Text
from townsfolk.scenario.yaml_tree import MAX_BYTES, read_document
from townsfolk.study.options import NONE_OF_THEM, RANGE, choices_in, points_of, range_in
from townsfolk.study.routing import BETWEEN, QUOTE, Test, tests_in
from townsfolk.study.validation import checked
from townsfolk.text import suggestion

_MOST_POINTS = 11
_HEADINGS = {
    **dict.fromkeys(("id", "question id"), "name"),
    **dict.fromkeys(("questions", "question text"), "question"),
    **dict.fromkeys(("options", "answer options", "answers", "responses"), "choices"),
    "question type": "type",
    **dict.fromkeys(("ask if", "show if", "only if"), "if"),
    "skip if": "unless",
}
_TYPES = {
    **dict.fromkeys(("single", "single choice"), "choice"),
    **dict.fromkeys(("multiple", "multi", "checkbox", "checkboxes", "select all"), "several"),
    "rank": "ranking",
    "free text": "text",
}
_FOR_ALL = ("stimulus", "remember")
_LIKE_YAML = re.compile(r"(?i)[-\[{%\"']|(?:questions?|name|type|stimulus|remember):")
_TABLES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods")


class Question(Section):
    """Questions are a YAML list, a table with these keys as its columns, or a .txt file with a
    question on each line. In a table, choices are parted by `|` or stand on lines of their own, and
    any other column is left out with a notice. In YAML they may stand under `questions`, beside a
    `stimulus` or `remember` that holds for every question with none of its own.
    """

    question: Annotated[str, Field(min_length=1, max_length=500)]
    """The words, which alone make a `text` question. `{name}` quotes the resident's answer to an
    earlier question, and if there is none this one is skipped.
    """
    name: Label | None = None
    """A short label. By default, the question."""
    type: Literal["choice", "scale", "number", "text", "several", "ranking"]
    """`choice` (implied by `choices`), `scale` (implied by `range`), `several`, `ranking`, `number`
    or `text`. Each of `several` choices is a yes-or-no question of its own, and a `ranking` is
    filled place by place, so these cost more calls. A `number` is asked for in digits.
    """
    choices: Annotated[tuple[Label, ...], Field(max_length=20), BeforeValidator(choices_in)] = ()
    """For a `scale`, its points in order. A point that is a number, such as `-2`, `$5`, `0 = never`
    or `agree (1)`, has that value. Named points keep step with any numbered ones, or else count
    from 1. "Don't know", "N/A" or the like at the end has no value, and is left out of the mean.
    Among `several`, "none of these" is picked when nothing else is.
    """
    range: Annotated[tuple[int, int] | None, BeforeValidator(range_in)] = None
    """Such as `1 to 5`: a scale of at most 11 points, or the bounds of a `number`. Say in the
    question what the ends mean. A small model does better with named points.
    """
    most: Annotated[int, Field(ge=1)] | None = None
    """How many may be picked, or are ranked."""
    stimulus: Text = ""
    """What is shown before the question, such as an advertisement."""
    remember: bool = False
    """If true, the resident is shown its latest 30 answers in this survey."""
    only_if: Annotated[tuple[Test, ...], PlainValidator(tests_in), Field(alias="if")] = ()
    """A test of an earlier answer, such as `drink = tea | coffee`, `drink != tea` or `buy >= 2`, or
    a list of tests that must all pass. `<` and `>` compare the value of a scale or a number, a
    `ranking` is tested by its first place, and a missing answer passes no test.
    """
    unless: Annotated[tuple[Test, ...], PlainValidator(tests_in)] = ()
    """The same, for tests that must all fail."""

    @property
    def label(self) -> str:
        return self.name or self.question

    @property
    def options(self) -> dict[str, float | None]:
        """What may be answered, in the author's order. A point on a scale has its number."""
        if self.type == "scale" and self.range:
            return {str(point): point for point in range(self.range[0], self.range[1] + 1)}
        if self.type == "scale":
            return dict(zip(self.choices, points_of(self.choices), strict=True))
        return dict.fromkeys(self.choices)

    @property
    def shows_earlier_answers(self) -> bool:
        return self.remember or bool(QUOTE.search(f"{self.stimulus} {self.question}"))

    @property
    def none_of_them(self) -> str | None:
        """Of several choices, the one that goes with no other."""
        return next((c for c in self.choices if NONE_OF_THEM.fullmatch(folded(c))), None)

    @model_validator(mode="before")
    @classmethod
    def _with_its_type(cls, value: object) -> object:
        given: Any = {"question": value} if isinstance(value, str) else value
        if not isinstance(given, dict):
            return given
        if "range" not in given and RANGE.fullmatch(str(given.get("choices"))):
            given = {"range" if key == "choices" else key: part for key, part in given.items()}
        implied = "choice" if "choices" in given else "scale" if "range" in given else "text"
        kind = folded(str(given.get("type", implied)))
        return {**given, "type": _TYPES.get(kind, kind)}

    @model_validator(mode="after")
    def _can_be_answered(self) -> Self:
        given = [key for key in ("choices", "range") if getattr(self, key)]
        needs: dict[str, tuple[list[list[str]], str]] = {
            "choice": ([["choices"]], "needs `choices`, and takes no `range`"),
            "scale": ([["choices"], ["range"]], "needs either a `range` or `choices`"),
            "number": ([[], ["range"]], "takes no `choices`"),
            "text": ([[]], "takes neither `choices` nor a `range`"),
        }
        allowed, rule = needs.get(self.type, needs["choice"])
        if self.type not in ("several", "ranking") and self.most:
            raise ValueError("`most` needs `type: several` or `type: ranking`")
        if self.type in ("several", "ranking") and any(BETWEEN[1] in c for c in self.choices):
            raise ValueError(f"the choices of a {self.type} question cannot hold |")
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
            points_of(self.choices)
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
        for key in data.keys() - {"questions", *_FOR_ALL}:
            hint = suggestion(key, ["questions", *_FOR_ALL])
            document.problem((key,), f"unknown key '{key}'. {hint}")
    else:
        data = placed({"questions": data}, Position(path, 1))
    given = [(_with_defaults(entry, at, data), at) for entry, at in entries(data, "questions")]
    questions = questions_in(given, document)
    document.refuse_if_faulty()
    if not questions:
        raise InputError(f"{path}: there are no questions in this file.")
    for note in document.notes:
        notify(note)
    return questions


def questions_in(given: Iterable[tuple[Any, Position]], document: Document) -> tuple[Question, ...]:
    read = [(checked(Question, entry, at, document), at) for entry, at in given]
    questions = [question for question, _ in read if question]
    for n, (question, at) in enumerate((question, at) for question, at in read if question):
        if question.label in (earlier.label for earlier in questions[:n]):
            document.problem(at, f"'{question.label}' is there twice. Give each its own name.")
        # A question that could not be read may be the very one that is referred to.
        for fault in _loose_ends(questions, n) if len(questions) == len(read) else ():
            document.problem(at, fault)
    return tuple(questions)


def _with_defaults(entry: Any, at: Position, file: Keys) -> Any:
    entry = placed({"question": entry}, at) if isinstance(entry, str) else entry
    for key in _FOR_ALL:
        if isinstance(entry, Keys) and key in file and key not in entry:
            entry.put(key, file[key], file.at[key])
    return entry


def _loose_ends(questions: list[Question], n: int) -> Iterator[str]:
    """What is wrong with the nth question's references to others."""
    question, earlier = questions[n], {folded(one.label): one for one in questions[:n]}
    labels = [folded(one.label) for one in questions]
    tests = (*question.only_if, *question.unless)
    # Braces round anything that is nothing like a question's name are only text.
    quoted = QUOTE.findall(f"{question.stimulus} {question.question}")
    quoted = [name for name in quoted if get_close_matches(folded(name), labels, 1, 0.8)]
    for name in (*quoted, *(test.name for test in tests)):
        if folded(name) not in earlier:
            hint = suggestion(name, (one.label for one in earlier.values()))
            yield f"no question before this one is named '{name}'. {hint}"
    for test in tests:
        if (tested := earlier.get(folded(test.name))) is None:
            continue
        if tested.type == "text" or (test.compares and tested.type not in ("scale", "number")):
            yield f"'{tested.label}' is a {tested.type} question, which '{test.sign}' cannot test."
            continue
        for value in () if test.compares else test.values:
            number, points = number_in(value), tested.options.values()
            fits = number is not None and (tested.type == "number" or number in points)
            if not fits and folded(value) not in map(folded, tested.options):
                hint = suggestion(value, tested.options) if tested.options else "Give a number."
                yield f"'{value}' is no answer to '{tested.label}'. {hint}"


def _text(path: Path) -> Document:
    """YAML, or a question on each line, which YAML would join into one."""
    document = Document(path)
    lines = enumerate(map(tidy, read_text(path, MAX_BYTES, document.notes).split("\n")), 1)
    asked = Items((line, Position(path, n)) for n, line in lines if line and line[0] != "#")
    is_plain = path.suffix.lower() == ".txt" or all(line.endswith("?") for line in asked)
    if not asked or not is_plain or _LIKE_YAML.match(asked[0]):
        return read_document(path)
    document.data = asked
    return document


def _table(path: Path) -> Document:
    document = Document(path, Items())
    headings, top, rows = read_grid(path, document, _weight)
    known = [field.alias or name for name, field in Question.model_fields.items()]
    keys = [key for key in map(_key, headings) if key in known]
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
