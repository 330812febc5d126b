"""The checks that stand between a model's words and a resident's life."""

from __future__ import annotations

from townsfolk.language.activities import as_gerund
from townsfolk.language.numbers import numeral_in
from townsfolk.language.sentences import MORE_THAN_A_PHRASE, NOT_A_RESIDENT
from townsfolk.models.base import Blank, Prompt
from townsfolk.text import as_sentence, words

_LONGEST_PHRASE, _LONGEST_SENTENCE = 140, 320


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
    if blank.number:
        plain = len(value) <= _LONGEST_SENTENCE and not NOT_A_RESIDENT.search(value)
        if plain and numeral_in(value):
            return value
        raise UnusableAnswerError
    longest = _LONGEST_SENTENCE * blank.sentences or _LONGEST_PHRASE
    worded = any(character.isalpha() for character in value)
    if not worded or not 2 < len(value) <= longest or NOT_A_RESIDENT.search(value):
        raise UnusableAnswerError
    if not blank.sentences and MORE_THAN_A_PHRASE.search(value):
        raise UnusableAnswerError
    if usable := as_gerund(value, blank.opening) if blank.opening else value:
        return usable
    raise UnusableAnswerError


def statement(value: str) -> str:
    if len(words(value)) < 3 or value.endswith("?"):
        raise UnusableAnswerError
    return as_sentence(value)
