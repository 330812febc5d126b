"""Recognising the people that a sentence speaks of."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from townsfolk.text import LETTER, WORD, words

_TITLES = frozenset(
    "mr mrs ms miss dr doctor prof professor sir lady lord father sister old young the".split()
)
_TWO_LETTERS = re.compile(LETTER * 2)
_TITLE_AFTER = re.compile(r"(?:, the [^,]+,)?(?= )")
_OWNS = ("'s", "’s")
ANY_PRONOUN = re.compile(r"\b(?:I|[Mm][ye]|[Yy]our?|[Ww]e|[Oo]ur|S?[Hh]e|They)\b")


class Names:
    def __init__(self, people: Iterable[str]) -> None:
        self._by_first_word: defaultdict[str, list[str]] = defaultdict(list)
        for name in people:
            for word in WORD.findall(name)[:1]:
                self._by_first_word[word.casefold()].append(name)
        # A speaker's topics are searched for names at every turn that it hears.
        self._mentions = lru_cache(maxsize=4096)(self._find_mentions)

    def named_in(self, text: str) -> list[str]:
        """By whole name, or by a first name that nobody else has."""
        return list(dict.fromkeys(name for name, _ in self._mentions(text)))

    def suggested_by(self, text: str) -> Iterator[str]:
        """Those whom `text` might name: a few, however large the town."""
        for word in WORD.findall(text):
            yield from self._by_first_word.get(word.casefold(), ())

    def shares_a_first_name(self, name: str) -> bool:
        """Someone with a title goes by it, so Dr. Lee shares none with Dr. Ward."""
        firsts = (self._by_first_word.get(word.casefold(), ()) for word in WORD.findall(name)[:1])
        mine = words(first_name_of(name))
        theirs = (words(first_name_of(other)) for others in firsts for other in others)
        return any(all(a == b for a, b in zip(mine, one, strict=False)) for one in theirs)

    def without_names(self, text: str) -> str:
        """Names outweigh everything else in an embedding, so gists are compared without them."""
        for _, said in self._mentions(text):
            if (start := next(_occurrences(text, said), None)) is not None:
                end = start + len(said)
                text = text[:start] + text[end + 2 * text.startswith(_OWNS, end) :]
        return " ".join(text.split())

    def _find_mentions(self, text: str) -> list[tuple[str, str]]:
        found = []
        for word in WORD.finditer(text):
            if not (people := self._by_first_word.get(word[0].casefold())):
                continue
            forms = [(name, name) for name in people]
            forms += [(name, first_name_of(name)) for name in people if len(people) == 1]
            for name, form in sorted(forms, key=lambda pair: -len(pair[1])):
                said = text[word.start() : word.start() + len(form)]
                # "will" is no name, unless the writer uses no capitals at all.
                meant = said == form or (text.islower() and said == form.lower())
                if meant and _stands_alone(text, said, word.start()):
                    found.append((name, said))
                    break
        return found


def first_name_of(name: str) -> str:
    """What a neighbour would say: "Ida" for Ida Marsh, but "Old Cobb" in full."""
    first = name.split()[0]
    return name if first.rstrip(".").lower() in _TITLES else first


def _stands_alone(text: str, name: str, start: int) -> bool:
    """Whether it is no part of a longer word, in scripts that space their words.

    A pattern for each name would be simpler, but a large town would spend its time compiling them.
    """
    end = start + len(name)
    joined_before = start and _TWO_LETTERS.match(text, start - 1)
    return not (joined_before or _TWO_LETTERS.match(text, end - 1))


def _occurrences(text: str, name: str) -> Iterator[int]:
    start = text.find(name) if name else -1
    while start >= 0:
        if _stands_alone(text, name, start):
            yield start
        start = text.find(name, start + len(name))


def as_own(deed: str, name: str) -> str:
    """The books' "Ann, the reeve, fined Bo" as "I fined Bo" or "Ann, the reeve, fined me"."""
    if deed.startswith(name) and (title := _TITLE_AFTER.match(deed, len(name))):
        deed = f"I{deed[title.end() :]}"
    for start in reversed([*_occurrences(deed, name)]):
        if not (rest := deed[start + len(name) :]).startswith(_OWNS):
            deed = f"{deed[:start]}me{rest}"
    return deed


def has_name(text: str, name: str) -> bool:
    return name in text and next(_occurrences(text, name), None) is not None


def invents_a_name(value: str, known: str) -> bool:
    """Whether it has a capitalised word, past its first, that is nowhere in `known`."""
    capitalised = re.findall(r"(?<=[^.!?] )[A-Z][a-z]{2,}", value)
    return not set(words(" ".join(capitalised))) <= set(words(known))
