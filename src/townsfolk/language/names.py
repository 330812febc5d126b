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
            text = re.sub(f"{whole(said)}(?:['’]s)?", "", text, count=1)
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
                if meant and finder(said).match(text, word.start()):
                    found.append((name, said))
                    break
        return found


def first_name_of(name: str) -> str:
    """What a neighbour would say: "Ida" for Ida Marsh, but "Old Cobb" in full."""
    first = name.split()[0]
    return name if first.rstrip(".").lower() in _TITLES else first


@lru_cache(maxsize=4096)
def whole(name: str) -> str:
    """A pattern for a name that is no part of a longer word, in scripts that space their words."""
    before, after = (bool(re.match(LETTER, end)) for end in (name[:1], name[-1:]))
    return f"(?<!{LETTER})" * before + re.escape(name) + f"(?!{LETTER})" * after


@lru_cache(maxsize=2**15)
def finder(name: str) -> re.Pattern[str]:
    """`whole`, compiled. That is slow, and a large town has more names than `re` remembers."""
    return re.compile(whole(name))


def as_own(deed: str, name: str) -> str:
    """The books' "Ann, the reeve, fined Bo" as "I fined Bo" or "Ann, the reeve, fined me"."""
    deed = re.sub(rf"^{whole(name)}(?:, the [^,]+,)?(?= )", "I", deed)
    return re.sub(rf"{whole(name)}(?!['’]s)", "me", deed)


def has_name(text: str, name: str) -> bool:
    return name in text and finder(name).search(text) is not None


def invents_a_name(value: str, known: str) -> bool:
    """Whether it has a capitalised word, past its first, that is nowhere in `known`."""
    capitalised = re.findall(r"(?<=[^.!?] )[A-Z][a-z]{2,}", value)
    return not set(words(" ".join(capitalised))) <= set(words(known))
