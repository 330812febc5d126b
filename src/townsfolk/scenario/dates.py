"""Dates and times as people write them. An ambiguous one is refused, never guessed."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from dateutil import parser

from townsfolk.world.clock import CLOCK, MINUTE, WEEKDAYS, Hours, parse_clock

_HALF_A_DAY = 12 * 60


def parse_moment(text: str) -> datetime:
    """A whole date, with a time of day or else at midnight."""
    if re.fullmatch(r"[1-8]\d{3}-\d\d-\d\d[ T]\d\d:\d\d(?::\d\d)?", text):
        with suppress(ValueError):  # The usual spelling, of which a memory table has thousands.
            return datetime.fromisoformat(text)
    if re.search(r"\d(?:Z|\s*(?:UTC|GMT))$|:\d\d\s*[+-]\d\d:?\d\d$", text):
        raise ValueError(f"'{text}' has a time zone, and game time has none. Leave it out.")
    plain = re.sub(r"(?<=\d)T(?=\d)", " ", re.sub(r"(?<=:\d\d)\.0+$", "", text))
    seconds = re.search(r"(?<=\d:\d\d):([0-5]\d)\b", plain)
    plain = plain[: seconds.start()] + plain[seconds.end() :] if seconds else plain
    clock = re.search(CLOCK, plain, re.IGNORECASE)
    day = plain.replace(clock[0], " ") if clock else plain
    day_first = (False,) if re.match(r"\s*\d{4}", day) else (False, True)
    try:
        # Read against two unlike defaults, a date with a part missing gives two results.
        readings = [
            {parser.parse(day, dayfirst=first, default=default) for default in _DEFAULTS}
            for first in day_first
        ]
    except (ValueError, OverflowError):
        readings = []
    if not readings or len(readings[0]) > 1 or not 1000 <= min(readings[0]).year <= 9000:
        raise ValueError(f"'{text}' is not a date and time. Write it like 2026-05-04 18:00.")
    first, *others = sorted(set.union(*readings))
    if others:
        raise ValueError(
            f"'{text}' is ambiguous. Write {first:%Y-%m-%d} or {others[0]:%Y-%m-%d}, year first."
        )
    moment = first.replace(tzinfo=None) + (parse_clock(clock[0]) if clock else 0) * MINUTE
    return moment.replace(second=int(seconds[1])) if seconds else moment


def parse_hours(text: str) -> Hours:
    ends = re.split(r"\s*(?:[-–—]|\bto\b|\buntil\b)\s*", text.strip().lower())
    if len(ends) != 2:
        raise ValueError(f"'{text}' is not a range of hours. Write it like 08:00-20:00.")
    start, end = map(parse_clock, ends)
    opens, closes = map(could_be_either_half, ends)
    on_24_hours = start >= 13 * 60 and "m" not in ends[0]
    # "9:00-5:30" could be a working day or most of a night, and "1-5pm" lacks half of itself.
    overnight = closes and not on_24_hours and end <= start < end + _HALF_A_DAY
    late = end + 2 * _HALF_A_DAY * (end <= start)
    halved = opens and "m" in ends[1] and start < _HALF_A_DAY < late - start
    if overnight or halved or (opens and closes and start < 5 * 60):
        raise ValueError(f"'{text}' is ambiguous. Write it like 9am-5pm or 09:00-17:00.")
    return Hours.between(start, end)


def could_be_either_half(clock: str) -> bool:
    """Such as 6:30. With am or pm, or a leading zero, it could not."""
    return bool(re.fullmatch(r"(?:[1-9]|1[0-2])(?:[:.]\d\d){0,2}", clock))


def write_moment(moment: datetime) -> str:
    return moment.isoformat(" ", "seconds" if moment.second else "minutes")


def write_clock(minutes: int) -> str:
    return f"{minutes // 60 % 24:02}:{minutes % 60:02}"


def write_hours(hours: Hours) -> str:
    return _write(hours, lambda day: f"{write_clock(day.start)}-{write_clock(day.end)}")


def write_times(awake: Hours) -> dict[str, str]:
    return {
        "wakes": _write(awake, lambda day: write_clock(day.start)),
        "sleeps": _write(awake, lambda day: write_clock(day.end)),
    }


def _write(hours: Hours, word: Callable[[Hours], str]) -> str:
    if len(set(week := [(day := hours.on(n)) and word(day) for n in range(7)])) == 1:
        return word(hours)
    runs = ((said, [*days]) for said, days in itertools.groupby(range(7), week.__getitem__))
    ends = ((said, dict.fromkeys(WEEKDAYS[n][:3] for n in (d[0], d[-1]))) for said, d in runs)
    return ", ".join(f"{'-'.join(days)} {said}" for said, days in ends if said)


_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3))
