"""Parting people by each of their traits."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from townsfolk.mind.identity import Identity
from townsfolk.scenario.people.figures import numbers_in
from townsfolk.scenario.people.flags import WORDS
from townsfolk.scenario.people.headings import in_words
from townsfolk.study.against.items import bands
from townsfolk.study.sampling import spaced

SMALLEST, _MOST_NUMBERS = 5, 6
Traits = dict[str, str]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Subgroup:
    trait: str
    value: str
    people: Mask
    residents: Mask
    others: tuple[Mask, Mask]
    """The people and the residents who are known to have another value."""


def traits_of(resident: Identity | None, more: Traits) -> Traits:
    """What the residents' own table said comes before what the real one says."""
    age = {"Age": str(resident.age)} if resident and resident.age is not None else {}
    own = age | dict(resident.attributes if resident else ())
    return {in_words(heading): cell for heading, cell in (*more.items(), *own.items())}


def subgroups(people: Sequence[Traits], residents: Sequence[Traits]) -> Iterator[Subgroup]:
    for trait in dict.fromkeys(trait for traits in people for trait in traits):
        cells = _banded([traits.get(trait, "") for traits in (*people, *residents)])
        plain = {cell: spaced(WORDS.get(cell, cell)) for cell in set(cells)}
        keys, known = np.array([plain[cell] for cell in cells]), np.array(cells) != ""
        shown = {plain[cell]: cell for cell in reversed(cells) if cell}
        for key, count in Counter(keys[: len(people)][known[: len(people)]]).most_common():
            if count < SMALLEST:
                break
            inside, outside = (
                np.split(m & known, [len(people)]) for m in (keys == key, keys != key)
            )
            if inside[1].any() and outside[0].any() and outside[1].any():
                yield Subgroup(trait, shown[key], inside[0], inside[1], (outside[0], outside[1]))


def _banded(cells: list[str]) -> list[str]:
    """Many different numbers are parted into thirds."""
    found = numbers_in(set(cells))
    if len(found) <= max(_MOST_NUMBERS, len(set(cells)) / 2):
        return cells
    names, band = bands(np.array([found[cell] for cell in cells if cell in found]), 3)
    return [names[band(found[cell])] if cell in found else "" for cell in cells]
