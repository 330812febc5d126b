"""What an interview leaves behind, when the resident is asked to remember it."""

from __future__ import annotations

from dataclasses import replace

from townsfolk.mind.details import Exchange
from townsfolk.mind.dialogue.belief import CREDITS
from townsfolk.mind.dialogue.trust import Rapport
from townsfolk.mind.dialogue.visitor import keep_conviction
from townsfolk.mind.importance import NOTABLE
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Landing, Outcome, Thought, digest_of


def key_of(asker: str) -> str:
    """Under which trust is kept. It is never a resident's name, and gives away nobody's."""
    return digest_of("interviewer", asker.casefold())


def exchanges_with(mind: Mind, asker: str, alone: bool) -> list[Memory]:
    """Those that followed a confidence are for the same ears only."""
    quoted = ((m, m.quote) for m in mind.stream.oldest_first() if m.source == "interviewed")
    theirs = (m for m, quote in quoted if quote and quote.asker.casefold() == asker.casefold())
    return [memory for memory in theirs if alone or not memory.confidence]


async def keep_exchange(thought: Thought) -> Outcome:
    exchange = Exchange.of(thought.details)
    quote, stream = exchange.quote, thought.mind.stream
    for made in exchange.decisions:
        # A dormant resident was seen with its ledger recollected, which it has yet to do.
        real = (m for m in made.memories if m.source != "ledger" or m in stream.oldest_first())
        thought.decisions.append(replace(made, memories=tuple(real)))

    def land(at: Landing) -> None:
        said = exchange.text, NOTABLE
        at.memory = at.mind.remember(at.now, "conversation", "interviewed", *said, quote=quote).id
        if exchange.trust is not None:
            Rapport(exchange.trust, exchange.told).keep(at.mind, key_of(quote.asker))
        for decision in thought.decisions:
            if decision.choice in CREDITS:
                keep_conviction(at, decision, quote.asker, quote.words)
            elif decision.kind != "tell":
                at.link(decision, at.memory)

    return land
