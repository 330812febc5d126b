"""The checks that stand between a model's words and a resident's life."""

from __future__ import annotations

import re

from townsfolk.models.base import Blank, Prompt
from townsfolk.text import as_sentence

GERUND = "[a-z]+ing"
"""How an activity begins."""

_LONGEST_PHRASE, _LONGEST_SENTENCE = 140, 320
_NOT_A_RESIDENT = re.compile(
    r"\b(?:as an ai|language model|ai assistant|traceback|rate limit|api key|status code)\b"
    r"|^(?:error|exception|warning)\b|^(?:sure|certainly|okay)\W+here(?:'s| is| are)\b"
    r"|^here(?:'s| is| are) (?:a|an|the|your|some) (?:\w+ )?(?:response|answer|plan|list|line)"
    r"|\bi (?:can't|cannot|am unable to) (?:assist|comply|fulfil)|[{}<>`\x00-\x1f\ufffd]",
    re.IGNORECASE,
)
_DANGLING = re.compile(r"(?:\s+(?:and|or|at|in|on|to|for|with|of|the|a|an|while|from))+$")


class UnusableAnswerError(Exception):
    """The model must be asked again."""


def checked(answer: dict[str, str], prompt: Prompt) -> dict[str, str]:
    return {blank.name: _checked(answer.get(blank.name, ""), blank) for blank in prompt.blanks}


def _checked(value: str, blank: Blank) -> str:
    value = value.strip()
    if blank.choices:
        for choice in blank.choices:
            if choice.casefold() == value.casefold():
                return choice
        raise UnusableAnswerError
    longest = _LONGEST_SENTENCE * blank.sentences or _LONGEST_PHRASE
    worded = any(character.isalpha() for character in value)
    if not worded or not 2 < len(value) <= longest or _NOT_A_RESIDENT.search(value):
        raise UnusableAnswerError
    if not re.match(blank.opening, value, re.IGNORECASE):
        raise UnusableAnswerError
    return value


def activity(value: str) -> str:
    """A phrase that completes "She is ...", with no time of day of the model's own."""
    value = re.split(r" (?:at|from|until|by|around) \d| - |:", value)[0]
    return _DANGLING.sub("", (value[0].lower() + value[1:]).rstrip(". "))


def statement(value: str) -> str:
    if len(value.split()) < 3 or value.endswith("?"):
        raise UnusableAnswerError
    return as_sentence(value)
