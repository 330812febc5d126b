"""From a table's records to residents: known columns fill their keys, and the rest the persona."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from townsfolk.scenario.dates import parse_hours
from townsfolk.scenario.people.headings import in_words, role_of
from townsfolk.scenario.people.names import Namer
from townsfolk.scenario.people.tables import Record
from townsfolk.scenario.values import MAX_NAME, MAX_TEXT
from townsfolk.text import as_sentence, shorten
from townsfolk.world.clock import parse_clock

Entry = dict[str, Any]
_UNKNOWN = frozenset(("", "-", "–", "—", "?", "n/a", "#n/a", "na", "nan", "null", "\\n"))
_NAMES = ("name", "first", "middle", "last")
# A survey's "home" and "work" columns hold answers, not places.
_AN_ANSWER = re.compile(
    r"(?i)[\d.,]+|yes|no|none|true|false|own(?:s|ed|er)?|rent(?:s|ed|er)?|mortgage|retired"
    r"|student|remote|hybrid|private|(?:un|self.?)?employed|.*(?:full|part).?time"
)
_AGE = re.compile(
    r"(?i)'?([-+]?\d{1,6})(?:[.,]\d{1,2}|\.0+)?(?: ?(?:-|–|—|to) ?(\d{1,3}))?"
    r"( ?\+| (?:or|and) (?:older|over|above|more))?(?: ?(?:y|yrs?|years?)(?: old)?)?"
)


def resident_from(record: Record) -> Entry:
    """Its name is empty if the record has none, and `gender` is there to help choose one."""
    entry: Entry = {}
    texts: defaultdict[str, list[str]] = defaultdict(list)
    record = _unnested(record)
    for heading, value in record.items():
        role, text = role_of(heading), prose(value)
        # A column called "character" may hold a name, a number or a description.
        if role == "someone" and _could_be_a_name(text):
            role = role if any(role_of(other) in _NAMES for other in record) else "name"
        if role == "id" or (text.lower() in _UNKNOWN and not _is_name(role, text)):
            continue
        if role and role in _NAMES and not texts[role]:
            texts[role].append(text)
        elif role in ("persona", "goal", "habits"):
            texts[role].append(as_sentence(text))
        elif not role or role in entry or not _took(entry, role, value, text):
            texts["facts"].append(_fact(heading, text))
    whole, first, middle, last = ("".join(texts[part]) for part in _NAMES)
    # Beside one half of a name, a column called "name" is the other half.
    parts = (first, middle, last) if first and last else (first, whole, last)
    holds_all = whole and all(part in whole for part in (first, last))
    entry["name"] = whole if holds_all else " ".join(filter(None, parts))
    texts["persona"] += texts["facts"]
    for key in ("persona", "goal", "habits"):
        if texts[key]:
            entry[key] = shorten(" ".join(texts[key]), MAX_TEXT)
    return entry


def name_the_nameless(entries: list[Entry], namer: Namer) -> int:
    """Returns how many there were."""
    for entry in entries:
        namer.claim(entry["name"])
    nameless = sum(not entry["name"] for entry in entries)
    for entry in entries:
        gender = entry.pop("gender", "")
        entry["name"] = entry["name"] or namer.fresh(gender)
    return nameless


def prose(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        parts = [f"{in_words(k).lower()}: {text}" for k, v in value.items() if (text := prose(v))]
        return "; ".join(part.rstrip(".") for part in parts)
    if isinstance(value, list):
        items = list(filter(None, map(prose, value)))
        return (" " if all(item.endswith(".") for item in items) else ", ").join(items)
    return str(value)


@lru_cache(maxsize=4096)
def _fact(heading: str, text: str) -> str:
    return as_sentence(f"{in_words(heading)}: {text}")


def _could_be_a_name(text: str) -> bool:
    return text[:1].isalpha() and len(text.split()) <= 5 and len(text) <= MAX_NAME


def _is_name(role: str | None, text: str) -> bool:
    """Nan, Na and Null are people; NaN, NA and NULL are gaps."""
    return role in _NAMES and text.isalpha() and text.istitle()


def _unnested(record: Record) -> Record:
    """A record may keep its name and age one level down, as in {"profile": {"name": ...}}."""
    if dict not in map(type, record.values()):
        return record
    flat: Record = {}
    for heading, value in record.items():
        roles = set(map(role_of, value)) if isinstance(value, dict) else set()
        wrapper = role_of(heading) in ("name", "persona") or heading.lower() in _WRAPPERS
        if wrapper and roles & {"name", "first", "age", "persona"}:
            flat = flat | value | flat
        else:
            flat[heading] = value
    return flat


def _took(entry: Entry, role: str, value: Any, text: str) -> bool:
    """Fill the key that the column stands for. False if the persona should say it."""
    if role == "age" and (age := _AGE.fullmatch(_plain_number(text))):
        entry["age"] = str((int(age[1]) + int(age[2] or age[1])) // 2)
        return not (age[2] or age[3])
    if role == "gender":
        entry["gender"] = text
    elif role in ("memories", "knows") and not isinstance(value, dict):
        items = value if isinstance(value, list) else map(str.strip, text.split(";"))
        entry[role] = [item for item in items if item]
    elif role == "inventory" and isinstance(value, dict):
        entry[role] = value
    elif role in _FITS and isinstance(value, str) and _fits(_FITS[role], text):
        entry[role] = text
    return role in entry and role != "gender"


def _plain_number(text: str) -> str:
    """A spreadsheet may save 34 as 3.4E+01."""
    return f"{float(text):.0f}" if re.fullmatch(r"\d(?:\.\d+)?[eE]\+?0?\d", text) else text


def _fits(read: Callable[[str], object], text: str) -> bool:
    try:
        return read(text) is not False
    except ValueError:
        return False


def _is_place(text: str) -> bool:
    return len(text) <= MAX_NAME and not _AN_ANSWER.fullmatch(text)


_WRAPPERS = ("scratch", "demographics", "agent_config", "attributes")
_FITS: dict[str, Callable[[str], object]] = {
    "home": _is_place,
    "work": lambda text: _is_place(text) and "/" not in text,
    "hours": lambda text: not re.fullmatch(r"[\d -]+", text) and parse_hours(text),
    **dict.fromkeys(("wakes", "sleeps", "dinner"), parse_clock),
}
