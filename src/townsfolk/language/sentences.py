"""Where sentences end."""

from __future__ import annotations

import re
from itertools import pairwise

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


def shorten(text: str, limit: int) -> str:
    """At most `limit` characters, ending on a sentence or else on a word."""
    if len(text) <= limit:
        return text
    ends = [end for end in sentence_ends(text[: limit + 1]) if limit // 3 <= end <= limit]
    return text[: ends[-1]] if ends else text[: limit - 1].rsplit(" ", 1)[0] + "…"


def start_of(text: str, count: int) -> str:
    """Its first words, always leaving some for the model."""
    some = text.split()
    return " ".join(some[: max(1, min(count, len(some) - 1))]).rstrip(".,")
