"""The days of the week that a text names."""

import re

_DAY = (
    r"(?:mon|tues?|wed(?:nes|s)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?\b\.?"
    r"|(?:mo|tu|we|th|fr|sa|su)\b"
)
_SETS = {"weekday": range(5), "weekend": range(5, 7), "daily": range(7), "everyday": range(7)}
_FIRST_LETTERS = ("mo", "tu", "we", "th", "fr", "sa", "su")
DAYS = re.compile(
    rf"\b(?:(week ?days?|week ?ends?|daily|every ?day)\b"
    rf"|({_DAY})(?:\s*(?:[-–—]|to\b|thru\b|through\b|until\b)\s*({_DAY}))?)",
    re.IGNORECASE,
)


def days_in(text: str, shortest: int = 2) -> set[int]:
    """Monday is 0. In prose, where "sat" and "sun" are no days, give a `shortest` of 6."""
    days: set[int] = set()
    for several, first, last in DAYS.findall(text.lower()):
        if several:
            days.update(_SETS[several.replace(" ", "").removesuffix("s")])
        elif len(first) >= shortest:
            start, end = (_FIRST_LETTERS.index(day[:2]) for day in (first, last or first))
            days.update((start + n) % 7 for n in range((end - start) % 7 + 1))
    return days
