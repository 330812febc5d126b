"""Feedback on an interviewer, against a rubric. Its quotations are chosen, and never written."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from itertools import groupby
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
_AT_ONCE = 12
"""The exchanges in one prompt. Of a longer interview, the most telling of each stretch go on."""
_SHIPPED = Path(__file__).parents[1] / "towns" / "rubrics"
_VERDICTS = ("well", "partly", "poorly")
Turn = tuple[str, str]
"""One of the interviewer's lines, and the whole exchange that it began."""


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
    turns = []
    for _, together in groupby(transcript, itemgetter("turn")):
        said = [(line["speaker"], line["text"]) for line in together]
        named = (f'{"Interviewer" if name == who else name}: "{text}"' for name, text in said[:2])
        turns.append((said[0][1], "\n".join(named)))
    return await asyncio.gather(*(_judged(thought, turns, criterion) for criterion in criteria))


def in_words(feedback: Record) -> str:
    if feedback["by"] == "fallback":
        return f"{feedback['criterion']}: the model gave no usable answer."
    said = f"You said: “{feedback['quote']}” {feedback['comment']}"
    return f"{feedback['criterion']}: done {feedback['verdict']}. {said}"


async def _judged(thought: Thought, turns: list[Turn], criterion: Criterion) -> Record:
    while len(turns) > _AT_ONCE:
        parts = [turns[n : n + _AT_ONCE] for n in range(0, len(turns), _AT_ONCE)]
        found = await asyncio.gather(*(thought.ask(_opinion(p, criterion, 1)) for p in parts))
        turns = [
            next((turn for turn in part if turn[0] == one.get("quote")), part[0])
            for part, one in zip(parts, found, strict=True)
        ]
    opinion = await thought.ask(_opinion(turns, criterion, 3))
    record = {name: opinion.get(name) for name in ("verdict", "quote", "comment")}
    return {"criterion": criterion.name, **record, "by": "model" if opinion else "fallback"}


def _opinion(turns: list[Turn], criterion: Criterion, blanks: int) -> Question[dict[str, str]]:
    lines = tuple(dict.fromkeys(line for line, _ in turns))
    prompt = Prompt(
        task="feedback",
        system="You supervise trainees, and judge only the interviewer's words, frankly.\n"
        + "\n".join(exchange for _, exchange in turns),
        text=f"Criterion: {criterion.name}. {criterion.about}\nQuote the interviewer's line that "
        "best meets it or most fails it. Is it done well, partly or poorly? Then give advice.",
        blanks=(
            Blank("quote", "Line:", lines),
            Blank("verdict", "This is done", _VERDICTS),
            Blank("comment", "Advice:", sentences=1),
        )[:blanks],
    )
    return Question(prompt, dict, {})
