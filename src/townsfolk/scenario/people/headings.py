"""What the usual headings of a table's columns mean."""

from __future__ import annotations

import re
from functools import lru_cache

from townsfolk.text import unaccented

_SPELLINGS = {
    "name": "name names fullname displayname charname "
    "nombre nombrecompleto nom nomcomplet nome naam navn namn имя фио 姓名 名前 氏名 名字 이름",
    "someone": "character resident person agent npc nickname",
    "first": "first firstname givenname forename fname prenom vorname voornaam",
    "middle": "middlename",
    "last": "last lastname surname familyname lname apellido apellidos nachname achternaam "
    "cognome sobrenome nomdefamille фамилия",
    "age": "age ageyears ageinyears ageyrs years yearsold agegroup agerange ageband agebracket "
    "edad alter eta idade leeftijd возраст 年龄 年齢 나이",
    "persona": "persona personas description desc bio biography background backstory about "
    "profile personality summary descripcion beschreibung описание 描述 简介 説明",
    "goal": "goal goals objective aim motivation autonomousgoal",
    "memories": "memories memory whisper whispers",
    "gender": "gender sex pronouns sexo sexe geschlecht пол 性别 性別",
    "id": "id uuid guid index idx row rowid no nr unnamed0",
    "trait": "occupation job jobtitle profession role education city country income religion",
    **{key: key for key in ("home", "habits", "hours", "wakes", "sleeps", "dinner", "knows")},
    "work": "work workplace",
    "inventory": "inventory",
}
_ROLES = {unaccented(word): role for role, all_ in _SPELLINGS.items() for word in all_.split()}
_OWNERS = "character resident person persona agent npc participant respondent customer client"
_WHOSE = ("", *(owner + ending for owner in _OWNERS.split() for ending in ("", "s")))


@lru_cache(maxsize=4096)
def role_of(heading: str) -> str | None:
    plain = re.sub(r"[\W_]", "", unaccented(re.sub(r"\(.*\)", "", heading[:100])).casefold())
    return next(filter(None, (_ROLES.get(plain.removeprefix(whose)) for whose in _WHOSE)), None)


@lru_cache(maxsize=4096)
def in_words(heading: str) -> str:
    """ "maritalStatus" and "MARITAL_STATUS" are both "Marital status"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|[_.\s-]+", " ", heading)
    return spaced.strip(" :").capitalize()
