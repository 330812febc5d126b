"""Sentences: where they end, and whether a model's are one turn, in character and new."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from townsfolk.language.terms import stems
from townsfolk.text import words

MORE_THAN_A_PHRASE = re.compile(r"[!?]\s+\w")
# One or two words and a colon, where a sentence or a quotation has just ended.
_ANY_LABEL = r"""(?<=[.!?…"”])\s+[^\W\d]\w*(?: \w+)?:[\s"“]"""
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


def statements(text: str) -> list[str]:
    """The sentences that do not end in a question mark."""
    return [one for one in sentences(text) if not one.rstrip('!"”」').endswith(("?", "？"))]


def shorten(text: str, limit: int) -> str:
    """At most `limit` characters, ending on a sentence or else on a word."""
    if len(text) <= limit:
        return text
    ends = [end for end in sentence_ends(text[: limit + 1]) if limit // 3 <= end <= limit]
    return text[: ends[-1]] if ends else text[: limit - 1].rsplit(" ", 1)[0] + "…"


def own_turn(spoken: str, *names: str) -> str:
    """The words before any speaker's label, where a model has gone on to write the next turn."""
    # Names are slow to compile into a pattern, and most lines have no colon.
    named = (rf"(?<!\w){re.escape(name)} ?:" for name in names if ":" in spoken)
    return re.split("|".join([*named, _ANY_LABEL]), spoken, flags=re.IGNORECASE)[0].strip(' "“”')


def conveys(spoken: str, news: str, language: str) -> bool:
    """Whether the words hold something of the news besides a name."""
    telling = stems(re.sub(r"^(?:[A-Z]\S* )+", "", news), language)
    return not telling or not telling.isdisjoint(stems(spoken, language))


def repeats(sentence: str, said: Sequence[str]) -> bool:
    mine = _triples(sentence)
    return bool(mine) and any(len(mine & _triples(old)) >= 0.6 * len(mine) for old in said)


def _triples(text: str) -> set[tuple[str, ...]]:
    spoken = words(text)
    return {tuple(spoken[i : i + 3]) for i in range(len(spoken) - 2)}


def is_clause(phrase: str, opening: str) -> bool:
    """Whether it is one clause, and its first word matches `opening`."""
    several = re.search(r"[!?]|:(?!\d)", phrase) or len(sentences(phrase)) > 1
    return not several and bool(re.match(rf"{opening}(?: |\.?$)", phrase, re.IGNORECASE))
