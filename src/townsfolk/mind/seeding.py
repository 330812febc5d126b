"""A resident's first memories, and what they oblige it to do and give it to tell."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from datetime import datetime

from townsfolk.language.grammar import ABOUT_ONESELF
from townsfolk.language.phrases import NEEDS_HEARERS, ONLY_A_HOUSEHOLD, OWN_HOME
from townsfolk.language.sentences import sentences
from townsfolk.mind.identity import Identity, Seed
from townsfolk.mind.importance import MAJOR, NOTABLE, ROUTINE, importance_of
from townsfolk.mind.memory import Memory, Quote
from townsfolk.mind.planning.calendar import appointment_in, book, occasion_in
from townsfolk.mind.state import Appointment, Mind, Topic
from townsfolk.mind.temper import temper_of
from townsfolk.mind.thought import Landing, Outcome, Thought
from townsfolk.mind.topics import PRESSING, keep_in_mind, news_of
from townsfolk.text import as_sentence

_OWN_TOPICS = 2
_MOST_AIMS = 4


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
        *(Seed(text, MAJOR) for text in identity.aims),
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


async def take_stock(thought: Thought) -> Outcome:
    """Find, among the seeds, the appointments to keep and the things worth telling."""
    mind, aims = thought.mind, thought.mind.identity.aims
    read = {passage for source in mind.identity.sources for passage in source.passages}
    seeds = [m for m in mind.stream.oldest_first() if m.kind == "seed" and m.text not in read]
    seeds = [memory for memory in seeds if not memory.confidence]
    dated: list[tuple[Memory, Appointment]] = []
    undated: list[Memory] = []
    for memory in seeds:
        usual = usual_venue(mind.identity, memory.text) if memory.text in aims else None
        if found := appointment_in(mind, memory.text, thought.now, usual):
            if not any(found.same_as(earlier) for _, earlier in dated):
                dated.append((memory, found))
        elif memory.text in [*aims][:_MOST_AIMS] and not ONLY_A_HOUSEHOLD.search(memory.text):
            undated.append(memory)
    temper, occasions, weights = await asyncio.gather(
        temper_of(thought),
        asyncio.gather(*(thought.ask(occasion_in(mind, mind.name, m.text)) for m, _ in dated)),
        asyncio.gather(*(_weight(thought, memory.text) for memory in undated)),
    )

    def land(at: Landing) -> None:
        at.mind.change(temper=temper)
        for (memory, found), (title, for_guests) in zip(dated, occasions, strict=True):
            own = memory.text in aims
            occasion = replace(found, title=title, hosting=own and for_guests, memory=memory.id)
            if own or ABOUT_ONESELF.match(memory.text):
                book(at, at.mind, occasion)
            if for_guests:
                keep_in_mind(at.mind, news_of(occasion, memory.id, at.now), at.now)
        ranked = sorted(zip(weights, undated, strict=True), key=lambda p: (-p[0], -p[1].id))
        for weight, memory in ranked[:_OWN_TOPICS]:
            topic = Topic(memory.text, memory.id, weight, at.now, "own", aim=aims[memory.text])
            keep_in_mind(at.mind, topic, at.now)

    return land


async def _weight(thought: Thought, aim: str) -> int:
    """An aim that needs other people to hear of it presses, however little it matters."""
    return PRESSING if NEEDS_HEARERS.search(aim) else await thought.ask(importance_of(aim))


def usual_venue(identity: Identity, aim: str) -> str:
    """Where an occasion is held when its host names no place."""
    return identity.home if OWN_HOME.search(aim) else identity.work or identity.home
