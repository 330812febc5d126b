"""Goods in a text: which are named, and how many."""

from __future__ import annotations

import re
from collections.abc import Iterable

from townsfolk.language.terms import stem
from townsfolk.society.charter import MOST_OF_A_GOOD, Lot
from townsfolk.text import words

COINS = tuple(
    "gold coins coin money silver pence pennies shillings crowns "
    "dollars pounds euros credits cash".split()
)


def named_goods(text: str, goods: Iterable[str]) -> list[str]:
    said = f" {' '.join(map(stem, words(text)))} "
    found = ((said.find(f" {' '.join(map(stem, words(good)))} "), good) for good in goods)
    return [good for at, good in sorted(found) if at >= 0]


def amounts_in(goal: str, goods: list[str]) -> Lot:
    found = re.findall(r"\b(\d{1,3}(?:,\d{3})+|\d{1,15}) ((?:\w+ ?){1,3})", goal)
    named = ((named_goods(after, goods), int(number.replace(",", ""))) for number, after in found)
    return {some[0]: number for some, number in named if some and 0 < number <= MOST_OF_A_GOOD}
