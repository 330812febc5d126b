"""Reacting to a person: carry on, or go over and talk."""

from __future__ import annotations

from datetime import datetime, timedelta

from townsfolk.mind.identity import Identity
from townsfolk.mind.memory import Memory
from townsfolk.mind.perception import REACTION_TIME
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Landing, Outcome, Question, Think, Thought
from townsfolk.mind.topics import PRESSING, untold, weight_of
from townsfolk.mind.voice import about, as_you
from townsfolk.models.base import Blank, Prompt
from townsfolk.text import shorten
from townsfolk.world.clock import HOUR, MINUTE
from townsfolk.world.intents import Talk
from townsfolk.world.world import Sight

# How long after a conversation a resident will start another, start one with pressing news,
# and let itself be drawn into one.
_REST, _SHORT_REST, _BREATHER = 3 * HOUR, 30 * MINUTE, 30 * MINUTE
_THINK_AGAIN = 2 * HOUR
_SAME_PERSON, _NOTHING_NEW = 3 * HOUR, 9 * HOUR


def wish_to_approach(mind: Mind, sight: Sight, now: datetime) -> Think | None:
    """Rules pick whom it is worth asking the model about, if anyone."""
    rested = _since_talking(mind, now)
    if rested < _SHORT_REST:
        return None
    urges = {}
    for name, body in sight.people.items():
        apart = now - mind.state.talked.get(name, datetime.min)
        fresh = now - mind.state.considered.get(name, datetime.min) >= _THINK_AGAIN
        if body.approachable and fresh and apart >= _SAME_PERSON:
            topics = untold(mind, mind.commons.residents[name], now)
            urge = weight_of(topics[0], now) if topics else 0
            if (topics or apart >= _NOTHING_NEW) and (urge >= PRESSING or rested >= _REST):
                urges[name] = urge
    if not urges:
        return None
    name = max(urges, key=urges.__getitem__)
    lately = {n: when for n, when in mind.state.considered.items() if now - when < _THINK_AGAIN}
    mind.change(considered=lately | {name: now})
    return Think("approach", now + REACTION_TIME, details={"person": name})


def willing_to_talk(mind: Mind, now: datetime) -> bool:
    return _since_talking(mind, now) >= _BREATHER


def note_rebuff(mind: Mind, name: str, now: datetime) -> None:
    """Someone who was only busy is worth another try soon."""
    retry = now - _THINK_AGAIN + _BREATHER
    mind.change(considered=mind.state.considered | {name: retry})


async def approach(thought: Thought) -> Outcome:
    mind = thought.mind
    other = mind.commons.residents[thought.wish.details["person"]]
    regard = thought.recall(f"how I feel about {other.name}", 1, about(other))
    topics = untold(mind, other, thought.now)
    # With no history to weigh, there is nothing to ask: news is reason enough, and so is company.
    wants = await thought.ask(_talks_to(other, regard[0])) if regard else True

    def land(at: Landing) -> None:
        if wants:
            causes = [*(topic.memory for topic in topics), *(memory.id for memory in regard)]
            at.talk = Talk(other.name, causes[0] if causes else None)

    return land


def _since_talking(mind: Mind, now: datetime) -> timedelta:
    return now - max(mind.state.talked.values(), default=datetime.min)


def _talks_to(other: Identity, regard: Memory) -> Question[bool]:
    prompt = Prompt(
        task="approach",
        system="You see someone. Say whether you talk to them or avoid them.",
        earlier=(
            ("You see Ned. Ned is a good friend.", "talk"),
            ("You see Bill. You cannot stand Bill.", "avoid"),
            ("You see Ann. Ann is a regular customer.", "talk"),
            ("You see Tim. You think Tim is a bore and a liar.", "avoid"),
            ("You see Meg. Meg is your housemate.", "talk"),
            ("You see Ruth. Ruth told you: Ruth has sold her boat.", "talk"),
        ),
        text=f"You see {other.first_name}. {shorten(as_you(regard.text), 160)}",
        blanks=(Blank("choice", choices=("talk", "avoid")),),
    )
    return Question(prompt, lambda answer: answer["choice"] == "talk", False, reusable=True)
