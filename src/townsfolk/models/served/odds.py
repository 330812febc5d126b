"""The odds of a blank's choices, from the likeliest tokens at each step of one reply.

A reply shows the alternatives only along the words that were written. So the odds are read at the
step where the choices part, and there are none if that step leaves too much unsettled. Whether
there are odds must not hang on which choice was written, or drawing from them would be biased.
"""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from townsfolk.models.base import Blank
from townsfolk.models.served.wire import Token

MOST_UNSETTLED = 0.02
"""The share of the probability that may belong to no one choice for certain."""
_UNREADABLE = "\ufffd".encode()


def tokens_from(steps: Iterable[Mapping[str, Any]] | None) -> tuple[Token, ...]:
    """From OpenAI's form, which Ollama shares. A list that is malformed is no list."""

    def token(step: Mapping[str, Any], alternatives: Iterable[Mapping[str, Any]] = ()) -> Token:
        text = bytes(list(step.get("bytes") or ())) or step["token"].encode()
        return Token(text, float(step["logprob"]), tuple(map(token, alternatives)))

    try:
        return tuple(token(step, step.get("top_logprobs") or ()) for step in steps or ())
    except (ValueError, LookupError, TypeError, AttributeError):
        return ()


def odds_of(blank: Blank, value: str, tokens: Sequence[Token]) -> dict[str, float] | None:
    """`value` is what the reply's JSON gave for the blank."""
    found = _from_opening_quote(blank.name, value, tokens)
    if found is None or value.casefold() not in map(str.casefold, blank.choices):
        return None
    lead, steps = found
    # What each choice has still to write, in each way that JSON can spell it.
    ahead = {choice: {lead + way for way in _spellings(choice)} for choice in blank.choices}
    odds, unsettled, weight = dict.fromkeys(blank.choices, 0.0), 0.0, 1.0
    for step in steps:
        if not _is_coherent(step):
            return None
        written = step.text.lower()
        fits = _fits(step, ahead)
        # Tokens that end before the value begins differ only in their spacing.
        spacing = {fit.text for fit in fits if max(len(fit.text), len(written)) <= len(lead)}
        if len(written) == len(lead) > 0 and all(fit.text in spacing for fit in fits):
            # The opening quote says nothing of the choice, even where a grammar had to force it.
            lead, ahead = b"", _after(written, ahead)
            continue
        if not (total := sum(fit.chance for fit in fits)):
            return None
        onward = [fit for fit in fits if fit.text in {written, *spacing} and len(fit.choices) > 1]
        share = sum(fit.chance for fit in onward) / total
        goes_on = share > 1 - MOST_UNSETTLED
        for fit in (fit for fit in fits if not (goes_on and fit in onward)):
            chance = weight * fit.chance / total
            unsettled += chance if len(fit.choices) > 1 else 0
            for choice in fit.choices:
                odds[choice] += chance / len(fit.choices)
        unlisted = ahead.keys() - {choice for fit in fits for choice in fit.choices}
        most = weight * _most_unlisted(step) / total
        unsettled += most * max(1, len(unlisted)) + weight * _unreadable(step) / total
        for choice in unlisted:
            odds[choice] += most / 2
        if not goes_on:
            whole = sum(odds.values())
            return None if unsettled > MOST_UNSETTLED else {c: p / whole for c, p in odds.items()}
        weight, lead, ahead = weight * share, lead[len(written) :], _after(written, ahead)
    return None


def _spellings(text: str) -> set[bytes]:
    """As a JSON string, from after its opening quote. Answers are matched in any case."""
    return {json.dumps(text, ensure_ascii=only)[1:].encode().lower() for only in (False, True)}


def _from_opening_quote(
    name: str, value: str, tokens: Sequence[Token]
) -> tuple[bytes, Sequence[Token]] | None:
    """The tokens from the one that opens the value, and how much of that comes before it."""
    key = re.escape(json.dumps(name).lower().encode())
    pattern = key + rb'\s*:\s*"(?=' + b"|".join(map(re.escape, _spellings(value))) + b")"
    text = b"".join(token.text for token in tokens).lower()
    if not (matches := list(re.finditer(pattern, text))):
        return None
    begins, at, n = matches[-1].end(), 0, 0
    while at + len(tokens[n].text) < begins:
        at, n = at + len(tokens[n].text), n + 1
    return text[at:begins], tokens[n:]


class _Fit(NamedTuple):
    """A listed token, and the choices that it could be part of."""

    text: bytes
    chance: float
    choices: list[str]


def _fits(step: Token, ahead: dict[str, set[bytes]]) -> list[_Fit]:
    fits = []
    for token in step.alternatives:
        text = token.text.lower()
        choices = [
            choice
            for choice, ways in ahead.items()
            if any(way.startswith(text) or text.startswith(way) for way in ways)
        ]
        if text and choices:
            fits.append(_Fit(text, math.exp(token.logprob), choices))
    return fits


def _after(text: bytes, ahead: dict[str, set[bytes]]) -> dict[str, set[bytes]]:
    rests = {
        choice: {way[len(text) :] for way in ways if way.startswith(text)}
        for choice, ways in ahead.items()
    }
    return {choice: ways for choice, ways in rests.items() if ways}


def _is_coherent(step: Token) -> bool:
    """Whether the list is of log-probabilities, and of this step's likeliest tokens."""
    logprobs = [token.logprob for token in step.alternatives]
    if len(logprobs) < 2 or not all(logprob < 0.001 for logprob in logprobs):
        return False
    listed = any(token.text == step.text for token in step.alternatives)
    return sum(map(math.exp, logprobs)) < 1.01 and (listed or step.logprob <= min(logprobs))


def _most_unlisted(step: Token) -> float:
    """No token outside the list is likelier than its last, or than all that it leaves over."""
    chances = [math.exp(token.logprob) for token in step.alternatives]
    return max(0.0, min(*chances, 1 - sum(chances)))


def _unreadable(step: Token) -> float:
    """A server that gives no bytes shows every part of a character alike."""
    return sum(math.exp(t.logprob) for t in step.alternatives if _UNREADABLE in t.text)
