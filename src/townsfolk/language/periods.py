"""The stretches of time that a text speaks of, read against the moment at which it was said."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from dateutil.relativedelta import relativedelta

from townsfolk.world.clock import (
    CLOCK,
    DAY,
    HOUR,
    MINUTE,
    MONTHS,
    WEEKDAYS,
    midnight,
    parse_clock,
    say_date,
)

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()
_COUNTS = {word: n for n, word in enumerate(_NUMBERS, 1)} | {"a": 1, "a couple of": 2}
_STEPS = {"last": -1, "past": -1, "this": 0, "next": 1}
_DAYS_AWAY = {"yesterday": -1, "last": -1, "today": 0, "this": 0, "tonight": 0, "tomorrow": 1}
_DAYS_AWAY |= {"the day before yesterday": -2, "the day after tomorrow": 2}
_PARTS_OF_DAY = {"morning": (3, 12), "afternoon": (12, 18), "evening": (17, 24), "night": (17, 30)}

_MONTH = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS)
_COUNT, _UNIT = rf"\d{{1,3}}|{'|'.join(_COUNTS)}", "day|week|month|year"
_PART = "|".join(_PARTS_OF_DAY)
_YEAR, _ORDINAL = r"(?:1[5-9]|2\d)\d\d", r"(?:st|nd|rd|th)?"
_EXPRESSION = re.compile(
    r"\b(?:(?P<bound>before|until|since|after) )?(?P<words>"
    rf"(?P<iso>{_YEAR}-\d\d-\d\d)"
    rf"|(?:(?:{'|'.join(WEEKDAYS)}),? )?(?:"
    rf"(?P<month>{_MONTH})\.? (?:the )?(?P<day>\d\d?){_ORDINAL}(?!:| ?[ap]\.?m\b)"
    rf"|(?P<day_first>\d\d?){_ORDINAL} (?:of )?(?P<month_last>{_MONTH}))(?:,? ?(?P<year>{_YEAR}))?"
    rf"|(?P<month_of>{_MONTH}),? (?:of )?(?P<its_year>{_YEAR})"
    rf"|(?P<count>{_COUNT}) (?P<ago>{_UNIT})s? ago"
    rf"|in (?P<count_ahead>{_COUNT}) (?P<ahead>{_UNIT})s?"
    rf"|the (?:last|past) (?:(?P<count_back>{_COUNT}) )?(?P<back>{_UNIT})s?(?! of\b)"
    rf"|(?<!the )(?P<step>last|this|next) (?P<unit>weekend|week|month|year)"
    r"|(?P<near>the day before yesterday|the day after tomorrow|yesterday|today|tonight|tomorrow"
    rf"|last(?= night)|this(?= (?:{_PART})))(?: (?P<part>{_PART}))?"
    rf"|(?:(?P<which>last|this|next) )?(?P<weekday>{'|'.join(WEEKDAYS)})"
    # A month's name alone may be a person's, or the verb.
    r"|(?(bound)|(?:(?P<which_month>last|next)|in|during|this|early|late|end of|week of) )"
    rf"(?:(?P<month_alone>{'|'.join(MONTHS)})"
    rf"(?<!this may)(?!['’]|,? (?:of )?{_YEAR}| \d)|(?P<year_alone>{_YEAR}))"
    r")\b",
    re.IGNORECASE,
)
_RELATIVE = ("ago", "ahead", "back", "unit", "near", "which", "which_month")
_HOURS = re.compile(rf"({CLOCK})(?:\.? ?(?:to|until|till|-|–) ?({CLOCK}))?", re.IGNORECASE)


@dataclass(frozen=True)
class Period:
    start: datetime
    end: datetime

    def __str__(self) -> str:
        first, last = self.start, self.end - MINUTE
        if self.end - first <= DAY:
            return say_date(first)
        month = MONTHS[first.month - 1]
        if self.end - first >= 365 * DAY and first.year == last.year:
            return str(first.year)
        if first.day == self.end.day == 1 and first.month == last.month:
            return f"{month} {first.year}"
        return f"{month} {first.day} to {MONTHS[last.month - 1]} {last.day}"


@dataclass(frozen=True)
class Mention:
    words: str
    periods: tuple[Period, ...]
    """Two if it could be the one before or the one to come, as "on Friday" can."""
    relative: bool = False
    """Whether the same words would mean another time on another day."""
    bound: str = ""
    """The word before it, such as "since", that makes it one end of a longer time."""


def mentions_in(text: str, said: datetime) -> list[Mention]:
    found = []
    for match in _EXPRESSION.finditer(text):
        try:
            periods = tuple(_periods({k: v.lower() for k, v in match.groupdict("").items()}, said))
        except (ValueError, OverflowError):
            continue  # "February 30" is no date.
        relative = any(match[part] for part in _RELATIVE)
        found.append(Mention(match["words"], periods, relative, (match["bound"] or "").lower()))
    return found


def periods_in(text: str, said: datetime) -> list[Period]:
    """With a time of day, they are narrowed to it. One that has no day is on the day it is said."""
    mentions = mentions_in(text, said)
    periods = [period for mention in mentions for period in _bounded(mention, said)]
    if not (hours := _HOURS.search(text)):
        return periods
    try:
        begins = parse_clock(hours[1]) * MINUTE
        length = (parse_clock(hours[2]) * MINUTE - begins) % DAY if hours[2] else MINUTE
    except ValueError:
        return periods
    return [
        period
        if period.end - period.start > DAY
        else Period(start := midnight(period.start) + begins, start + length)
        for period in periods or [_whole("day", said)]
    ]


def clocks_in(text: str) -> Iterator[int]:
    """The times of day that are written in figures, as minutes after midnight."""
    for match in re.finditer(CLOCK, text, re.IGNORECASE):
        with suppress(ValueError):
            yield parse_clock(match[0])


def without_periods(text: str) -> str:
    return " ".join(_HOURS.sub("", _EXPRESSION.sub("", text)).split())


def _bounded(mention: Mention, now: datetime) -> tuple[Period, ...]:
    """With a word such as "before" or "since", all the time on one side of the nearest."""
    if not (mention.bound and mention.periods):
        return mention.periods
    period = min(mention.periods, key=lambda period: abs(period.start - now))
    edge = period.start if mention.bound in ("before", "since") else period.end
    earlier = mention.bound in ("before", "until")
    return (Period(datetime.min, edge) if earlier else Period(edge, datetime.max),)


def _periods(said: dict[str, str], now: datetime) -> Iterator[Period]:
    if said["iso"]:
        yield _whole("day", datetime.fromisoformat(said["iso"]))
    elif name := said["month"] or said["month_last"]:
        day = int(said["day"] or said["day_first"])
        years = [int(said["year"])] if said["year"] else range(now.year - 1, now.year + 2)
        dates = [datetime(year, _month(name), 1) + (day - 1) * DAY for year in years]
        real = [_whole("day", date) for date in dates if date.day == day]
        yield from real if said["year"] else _either_side(real, now, "")
    elif said["month_of"]:
        yield _whole("month", datetime(int(said["its_year"]), _month(said["month_of"]), 1))
    elif said["month_alone"]:
        month = datetime(now.year, _month(said["month_alone"]), 1)
        around = [_whole("month", _moved(month, n, "year")) for n in (-1, 0, 1)]
        yield from _either_side(around, now, said["which_month"])
    elif said["year_alone"]:
        yield _whole("year", datetime(int(said["year_alone"]), 1, 1))
    elif said["weekday"]:
        this = _whole("week", now).start + WEEKDAYS.index(said["weekday"].title()) * DAY
        around = [_whole("day", _moved(this, n, "week")) for n in (-1, 0, 1)]
        yield from _either_side(around, now, said["which"])
    elif said["near"]:
        today = midnight(now) + _DAYS_AWAY[said["near"]] * DAY
        part = "night" if said["near"] == "tonight" else said["part"]
        begins, ends = _PARTS_OF_DAY.get(part, (0, 24))
        yield Period(today + begins * HOUR, today + ends * HOUR)
    elif said["unit"] == "weekend":
        week = _whole("week", _moved(now, _STEPS[said["step"]], "week"))
        yield Period(week.end - 2 * DAY, week.end)
    elif said["unit"]:
        yield _whole(said["unit"], _moved(now, _STEPS[said["step"]], said["unit"]))
    elif said["back"]:
        yield Period(midnight(_moved(now, -_count(said["count_back"]), said["back"])), now)
    elif said["ago"]:
        yield _whole(said["ago"], _moved(now, -_count(said["count"]), said["ago"]))
    else:
        yield _whole(said["ahead"], _moved(now, _count(said["count_ahead"]), said["ahead"]))


def _either_side(periods: list[Period], now: datetime, which: str) -> list[Period]:
    before = [period for period in periods if period.end <= now][-1:]
    after = [period for period in periods if period.start > now][:1]
    present = [period for period in periods if period.start <= now < period.end]
    return {"last": before, "next": after}.get(which) or present or [*before, *after]


def _whole(unit: str, moment: datetime) -> Period:
    """The day, week, month or year that holds `moment`. A week begins on Monday."""
    day = midnight(moment)
    start = {
        "day": day,
        "week": day - day.weekday() * DAY,
        "month": day.replace(day=1),
        "year": day.replace(month=1, day=1),
    }[unit]
    return Period(start, _moved(start, 1, unit))


def _moved(moment: datetime, count: int, unit: str) -> datetime:
    months = count * {"month": 1, "year": 12}.get(unit, 0)
    return moment + relativedelta(months=months, days=count * {"day": 1, "week": 7}.get(unit, 0))


def _count(word: str) -> int:
    return int(word) if word.isdecimal() else _COUNTS.get(word, 1)


def _month(name: str) -> int:
    return 1 + [month[:3].lower() for month in MONTHS].index(name[:3])
