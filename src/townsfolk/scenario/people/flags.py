"""Columns of 0 and 1, put into words."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from townsfolk.scenario.people.headings import in_words
from townsfolk.text import as_sentence, listed

WORDS = {"0": "no", "1": "yes", "0.0": "no", "1.0": "yes"}
_A_COUNT = re.compile(
    r"(?i)#|\b(?:n|no of|nr|num|number|count|many|times|score|years?|age|level)\b"
)
_SMALLEST_SET, _MOST_ALONE = 3, 8


@dataclass(frozen=True)
class _Set:
    """Columns that are told in one sentence, such as owns_car, owns_bike and owns_boat."""

    stem: str
    items: dict[str, str]
    one_only: bool = False
    """Whether everyone has exactly one of them, as with region_north and region_south."""

    def told(self, cells: dict[str, str]) -> str:
        yes, no = (
            [item for heading, item in self.items.items() if cells.get(heading) == answer]
            for answer in ("yes", "no")
        )
        if not self.stem:
            sides = {"Yes to": yes, "No to": no}.items()
            return " ".join(as_sentence(f"{side}: {', '.join(on)}") for side, on in sides if on)
        denied = "" if not no or (yes and self.one_only) else f"not {', not '.join(no)}"
        return as_sentence(f"{self.stem}: {'; '.join(filter(None, (listed(yes), denied)))}")


def flags_among(columns: dict[str, set[str]]) -> list[str]:
    """A column that is all 1 may be a floor or a wave, unless others show how the table is kept."""
    found = {
        heading: set(map(WORDS.get, column))
        for heading, column in columns.items()
        if column - {"NA"} and column - {"NA"} <= WORDS.keys()
        if not _A_COUNT.search(in_words(heading))
    }
    return list(found) if any("no" in column for column in found.values()) else []


class Flags:
    def __init__(self, headings: list[str], records: list[dict[str, str]]) -> None:
        """`records` hold yes or no under these headings."""
        self._sets = {h: one for one in _sets(headings, records) for h in one.items}

    def facts(self, cells: dict[str, str]) -> Iterator[tuple[str, str] | str]:
        """Each cell as it is, but a set's sentence in the place of its first cell."""
        told: set[str] = set()
        for heading, cell in cells.items():
            if heading not in self._sets:
                yield heading, cell
            elif heading not in told:
                told.update(self._sets[heading].items)
                yield self._sets[heading].told(cells)


def _sets(headings: list[str], records: list[dict[str, str]]) -> Iterator[_Set]:
    words = {heading: in_words(heading).lower().split() for heading in headings}
    by_first_word = defaultdict[str, list[str]](list)
    for heading in headings:
        # Questions share their first words too, but make no list.
        if words[heading][1:] and not heading.endswith("?"):
            by_first_word[words[heading][0]].append(heading)
    for alike in (alike for alike in by_first_word.values() if len(alike) >= _SMALLEST_SET):
        places = zip(*(words[heading][:-1] for heading in alike), strict=False)
        stem = [word for word, *_ in takewhile(lambda place: len(set(place)) == 1, places)]
        items = {heading: " ".join(words.pop(heading)[len(stem) :]) for heading in alike}
        held = ([record.get(heading) for heading in alike].count("yes") for record in records)
        yield _Set(" ".join(stem), items, all(count == 1 for count in held))
    alone = {h: " ".join(said) for h, said in words.items() if not h.endswith("?")}
    if len(alone) > _MOST_ALONE:
        yield _Set("", alone)
