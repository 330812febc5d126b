"""Residents drawn from stated proportions, or from the rows of a table of real people."""

from __future__ import annotations

import math
import random
import re
from bisect import bisect
from itertools import accumulate

from townsfolk.scenario.document import Document
from townsfolk.scenario.people.columns import GAPS, prose
from townsfolk.scenario.people.figures import numbers_in
from townsfolk.scenario.people.grids import Record, Rows
from townsfolk.scenario.people.headings import in_words, role_of
from townsfolk.scenario.schema import PopulationSpec
from townsfolk.text import suggestion

_ROUNDING, _OLDEST_SPAN = 0.021, 20
_LIKE_A_WEIGHT = re.compile(r"(?i)weight|wgt|\bwt|wt\b")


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


def sampled(spec: PopulationSpec, rows: Rows, document: Document) -> list[Record]:
    """Whole rows, so that traits go together as they do in life.

    The rows are shuffled and laid end to end, each as long as its weight, and are taken at even
    steps. So none is taken twice unless its weight calls for that.
    """
    headings = list(dict.fromkeys(heading for row, _ in rows for heading in row))
    by_words = {in_words(heading): heading for heading in headings}
    named = {("weight",): spec.weight} | {("columns", n): h for n, h in enumerate(spec.columns)}
    unknown = {key: h for key, h in named.items() if h and in_words(h) not in by_words}
    for key, heading in unknown.items() if rows else ():
        message = f"{spec.table} has no column '{heading}'. {suggestion(heading, headings)}"
        document.problem(("population", *key), message)
    if unknown or not rows:
        return []
    weight = by_words[in_words(spec.weight)] if spec.weight else None
    wanted = {by_words[in_words(heading)] for heading in spec.columns} or set(headings) - {weight}
    # A row may be drawn twice, and is there for its traits: real people's names stay behind.
    roles = {h: role_of(h) for h in headings}
    kept = [h for h in headings if h in wanted or roles[h] == "id"]
    kept = [h for h in kept if roles[h] not in ("name", "first", "middle", "last")]
    for trait in (trait for trait in spec.shares if by_words.get(in_words(trait)) in kept):
        document.problem(("population", "shares", trait), f"'{trait}' is in {spec.table} already.")
    if not weight and (likely := next(filter(_LIKE_A_WEIGHT.search, headings), None)):
        advice = f"If '{likely}' holds sampling weights, add `weight: {likely}`."
        document.notes.append(f"{spec.table}: every row had the same chance. {advice}")
    weights = _weights(rows, weight, document) if weight else [1.0] * len(rows)
    if not any(weights):
        document.problem(("population", "weight"), f"no row has a weight above 0 in '{weight}'.")
        return []
    chance = random.Random(f"{spec.seed} rows")
    order = chance.sample([n for n in range(len(rows)) if weights[n]], sum(map(bool, weights)))
    *ends, total = accumulate(weights[n] for n in order)
    first = chance.random()
    taken = [order[bisect(ends, (first + n) * total / spec.size)] for n in range(spec.size)]
    return [{heading: rows[n][0].get(heading, "") for heading in kept} for n in sorted(taken)]


def _weights(rows: Rows, heading: str, document: Document) -> list[float]:
    cells = [(prose(row.get(heading, "")), at) for row, at in rows]
    numbers, blank = numbers_in(cell for cell, _ in cells), []
    for cell, at in cells:
        if cell in GAPS or cell == "NA":
            blank.append(at)
        elif numbers.get(cell, -1) < 0:
            document.problem(at, f"'{cell[:40]}' is not a weight. Write a number such as 1.25.")
    if blank:
        document.notes.append(f"{blank[0]}: left out the {len(blank):,} rows without a weight.")
    return [max(numbers.get(cell, 0), 0) for cell, _ in cells]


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
