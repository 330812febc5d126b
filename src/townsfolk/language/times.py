"""The forms in which a model may give a day and an hour, and the moment that they come to."""

from __future__ import annotations

from datetime import datetime, timedelta

from townsfolk.language.periods import clocks_in, mentions_in
from townsfolk.world.clock import DAY, MINUTE, MONTHS, WEEKDAYS, midnight, parse_clock, say_clock

UNSAID = "not said"
_PARTS_OF_DAY = {"morning": "10am", "noon": "12pm", "afternoon": "3pm", "evening": "7pm"}
_PARTS_OF_DAY |= {"night": "8pm"}
_DATES_OFFERED = 45


def days_from(now: datetime, words: str) -> dict[str, datetime]:
    """Days as people say them. Asked to find one in a calendar, a small model is often wrong."""
    today = midnight(now)
    away = {"yesterday": -1, "today": 0, "tomorrow": 1, "the day after tomorrow": 2}
    away |= {f"in {count} days": n for n, count in enumerate("two three four five six".split(), 2)}
    away |= {"in a week": 7, "in two weeks": 14}
    for number, name in enumerate(WEEKDAYS):
        ahead = number - now.weekday()
        away |= {name: ahead % 7, f"next {name}": ahead % 7 or 7, f"{name} next week": ahead + 7}
    written = (mention.periods[-1] for mention in mentions_in(words, now) if mention.periods)
    dates = [today + n * DAY for n in range(_DATES_OFFERED)]
    dates += [midnight(period.start) for period in written if period.end - period.start == DAY]
    days = {name: today + n * DAY for name, n in away.items()}
    return days | {f"{MONTHS[date.month - 1]} {date.day}": date for date in dates}


def hours_in(words: str) -> list[str]:
    """Each quarter of an hour, each part of the day, and any time given in figures."""
    minutes = sorted({*range(0, 24 * 60, 15), *clocks_in(words)})
    return [*(say_clock(datetime.min + n % (24 * 60) * MINUTE) for n in minutes), *_PARTS_OF_DAY]


def resolved(
    day: datetime | None, hour: str, now: datetime, otherwise: datetime | None = None
) -> datetime | None:
    """What is not said is as in `otherwise`, or else the evening, or the next such hour."""
    if day is None and hour == UNSAID:
        return otherwise
    usual = say_clock(otherwise) if otherwise else "evening"
    start = (day or midnight(otherwise or now)) + _since_midnight(usual if hour == UNSAID else hour)
    return start + DAY if day is None and start < now else start


def length_until(start: datetime, hour: str) -> timedelta | None:
    return None if hour == UNSAID else (midnight(start) + _since_midnight(hour) - start) % DAY


def _since_midnight(hour: str) -> timedelta:
    return parse_clock(_PARTS_OF_DAY.get(hour, hour)) * MINUTE
