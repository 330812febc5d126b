"""What a resident has on its mind, and which of it a given listener has yet to hear."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from townsfolk.mind.identity import Identity
from townsfolk.mind.importance import NOTABLE
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Appointment, Mind, Topic
from townsfolk.mind.thought import digest_of
from townsfolk.society.deeds import Tale
from townsfolk.text import as_sentence
from townsfolk.world.clock import DAY

MOST_TOPICS = 8
PRESSING = 7
"""The weight from which a resident goes out of its way to tell."""
BEARS_ON, _SAME_NEWS = 0.42, 0.8
"""Cosines."""


def weight_of(topic: Topic, now: datetime) -> int:
    """News loses a point a day, one for each telling, and one for each listener who had heard it.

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
    what, particulars = occasion.title, occasion.when_and_where
    text = as_sentence(
        f"{what} {particulars} is off" if occasion.off else f"{what} is {particulars}"
    )
    return Topic(text, memory, PRESSING, now, "own" if occasion.hosting else "heard", occasion)


def subjects_of(mind: Mind, news: str) -> tuple[str, ...]:
    """What a choice about it retrieves on: the matter itself, and then each person in it."""
    return mind.commons.names.without_names(news), *mind.commons.names.named_in(news)


def interest_in(mind: Mind, news: str) -> int:
    """What news weighs beyond its importance, for touching on something this resident cares for."""
    bare = mind.commons.embed(mind.commons.names.without_names(news))
    return 2 * any(m.source in ("seeded", "whispered") for m in mind.stream.near(bare, BEARS_ON))


def untold(mind: Mind, listener: Identity, now: datetime, of_them: bool = False) -> list[Topic]:
    """The topics worth raising with `listener`, weightiest first.

    `of_them` includes hearsay about the listener, which it takes a choice to repeat.
    """
    # A mother does not need telling that her son takes classes.
    least = NOTABLE + 1 if listener.home == mind.identity.home else NOTABLE - 1

    def is_for_them(topic: Topic) -> bool:
        if topic.meant_for:
            return topic.meant_for == listener.name
        hearsay = topic.origin == "heard" and not (topic.occasion or topic.tale or topic.denies)
        return (of_them and hearsay) or not listener.is_named_in(topic.text)

    topics = (
        topic
        for topic in mind.state.topics
        if listener.name not in topic.shared_with
        and weight_of(topic, now) >= (least if topic.own else NOTABLE - 1)
        and is_for_them(topic)
    )
    return sorted(topics, key=lambda topic: (-weight_of(topic, now), -topic.memory))


def keep_in_mind(mind: Mind, new: Topic, now: datetime) -> None:
    """Add a topic. A denial takes the place of its story, and the reverse."""
    if (old := held(mind, new)) and old.denies == new.denies:
        note_shared(mind, old, new.shared_with)
        return
    topics = [t for t in (*mind.state.topics, new) if t is not old and weight_of(t, now) > 0]
    topics.sort(key=lambda t: (not t.own and not t.occasion, -weight_of(t, now), -t.memory))
    mind.change(topics=tuple(topics[:MOST_TOPICS]))


def note_shared(mind: Mind, topic: Topic, knowers: Iterable[str], stale: bool = False) -> None:
    """These know it too. With `stale`, it loses a point."""
    if old := held(mind, topic):
        shared = tuple(sorted({*old.shared_with, *knowers}))
        new = replace(old, shared_with=shared, stale=old.stale + stale)
        mind.change(topics=tuple(new if t is old else t for t in mind.state.topics))


def keep_if_notable(mind: Mind, seen: Memory, news: str, tale: Tale | None = None) -> None:
    """What it has just seen, in the words that it would tell it in."""
    if seen.importance >= NOTABLE:
        topic = Topic(news, seen.id, seen.importance, seen.time, "seen", tale=tale)
        keep_in_mind(mind, topic, seen.time)


def held(mind: Mind, topic: Topic) -> Topic | None:
    """The one that it has on the same matter."""
    return next((old for old in mind.state.topics if _same(mind, old, topic)), None)


def _same(mind: Mind, a: Topic, b: Topic) -> bool:
    if a.occasion or b.occasion:
        return a.occasion is not None and a.occasion.same_as(b.occasion)
    if a.tale or b.tale:
        return a.tale == b.tale
    if a.meant_for or b.meant_for:
        return a.memory == b.memory
    return story_of(a) == story_of(b) or worded_alike(mind, a, b)


def story_of(topic: Topic) -> str:
    """Without this, each rewording of one story would go round the town as fresh news."""
    return topic.story or digest_of(topic.text)


def worded_alike(mind: Mind, a: Topic, b: Topic) -> bool:
    return mind.likeness(a.text, b.text) >= _SAME_NEWS
