"""A resident's first memories."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime

from townsfolk.language.grammar import said_of
from townsfolk.language.sentences import sentences
from townsfolk.mind.identity import Identity, Seed
from townsfolk.mind.importance import MAJOR, NOTABLE, ROUTINE
from townsfolk.mind.memory import Quote
from townsfolk.mind.state import Mind
from townsfolk.text import as_sentence


def seed(mind: Mind, now: datetime) -> None:
    """Rated by rule, or by the author, so that making a world needs no language model."""
    identity = mind.identity
    described = sentences(f"{identity.persona} {identity.habits}")
    secrets = {
        as_sentence(f"A secret that I keep: {c.text}"): Quote("confidence", as_sentence(c.text))
        for c in identity.confides
    }
    seeds = [
        *(Seed(text, ROUTINE + 1) for text in described),
        *(Seed(text, MAJOR) for text in aims_of(identity)),
        *(Seed(text) for source in identity.sources for text in source.passages),
        *(Seed(text, MAJOR) for text in secrets),
        *(replace(given, text=as_sentence(given.text)) for given in identity.memories),
    ]
    authored = seeds[len(seeds) - len(identity.memories) :]
    # A thing said twice is remembered once, as it was last said. A stream is in order of time.
    distinct = {(one.time, one.text): one for one in seeds}
    ids: dict[tuple[datetime | None, str], int] = {}
    for key, one in sorted(distinct.items(), key=lambda pair: pair[1].time or now):
        cited = [ids.get((authored[n].time, authored[n].text)) for n in one.evidence]
        time, weight, quote = one.time or now, one.importance or NOTABLE, secrets.get(one.text)
        ids[key] = mind.remember(time, one.kind, "seeded", one.text, weight, cited, quote=quote).id
    # A library of sources is no experience to reflect on.
    read = NOTABLE * sum(len(source.passages) for source in identity.sources)
    mind.change(unreflected=max(0, mind.state.unreflected - read))
    mind.learn(*identity.knows)


def aims_of(identity: Identity) -> dict[str, str]:
    """The goal's sentences, each made to say whose it is, with the bare aim where none did."""
    aims = {}
    for aim in map(as_sentence, sentences(identity.goal)):
        personal = said_of(identity.first_name, aim)
        aims[personal or f"{identity.name}'s aim: {aim}"] = "" if personal else aim
    return aims
