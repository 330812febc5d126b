"""The number that an answer gives."""

from __future__ import annotations

import re

_NUMERAL = re.compile(r"\W{0,2}\d[\d.,]{0,24}\W{0,2}")
_NUMBER = re.compile(
    r"""["'*]*([-−–]?)[+$£€¥]?(-?)((?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+)[%€.!"'*]*"""
)
_ALTERED = re.compile(r"(?i)\b(?:half|dozen|hundred|thousand|grand|\w+illion|k|bn|not)\b")


def numeral_in(said: str) -> str:
    """Its one word of digits, or nothing if it has none or several."""
    numerals = [word for word in said.split() if any(map(str.isdigit, word))]
    return numerals[0] if len(numerals) == 1 and _NUMERAL.fullmatch(numerals[0]) else ""


def number_in(said: str) -> float | None:
    """That numeral's value, unless it can be read two ways or a word beside it alters it."""
    found = _NUMBER.fullmatch(numeral_in(said).rstrip(","))
    if not found or _ALTERED.search(said):
        return None
    return float(found[3].replace(",", "")) * (-1 if found[1] or found[2] else 1)
