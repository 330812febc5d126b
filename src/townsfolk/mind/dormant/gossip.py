"""News between dormant residents. It passes word for word, so that it can be traced."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from townsfolk.mind.dialogue.listening import Listener
from townsfolk.mind.importance import NOTABLE
from townsfolk.mind.planning.calendar import clashes
from townsfolk.mind.thought import Landing
from townsfolk.mind.topics import holds, untold, weight_of

_ACCEPTS = 0.6


def swap_news(at: Landing, conversation: int, regard: Callable[[str, str], int]) -> None:
    """Each tells what it would bring up or, if the other knows that, finds it stale."""
    assert at.partner
    me = Listener(at, at.mind, at.partner.name, conversation)
    you = Listener(at, at.partner, at.mind.name, conversation)
    for teller, listener in ((me, you), (you, me)):
        mind, topics = listener.mind, untold(teller.mind, listener.mind.identity, at.now)
        news = next((t for t in topics if not t.own or weight_of(t, at.now) > NOTABLE), None)
        if news is None:
            continue
        teller.has_shared(news, stale := holds(mind, news))
        if not stale:
            at.lines.append((listener.other, news.text))
            odds = _ACCEPTS + regard(mind.name, listener.other) / 100
            free = news.occasion is not None and not clashes(mind, news.occasion)
            going = free and mind.chance("invited", news.text).random() < odds
            # Each telling wears it down, or it would go round for ever.
            weight = weight_of(news, at.now)
            listener.hear(replace(news, weight=weight - 1), min(weight, NOTABLE + 1), going)
