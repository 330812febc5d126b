"""Source texts as the bounds of what a resident knows."""

from __future__ import annotations

import re
from collections.abc import Sequence

from townsfolk.mind.gist import stems
from townsfolk.mind.identity import Identity
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind
from townsfolk.text import words

_NAME_OR_YEAR = re.compile(r"(?<=[^.!?] )[A-Z][A-Za-z]{2,}|\b\d{4}\b")
_COURTESIES = frozenset(("doctor", "mister", "madam", "miss", "mrs", "professor", "sir"))
_SMALL_TALK = re.compile(
    r"^\W*(?:hello|hi|hey|good \w+|thank\w*|goodbye|who are you|how (?:old )?are you|how do you do"
    r"|what(?: is|'s) your (?:name|job|work|age)|what do you do|tell me about yourself)\b",
    re.IGNORECASE,
)


def is_beyond(mind: Mind, question: str, memories: Sequence[Memory]) -> bool:
    """Whether nothing that it knows bears on the question, or that names something unheard of.

    Asked anyway, a model would answer from its own knowledge, which has no such bounds.
    """
    identity = mind.identity
    texts = (identity.name, identity.persona, *(m.text for m in mind.stream.oldest_first()))
    known = {
        *words(" ".join([*texts, *mind.state.known])),
        *_COURTESIES,
        str(mind.commons.start.year),
    }
    if (
        mind.commons.settings.in_english
        and not {*words(" ".join(_NAME_OR_YEAR.findall(question)))} <= known
    ):
        return True
    return not memories and not _SMALL_TALK.search(question)


def cited(identity: Identity, said: str, memories: Sequence[Memory]) -> list[tuple[str, str]]:
    """Of the passages that it was given, as (title, passage), those that its answer draws on."""
    titles = {passage: source.title for source in identity.sources for passage in source.passages}
    shared = {m.text: len(stems(m.text) & stems(said)) for m in memories if m.text in titles}
    best = max([1, *shared.values()])
    drawn_on = sorted(
        (text for text in shared if shared[text] >= 0.6 * best), key=lambda t: -shared[t]
    )
    return [(titles[text], text) for text in drawn_on]
