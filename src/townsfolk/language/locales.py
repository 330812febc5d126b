"""Languages by name, and their ways of writing a date."""

from __future__ import annotations

import re
from functools import cache

from townsfolk.language.terms import ENGLISH
from townsfolk.text import suggestion
from townsfolk.world.clock import MONTHS, WEEKDAYS

_BY_NUMBER = re.compile(r"(\d\d?) ?[月월] ?(\d\d?) ?[日号일]")
_HOUR = re.compile(
    r"(?<![\d:])(\d\d?)(?:[.:](\d\d))? ?(?:h(?:eures?)?|Uhr|uur|時|点|시)(\d\d)?(?![a-zà-ÿ])"
)


def language_named(name: str) -> str:
    """Its English name, from that or from a code such as fr or pt-BR."""
    known = _codes()
    code = re.split("[-_]", name.strip().lower())[0]
    for english, its_code in known.items():
        if name.strip().casefold() == english.casefold() or code == its_code:
            return english
    raise ValueError(f"'{name[:40]}' is no English name or code. {suggestion(name, known)}")


def with_english_dates(text: str, language: str) -> str:
    """So that a search can find the days and times in it."""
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
