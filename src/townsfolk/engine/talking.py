"""A conversation as the world has it: granted, ended and recorded."""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING

from townsfolk.engine.agenda import ACT, CHORES, Due
from townsfolk.mind import approaching, conversation
from townsfolk.mind.thought import Landing, Think
from townsfolk.society import relations
from townsfolk.society.standing import stance_of
from townsfolk.store import tables
from townsfolk.world.intents import Talk

if TYPE_CHECKING:
    from townsfolk.engine.life import Life

_MOST_MULLED = 8


def begin(life: Life, name: str, intent: Talk) -> None:
    pair, world = (name, intent.partner), life.world
    before = [world.bodies[person] for person in pair]
    end = world.talk(name, intent, life.now, conversation.LENGTH) if _willing(life, *pair) else None
    if not isinstance(end, datetime):
        approaching.note_rebuff(life.mind(name), intent.partner, life.now)
        return
    life.audience.drawn_in(intent.partner)
    place = world.spot_of(name).room_path
    # The step's number names the conversation: it is unique, and the same in every rerun.
    number = life.journal.step
    details = {"place": place, "conversation": str(number)}
    for role, person, other, was in zip(
        ("opener", "partner"), pair, pair[::-1], before, strict=True
    ):
        assert was.action
        details[f"{role}_doing"] = was.action.activity
        if (stance := stance_of(life.books.regard(person, other))) != "neutral":
            details[f"stance of {person}"] = stance
        life.began(person, was)
    life.journal.event("conversation", conversation=number, residents=list(pair), place=place)
    life.agenda.add(Due(end, ACT, name))
    life.think(name, Think("converse", end + conversation.SINKING_IN, intent.partner, details))


def part(life: Life, *pair: str) -> None:
    for name, other in (pair, pair[::-1]):
        mind = life.mind(name)
        mind.change(talked=mind.state.talked | {other: life.now})
    for name in pair:
        life.act(name)


def record_words(life: Life, due: Due, at: Landing) -> None:
    pair, length = (due.resident, due.subject), at.mind.state.talked[due.subject] - due.begun
    number, place = int(due.details["conversation"]), due.details["place"]
    for n, (speaker, text) in enumerate(at.lines):
        time = (due.begun + length * n / len(at.lines)).replace(microsecond=0)
        utter(life, number, speaker, pair[speaker == pair[0]], place, text, time)
    if at.lines and life.agenda.holds(CHORES):
        relations.have_talked(life.books, *pair)


def record_reply(life: Life, due: Due, at: Landing) -> None:
    [(speaker, text)], details = at.lines, due.details
    utter(life, int(details["conversation"]), speaker, details["player"], details["place"], text)
    life.audience.replied(due, text)
    if details["request"] == "talk" and len(life.thinking.of(speaker, "mull")) < _MOST_MULLED:
        life.think(speaker, Think("mull", life.now, due.subject, details))


def utter(
    life: Life,
    number: int,
    speaker: str,
    listener: str,
    place: str,
    text: str,
    time: datetime | None = None,
) -> None:
    said = {"speaker": speaker, "listeners": [listener], "place": place, "text": text}
    life.journal.add(tables.utterances, time=time or life.now, conversation=number, **said)
    if speaker in life.awake or listener in life.awake:
        life.happenings.append((time or life.now, f"{speaker}: “{text}”"))


def _willing(life: Life, name: str, partner: str) -> bool:
    thinking, pair = life.thinking, (name, partner)
    startled = any(thinking.of(person, "react") for person in pair)
    # In a live game the model may still be at their last conversation.
    behind = any(due.time < life.now for person in pair for due in thinking.of(person, "converse"))
    attended = name in life.awake and (partner in life.awake or life.audience.watches(name))
    rested = approaching.willing_to_talk(life.minds[partner], life.now)
    return attended and rested and not (startled or behind or any(map(life.audience.engages, pair)))


def stop_waiting(life: Life, name: str, player: str) -> None:
    """The player has gone, and nobody goes on talking to the empty air."""
    revisions, activity = life.minds[name].state.revisions, f"talking with {player}"
    life.mind(name).change(revisions=tuple(e for e in revisions if e.activity != activity))
    if (action := life.world.bodies[name].action) and action.activity == activity:
        life.act(name)
