"""Finding the names of places in a sentence."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from townsfolk.language.terms import stem
from townsfolk.text import words
from townsfolk.world.places import Place

_POINTER = re.compile(
    r"\b(?:at|in|to|into|around|through|from|on(?= the )|visit(?:s|ing)?|opens|runs|frequents?)"
    r" (?=((?:[\w'’*-]+ ?){1,6}))",
    re.IGNORECASE,
)
_FILLER = frozenset({"the", "a", "an", "and", "of", "for", "room", "main", "local", "town"})
_PHRASE_ENDS = frozenset({"at", "in", "to", "on", "with", "about", "while", "by", "from", "for"})


def mentioned_place(text: str, places: Iterable[Place]) -> Place | None:
    """The first of `places` that `text` names in full, or else points to, as in "at the cafe"."""
    places = list(places)
    if named := named_places(text, places):
        return named[0]
    places = [place for place in places if not place.private]
    for pointer in _POINTER.finditer(text):
        phrase = words(pointer[1])
        end = next((i for i, word in enumerate(phrase) if word in _PHRASE_ENDS), len(phrase))
        # A bare lower-case word is more often a verb or a subject: "to store", "in green".
        if phrase[0] not in ("the", "a", "my", "her", "his") and pointer[1][0].islower():
            continue
        said = _stems(phrase[: min(end, 4)])
        fits = [len(said & _stems(_calls(place))) for place in places]
        if any(fits):
            return places[fits.index(max(fits))]
    return None


def named_places(text: str, places: Iterable[Place]) -> list[Place]:
    """Those whose whole name is in `text`, in the order that it names them."""
    spoken = f" {' '.join(words(text))} "
    found = []
    for place in places:
        name = _as_spoken(place.name)
        # A one-word name counts only with its capital: "Green" is a place, "green" a colour.
        if name in spoken and (" " in name.strip() or place.name in text):
            found.append((spoken.find(name), -len(name), place))
    return [place for *_, place in sorted(found, key=lambda entry: entry[:2])]


def without_name(text: str, place: Place) -> str:
    return re.sub(re.escape(place.name), "", text, flags=re.IGNORECASE)


@lru_cache(maxsize=2**16)
def _as_spoken(name: str) -> str:
    return f" {' '.join(words(name)).removeprefix('the ')} "


def _calls(place: Place) -> list[str]:
    return words(" ".join([place.name, *(room.name for room in place.rooms[:3])]))


def _stems(some: list[str]) -> set[str]:
    return {stem(word) for word in some if word not in _FILLER}
