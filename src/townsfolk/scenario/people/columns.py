"""From records to residents. A cell is a fact of the persona unless it plainly fits a key."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container, Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from townsfolk.language.weekdays import days_in
from townsfolk.scenario.document import Document
from townsfolk.scenario.files import folded
from townsfolk.scenario.furnishing import sounds_like_a_place
from townsfolk.scenario.people.flags import WORDS, Flags, flags_among
from townsfolk.scenario.people.grids import Record, Rows
from townsfolk.scenario.people.headings import in_words, meaning, role_of
from townsfolk.scenario.week import weekly_hours, weekly_times
from townsfolk.text import as_sentence
from townsfolk.world.clock import parse_clock

Entry = dict[str, Any]
GAPS = {"", *"- – — ? n/a N/a N/A #N/A nan NaN null NULL \\N".split()}
_LONGEST_ATTRIBUTE = 100
_NAMES, _PROSE = ("name", "first", "middle", "last"), ("persona", "goal", "habits")
_WRAPPERS = ("scratch", "demographics", "agent_config", "attributes")
# Any other bare number may be hours of sleep, or times a week.
_USUAL_HOURS = {"wakes": range(4, 13), "sleeps": range(19, 25), "dinner": range(16, 23)}
_AN_ANSWER = re.compile(
    r"(?i)[\W\d]+|yes|no|none|true|false|high|low|medium"
    r"|retired|student|remote|\S*employed|(?:full|part).?time"
)
_BANDS = re.compile("(?i)age.?(?:group|range|band|bracket)")
_AGE = re.compile(
    r"(?i)'?(\+?\d{1,6}(?:[.,]\d\d?|\.\d+)?(?:e\+?0?\d)?)(?: ?(?:-|–|—|to) ?(\d{1,3}))?"
    r"( ?\+| (?:or|and) (?:older|over|above|more))?(?: ?(?:y|yrs?|years?)(?: old)?)?"
)


def residents_from(
    rows: Rows, document: Document, places: Iterable[str] = (), *, attributes: bool = False
) -> Rows:
    """A name is empty where the record has none, and `gender` is there to help choose one."""
    rows = [(_unnested(record), at) for record, at in rows]
    columns = defaultdict[str, set[str]](set)
    for heading, value in (item for record, _ in rows for item in record.items()):
        columns[heading] |= {prose(value)} - GAPS
    roles, declared = _roles(columns, rows, document), set(map(folded, places))
    sites = {h: _places(h, columns[h], declared) for h in roles if roles[h] in ("home", "work")}
    declared |= {folded(text.split("/")[0]) for found in sites.values() for text in found}
    sites |= {h: _places(h, columns[h], declared) for h in roles if roles[h] == "knows"}
    # R writes NA for a gap, but among words it may be North America.
    worded = {h for h in roles if not roles[h] and all(text > "9" for text in columns[h])}
    notes = {h: f"{rows[0][1].path}: left out the column '{h}'." for h in roles if roles[h] == "id"}
    flagged = flags_among({h: columns[h] for h in roles if not roles[h]})
    people = []
    for record, at in rows:
        given = ((h, prose(value)) for h, value in record.items() if roles[h] != "id")
        rest = {h: text for h, text in given if text not in GAPS and (text != "NA" or h in worded)}
        entry: Entry = {}
        for heading in sorted(rest, key=meaning):
            role, text = roles[heading], rest[heading]
            if role in ("", *_PROSE, *entry):
                continue
            if not (value := _value(role, record[heading], text, sites.get(heading, ()))):
                kept = f"'{text[:40]}' is not plainly a `{role}`, so it stays in the persona."
                notes.setdefault(heading, f"{at}: {kept}")
                continue
            entry[role] = value
            if role != "gender" and not (role == "age" and any(_AGE.findall(text)[0][1:])):
                del rest[heading]
        rest |= {h: WORDS[rest[h]] for h in flagged if h in rest}
        if attributes:
            entry["attributes"] = _attributes(record, rest, roles)
        people.append((entry, rest, at))
    document.notes += notes.values()
    flags = Flags(flagged, [rest for _, rest, _ in people])
    return [(_described(entry, rest, flags), at) for entry, rest, at in people]


def _attributes(record: Record, rest: dict[str, str], roles: dict[str, str]) -> dict[str, str]:
    ids = {h: prose(record[h]) for h in record if roles[h] == "id" and not h.startswith("Unnamed")}
    facts = {h: text for h, text in rest.items() if roles[h] not in _PROSE}
    return {in_words(h): t for h, t in (ids | facts).items() if 0 < len(t) <= _LONGEST_ATTRIBUTE}


def _described(entry: Entry, rest: dict[str, str], flags: Flags) -> Entry:
    whole, first, middle, last = (entry.pop(part, "") for part in _NAMES)
    # Beside one half of a name, a column called "name" is the other half.
    halves = filter(None, (first, "" if first and last else whole, middle, last))
    entry["name"] = whole if first in whole and last in whole else " ".join(halves)
    rest |= {"name": whole} if whole not in entry["name"] else {}
    rest |= {"hours": entry.pop("hours")} if "hours" in entry and "work" not in entry else {}
    own = [h for h in rest if role_of(h) in _PROSE and not _AN_ANSWER.fullmatch(rest[h])]
    for key in _PROSE:
        parts = [rest.pop(h) for h in own if role_of(h) == key]
        entry[key] = " ".join(map(as_sentence, parts))
    entry["persona"] = " ".join([entry["persona"], *map(_fact, flags.facts(rest))]).strip()
    return entry


@lru_cache(maxsize=4096)
def _fact(cell: tuple[str, str] | str) -> str:
    if isinstance(cell, str):
        return cell
    return as_sentence(f"{in_words(cell[0])}: {cell[1]}")


def _roles(columns: dict[str, set[str]], rows: Rows, document: Document) -> dict[str, str]:
    """The key that each column fills. One that may hold the missing names is asked about."""
    roles = {h: re.sub("trait|text|someone", "", role_of(h)) for h in columns}
    # Single digits under "Age group" are its codes.
    roles |= {h: "" for h in roles if _BANDS.search(h) and all(len(t) < 2 for t in columns[h])}
    if "name" in roles.values() or not {"first", "last"} <= set(roles.values()):
        roles |= {h: "" for h in roles if h.lower() in ("first", "last")}
    if set(_NAMES) & set(roles.values()):
        return roles
    varied = (h for h in roles if len(columns[h]) > len(rows) / 2)
    for heading in (h for h in varied if role_of(h) == "someone"):
        if not any(
            t.count(" ") > 4 or "@" in t or _AN_ANSWER.fullmatch(t) for t in columns[heading]
        ):
            return roles | {heading: "name"}
    # Names come first among the words, or the personas begin with them.
    subjects = {t.split()[0] for h in roles if roles[h] == "persona" for t in columns[h]}
    titled = {h: [t for t in columns[h] if t.istitle() and t[-1].isalpha()] for h in roles}
    for n, heading in enumerate(filter(titled.get, roles)):
        names = [t for t in titled[heading] if (" " in t and not n) or t.split()[0] in subjects]
        if role_of(heading) in ("", "id") and len(names) > max(1, len(rows) / 2):
            advice = "If so, head it `name`. If not, add an empty column headed `name`."
            document.problem(rows[0][1], f"does the column '{heading}' hold their names? {advice}")
    return roles


def _places(heading: str, column: set[str], declared: set[str]) -> set[str]:
    """Where most of a column plainly names places, so does the rest."""
    ends = {"home": "/", "knows": "[/;]"}.get(role := role_of(heading), "$")
    sites = {t: re.split(ends, t)[0].strip() for t in column if not _AN_ANSWER.fullmatch(t)}
    home = role == "home"
    plain = {t for t, s in sites.items() if folded(s) in declared or sounds_like_a_place(s, home)}
    if "place" in heading.lower() or len(plain) > len(sites) / 2:
        return {text for text, site in sites.items() if "/" not in site}
    return plain


def _value(role: str, value: Any, text: str, places: Container[str]) -> Any:
    with suppress(ValueError):
        if role == "age" and (age := _AGE.fullmatch(text)):
            least = int(float(age[1].replace(",", ".")))
            return str((least + int(age[2] or least)) // 2)
        if role == "hours":
            return weekly_hours(text) and not re.fullmatch(r"[\d -]+", text) and text
        if role in ("wakes", "sleeps") and days_in(text):
            return weekly_times(text) and text
        if role in _USUAL_HOURS:
            usual = (parse_clock(text) // 60 or 24) in _USUAL_HOURS[role]
            return (usual or not re.fullmatch(r"[\d.]+", text)) and text
    if isinstance(value, dict) or role == "inventory":
        return isinstance(value, dict) and role == "inventory" and value
    listed = role == "memories" or (role == "knows" and (text in places or value != text))
    if listed and not _AN_ANSWER.fullmatch(text):
        return [*filter(None, value if isinstance(value, list) else re.split(" ?; ?", text))]
    return (role in (*_NAMES, "gender") or text in places) and text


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


def _unnested(record: Record) -> Record:
    """A record may keep its name and age one level down, as in {"profile": {"name": ...}}."""
    flat: Record = {}
    for heading, value in record.items():
        roles = set(map(role_of, value)) if isinstance(value, dict) else set()
        wrapper = role_of(heading) in ("name", "persona") or heading.lower() in _WRAPPERS
        if wrapper and roles & {"name", "first", "age", "persona"}:
            flat = flat | value | flat
        else:
            flat[heading] = value
    return flat
