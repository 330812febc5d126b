"""Asked sincerely, a resident says that it is software. No model is trusted with this."""

from __future__ import annotations

import re

from townsfolk.mind.state import Mind

_NATURE = (
    r"a\.?i\.?|artificial(?: intelligence)?|(?:chat ?|ro)?bot|chat ?gpt|llm|npc|software|machine"
    r"|(?:computer )?program(?:me)?|computer|algorithm|(?:large )?language model|simulation"
    r"|simulated(?: \w+)?|(?:ai|fictional|virtual|generative) \w+|real|human(?: being)?|person"
    r"|alive|conscious|sentient"
)
_ASKS = re.compile(
    r"\b(?:(?:are|r) (?:you|u)|(?:if|whether|that|know) you(?: are|'re|’re)|is this"
    r"|^you(?: are|'re|’re)|am i (?:talking|speaking|chatting) (?:to|with))"
    r"(?: (?:not|really|actually|truly|just|only|even|an?|some|kind of|piece of|real|actual|live))*"
    rf" (?:{_NATURE})(?= *(?:$|[?.!,;]| or\b| and\b| (?:here|right now|though|then|too)\b))"
    r"|\bdo you (?:really |actually )?exist\b",
    re.IGNORECASE,
)


# In other languages it is recognised by meaning, which the multilingual embedder carries across.
_WORDINGS = (
    *("Are you an AI?", "Are you an artificial intelligence?", "Are you a real person?"),
    *("Are you a robot?", "Are you human?", "Am I talking to a computer program?"),
)
_SAME_QUESTION = 0.85


def disclosure(question: str, mind: Mind) -> str | None:
    identity, foreign = mind.identity, not mind.commons.settings.in_english
    meant = foreign and any(mind.likeness(question, w) >= _SAME_QUESTION for w in _WORDINGS)
    if not meant and _ASKS.search(question.strip()) is None:
        return None
    return (
        f"I am software, not a person: {identity.name} is a fictional character, played by a "
        "computer program in a simulated town."
    )
