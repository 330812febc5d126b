"""Residents drawn from stated proportions, which hold as exactly as whole people allow."""

from __future__ import annotations

import math
import random
import re

from townsfolk.scenario.document import Document
from townsfolk.scenario.people.grids import Record
from townsfolk.scenario.people.headings import role_of
from townsfolk.scenario.schema import PopulationSpec

_ROUNDING, _OLDEST_SPAN = 0.021, 20


def drawn(spec: PopulationSpec, document: Document) -> list[Record]:
    """Each trait is dealt out apart from the others, so adding one changes none of the rest."""
    records: list[Record] = [{} for _ in range(spec.size)]
    for trait, shares in spec.shares.items():
        total = sum(shares.values())
        if not any(abs(total / whole - 1) <= _ROUNDING for whole in (1, 100, spec.size)):
            percent = total if total > 2 else 100 * total
            message = f"the shares of '{trait}' come to {percent:g}%. Make them add up to 100%."
            document.problem(("population", "shares", trait), message)
            continue
        chance = random.Random(f"{spec.seed} {trait.casefold()}")
        values = [value for value, count in quotas(shares, spec.size).items() for _ in range(count)]
        chance.shuffle(values)
        for record, value in zip(records, values, strict=True):
            record[trait] = _age_within(value, chance) if role_of(trait) == "age" else value
    return records


def quotas(shares: dict[str, float], size: int) -> dict[str, int]:
    """By largest remainder."""
    total = sum(shares.values())
    exact = {value: size * share / total for value, share in shares.items()}
    counts = {value: math.floor(count) for value, count in exact.items()}
    for value in sorted(exact, key=lambda v: counts[v] - exact[v])[: size - sum(counts.values())]:
        counts[value] += 1
    return counts


def _age_within(band: str, chance: random.Random) -> str:
    if not (match := re.fullmatch(r"(\d{1,4}) ?(?:\+|(?:-|–|to) ?(\d{1,4}))", band)):
        return band
    ends = int(match[1]), int(match[2] or int(match[1]) + _OLDEST_SPAN)
    return str(chance.randint(min(ends), max(ends)))
