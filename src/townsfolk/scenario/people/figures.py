"""The numbers in a table's column."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

from townsfolk.language.numbers import number_in

_DECIMAL_COMMA = re.compile(r"\b0,\d|\d,(?:\d\d?|\d{4,})\b|\.\d{3},\d")
_BETWEEN_THOUSANDS = re.compile(r"(?<=\d)[ '’](?=\d{3}\b)")
_WITH_AN_EXPONENT = re.compile(r"(?i)[-+]?\d{1,15}(?:\.\d{1,20})?e[-+]?\d{1,2}")


def numbers_in(column: Iterable[str]) -> dict[str, float]:
    """By cell, for those that hold only a number. 1,250 is a fraction only beside such as 0,98."""
    cells = {cell: unicodedata.normalize("NFKC", cell) for cell in column}
    cells = {cell: _BETWEEN_THOUSANDS.sub("", text) for cell, text in cells.items()}
    plain = [text for text in cells.values() if not any(map(str.isalpha, text))]
    has_decimal_commas = any(map(_DECIMAL_COMMA.search, plain))
    numbers = {}
    for cell, written in cells.items():
        text = written
        if has_decimal_commas:
            text = re.sub(r"(?<=\d)\.(?=\d{3}\b)", "", written).replace(",", ".")
        if _WITH_AN_EXPONENT.fullmatch(text):
            numbers[cell] = float(text)
        elif not any(map(str.isalpha, text)) and (number := number_in(text)) is not None:
            numbers[cell] = number
    return numbers
