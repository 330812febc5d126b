"""Hours and times of day that name days, as in "Mon-Fri 9am-5pm, Sat 10am-2pm, closed Sundays"."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from townsfolk.language.weekdays import DAYS, days_in
from townsfolk.scenario.dates import could_be_either_half, parse_hours
from townsfolk.world.clock import WEEKDAYS, Hours, parse_clock

T = TypeVar("T")
Times = tuple[int | None, ...]
"""Minutes after midnight for each day from Monday, or None where the author gave none."""
_BETWEEN = re.compile(r"[,;|/&()\n]|\b(?:and|but)\b|(?=\b(?:except|not|closed)\b(?! *(?:$|[,;])))")
_SMALL_WORD = r"(?:\W|\b(?:on|at|from|open|only|every|the)\b)"
_FILLER = re.compile(rf"^{_SMALL_WORD}+|{_SMALL_WORD}+$")
_LONGEST = 400
_CLOSED = ("closed", "shut", "off", "day off", "none", "no", "except", "not")


@dataclass
class _Clause:
    days: set[int]
    value: str
    days_first: bool = False


def weekly_hours(written: object) -> Hours:
    text = _as_text(written)
    if not days_in(text):
        return parse_hours(text)
    if not any(week := _by_day(text, parse_hours, "Mon-Fri 9am-5pm, Sat 10am-2pm")):
        raise ValueError(f"'{text}' gives no hours. Write it like 9am-5pm, closed Sundays.")
    return Hours.weekly(week)


def weekly_times(written: object) -> Times:
    return _times(written, parse_clock)


def _times(written: object, parse: Callable[[str], int]) -> Times:
    text = _as_text(written)
    if not days_in(text):
        return (parse_clock(text),) * 7
    return tuple(_by_day(text, parse, "6:30am, weekends 9am", may_close=False))


def bedtimes(written: object) -> Times:
    def unambiguous(text: str) -> int:
        if could_be_either_half(text):
            raise ValueError(f"'{text}' could be morning or night. Write it like 10:30pm or 22:30.")
        return parse_clock(text)

    return _times(written, unambiguous)


def _as_text(written: object) -> str:
    """A list, or keys that are days, say the same as one line does."""
    if isinstance(written, dict):
        if wrong := [key for key in written if not days_in(str(key))]:
            raise ValueError(
                f"'{wrong[0]}' is not a day. Write it like Monday, Mon-Fri or weekends."
            )
        written = [f"{days} {_as_text(value or 'closed')}" for days, value in written.items()]
    text = "; ".join(map(_as_text, written)) if isinstance(written, list) else str(written)
    if len(text) > _LONGEST:
        raise ValueError(f"hours may have {_LONGEST} characters at most, not {len(text):,}.")
    return text


def _by_day(
    text: str, parse: Callable[[str], T], example: str, may_close: bool = True
) -> list[T | None]:
    """A value with no days is for all of them, and fewer days overrule more."""
    week: list[T | None] = [None] * 7
    said_for: dict[int, int] = {}
    for clause in sorted(_clauses(text, example), key=lambda c: -(len(c.days) or 8)):
        value = None if may_close and clause.value in _CLOSED else parse(clause.value)
        for day in sorted(clause.days or range(7)):
            if said_for.get(day) == len(clause.days) and week[day] != value:
                raise ValueError(f"'{text}' gives {WEEKDAYS[day]} twice. Give each day once.")
            week[day], said_for[day] = value, len(clause.days)
    return week


def _clauses(text: str, example: str) -> Sequence[_Clause]:
    """In "Tue, Thu 8am-1pm" and "8am-1pm Tue, Thu", a day that stands alone joins its list."""
    parts = []
    for part in _BETWEEN.split(text.lower()):
        value = _FILLER.sub("", DAYS.sub("", part))
        before = _FILLER.sub("", DAYS.split(part)[0])
        parts += [_Clause(days_in(part), value, not before)] * bool(value or days_in(part))
    clauses, alone = list[_Clause](), set[int]()
    for clause in (*parts, None):
        if clause and not clause.value:
            alone |= clause.days
            continue
        back = [c for c in clauses[-1:] if not c.days_first]
        on = [clause] if clause and (clause.days_first or not (clause.days or back)) else []
        if alone and (not (back or on) or (back and on and back[0].days)):
            raise ValueError(
                f"'{text}' does not say which days have which. Write it like {example}."
            )
        if alone:
            # In "6am, Sat, Sun 9am" the first time is for every other day.
            (joined := (on or back)[0]).days |= alone
            joined.days_first, alone = bool(on), set()
        clauses += filter(None, [clause])
    return clauses
