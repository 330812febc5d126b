"""What a resident has on its mind, and which of it a given listener has yet to hear."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime

from townsfolk.language.grammar import as_mine, mid_sentence, start_as_own
from townsfolk.language.phrases import SECRET
from townsfolk.language.sentences import start_of
from townsfolk.mind.identity import Identity
from townsfolk.mind.importance import NOTABLE
from townsfolk.mind.memory import Memory
from townsfolk.mind.planning.calendar import when_and_where
from townsfolk.mind.state import Appointment, Mind, Topic
from townsfolk.society.deeds import Tale
from townsfolk.text import as_sentence
from townsfolk.world.clock import DAY

MOST_TOPICS = 8
PRESSING = 7
"""The weight from which a resident goes out of its way to tell."""
BEARS_ON, _SAME_NEWS = 0.42, 0.8
"""Cosines."""


def weight_of(topic: Topic, now: datetime) -> int:
    """News loses a point a day, and one for each listener who had heard it.

    One's own concerns do not fade, and an occasion matters until it begins.
    """
    if topic.occasion and now >= topic.occasion.start:
        return 0
    if topic.meant_for and topic.shared_with:
        return 0
    if topic.own:
        return topic.weight + 1
    return topic.weight - topic.stale - (0 if topic.occasion else (now - topic.since) // DAY)


def news_of(occasion: Appointment, memory: int, now: datetime) -> Topic:
    text = as_sentence(f"{occasion.title} is {when_and_where(occasion)}")
    return Topic(text, memory, PRESSING, now, "own" if occasion.hosting else "heard", occasion)


def interest_in(mind: Mind, news: str) -> int:
    """What news weighs beyond its importance, for touching on something this resident cares for."""
    bare = mind.commons.embed(mind.commons.names.without_names(news))
    return 2 * any(m.source in ("seeded", "whispered") for m in mind.stream.near(bare, BEARS_ON))


def untold(mind: Mind, listener: Identity, now: datetime) -> list[Topic]:
    """The topics worth raising with `listener`, weightiest first."""
    # A mother does not need telling that her son takes classes.
    least = NOTABLE + 1 if listener.home == mind.identity.home else NOTABLE - 1
    topics = (
        topic
        for topic in mind.state.topics
        if listener.name not in topic.shared_with
        and (
            topic.meant_for == listener.name
            or not (topic.meant_for or listener.is_named_in(topic.text))
        )
        and weight_of(topic, now) >= (least if topic.own else NOTABLE - 1)
    )
    return sorted(topics, key=lambda topic: (-weight_of(topic, now), -topic.memory))


def keep_in_mind(mind: Mind, new: Topic, now: datetime) -> None:
    """Add a topic or, if it is one already held, note who else knows it."""
    if new.own and not new.meant_for and SECRET.search(new.text):
        return
    topics = list(mind.state.topics)
    for at, old in enumerate(topics):
        if _same(mind, old, new):
            shared = tuple(sorted({*old.shared_with, *new.shared_with}))
            topics[at] = replace(old, shared_with=shared, stale=max(old.stale, new.stale))
            break
    else:
        topics.append(new)
    # An occasion is kept until it is over, so that the resident knows what it decided.
    topics = [t for t in topics if weight_of(t, now) > 0 or (t.occasion and now < t.occasion.end)]
    topics.sort(key=lambda t: (not t.own and not t.occasion, -weight_of(t, now), -t.memory))
    mind.change(topics=tuple(topics[:MOST_TOPICS]))


def keep_if_notable(mind: Mind, seen: Memory, news: str, tale: Tale | None = None) -> None:
    """What it has just seen, in the words that it would tell it in."""
    if seen.importance >= NOTABLE:
        topic = Topic(news, seen.id, seen.importance, seen.time, "seen", tale=tale)
        keep_in_mind(mind, topic, seen.time)


def holds(mind: Mind, topic: Topic) -> bool:
    return any(_same(mind, held, topic) for held in mind.state.topics)


def first_words(topic: Topic, speaker: Identity) -> str:
    """How to begin telling it. Started on the subject, a small model stays on it."""
    if topic.confidential:
        return start_of(topic.text, 3)
    if not topic.own:
        verb = "saw" if topic.origin == "seen" else "heard"
        return f"I {verb} that {start_of(mid_sentence(topic.text), 3)}"
    if topic.aim:
        aim = (topic.aim[0].lower() + topic.aim[1:]).removeprefix("to ")
        return f"I want to {start_of(as_mine(aim), 3)}"
    return "I'm hosting" if topic.occasion else start_as_own(topic.text, speaker.name)


def _same(mind: Mind, a: Topic, b: Topic) -> bool:
    if a.occasion or b.occasion:
        return a.occasion is not None and a.occasion.same_as(b.occasion)
    if a.tale or b.tale:
        return a.tale == b.tale
    if a.meant_for or b.meant_for:
        return a.memory == b.memory
    return mind.likeness(a.text, b.text) >= _SAME_NEWS
