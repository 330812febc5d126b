"""Small rules about English sentences, and about the names and words that users give."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from townsfolk.errors import InputError

# Thai, Lao, Burmese, Khmer, kana and Chinese characters are written without spaces.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
LETTER = rf"[^\W{UNSPACED}]"
WORD = re.compile(rf"{LETTER}+|[{UNSPACED}]")
_STOP = re.compile(r"[.!?]+[\"”*]?(?=\s|$)|[。！？]+[\"”」]?")
_ABBREVIATION = re.compile(r"(?:\b(?:Mrs?|Ms|Dr|St|Prof|Feb|vs)|\b(?!I\b)[A-Z]|\b[ap]\.m)$")


def sentence_ends(text: str) -> list[int]:
    """The offset after each sentence's closing mark."""
    ends = []
    for stop in _STOP.finditer(text):
        before, after = text[: stop.start()], text[stop.end() :]
        abbreviated = stop.group() == "." and _ABBREVIATION.search(before[-8:])
        if not abbreviated or (before.endswith(".m") and not after[1:2].islower()):
            ends.append(stop.end())
    return ends


def sentences(text: str) -> list[str]:
    cuts = [0, *sentence_ends(text), len(text)]
    return [part for a, b in pairwise(cuts) if (part := text[a:b].strip())]


def as_sentence(text: str) -> str:
    text = " ".join(text.split())
    closed = not text or text.rstrip('"”*)')[-1:] in tuple(".!?。！？")
    return text[:1].upper() + text[1:] + ("" if closed else ".")


def words(text: str) -> list[str]:
    """Lower-case words, without possessive endings."""
    return WORD.findall(re.sub(r"['’]s\b", "", text.casefold()))


@lru_cache(maxsize=4096)
def whole(name: str) -> str:
    """A pattern for a name that is no part of a longer word, in scripts that space their words."""
    before, after = (bool(re.match(LETTER, end)) for end in (name[:1], name[-1:]))
    return f"(?<!{LETTER})" * before + re.escape(name) + f"(?!{LETTER})" * after


@lru_cache(maxsize=2**15)
def finder(name: str) -> re.Pattern[str]:
    """`whole`, compiled. That is slow, and a large town has more names than `re` remembers."""
    return re.compile(whole(name))


def unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def shorten(text: str, limit: int) -> str:
    """At most `limit` characters, ending on a sentence or else on a word."""
    if len(text) <= limit:
        return text
    ends = [end for end in sentence_ends(text[: limit + 1]) if limit // 3 <= end <= limit]
    return text[: ends[-1]] if ends else text[: limit - 1].rsplit(" ", 1)[0] + "…"


def listed(items: Iterable[str]) -> str:
    *first, last = list(items) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest of `known`, or lists some when none is near."""
    by_fold = {name.casefold(): name for name in known}
    near = [name for name in by_fold if wrong and wrong.casefold() in name]
    near = near[:5] or difflib.get_close_matches(wrong.casefold(), by_fold, n=3)
    if near:
        return "Did you mean " + " or ".join(f"'{by_fold[name]}'" for name in near) + "?"
    names = list(by_fold.values())
    more = f" and {len(names) - 12} more" if len(names) > 12 else ""
    return f"Choose from: {', '.join(names[:12])}{more}." if names else "There are none."


def one_called(name: str, names: Iterable[str], sort: str) -> str:
    """A whole name in any case, or a part that only one of them has."""
    names, said = list(names), words(unaccented(name))
    exact = [known for known in names if known.casefold() == name.strip().casefold()]
    found = exact or [
        known for known in names if said and set(said) <= set(words(unaccented(known)))
    ]
    if len(found) == 1:
        return found[0]
    if found:
        raise InputError(f"More than one {sort} is called '{name}'. {suggestion('', found)}")
    # A misspelt first name is nowhere near the whole name, but is near a part of it.
    near = {
        known: sum(bool(difflib.get_close_matches(word, words(known), 1, 0.7)) for word in said[:5])
        for known in names
    }
    best = sorted(filter(near.get, names), key=lambda known: (-near[known], len(known)))[:3]
    hint = f"Did you mean {' or '.join(map(repr, best))}?" if best else suggestion(name, names)
    nothing = "Nobody" if sort == "resident" else f"No {sort}"
    raise InputError(f"{nothing} is called '{name[:100]}'. {hint}")


def several(given: str | Iterable[str]) -> list[str]:
    """One string stands for a list of one, and not for its letters."""
    return [given] if isinstance(given, str) else list(given)


def one_line(text: str, sort: str, longest: int = 1000) -> str:
    """What a user typed, without line breaks or anything that could not be stored."""
    plain = " ".join(text.replace("\0", " ").encode(errors="replace").decode().split())
    if not 0 < len(plain) <= longest:
        raise InputError(f"The {sort} must have 1 to {longest:,} characters, not {len(plain):,}.")
    return plain
