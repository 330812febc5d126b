"""Factors, and the conditions that their levels cross into."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from pydantic import Field

from townsfolk.scenario.document import Document, Items, Keys, Position, entries
from townsfolk.scenario.schema import Section
from townsfolk.scenario.values import Label, Text
from townsfolk.study.validation import checked

MOST_CELLS = 64
Entries = list[tuple[Any, Position]]


class FactorSpec(Section):
    name: Label
    """In any intervention, `{name}` stands for this factor's level. Put quotes around text with
    braces. A key that is left empty, such as `from`, is left out.
    """
    levels: list[Any] = Field(default_factory=list)
    """Two or more. Each is a name, or has the keys below."""


class LevelSpec(Section):
    name: Label
    """For the report."""
    value: Text | None = None
    """What is put in place of the braces. By default, the name."""
    interventions: Any = None
    """Its own."""


@dataclass(frozen=True)
class Level:
    factor: str
    name: str
    value: str
    """What `{factor}` stands for."""
    interventions: Entries
    at: Position


@dataclass(frozen=True)
class Cell:
    name: str
    levels: dict[str, str]
    interventions: Entries
    """With those that every condition has."""
    at: Position


def crossed(document: Document) -> list[Cell]:
    """The first is that of every factor's first level."""
    common, factors = entries(document.data, "interventions"), dict[str, list[Level]]()
    for entry, at in entries(document.data, "factors"):
        if not (spec := checked(FactorSpec, entry, at, document)):
            continue
        levels = [*_levels(spec.name, entry, document)]
        if spec.name in factors:
            document.problem(at, f"two factors are called '{spec.name}'.")
        elif len(spec.levels) < 2 or len({level.name for level in levels}) < len(levels):
            document.problem(at, f"give '{spec.name}' two or more `levels:`, with different names.")
        else:
            factors[spec.name] = levels
    own = [one for levels in factors.values() for level in levels for one in level.interventions]
    written = [text for entry, _ in common + own for text in _texts(entry)]
    for name, levels in factors.items():
        used = any(f"{{{name}}}" in text for text in written)
        if levels and not used and not any(level.interventions for level in levels):
            advice = f'Write "{{{name}}}" in an intervention, or give a level `interventions:`.'
            document.problem(levels[0].at, f"'{name}' changes nothing. {advice}")
    if (count := math.prod(map(len, factors.values()))) > MOST_CELLS:
        document.problem(("factors",), f"these make {count:,} conditions, of at most {MOST_CELLS}.")
        return []
    return [_cell(levels, common) for levels in product(*factors.values()) if levels]


def _levels(factor: str, entry: Keys, document: Document) -> Iterator[Level]:
    for given, at in entries(entry, "levels"):
        spec = checked(
            LevelSpec, {"name": given} if isinstance(given, str) else given, at, document
        )
        if spec:
            own = entries(given, "interventions") if isinstance(given, Keys) else []
            yield Level(factor, spec.name, spec.name if spec.value is None else spec.value, own, at)


def _cell(levels: tuple[Level, ...], common: Entries) -> Cell:
    values = {f"{{{level.factor}}}": level.value for level in levels}
    given = [*common, *(one for level in levels for one in level.interventions)]
    return Cell(
        ", ".join(f"{level.factor}: {level.name}" for level in levels),
        {level.factor: level.name for level in levels},
        [(_filled(entry, values), at) for entry, at in given],
        levels[-1].at,
    )


def _filled(value: Any, values: Mapping[str, str]) -> Any:
    """A key that is left with nothing is left out."""
    if isinstance(value, Items):
        return Items((_filled(one, values), at) for one, at in zip(value, value.at, strict=True))
    if isinstance(value, Keys):
        keys = Keys()
        for key, inner in value.items():
            if (filled := _filled(inner, values)) != "" or inner == "":
                keys.put(key, filled, value.at[key])
        return keys
    for mark, words in values.items() if isinstance(value, str) else ():
        value = " ".join(value.replace(mark, words).split()) if mark in value else value
    return value


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    for inner in (
        value.values() if isinstance(value, Keys) else value if isinstance(value, Items) else ()
    ):
        yield from _texts(inner)
