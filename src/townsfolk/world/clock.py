"""Game time: naive datetimes, and times of day as minutes after midnight."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta

MINUTE = timedelta(minutes=1)
HOUR = timedelta(hours=1)
DAY = timedelta(days=1)
DAY_MINUTES = 24 * 60

# Spelt out here because strftime follows the machine's locale, and prompts must not.
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)

CLOCK = (
    r"(?:\b\d{1,2}(?:[:.]\d\d)?(?::00)?\s*[ap]\.?m|\b\d{1,2}:\d\d(?::00)?|\bnoon\b|\bmidnight\b)"
)
"""A pattern for an unambiguous time of day inside a sentence."""

_UNITS = {"d": DAY, "h": HOUR, "m": MINUTE, "w": 7 * DAY}
_SPAN = r"(\d{1,6}(?:\.\d+)?)\s*(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:inutes?|ins?)?)\s*"


def parse_clock(text: str) -> int:
    """Minutes after midnight from `18:00`, `6pm`, `6.30 p.m.`, `noon` or `midnight`."""
    plain = text.strip().lower()
    if plain in ("noon", "midnight"):
        return 12 * 60 if plain == "noon" else 0
    if match := re.fullmatch(r"(\d{1,2})(?:[:.h](\d\d))?(?::00)?\s*(?:([ap])\.?m\.?)?", plain):
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        if half and hour <= 12:
            hour = hour % 12 + (12 if half == "p" else 0)
        if minute < 60 and hour * 60 + minute <= DAY_MINUTES and (half != "a" or hour < 12):
            return (hour * 60 + minute) % DAY_MINUTES
    raise ValueError(f"'{text}' is not a time of day. Write it like 18:00 or 6pm.")


def first_time_of_day(start: datetime, text: str) -> datetime | None:
    """The first such time from `start` on, if `text` is only a time of day."""
    if not re.fullmatch(CLOCK, text.strip(), re.IGNORECASE):
        return None
    moment = midnight(start) + parse_clock(text) * MINUTE
    return moment + DAY * (moment < start)


def parse_span(text: str) -> timedelta:
    plain = text.strip().lower()
    if not re.fullmatch(f"(?:{_SPAN})+", plain):
        raise ValueError(f"'{text}' is not a length of time. Write it like 2d, 6h, 45m or 1d12h.")
    parts = (float(number) * _UNITS[unit[0]] for number, unit in re.findall(_SPAN, plain))
    return timedelta(seconds=round(sum(parts, timedelta()).total_seconds()))


def midnight(moment: datetime) -> datetime:
    return datetime.combine(moment.date(), time())


def say_clock(moment: datetime) -> str:
    minutes = f":{moment.minute:02}" if moment.minute else ""
    return f"{moment.hour % 12 or 12}{minutes}{'am' if moment.hour < 12 else 'pm'}"


def say_date(moment: datetime) -> str:
    return f"{WEEKDAYS[moment.weekday()]}, {MONTHS[moment.month - 1]} {moment.day}"


def say_part_of_day(moment: datetime) -> str:
    return (
        "morning" if 3 <= moment.hour < 12 else "afternoon" if 12 <= moment.hour < 17 else "evening"
    )


@dataclass(frozen=True)
class Hours:
    """A stretch of the day. `end` passes 1440 when it runs over midnight."""

    start: int
    end: int
    week: tuple[tuple[int, int] | None, ...] = ()
    """If days differ: the stretch that begins on each, from Monday. The above is the usual one."""

    @classmethod
    def between(cls, start: int, end: int) -> Hours:
        return cls(start, end if end > start else end + DAY_MINUTES)

    @classmethod
    def weekly(cls, days: Sequence[Hours | None]) -> Hours:
        """From Monday, with None for a day that has none."""
        week = tuple((day.start, day.end) if day else None for day in days)
        start, end = max((day for day in week if day), key=week.count)
        return cls(start, end, week if len(set(week)) > 1 else ())

    def on(self, weekday: int) -> Hours | None:
        stretch = self.week[weekday] if self.week else (self.start, self.end)
        return Hours(*stretch) if stretch else None

    def current_or_next(self, moment: datetime) -> tuple[datetime, datetime]:
        day = midnight(moment) - DAY
        while True:
            stretch = self.week[day.weekday()] if self.week else (self.start, self.end)
            if stretch and (end := day + stretch[1] * MINUTE) > moment:
                return day + stretch[0] * MINUTE, end
            day += DAY

    def include(self, moment: datetime) -> bool:
        return self.current_or_next(moment)[0] <= moment
