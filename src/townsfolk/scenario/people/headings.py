"""What the usual headings of a table's columns mean."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from townsfolk.scenario.files import folded
from townsfolk.text import unaccented

_KEYS = "home hours wakes sleeps dinner knows inventory".split()
# Where a table has two headings for one key, the earlier spelling wins.
_SPELLINGS = {
    "name": "name names fullname displayname charname "
    "nombre nombrecompleto nom nomcomplet nome naam navn namn имя фио 姓名 名前 氏名 名字 이름",
    "first": "firstname givenname forename fname prenom vorname voornaam first",
    "middle": "middlename",
    "last": "lastname surname familyname lname apellido apellidos nachname achternaam "
    "cognome sobrenome nomdefamille фамилия last",
    "age": "age ageyears ageinyears ageyrs yearsold edad alter eta idade leeftijd возраст "
    "年龄 年齢 나이 agegroup agerange ageband agebracket",
    "persona": "persona personas description desc bio biography background backstory about "
    "profile personality summary descripcion beschreibung описание 描述 简介 説明",
    "goal": "goal goals objective aim motivation autonomousgoal",
    "memories": "memories memory whisper whispers",
    "gender": "gender sex pronouns sexo sexe geschlecht пол 性别 性別",
    "work": "workplace work",
    **{key: key for key in (*_KEYS, "habits")},
    "text": "text question questions questiontext",
    "someone": "character resident person agent npc nickname contact who 客户 顾客",
    "id": "id uuid guid index idx row rowid no nr unnamed caseid responseid respondent responder",
    "trait": "occupation job jobtitle profession role education city state region country income "
    "religion company",
}
_ROLES = {
    unaccented(word): (n, role)
    for role, all_ in _SPELLINGS.items()
    for n, word in enumerate(all_.split())
}
_OWNERS = "character|resident|persona?|agent|npc|participant|respondent|customer|client"
_KNOWN = re.compile(rf"(?:(?:{_OWNERS})s?)??({'|'.join(_ROLES)})")
# "Age (years)" is the age, and "Age (eldest child)" is not.
_NO_UNIT = re.compile(r"\((?!(?:in )?y(?:ea)?r|at (?:last|base|int)|\d|hh|time|opt|req|place)")


@lru_cache(maxsize=4096)
def meaning(heading: str) -> tuple[int, str]:
    """How far it is from its role's own spelling, and that role if it has one."""
    text = folded(unaccented(heading[:100]))
    plain = re.sub(r"\(.*\)|[\W_]|(?<=unnamed: )\d+", "", text)
    rank, role = _ROLES[known[1]] if (known := _KNOWN.fullmatch(plain)) else (0, "")
    if role in ("age", "id", "work", *_KEYS) and _NO_UNIT.search(text):
        return 0, ""
    return rank + 50 * ("(" in text) + 100 * (plain not in _ROLES), role


def role_of(heading: str) -> str:
    return meaning(heading)[1]


def known_headings(row: Iterable[str]) -> int:
    return len(set(map(role_of, row)) - {"", "id", "text"})


def weight(row: list[str]) -> int:
    """A name's column marks a header. Words such as Age and Work are answers too."""
    roles = set(map(role_of, row))
    named = "name" in roles or len(roles & {"first", "last", "someone", "persona"}) > 1
    return 10 * named + len(roles & {"age", "persona", "memories"})


@lru_cache(maxsize=4096)
def in_words(heading: str) -> str:
    """ "maritalStatus" and "MARITAL_STATUS" are both "Marital status"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|[_\s]+|(?<=[^\W\d])[.-]+(?=\w)", " ", heading)
    return spaced.strip(" :.").capitalize()
