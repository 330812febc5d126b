"""A resident's first memories, and what they oblige it to do and give it to tell."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from datetime import datetime

from townsfolk.language.periods import periods_in
from townsfolk.language.sentences import sentences
from townsfolk.mind.acts import Act
from townsfolk.mind.identity import Seed
from townsfolk.mind.importance import MAJOR, NOTABLE, ROUTINE
from townsfolk.mind.memory import Memory, Quote
from townsfolk.mind.planning.attendance import hear_of, host
from townsfolk.mind.planning.calendar import book, known_as
from townsfolk.mind.reading import is_for_telling, read_own, understood
from townsfolk.mind.state import Appointment, Mind, Topic
from townsfolk.mind.temper import temper_of
from townsfolk.mind.thought import Landing, Outcome, Thought
from townsfolk.mind.topics import PRESSING, keep_in_mind
from townsfolk.text import as_sentence

_OWN_TOPICS, _MOST_AIMS, _MOST_SEEDS_READ = 2, 4, 8
_LIKE_AN_APPOINTMENT = "There is a party, meeting or appointment tomorrow evening at seven o'clock."
_PROMISING = 0.3


def seed(mind: Mind, now: datetime) -> None:
    """Rated by rule, or by the author, so that making a world needs no language model."""
    identity = mind.identity
    described = sentences(f"{identity.persona} {identity.habits}")
    secrets = {
        as_sentence(f"A secret that I keep: {c.text}"): Quote("confidence", as_sentence(c.text))
        for c in identity.confides
        if c.when is None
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
    """Read the goal, and the seeds that may hold an appointment."""
    mind, aims = thought.mind, thought.mind.identity.aims
    passages = {passage for source in mind.identity.sources for passage in source.passages}
    seeds = [m for m in mind.stream.oldest_first() if m.kind == "seed" and not m.confidence]
    goals = [memory for memory in seeds if memory.text in aims]
    unread = {*aims, *passages, *sentences(mind.identity.habits)}
    others = [memory for memory in seeds if memory.text not in unread]
    chosen = [*goals[:_MOST_AIMS], *_shortlist(mind, goals[_MOST_AIMS:] + others, thought.now)]
    temper, readings = await asyncio.gather(
        temper_of(thought), asyncio.gather(*(_read(thought, memory) for memory in chosen))
    )

    def land(at: Landing) -> None:
        at.mind.change(temper=temper)
        topics = []
        for memory, (act, for_telling) in zip(chosen, readings, strict=True):
            if memory in goals or act.occasion:
                reading = understood(at.mind, aims.get(memory.text) or memory.text, "seeded", act)
                reading["meaning"] += " It wants people to hear of it." * for_telling
                at.events.append(("understood", {**reading}))
            if act.occasion:
                _take_up(at, act.occasion, memory)
            elif memory in goals and (for_telling or act.kind == "aim" or memory is goals[0]):
                weight, aim = PRESSING if for_telling else ROUTINE + 1, aims[memory.text]
                topics.append(Topic(memory.text, memory.id, weight, at.now, "own", aim=aim))
        for topic in sorted(topics, key=lambda topic: -topic.weight)[:_OWN_TOPICS]:
            keep_in_mind(at.mind, topic, at.now)

    return land


def _shortlist(mind: Mind, seeds: list[Memory], now: datetime) -> list[Memory]:
    """Those that name a day to come, and then those that are most like an appointment."""
    like = mind.commons.embed(_LIKE_AN_APPOINTMENT)

    def promise(seed: Memory) -> float:
        dated = any(period.end > now for period in periods_in(seed.text, seed.time))
        return dated + float(mind.stream.vector(seed) @ like)

    ranked = sorted(((promise(seed), -seed.id, seed) for seed in seeds), reverse=True)
    return [seed for score, _, seed in ranked[:_MOST_SEEDS_READ] if score >= _PROMISING]


async def _read(thought: Thought, seed: Memory) -> tuple[Act, bool]:
    """And whether it is an aim that needs other people to hear of it."""
    identity = thought.mind.identity
    if seed.text not in identity.aims:
        return await read_own(thought, seed.text, seed.time), False
    words = identity.aims[seed.text] or seed.text
    act = await read_own(thought, words, seed.time, identity.goal)
    return act, not act.occasion and await is_for_telling(thought, words)


def _take_up(at: Landing, occasion: Appointment, seed: Memory) -> None:
    if known_as(at.mind, occasion):
        return
    if occasion.private:
        book(at, at.mind, replace(occasion, hosting=False, memory=seed.id))
    elif occasion.hosting:
        host(at, at.mind, occasion, seed.id)
    else:
        hear_of(at, at.mind, occasion, seed.id)
