"""Choosing residents by name, by what their author wrote of them, or by lot."""

from __future__ import annotations

import random
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime

from townsfolk.errors import InputError
from townsfolk.mind.identity import Identity
from townsfolk.scenario.people.flags import WORDS
from townsfolk.scenario.people.headings import in_words
from townsfolk.scenario.town import Scenario
from townsfolk.text import listed, one_called, suggestion, unaccented, words

_FIELDS = ("age", "home", "work", "persona", "goal", "habits")
# A heading has one capital, so no sentence begins inside it.
_NEXT_COLUMN = r"[.!?。！？][\"”*)]* (?![a-z])(?:(?![.!?] [^a-z])[^:]){1,500}: "
_HEADING = re.compile(r"(?:^|[.!?。！？] )([^.!?:]{1,60}): ")
_SIGN = re.compile(r"(?<!\w)-(?=\d)|[<>≤≥+]|(?<=\w)-(?=\.?$)")


def living_in(town: Scenario, moment: datetime) -> list[Identity]:
    come = (resident for resident in town.residents if (resident.joined or moment) <= moment)
    return [resident for resident in come if resident.left is None or moment < resident.left]


def chosen(
    residents: Sequence[Identity], who: Iterable[str] = (), sample: int | None = None, seed: int = 0
) -> list[str]:
    """Any of the names in `who`, that meet all of its FIELD=VALUE filters."""
    terms, everyone = list(who), [resident.name for resident in residents]
    named = {one_called(term, everyone, "resident") for term in terms if "=" not in term}
    filters = [_filter(term, residents) for term in terms if "=" in term]
    names = [
        resident.name
        for resident in residents
        if (not named or resident.name in named) and all(fits(resident) for fits in filters)
    ]
    if not names:
        raise InputError(f"No resident fits {listed(map(repr, terms))}.")
    if sample is not None and not 1 <= sample <= len(names):
        raise InputError(
            f"A sample must be from 1 to the {len(names)} to choose from, not {sample}."
        )
    # Each draws its own lot, so a larger sample holds the smaller one.
    drawn = set(sorted(names, key=lambda name: random.Random(f"{seed} {name}").random())[:sample])
    return [name for name in names if name in drawn]


def audience(
    residents: Sequence[Identity], to: Sequence[str], sample: int | None, seed: int
) -> list[str] | None:
    """None stands for the whole town."""
    return chosen(residents, to, sample, seed) if to or sample is not None else None


def sender_among(residents: Sequence[Identity], sender: str) -> str:
    """A resident only by its whole name, since "the council" may be part of one."""
    return next((r.name for r in residents if r.name.casefold() == sender.casefold()), sender)


def _filter(term: str, residents: Sequence[Identity]) -> Callable[[Identity], bool]:
    heading, _, value = (part.strip() for part in term.partition("="))
    field, value = heading.lower(), value.lower()
    # A table's other columns are kept in the persona, as "City: St. Louis. Plan: Premium."
    column = re.compile(
        rf"(?:^|[.!?。！？][\"”*)]* )(?i:{re.escape(in_words(heading))}): (.*?)(?={_NEXT_COLUMN}|$)"
    )

    def in_column(resident: Identity) -> bool:
        # The columns come after the author's own words, which may look like one.
        return _as_flag(value) in map(_as_flag, column.findall(resident.persona)[-1:])

    def is_attribute(resident: Identity) -> bool:
        cells = (cell for h, cell in resident.attributes if in_words(h) == in_words(heading))
        return any(_as_flag(cell) == _as_flag(value) for cell in cells)

    if field not in _FIELDS:
        given = {h for resident in residents for h, _ in resident.attributes}
        if in_words(heading) in map(in_words, given):
            return lambda one: is_attribute(one) or in_column(one)
        if any(column.search(resident.persona) for resident in residents):
            return in_column
        headings = (h.lower() for one in residents[:100] for h in _HEADING.findall(one.persona))
        hint = suggestion(field, dict.fromkeys([*_FIELDS, *headings]))
        raise InputError(f"Residents cannot be chosen by '{field}'. {hint}")
    if field != "age":
        return lambda one: spaced(value) in spaced(getattr(one, field) or "") or in_column(one)
    if not (band := re.fullmatch(r"(\d{1,5})(?: ?(?:-|–|to) ?(\d{1,5})|(\+))?", value)):
        raise InputError(f"'{value}' is not an age. Write it like age=30, age=18-29 or age=65+.")
    youngest, oldest = int(band[1]), float("inf") if band[3] else int(band[2] or band[1])
    return lambda resident: resident.age is not None and youngest <= resident.age <= oldest


def _as_flag(text: str) -> str:
    """A table's 0 and 1 are no and yes in a persona, and a filter may say either."""
    return WORDS.get(plain := spaced(text).strip(), plain)


def spaced(text: str) -> str:
    """Its words. The signs in -3, <5, 65+ and A- count as letters, and 1.0 is 1."""
    text = re.sub(r"(?<=\d)\.00?\b(?!\.\d)", "", text)
    signed = _SIGN.sub(lambda sign: f" sign{ord(sign[0])} ", text.replace("−", "-"))
    return f" {' '.join(words(unaccented(signed)))} "
