"""Which resident each row of real answers belongs to."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from townsfolk.mind.identity import Identity
from townsfolk.scenario.people.headings import in_words, role_of
from townsfolk.study.sampling import spaced

_AN_ID = re.compile(r"(?i)(?:\b|\b\w{1,4})id$|\b(?:e.?mail|number|no|code|key)$|#$")


@dataclass(frozen=True)
class Key:
    """The columns that say who answered."""

    headings: tuple[str, ...]
    find: Callable[[str], str | None]

    def of(self, row: dict[str, str]) -> str:
        return " ".join(filter(None, (row.get(heading) for heading in self.headings)))


def key_of(
    headings: Sequence[str], rows: Sequence[dict[str, str]], residents: Sequence[Identity]
) -> Key | None:
    """Names, if they find anyone. Or else an id that the residents' own table had too."""
    by_name = _by_name(residents)
    halves = tuple(h for h in headings if role_of(h) in ("first", "last"))
    names = [Key((h,), by_name) for h in headings if role_of(h) in ("name", "someone", "id")]
    ids = [Key((h,), _by_id(h, residents)) for h in headings if _is_an_id(h)]
    for keys in ([*names, Key(halves, by_name)], ids):
        found = [sum(key.find(key.of(row)) is not None for row in rows) for key in keys]
        if any(found):
            return keys[found.index(max(found))]
    return None


def _is_an_id(heading: str) -> bool:
    return role_of(heading) == "id" or bool(_AN_ID.search(in_words(heading)))


def _by_name(residents: Sequence[Identity]) -> Callable[[str], str | None]:
    """In any case or order, or by a first name that only one resident has."""
    exact, loose = {resident.name for resident in residents}, defaultdict[str, set[str]](set)
    for resident in residents:
        for way in (resident.name, resident.first_name):
            loose[_in_any_order(way)].add(resident.name)

    def find(name: str) -> str | None:
        found = {name} & exact or loose.get(_in_any_order(name), set())
        return min(found) if len(found) == 1 else None

    return find


def _by_id(heading: str, residents: Sequence[Identity]) -> Callable[[str], str | None]:
    headings = {h for resident in residents for h, _ in resident.attributes}
    same = {h for h in headings if in_words(h) == in_words(heading)}
    # "Respondent ID" is "id", but a row's number is not.
    plainly_ids = {h for h in {*headings, heading} if role_of(h) == "id" and h[-2:].lower() == "id"}
    same = same or (plainly_ids & headings if heading in plainly_ids else set())
    holders = defaultdict[str, list[Identity]](list)
    for resident in residents:
        for cell in (cell for h, cell in resident.attributes if h in same):
            holders[_as_id(cell)].append(resident)
    # A row that was drawn twice stands for one person, but a household's id stands for several.
    names = {
        id: first.name
        for id, (first, *others) in holders.items()
        if all((one.persona, one.age) == (first.persona, first.age) for one in others)
    }
    return lambda cell: names.get(_as_id(cell))


def _in_any_order(name: str) -> str:
    return " ".join(sorted(spaced(name).split()))


def _as_id(cell: str) -> str:
    """A spreadsheet drops the noughts before a number."""
    return re.sub(r"^0+(?=\d)", "", spaced(cell).strip())
