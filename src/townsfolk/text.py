"""Small rules about words and lists, and about the names that users give."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Iterable

from townsfolk.errors import InputError

# Thai, Lao, Burmese, Khmer, kana and Chinese characters are written without spaces.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
LETTER = rf"[^\W{UNSPACED}]"
WORD = re.compile(rf"{LETTER}+|[{UNSPACED}]")


def as_sentence(text: str) -> str:
    text = " ".join(text.split())
    closed = not text or text.rstrip('"”*)')[-1:] in tuple(".!?。！？")
    return text[:1].upper() + text[1:] + ("" if closed else ".")


def quoted(text: str) -> str:
    return '"' + text.replace('"', "'") + '"'


def words(text: str) -> list[str]:
    """Lower-case words, without possessive endings."""
    return WORD.findall(re.sub(r"['’]s\b", "", text.casefold()))


def unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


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
