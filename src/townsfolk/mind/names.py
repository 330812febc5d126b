"""Recognising the residents that a sentence speaks of."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from townsfolk.mind.identity import Identity
from townsfolk.text import WORD, finder, whole


class Roll:
    def __init__(self, residents: Iterable[Identity]) -> None:
        self._by_first_word: defaultdict[str, list[Identity]] = defaultdict(list)
        for resident in residents:
            for word in WORD.findall(resident.name)[:1]:
                self._by_first_word[word.casefold()].append(resident)
        # A speaker's topics are searched for names at every turn that it hears.
        self._mentions = lru_cache(maxsize=4096)(self._find_mentions)

    def named_in(self, text: str) -> list[str]:
        """By whole name, or by a first name that nobody else has."""
        return list(dict.fromkeys(name for name, _ in self._mentions(text)))

    def suggested_by(self, text: str) -> Iterator[Identity]:
        """Those whom `text` might name: a few, however large the town."""
        for word in WORD.findall(text):
            yield from self._by_first_word.get(word.casefold(), ())

    def shares_a_first_name(self, name: str) -> bool:
        return any(word.casefold() in self._by_first_word for word in WORD.findall(name)[:1])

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
            forms = [(p.name, p.name) for p in people]
            forms += [(p.name, p.first_name) for p in people if len(people) == 1]
            for name, form in sorted(forms, key=lambda pair: -len(pair[1])):
                said = text[word.start() : word.start() + len(form)]
                # "will" is no name, unless the writer uses no capitals at all.
                meant = said == form or (text.islower() and said == form.lower())
                if meant and finder(said).match(text, word.start()):
                    found.append((name, said))
                    break
        return found
