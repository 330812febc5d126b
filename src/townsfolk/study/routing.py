"""How a question rests on earlier answers: whether it is asked, and which it quotes."""

from __future__ import annotations

import operator
import re
from collections.abc import Mapping
from dataclasses import dataclass

from townsfolk.language.numbers import number_in
from townsfolk.scenario.files import folded
from townsfolk.store.records import Record

BETWEEN = " | "
"""What parts the choices in an answer that has several."""
QUOTE = re.compile(r"\{+ ?([^{}]{1,500}?) ?\}+")
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_TEST = re.compile(r"(.+?) ?(!=|<=|>=|==?|<|>) ?(.+)")


@dataclass(frozen=True)
class Test:
    """Such as `owns = car | van` or `rating <= 2`."""

    name: str
    sign: str
    values: tuple[str, ...]

    @property
    def compares(self) -> bool:
        return self.sign in _COMPARISONS

    def passed_by(self, rows: Mapping[str, Record]) -> bool:
        """An answer that is missing passes no test."""
        row = rows[folded(self.name)]
        if row["answer"] is None:
            return False
        numbers = [number_in(value) for value in self.values]
        if self.compares:
            value, bound = row["value"], numbers[0] or 0
            return value is not None and _COMPARISONS[self.sign](value, bound)
        given = set(map(folded, picks_in(row)[: 1 if row["type"] == "ranking" else None]))
        same = not given.isdisjoint(map(folded, self.values))
        return (same or (row["value"] is not None and row["value"] in numbers)) == (
            self.sign == "="
        )


def picks_in(row: Record) -> list[str]:
    if row["type"] in ("several", "ranking"):
        return row["answer"].split(BETWEEN) if row["answer"] else []
    return [] if row["answer"] is None else [row["answer"]]


def tests_in(given: object) -> tuple[Test, ...]:
    """From `a = b`, from `{a: b}` or `{a: [b, c]}`, or from a list of these."""
    if isinstance(given, Test):
        return (given,)
    if isinstance(given, list | tuple):
        return tuple(test for one in given for test in tests_in(one))
    if isinstance(given, dict):
        lists = {name: one if isinstance(one, list) else [one] for name, one in given.items()}
        return tuple(Test(name, "=", tuple(map(str, values))) for name, values in lists.items())
    if not (found := _TEST.fullmatch(str(given).replace("≤", "<=").replace("≥", ">="))):
        raise ValueError(f"'{given}' is not a test. Write it like `drinks = tea` or `rating <= 2`")
    values = tuple(value.strip() for value in found[3].split("|"))
    test = Test(found[1], found[2].replace("==", "="), values)
    if test.compares and number_in(found[3]) is None:
        raise ValueError(f"'{test.sign}' needs one number after it, not '{found[3]}'")
    return (test,)


def quoting(question: str, rows: Mapping[str, Record]) -> str | None:
    """With each {name} filled in, or None if one of those answers is missing."""
    quoted = {
        found[0]: ", ".join(picks_in(rows[name]))
        for found in QUOTE.finditer(question)
        if (name := folded(found[1])) in rows
    }
    if not all(quoted.values()):
        return None
    return QUOTE.sub(lambda found: quoted.get(found[0], found[0]), question)
