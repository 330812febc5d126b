"""The day and time that words set for something, in English or in a town's own language."""

from __future__ import annotations

import re
from datetime import datetime, timedelta
from functools import cache

from townsfolk.language.terms import ENGLISH
from townsfolk.text import suggestion
from townsfolk.world import clock
from townsfolk.world.clock import DAY, MINUTE, MONTHS, WEEKDAYS

_MONTH = "|".join(f"{month[:3]}(?:{month[3:]}|\\.)?" for month in MONTHS)
_DATE = re.compile(
    rf"\b(?:(?P<month>{_MONTH}) (?:the )?(?P<day>\d\d?)(?:st|nd|rd|th)?\b(?!:| ?[ap]\.?m\b)"
    rf"|(?P<day_first>\d\d?)(?:st|nd|rd|th)? (?:of )?(?P<month_last>{_MONTH})(?!\w)"
    r"|\d{4}-(?P<iso_month>\d\d)-(?P<iso_day>\d\d)"
    r"|(?P<near>today|tonight|tomorrow|this (?:morning|afternoon|evening)))",
    re.IGNORECASE,
)
_PARTS_OF_DAY = {
    f"{day} {part}": hour
    for day in ("this", "tomorrow", "yesterday")
    for part, hour in (("morning", 10), ("afternoon", 15), ("evening", 19))
} | {"tonight": 19}
_WEEKDAY = re.compile(rf"\b({'|'.join(WEEKDAYS)})\b", re.IGNORECASE)
_TIMES = re.compile(
    rf"(?:\b(?P<bare>\d\d?) ?(?:to|-|–) ?(?=\d\d? ?[ap]))?(?P<start>{clock.CLOCK})"
    rf"(?:\.? ?(?:to|until|till|-|–) ?(?P<end>{clock.CLOCK}))?",
    re.IGNORECASE,
)
_BY_NUMBER = re.compile(r"(\d\d?) ?[月월] ?(\d\d?) ?[日号일]")
_HOUR = re.compile(
    r"(?<![\d:])(\d\d?)(?:[.:](\d\d))? ?(?:h(?:eures?)?|Uhr|uur|時|点|시)(\d\d)?(?![a-zà-ÿ])"
)


def time_set(text: str, now: datetime) -> tuple[datetime, timedelta] | None:
    """Its start, if `text` gives both a day and a time, and its length or else zero."""
    day, times = _day_in(text, now), _TIMES.search(text)
    if day is None or times is None:
        return None
    try:
        begins = clock.parse_clock(times["start"])
        ends = clock.parse_clock(times["end"] or times["start"])
        if times["bare"]:  # "5 to 7pm"
            begins, ends = begins - (begins - int(times["bare"]) * 60) % (12 * 60), begins
    except ValueError:
        return None
    return day + begins * MINUTE, (ends - begins) * MINUTE % DAY


def time_meant(text: str, now: datetime) -> datetime | None:
    """The time of day, or the part of one, that `text` names: today, unless it names a day."""
    part = re.search("|".join(_PARTS_OF_DAY), text, re.IGNORECASE)
    try:
        if times := _TIMES.search(text):
            minutes = clock.parse_clock(times["start"])
        elif part:
            minutes = 60 * _PARTS_OF_DAY[part[0].lower()]
        else:
            return None
    except ValueError:
        return None
    yesterday = re.search(r"\byesterday\b", text, re.IGNORECASE)
    day = clock.midnight(now - DAY) if yesterday else _day_in(text, now) or clock.midnight(now)
    return day + minutes * MINUTE


def speaks_of_time(text: str) -> bool:
    return any(pattern.search(text) for pattern in (_DATE, _WEEKDAY, _TIMES))


def language_named(name: str) -> str:
    """Its English name, from that or from a code such as fr or pt-BR."""
    known = _codes()
    code = re.split("[-_]", name.strip().lower())[0]
    for english, its_code in known.items():
        if name.strip().casefold() == english.casefold() or code == its_code:
            return english
    raise ValueError(f"'{name[:40]}' is no English name or code. {suggestion(name, known)}")


def with_english_dates(text: str, language: str) -> str:
    """So that the rules which find days and times can read them."""
    if language == ENGLISH:
        return text
    text = _BY_NUMBER.sub(lambda m: f" {MONTHS[(int(m[1]) - 1) % 12]} {m[2]} ", text)
    text = _HOUR.sub(lambda m: f" {m[1]}:{m[2] or m[3] or '00'} ", text)
    for theirs, english in _calendar_words(language):
        text = re.sub(rf"(?<!\w){re.escape(theirs)}(?!\w)", english, text, flags=re.IGNORECASE)
    # "5. Mai", "5 de mayo" and "1er mai".
    return re.sub(rf"(\d)(?:\.|er|º)? (?:de )?(?={'|'.join(MONTHS)})", r"\1 ", text)


@cache
def _codes() -> dict[str, str]:
    from babel import Locale, localedata

    names = Locale("en").languages.items()
    return {name: code for code, name in names if "_" not in code and localedata.exists(code)}


@cache
def _calendar_words(language: str) -> list[tuple[str, str]]:
    from babel import Locale

    locale = Locale(_codes()[language])
    found: dict[str, str] = {}
    for form in ("format", "stand-alone"):
        found |= {name: MONTHS[n - 1] for n, name in locale.months[form]["wide"].items()}
        found |= {name: WEEKDAYS[n] for n, name in locale.days[form]["wide"].items()}
    return sorted(found.items(), key=lambda pair: -len(pair[0]))


def _day_in(text: str, now: datetime) -> datetime | None:
    today = clock.midnight(now)
    dates = list(_DATE.finditer(text))
    if date := next((match for match in dates if not match["near"]), None):
        name = (date["month"] or date["month_last"] or "")[:3].title()
        month = int(date["iso_month"] or 1 + [month[:3] for month in MONTHS].index(name))
        number = int(date["day"] or date["day_first"] or date["iso_day"])
        # A date more than half a year ahead is taken to be the one that has passed.
        days = (today + ahead * DAY for ahead in range(183))
        return next((day for day in days if (day.month, day.day) == (month, number)), None)
    if dates:
        return today + DAY if dates[0]["near"].lower() == "tomorrow" else today
    if weekday := _WEEKDAY.search(text):
        return today + (WEEKDAYS.index(weekday[1].title()) - now.weekday()) % 7 * DAY
    return None
