"""Goods in speech: which are named, how many, and whether the words claim to hand any over."""

from __future__ import annotations

import re
from collections.abc import Iterable

from townsfolk.language.sentences import sentences
from townsfolk.language.terms import stem
from townsfolk.society.charter import MOST_OF_A_GOOD, Lot
from townsfolk.text import words

COINS = tuple(
    "gold coins coin money silver pence pennies shillings crowns "
    "dollars pounds euros credits cash".split()
)
_HANDS_OVER = re.compile(
    r"\b(?:here(?:'s|’s| is| are| you go)|(?:^|here, |just |please )(?:take|have)\b|for free"
    r"|(?:I|we)(?:'ll|’ll| will| can| shall|'ve| have|'m| am)?(?: \w+)? "
    r"(?:giv|gave|hand|lend|lent|pay|paid|throw|offer|spare)\w*(?: \w+)? (?:you|it|them|over|in)\b"
    r"|you can (?:have|take|keep)|(?:is|are|it's|they're)(?: all)? yours|on the house)",
    re.IGNORECASE,
)
_SOMETHING = re.compile(
    r"\b(?:it|this|these|them|some|one|everything|yours|free|go|house)\b|\d", re.I
)


_FIGURE = re.compile(
    r"[\d½¼¾]+|\b(?:half|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred"
    r"|thousand|(?:twen|thir|fou?r|fif|six|seven|eigh|nine)(?:teen|ty))\b",
    re.IGNORECASE,
)
_TERMS = re.compile(
    r"\b(?:charg|pric|cost|discount|sell|free|cheap|each|double|penn|pence|coin|gold|offer)",
    re.IGNORECASE,
)


def named_goods(text: str, goods: Iterable[str]) -> list[str]:
    said = f" {' '.join(map(stem, words(text)))} "
    found = ((said.find(f" {' '.join(map(stem, words(good)))} "), good) for good in goods)
    return [good for at, good in sorted(found) if at >= 0]


def claims_a_handover(spoken: str, goods: tuple[str, ...]) -> bool:
    """Only the rules hand things over, and only they may say so."""
    return any(
        _HANDS_OVER.search(sentence)
        and (named_goods(sentence, (*goods, *COINS)) or _SOMETHING.search(sentence))
        for sentence in sentences(spoken)
    )


def names_terms(remark: str) -> bool:
    """Once the rules have named a price, a remark may not name another."""
    return _TERMS.search(remark) is not None


def figures_in(text: str) -> set[str]:
    return {figure.lower() for figure in _FIGURE.findall(text)}


def amounts_in(goal: str, goods: list[str]) -> Lot:
    found = re.findall(r"\b(\d{1,3}(?:,\d{3})+|\d{1,15}) ((?:\w+ ?){1,3})", goal)
    named = ((named_goods(after, goods), int(number.replace(",", ""))) for number, after in found)
    return {some[0]: number for some, number in named if some and 0 < number <= MOST_OF_A_GOOD}
