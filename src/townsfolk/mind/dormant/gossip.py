"""News between dormant residents. It passes word for word, so that it can be traced."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime

from townsfolk.language.grammar import I_OR_YOU
from townsfolk.mind.importance import NOTABLE
from townsfolk.mind.planning.calendar import book
from townsfolk.mind.state import Appointment, Mind, Topic
from townsfolk.mind.topics import holds, keep_in_mind, untold, weight_of

_ACCEPTS = 0.6


def news_for(teller: Mind, listener: Mind, now: datetime) -> Topic | None:
    """What the teller would bring up. If the listener knows it, the teller finds that out."""
    topics = untold(teller, listener.identity, now)
    topic = next((t for t in topics if not t.own or weight_of(t, now) > NOTABLE), None)
    if topic is None:
        return None
    stale = holds(listener, topic)
    told = replace(topic, shared_with=(listener.name,), stale=topic.stale + stale)
    keep_in_mind(teller, told, now)
    return None if stale else topic


def take_in(
    mind: Mind, teller: str, topic: Topic, now: datetime, conversation: int, regard: int
) -> Appointment | None:
    """Returns the occasion, if it agreed to go to one."""
    occasion, text = topic.occasion, f"{teller} told me: {topic.text}"
    busy = occasion and any(
        a.start < occasion.end and occasion.start < a.end for a in mind.state.calendar
    )
    going = bool(occasion) and not busy
    going = going and mind.chance("invited", topic.text).random() < _ACCEPTS + regard / 100
    if occasion:
        text += " I agreed to go." if going else " I said I would not go."
    deed = topic.tale.deed if topic.tale else None
    weight = weight_of(topic, now)
    memory = mind.remember(
        now, "conversation", "heard", text, min(weight, NOTABLE + 1), (), teller, conversation, deed
    )
    if occasion:
        occasion = replace(occasion, hosting=False, memory=memory.id)
        if going:
            book(mind, occasion, now)
    if not topic.meant_for:
        own_words = topic.own and not occasion and I_OR_YOU.search(topic.text)
        retold = f'{teller} says: "{topic.text}"' if own_words else topic.text
        # Each telling wears it down, or it would go round for ever.
        heard = Topic(
            retold, memory.id, weight - 1, now, "heard", occasion, (teller,), tale=topic.tale
        )
        keep_in_mind(mind, heard, now)
    return occasion if going else None
