"""Who is in a study: each resident's attributes, and the subgroups that its file asks for."""

from __future__ import annotations

from collections.abc import Sequence

from townsfolk.errors import InputError
from townsfolk.experiment.results import Subgroup
from townsfolk.mind.identity import Identity
from townsfolk.scenario.people.headings import in_words
from townsfolk.store.records import Record
from townsfolk.study.against.subgroups import SMALLEST, subgroups, traits_of
from townsfolk.study.sampling import chosen
from townsfolk.text import suggestion

TREATED = "treated"


def attributes_of(resident: Identity) -> Record:
    own = {"age": resident.age, "home": resident.home, "work": resident.work}
    given = {"_".join(heading.lower().split()): cell for heading, cell in resident.attributes}
    return own | {column: cell or None for column, cell in given.items() if column not in own}


def subgroups_by(term: str, residents: Sequence[Identity]) -> list[Subgroup]:
    """Those that a trait parts the town into, or the one that a filter picks."""
    names = [resident.name for resident in residents]
    if term.lower() == TREATED:
        return [Subgroup(TREATED, "yes", None, None), Subgroup(TREATED, "no", None, None)]
    if "=" in term:
        trait, _, value = (part.strip() for part in term.partition("="))
        members = chosen(residents, [term])
        return [Subgroup(trait, value, members, sorted({*names} - {*members}))]
    everyones = [traits_of(one, {"home": one.home, "work": one.work or ""}) for one in residents]
    known = dict.fromkeys(trait for traits in everyones for trait in traits)
    if (wanted := in_words(term)) not in known:
        raise InputError(f"residents have no '{term}'. {suggestion(term, [*known, TREATED])}")
    own = [{wanted: traits.get(wanted, "")} for traits in everyones]
    found = [
        Subgroup(
            term,
            group.value,
            [name for name, inside in zip(names, group.people, strict=True) if inside],
            [name for name, outside in zip(names, group.others[0], strict=True) if outside],
        )
        for group in subgroups(own, own)
    ]
    if not found:
        raise InputError(
            f"'{term}' parts nobody into a subgroup of {SMALLEST} or more. Name one with a "
            "filter, such as age=65+."
        )
    return found
