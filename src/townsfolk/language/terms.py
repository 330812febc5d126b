"""The terms by which a text is found: stems, or characters where words have no spaces."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

from townsfolk.text import UNSPACED, unaccented, words

ENGLISH = "English"
SMALL_WORDS = frozenset(
    "a an the and or but of to in on at for from with by about as is are was were be been being "
    "am has have had will would do does did that this there it its i me my you your he she his her "
    "they their we our who what s m ll ve re d t so some any very really just also".split()
)
_UNSEARCHED = SMALL_WORDS | {"when", "where", "which", "why", "how", "doing", "done", "up"}
# Korean has spaces, but joins its particles to the word before.
_BY_CHARACTER = f"{UNSPACED}\uac00-\ud7a3"
# Python takes the vowel signs of Indian scripts for punctuation.
_WORD = re.compile(
    rf"([{_BY_CHARACTER}]+)|((?:[^\W_{_BY_CHARACTER}]|[\u0900-\u0963\u0970-\u0dff])+)"
)
_SPEAKER = re.compile(r'(\w+)[^:：".!?“]{0,40}[:："“]')


def terms(text: str, language: str) -> list[str]:
    found: list[str] = []
    for run, word in _WORD.findall(unicodedata.normalize("NFKC", text).casefold()):
        if run:
            found += [*run, *map("".join, pairwise(run))]
        elif word not in _UNSEARCHED:
            found.append(stem(word, language))
    return found


# A speaker's topics are compared with every turn that it hears.
@lru_cache(maxsize=4096)
def stems(text: str, language: str = ENGLISH) -> frozenset[str]:
    return frozenset(stem(word, language) for word in words(text) if word not in SMALL_WORDS)


def speaker_of(text: str) -> str | None:
    """The first word of a label such as `Ann:` or `Ann said, "`, if the text begins with one."""
    label = _SPEAKER.match(text)
    return label[1].casefold() if label else None


@lru_cache(maxsize=2**16)
def stem(word: str, language: str = ENGLISH) -> str:
    import snowballstemmer  # type: ignore[import-untyped]

    # A stemmer keeps state while it works, so threads cannot share one.
    if (name := language.lower()) in snowballstemmer.algorithms():
        word = snowballstemmer.stemmer(name).stemWord(word)
    return unaccented(word)
