"""What a resident has on its mind, and which of it a given listener has yet to hear."""

from __future__ import annotations

import re
from dataclasses import replace
from datetime import datetime

from townsfolk.mind.identity import Identity
from townsfolk.mind.importance import NOTABLE
from townsfolk.mind.state import Mind, Topic
from townsfolk.mind.voice import as_mine, is_secret, names
from townsfolk.world.clock import DAY

MOST_TOPICS = 8
PRESSING = 7
"""The weight from which a resident goes out of its way to tell."""
_SAME_NEWS = 0.8


def weight_of(topic: Topic, now: datetime) -> int:
    """News fades by a point a day; an occasion presses until it begins."""
    if topic.occasion:
        return max(topic.weight, PRESSING + topic.own) if now < topic.occasion.start else 0
    return topic.weight + 1 if topic.own else topic.weight - (now - topic.since) // DAY


def untold(mind: Mind, listener: Identity, now: datetime) -> list[Topic]:
    """The topics worth raising with `listener`, weightiest first."""
    # A mother does not need telling that her son takes classes.
    least = NOTABLE + 1 if listener.home == mind.identity.home else NOTABLE - 1
    topics = (
        topic
        for topic in mind.state.topics
        if listener.name not in topic.shared_with
        and not names(topic.text, listener)
        and weight_of(topic, now) >= (least if topic.own else NOTABLE - 1)
    )
    return sorted(topics, key=lambda topic: (-weight_of(topic, now), -topic.memory))


def keep_in_mind(mind: Mind, new: Topic, now: datetime) -> None:
    """Add a topic or, if it is one already held, note who else knows it."""
    if is_secret(new.text):
        return
    topics = list(mind.state.topics)
    for at, old in enumerate(topics):
        if _same(mind, old, new):
            shared = tuple(sorted({*old.shared_with, *new.shared_with}))
            topics[at] = replace(old, shared_with=shared)
            break
    else:
        topics.append(new)
    topics.sort(key=lambda topic: (not topic.own, -weight_of(topic, now), -topic.memory))
    mind.change(topics=tuple(t for t in topics[:MOST_TOPICS] if weight_of(t, now) > 0))


def first_words(topic: Topic, speaker: Identity) -> str:
    """How to begin telling it. Started on the subject, a small model stays on it."""
    if not topic.own:
        text = re.sub(r"^(?:The|An?|There)\b", lambda word: word[0].lower(), topic.text)
        return f"I {'saw' if topic.origin == 'seen' else 'heard'} that {_start_of(text, 3)}"
    if topic.occasion:
        return "I'm hosting"
    me = "|".join(map(re.escape, (speaker.name, speaker.first_name, "They", "I", "You")))
    for pattern, start in (
        (rf"(?:^(?:{me})|\band) (?:also )?(?:is|am|are) (?:also )?(?!living)(.+)", "I'm"),
        (rf"^(?:{me}) wants? (.+)", "I want"),
        (r"'s aim: (?:[Tt]o )?(.+)", "I want to"),
    ):
        if match := re.search(pattern, topic.text):
            return f"{start} {_start_of(as_mine(match[1][0].lower() + match[1][1:]), 3)}"
    return "I"


def _start_of(text: str, count: int) -> str:
    """Its first words, always leaving some for the model."""
    some = text.split()
    return " ".join(some[: max(1, min(count, len(some) - 1))]).rstrip(".,")


def _same(mind: Mind, a: Topic, b: Topic) -> bool:
    if a.occasion or b.occasion:
        return a.occasion is not None and a.occasion.same_as(b.occasion)
    return mind.likeness(a.text, b.text) >= _SAME_NEWS
