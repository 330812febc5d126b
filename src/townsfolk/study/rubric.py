"""Feedback on an interviewer, against a rubric. Its quotations are chosen, and never written."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from operator import itemgetter
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

from pydantic import AliasChoices, Field

from townsfolk.errors import InputError
from townsfolk.mind.thought import Question, Thought
from townsfolk.models.base import Blank, Prompt
from townsfolk.scenario.document import Document, Keys, Position, entries, placed
from townsfolk.scenario.files import read_text
from townsfolk.scenario.schema import Section
from townsfolk.scenario.yaml_tree import read_document
from townsfolk.store.records import Record
from townsfolk.study.validation import checked
from townsfolk.text import listed

OPINION = "This feedback is a model's opinion. It can be wrong, and is no assessment of your skill."
MOST_CRITERIA = 20
_SHIPPED = Path(__file__).parents[1] / "towns" / "rubrics"
_MEETS, _BREAKS, _APART = "meets it", "breaks it", "is not about it"
_CLEARLY = 2 / 3
_EXAMPLES = (
    ("Greeting. Uses the other's name on meeting.", "What time do you call this?", _APART),
    ("Patience. Lets the other finish, and never sighs or snaps.", "Oh, spit it out.", _BREAKS),
    ("Plain words. Explains things without jargon.", "Put simply, your knee is worn out.", _MEETS),
    ("Summing up. Restates the main points at the end.", "Take your time.", _APART),
)


class Criterion(Section):
    name: Annotated[str, Field(min_length=1, max_length=500)]
    about: Annotated[
        str, Field(max_length=1000, validation_alias=AliasChoices("about", "description"))
    ] = ""


def shipped() -> dict[str, Path]:
    return {file.stem: file for file in sorted(_SHIPPED.glob("*.yaml"))}


def read_rubric(source: str | PathLike[str]) -> list[Criterion]:
    path = Path(source).expanduser()
    if not path.is_file() and (path := shipped().get(str(source), path)) not in shipped().values():
        raise InputError(f"{path}: no such file. The shipped rubrics are: {listed(shipped())}.")
    if path.suffix.lower() in (".txt", ".md"):
        document, lines = Document(path, None), enumerate(read_text(path).splitlines(), 1)
        given: list[tuple[Any, Position]] = [
            (text, Position(path, number))
            for number, line in lines
            if (text := line.strip().lstrip("-*• ")) and not text.startswith("#")
        ]
    else:
        data = (document := read_document(path)).data
        if not isinstance(data, Keys) or "criteria" not in data:
            data = placed({"criteria": data}, Position(path, 1))
        given = list(entries(data, "criteria"))
        if isinstance(named := data["criteria"], Keys):
            given = [
                ({"name": k.replace("_", " ").capitalize(), "about": v}, Position(path, 1))
                for k, v in named.items()
            ]
    if not 0 < len(given) <= MOST_CRITERIA:
        raise InputError(f"{path}: give 1 to {MOST_CRITERIA} criteria, not {len(given):,}.")
    whole = (({"name": entry} if isinstance(entry, str) else entry, at) for entry, at in given)
    criteria = [checked(Criterion, entry, at, document) for entry, at in whole]
    document.refuse_if_faulty()
    return [criterion for criterion in criteria if criterion]


async def feedback_on(
    thought: Thought, transcript: Sequence[Record], who: str, criteria: Sequence[Criterion]
) -> list[Record]:
    lines = [*dict.fromkeys(line["text"] for line in transcript if line["speaker"] == who)]
    return await asyncio.gather(*(_judged(thought, lines, criterion) for criterion in criteria))


def in_words(feedback: Record) -> str:
    if feedback["by"] == "fallback":
        return f"{feedback['criterion']}: the model gave no usable answer."
    said = f"You said: “{feedback['quote']}” {feedback['comment']}"
    return f"{feedback['criterion']}: done {feedback['verdict']}. {said}"


async def _judged(thought: Thought, lines: list[str], criterion: Criterion) -> Record:
    """Line by line. Shown the whole talk, a small model praises one line for everything."""
    asked = f"{criterion.name}. {criterion.about}".strip()
    weighed = await asyncio.gather(*(_odds(thought, asked, line) for line in lines))
    record: Record = {"criterion": criterion.name, "verdict": None, "quote": None, "comment": None}
    if not (odds := {line: one for line, one in zip(lines, weighed, strict=True) if one}):
        return record | {"by": "fallback"}
    best, worst = (max(odds, key=lambda line: odds[line].get(o, 0)) for o in (_MEETS, _BREAKS))
    met, broken = odds[best].get(_MEETS, 0) > _CLEARLY, odds[worst].get(_BREAKS, 0) > _CLEARLY
    verdict = "poorly" if not met else "partly" if broken else "well"
    quote = worst if broken else best
    comment = await thought.ask(_advice(asked, quote, verdict == "well"))
    return record | {"verdict": verdict, "quote": quote, "comment": comment, "by": "model"}


async def _odds(thought: Thought, criterion: str, line: str) -> dict[str, float]:
    prompt = Prompt(
        task="feedback",
        system="Say if an interviewer's line meets the criterion, breaks it, or is not about it.",
        earlier=tuple((_shown(c, said), f"The line {label}") for c, said, label in _EXAMPLES),
        text=_shown(criterion, line),
        blanks=(Blank("line", "The line", (_MEETS, _BREAKS, _APART), odds=True),),
    )
    read = await thought.weigh(prompt)
    return read.odds.get("line") or dict.fromkeys(read.value.values(), 1.0)


def _advice(criterion: str, line: str, met: bool) -> Question[str]:
    request = "why this line meets the criterion" if met else "what to say instead"
    prompt = Prompt(
        task="feedback",
        system="You supervise trainee interviewers. Speak to the trainee, in under 25 words.",
        text=f"{_shown(criterion, line)}\nTell the trainee {request}.",
        blanks=(Blank("comment", "Supervisor:", sentences=1),),
    )
    return Question(prompt, itemgetter("comment"), "")


def _shown(criterion: str, line: str) -> str:
    return f'Criterion: {criterion}\nLine: "{line}"'
