"""News between dormant residents. It passes word for word, so that it can be traced."""

from __future__ import annotations

from dataclasses import replace

from townsfolk.mind.dialogue.approach import avoids
from townsfolk.mind.dialogue.discretion import keeps_quiet
from townsfolk.mind.dialogue.listening import Listener
from townsfolk.mind.dialogue.telling import act_for
from townsfolk.mind.importance import NOTABLE
from townsfolk.mind.planning.attendance import hear_of
from townsfolk.mind.planning.calendar import answer_to
from townsfolk.mind.state import Mind, Topic
from townsfolk.mind.thought import Landing
from townsfolk.mind.topics import (
    PRESSING,
    held,
    keep_in_mind,
    note_shared,
    story_of,
    untold,
    weight_of,
)
from townsfolk.mind.transcript import Line


def pass_news(at: Landing, teller: Mind, conversation: int, regard: int) -> Line | None:
    """To `at.mind`, which has this `regard` for the teller. Both keep to their leanings."""
    mind, now = at.mind, at.now
    if avoids(teller, mind.name) or avoids(mind, teller.name):
        return None
    topics = (
        t for t in untold(teller, mind.identity, now) if not keeps_quiet(teller, t, mind.name)
    )
    if not (news := next((t for t in topics if not t.own or t.weight >= PRESSING), None)):
        return None
    stale = _is_known(mind, news)
    note_shared(teller, news, [mind.name], stale)
    if stale:
        return None
    line, weight = Line(teller.name, news.text, act_for(news, teller)), weight_of(news, now)
    if news.denies:
        line = replace(line, words=f"This is not true: {news.text}")
    listener = Listener(at, mind, teller.name, conversation)
    memory = listener.hear(line, min(weight, NOTABLE + 1), news.tale)
    if news.tale and not news.denies:
        at.tales.append((mind.name, teller.name, news.tale))
    if line.act.occasion:
        hear_of(at, mind, line.act.occasion, memory, regard)
    elif not news.meant_for:
        # Each telling wears it down, or it would go round for ever.
        heard = Topic(
            line.act.about,
            memory,
            weight - 1,
            now,
            "heard",
            shared_with=(teller.name,),
            tale=news.tale,
            aim=news.aim,
            denies=news.denies,
            story=story_of(news),
        )
        keep_in_mind(mind, heard, now)
    return line


def _is_known(mind: Mind, news: Topic) -> bool:
    """A story is no news to someone who has heard it denied."""
    if news.occasion:
        standing = answer_to(mind, news.occasion)
        return standing == "off" if news.occasion.off else standing is not None
    known = held(mind, news)
    return known is not None and (known.denies or not news.denies)
