"""A resident's first memories."""

from __future__ import annotations

import re
from datetime import datetime

from townsfolk.mind.identity import Identity
from townsfolk.mind.importance import MAJOR, NOTABLE, ROUTINE
from townsfolk.mind.state import Mind
from townsfolk.text import as_sentence, sentences


def seed(mind: Mind, now: datetime) -> None:
    """Rated by rule, or by the author, so that making a world needs no language model."""
    identity = mind.identity
    seeds = dict.fromkeys(sentences(f"{identity.persona} {identity.habits}"), ROUTINE + 1)
    seeds |= dict.fromkeys(aims_of(identity), MAJOR)
    seeds |= {as_sentence(m.text): m.importance or NOTABLE for m in identity.memories}
    for text, importance in seeds.items():
        mind.remember(now, "seed", "seeded", text, importance)
    mind.learn(*identity.knows)


def aims_of(identity: Identity) -> list[str]:
    """The goal's sentences, each made to say whose it is."""
    aims = []
    for sentence in sentences(identity.goal):
        sentence = re.sub(r"^(?:He|She)\b", lambda _: identity.first_name, as_sentence(sentence))
        whole = identity.first_name in sentence or re.search(
            r"\b(?:I|You|[Tt]hey|s?he)\b", sentence
        )
        aims.append(sentence if whole else f"{identity.name}'s aim: {sentence}")
    return aims
