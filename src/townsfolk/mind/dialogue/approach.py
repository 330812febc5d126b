"""Reacting to a person: carry on, or go over and talk."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime, timedelta

from townsfolk.actions.speak import Talk
from townsfolk.mind.details import InSight
from townsfolk.mind.perception import REACTION_TIME
from townsfolk.mind.regard import regard_for
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Landing, Outcome, Think, Thought
from townsfolk.mind.topics import PRESSING, untold, weight_of
from townsfolk.society.relations import QUARRELSOME
from townsfolk.society.standing import Stance
from townsfolk.world.clock import HOUR, MINUTE
from townsfolk.world.world import Sight

# How long after a conversation a resident will start another, start one with pressing news,
# and let itself be drawn into one.
_REST, _SHORT_REST, _BREATHER = 3 * HOUR, 30 * MINUTE, 30 * MINUTE
_MINGLING = 45 * MINUTE
"""The rest between conversations at a gathering."""
_THINK_AGAIN = 2 * HOUR
_SAME_PERSON, _NOTHING_NEW = 3 * HOUR, 9 * HOUR


def wish_to_approach(
    mind: Mind, sight: Sight, now: datetime, mingling: bool, stance: Callable[[str, str], Stance]
) -> Think | None:
    """Rules pick whom it is worth asking the model about, if anyone."""
    rested, rest = _since_talking(mind, now), _MINGLING if mingling else _REST
    if rested < _SHORT_REST:
        return None
    urges = {}
    for name, body in sight.people.items():
        apart = now - mind.state.talked.get(name, datetime.min)
        fresh = now - mind.state.considered.get(name, datetime.min) >= _THINK_AGAIN
        has_a_word = any(t.meant_for == name and not t.shared_with for t in mind.state.topics)
        if (
            body.approachable
            and fresh
            and name in mind.commons.residents
            and (apart >= _SAME_PERSON or has_a_word)
        ):
            topics = untold(mind, mind.commons.residents[name], now)
            urge = weight_of(topics[0], now) if topics else 0
            worth_it = topics or mingling or apart >= _NOTHING_NEW
            if worth_it and (urge >= PRESSING or rested >= rest):
                # Of two equally worth telling, a new acquaintance is the better catch.
                urges[name] = has_a_word, urge, name not in mind.state.talked
    if not urges:
        return None
    name = max(urges, key=urges.__getitem__)
    lately = {n: when for n, when in mind.state.considered.items() if now - when < _THINK_AGAIN}
    mind.change(considered=lately | {name: now})
    return Think("approach", now + REACTION_TIME, details=InSight(name, stance(mind.name, name)))


def willing_to_talk(mind: Mind, now: datetime) -> bool:
    return _since_talking(mind, now) >= _BREATHER


def note_rebuff(mind: Mind, name: str, now: datetime) -> None:
    """Someone who was only busy is worth another try soon."""
    retry = now - _THINK_AGAIN + _BREATHER
    mind.change(considered=mind.state.considered | {name: retry})


async def approach(thought: Thought) -> Outcome:
    """The wary keep away. The angry go over to have it out, as their temper inclines."""
    mind, seen = thought.mind, InSight.of(thought.details)
    other = mind.commons.residents[seen.person]
    stance, views = await regard_for(thought, mind, other, seen.stance, 1)
    topics = untold(mind, other, thought.now)
    odds = {"warm": 1, "neutral": 1, "wary": 0}.get(stance, QUARRELSOME[mind.state.temper])
    wants = any(t.meant_for for t in topics) or mind.chance(thought.now, other.name).random() < odds

    def land(at: Landing) -> None:
        if stance != seen.stance:
            at.misgivings.append((mind.name, other.name))
        if wants:
            causes = [*(topic.memory for topic in topics), *(memory.id for memory in views)]
            at.talk = Talk(other.name, causes[0] if causes else None)

    return land


def _since_talking(mind: Mind, now: datetime) -> timedelta:
    return now - max(mind.state.talked.values(), default=datetime.min)
