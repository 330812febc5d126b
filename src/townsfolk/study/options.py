"""A question's choices, range and points, from the text that its author wrote."""

from __future__ import annotations

import re

from townsfolk.scenario.files import folded

RANGE = re.compile(r"([-−–+]?\d{1,12}) ?(?:-|–|—|to|\.\.) ?([-−–+]?\d{1,12})")
_VALUE = r"([-−–+]?[$£€¥]?\d{1,12}(?:,\d{3})*(?:\.\d+)?)"
# 3, 3+, $3, "3 or more", "1 = poor", "1 (poor)", "poor (1)" and "poor = 1"; not "1-2" or "1 day".
_POINT = re.compile(
    rf"\(?{_VALUE}(?: ?[+%€]?$| or | stars?$| ?[-–—=:.()] ?[^\W\d])|\D+[(\[=:] ?{_VALUE}[)\]]?$"
)
_OFF_THE_SCALE = re.compile(
    r"\b(?:(?:don.?t|do not) know|not sure|unsure|no (?:opinion|answer)|n/a|not applicable"
    r"|(?:prefer|rather) not|can.?t say|refused)\b"
)
NONE_OF_THEM = re.compile(r"(?:none|neither|nothing)(?: of (?:these|them|those|the above))?")


def choices_in(value: object) -> object:
    """Parted by the first of | ; / and the comma that is not part of a choice."""
    if not isinstance(value, str):
        return value
    marks = [r"\|", ";", " / ", r"(?<!\d),|,(?!\d{3}\b)", r"(?i)(?<!\bn)/|/(?!a\b)"]
    found = (mark for mark in marks if re.search(mark, value))
    mark = next(found, ",") if value.strip("0123456789,") else ","
    if mark == " / " and ", " in value:
        raise ValueError("both / and commas could part these choices. Put | between them")
    return [choice.strip() for choice in re.split(mark, value) if choice.strip()]


def range_in(value: object) -> object:
    if not isinstance(value, str):
        return value
    if ends := RANGE.fullmatch(value):
        return tuple(end.replace("−", "-").replace("–", "-") for end in ends.groups())
    raise ValueError(f"'{value}' is not a range. Write it like 1 to 5")


def points_of(choices: tuple[str, ...]) -> list[float | None]:
    """A point that is a number has that value. The others keep step with those, or count from 1."""
    if choices[2:] and _OFF_THE_SCALE.search(folded(choices[-1])):
        return [*points_of(choices[:-1]), None]
    found = {n: _POINT.match(folded(choice)) for n, choice in enumerate(choices)}
    signs = str.maketrans("−–", "--", ",$£€¥")
    stated = {n: float((m[1] or m[2]).translate(signs)) for n, m in found.items() if m}
    if len(set(stated.values())) == len(choices):
        return [int(value) if value.is_integer() else value for value in stated.values()]
    for step in (1, -1):
        if len(firsts := {value - step * n for n, value in stated.items()} or {1}) == 1:
            return [int(min(firsts)) + step * n for n in range(len(choices))]
    raise ValueError(
        "give each point of this scale its number, as in `0 = never`, or use `type: choice`"
    )
