"""Reacting to a person: carry on, or go over and talk."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from townsfolk.actions.speak import Talk
from townsfolk.language.names import first_name_of
from townsfolk.mind.decide import Situation
from townsfolk.mind.details import InSight
from townsfolk.mind.dialogue.discretion import keeps_quiet
from townsfolk.mind.leanings import Leanings, is_against
from townsfolk.mind.memory import Memory
from townsfolk.mind.perception import REACTION_TIME
from townsfolk.mind.regard import FEELS, is_view_of, may_count_against
from townsfolk.mind.state import Mind, Topic
from townsfolk.mind.thought import Landing, Outcome, Think, Thought
from townsfolk.mind.topics import PRESSING, untold, weight_of
from townsfolk.society.standing import Stance
from townsfolk.world.clock import HOUR, MINUTE, midnight
from townsfolk.world.world import Sight

_BEAT = 15 * MINUTE
"""Conversations begin together, on the quarter hour, so that their turns share the model."""
# How long after a conversation a resident will start another, start one with pressing news,
# and let itself be drawn into one.
_REST, _SHORT_REST, _BREATHER = 5 * HOUR, 30 * MINUTE, 30 * MINUTE
_MINGLING = 45 * MINUTE
"""The rest between conversations at a gathering."""
_THINK_AGAIN = 2 * HOUR
_SAME_PERSON, _NOTHING_NEW = 3 * HOUR, 9 * HOUR
_IDLE_TALK = Situation(
    "approach",
    "A neighbour is nearby, and you have a minute to spare.",
    "Do you pass the time of day?",
    ("talk", "keep to myself"),
    ("talking with people",),
)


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
            (body.approachable or body.manner == "talk")
            and fresh
            and name in mind.commons.residents
            and (apart >= _SAME_PERSON or has_a_word)
        ):
            topics = _to_tell(mind, name, now)
            urge = weight_of(topics[0], now) if topics else 0
            worth_it = topics or mingling or (apart >= _NOTHING_NEW and body.approachable)
            if worth_it and (urge >= PRESSING or rested >= rest):
                # Of two equally worth telling, a new acquaintance is the better catch.
                urges[name] = (
                    has_a_word,
                    not avoids(mind, name),
                    urge,
                    name not in mind.state.talked,
                )
    if not urges:
        return None
    name = max(urges, key=urges.__getitem__)
    lately = {n: when for n, when in mind.state.considered.items() if now - when < _THINK_AGAIN}
    mind.change(considered=lately | {name: now})
    soonest = now + REACTION_TIME
    due = soonest if urges[name][0] else soonest + (midnight(now) - soonest) % _BEAT
    return Think("approach", due, details=InSight(name, stance(mind.name, name)))


def willing_to_talk(mind: Mind, now: datetime) -> bool:
    return _since_talking(mind, now) >= _BREATHER


def note_rebuff(mind: Mind, name: str, now: datetime) -> None:
    """Someone who was only busy is worth another try soon."""
    retry = now - _THINK_AGAIN + _BREATHER
    mind.change(considered=mind.state.considered | {name: retry})


def meeting(name: str, stance: Stance = "neutral", news: bool = False) -> Situation:
    them = first_name_of(name)
    text = f"You see {name} nearby. {FEELS[stance].format(them)}".strip()
    text += f" {them} has yet to hear that your plans have changed." * news
    return Situation("approach", text, "What do you do?", ("talk", "avoid them"), (name,))


async def approach(thought: Thought) -> Outcome:
    mind, seen, leanings = thought.mind, InSight.of(thought.details), Leanings(thought)
    name, topics = seen.person, _to_tell(mind, seen.person, thought.now)
    wants = await is_willing(leanings, name, seen.stance)
    if wants and not any(weight_of(topic, thought.now) >= PRESSING for topic in topics):
        today = f"chat {thought.now:%Y-%m-%d}"
        wants = await leanings.towards(today, _IDLE_TALK, lambda m: m.source == "whispered")
    views = [m for made in thought.decisions for m in made.memories if is_view_of(name, m)]

    def land(at: Landing) -> None:
        leanings.keep(at.mind)
        if wants:
            causes = [*(topic.memory for topic in topics), *(memory.id for memory in views)]
            at.talk = Talk(seen.person, causes[0] if causes else None)
        elif views and avoids(at.mind, name):
            at.misgivings.append((mind.name, seen.person))

    return land


async def is_willing(leanings: Leanings, name: str, stance: Stance) -> bool:
    """With an errand for them, or nothing against them, there is no choice to make."""
    mind = leanings.mind
    against = partial(may_count_against, mind, name)
    if any(topic.meant_for == name and not topic.shared_with for topic in mind.state.topics):
        return True
    if stance in ("warm", "neutral") and not any(map(against, mind.stream.newest_first())):
        return True

    def bears(memory: Memory) -> bool:
        return against(memory) or (avoids(mind, name) and is_view_of(name, memory))

    own = (t.occasion for t in mind.state.topics if t.own and name not in t.shared_with)
    news = any(occasion and (occasion.off or occasion.replaces) for occasion in own)
    return await leanings.towards(f"seek {name}", meeting(name, stance, news), bears)


def avoids(mind: Mind, name: str) -> bool:
    """By what it has already chosen."""
    return is_against(mind, f"seek {name}")


def _to_tell(mind: Mind, name: str, now: datetime) -> list[Topic]:
    topics = untold(mind, mind.commons.residents[name], now)
    return [topic for topic in topics if not keeps_quiet(mind, topic, name)]


def _since_talking(mind: Mind, now: datetime) -> timedelta:
    return now - max(mind.state.talked.values(), default=datetime.min)
