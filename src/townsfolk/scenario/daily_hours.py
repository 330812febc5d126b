"""A resident's hours, from what its description says where its author gave none."""

from __future__ import annotations

import re

from townsfolk.world.clock import CLOCK, DAY_MINUTES, Hours, parse_clock

OFFICE_HOURS = Hours(9 * 60, 17 * 60)
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()
_WHEN = (
    rf"(?: (?:up|early|late))* (?:at|around|about|by) ({CLOCK}|\d\d?\b|(?:{'|'.join(_NUMBERS)})\b)"
)
# "Up at six" is rising, but "locks up at six" is not.
_CLAUSE = r"(?:^|[.,;] |\b(?:is|am|gets?|and|but|always|usually) )"
_WAKES = re.compile(rf"(?:\b(?:a?wakes?|rises?)|{_CLAUSE}up){_WHEN}", re.IGNORECASE)
_SLEEPS = re.compile(rf"\b(?:bed|sleeps?){_WHEN}", re.IGNORECASE)
_DINES = re.compile(rf"\b(?:dinner|supper|dines){_WHEN}", re.IGNORECASE)
# What leads up to a time that is somebody else's, or is denied.
_NOT_THEIRS = re.compile(
    r"(?:^(?:her|his|their|my|our) (?:(?!\b(?:she|he|they|i)\b).)*"
    r"|(?:(?:^|, |\b(?:and|but|while) )(?:her|his|their|my|our|\w+['’]s) "
    r"|\b(?:never|not|rarely|seldom|puts?|\w+n['’]t)\b)(?:(?!\b(?:and|but|so|she|he|they|i|who)\b)[^,])*)$"
)
# Looking for these first spares a large town most of its searches.
_CUES = {
    _WAKES: ("wake", "rise", "up a", "up by", "up early", "up late"),
    _SLEEPS: ("bed", "sleep"),
    _DINES: ("dinner", "supper", "dines"),
}


def waking_hours(text: str, work: Hours | None, wakes: int | None, sleeps: int | None) -> Hours:
    """What the text seems to say is dropped if the resident would then sleep through its shift."""
    rises = _stated(_WAKES, text, 3) if wakes is None else wakes
    retires = _stated(_SLEEPS, text, 19) if sleeps is None else sleeps
    stated = _completed(work, rises, retires)
    return stated if awake_for(stated, work) else _completed(work, wakes, sleeps)


def awake_for(awake: Hours, work: Hours | None) -> bool:
    if work is None:
        return True
    begins = awake.start + (work.start - awake.start) % DAY_MINUTES
    return begins + work.end - work.start <= awake.end


def _completed(work: Hours | None, wakes: int | None, sleeps: int | None) -> Hours:
    if wakes is None:
        wakes = 7 * 60 if sleeps is None else sleeps + 8 * 60
        if work and sleeps is None:
            wakes = min(work.start - 60, max(wakes, work.end - 15 * 60))
    if sleeps is None:
        sleeps = wakes + 16 * 60
        if work:
            done = wakes + (work.end - wakes) % DAY_MINUTES
            sleeps = min(max(sleeps, done + 30), wakes + 19 * 60)
    return Hours.between(wakes % DAY_MINUTES, sleeps % DAY_MINUTES)


def dinner_time(text: str) -> int:
    stated = _stated(_DINES, text, 12)
    return 18 * 60 if stated is None else stated


def times_in(text: str) -> list[int]:
    found = (_clock(match) for match in re.findall(CLOCK, text, re.IGNORECASE))
    return [minutes for minutes in found if minutes is not None]


def _stated(pattern: re.Pattern[str], text: str, earliest_hour: int) -> int | None:
    """A bare hour, as in "up at six", is the first such hour from `earliest_hour` on."""
    lowered = text.lower()
    if not any(cue in lowered for cue in _CUES[pattern]):
        return None
    if not (match := next(filter(_is_their_own, pattern.finditer(text)), None)):
        return None
    said = match[1].lower()
    minutes = (_NUMBERS.index(said) + 1) * 60 if said in _NUMBERS else _clock(said)
    bare = said in _NUMBERS or re.fullmatch(r"(?:[1-9]|1[0-2])(?::\d\d)?", said)
    if minutes is None or not bare:
        return minutes
    return (earliest_hour * 60 + (minutes - earliest_hour * 60) % (12 * 60)) % DAY_MINUTES


def _is_their_own(time: re.Match[str]) -> bool:
    before = time.string[max(0, time.start(1) - 200) : time.start(1)].lower()
    return not _NOT_THEIRS.search(re.split(r"[.!?;:] ", before)[-1])


def _clock(text: str) -> int | None:
    try:
        return parse_clock(text)
    except ValueError:
        return None
