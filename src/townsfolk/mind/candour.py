"""Asked sincerely, a resident says that it is software. No model is trusted with this."""

from __future__ import annotations

import re

from townsfolk.mind.identity import Identity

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


def disclosure(question: str, identity: Identity) -> str | None:
    if _ASKS.search(question.strip()) is None:
        return None
    return (
        f"I am software, not a person: {identity.name} is a fictional character, played by a "
        "computer program in a simulated town."
    )
