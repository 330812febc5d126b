"""The checks that stand between a model's words and a resident's life."""

from __future__ import annotations

from townsfolk.language.numbers import numeral_in
from townsfolk.language.sentences import MORE_THAN_A_PHRASE, is_clause
from townsfolk.models.base import Blank, Prompt
from townsfolk.text import as_sentence, words

GERUND = "([a-z]+ ){0,3}[a-z]{1,12}ing"
"""How an activity begins. With no room for "busy with", a model runs it into the verb."""
_LONGEST_PHRASE, _LONGEST_SENTENCE = 140, 320
_NOT_IN_SPEECH = frozenset(["{", "}", "<", ">", "`", "\ufffd", *map(chr, range(32))])
"""Markup, and the signs of a garbled answer."""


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
    plain = _NOT_IN_SPEECH.isdisjoint(value)
    if blank.number:
        if len(value) <= _LONGEST_SENTENCE and plain and numeral_in(value):
            return value
        raise UnusableAnswerError
    longest = _LONGEST_SENTENCE * blank.sentences or _LONGEST_PHRASE
    worded = any(character.isalpha() for character in value)
    if not worded or not 2 < len(value) <= longest or not plain:
        raise UnusableAnswerError
    if not blank.sentences and MORE_THAN_A_PHRASE.search(value):
        raise UnusableAnswerError
    if blank.opening and not is_clause(value, blank.opening):
        raise UnusableAnswerError
    return value


def as_activity(value: str) -> str:
    """As an onlooker would put it."""
    said = (value[0].lower() + value[1:]).rstrip(". ").split()
    return " ".join("their" if word in ("my", "your") else word for word in said)


def statement(value: str) -> str:
    if len(words(value)) < 3 or value.endswith("?"):
        raise UnusableAnswerError
    return as_sentence(value)
