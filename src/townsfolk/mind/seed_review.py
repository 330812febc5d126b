"""The first look at what a resident's seeds oblige it to do, and give it to tell."""

from __future__ import annotations

import asyncio
from dataclasses import replace

from townsfolk.language.grammar import ABOUT_ONESELF
from townsfolk.language.phrases import NEEDS_HEARERS, ONLY_A_HOUSEHOLD, OWN_HOME
from townsfolk.mind.identity import Identity
from townsfolk.mind.importance import importance_of
from townsfolk.mind.memory import Memory
from townsfolk.mind.planning.calendar import appointment_in, book
from townsfolk.mind.planning.invitations import occasion_in
from townsfolk.mind.seeding import aims_of
from townsfolk.mind.state import Appointment, Topic
from townsfolk.mind.temper import temper_of
from townsfolk.mind.thought import Landing, Outcome, Thought
from townsfolk.mind.topics import PRESSING, keep_in_mind, news_of

_OWN_TOPICS = 2
_MOST_AIMS = 4


async def take_stock(thought: Thought) -> Outcome:
    """Find, among the seeds, the appointments to keep and the things worth telling."""
    mind = thought.mind
    aims = aims_of(mind.identity)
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
