"""A conversation as the world has it: granted, ended and recorded."""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING

from townsfolk.engine.agenda import ACT, CHORES, Due
from townsfolk.mind.details import Meeting, PlayerTurn
from townsfolk.mind.dialogue import approach, conversation
from townsfolk.mind.thought import Landing, Think
from townsfolk.society import relations
from townsfolk.society.standing import stance_of
from townsfolk.world.intents import Talk

if TYPE_CHECKING:
    from townsfolk.engine.simulation import Simulation

_MOST_MULLED = 8


def begin(sim: Simulation, name: str, intent: Talk) -> None:
    pair, world = (name, intent.partner), sim.world
    before = [world.bodies[person] for person in pair]
    end = world.talk(name, intent, sim.now, conversation.LENGTH) if _willing(sim, *pair) else None
    if not isinstance(end, datetime):
        approach.note_rebuff(sim.mind(name), intent.partner, sim.now)
        return
    sim.audience.drawn_in(intent.partner)
    place = world.spot_of(name).room_path
    # The step's number names the conversation: it is unique, and the same in every rerun.
    number = sim.journal.step
    stances = {a: stance_of(sim.books.regard(a, b)) for a, b in (pair, pair[::-1])}
    stances = {person: stance for person, stance in stances.items() if stance != "neutral"}
    doing, partner_doing = (was.action.activity for was in before if was.action)
    details = Meeting(place, number, doing, partner_doing, stances)
    for person, was in zip(pair, before, strict=True):
        sim.began(person, was)
    sim.journal.event("conversation", conversation=number, residents=list(pair), place=place)
    sim.agenda.add(Due(end, ACT, name))
    sim.think(name, Think("converse", end + conversation.SINKING_IN, intent.partner, details))


def part(sim: Simulation, *pair: str) -> None:
    for name, other in (pair, pair[::-1]):
        mind = sim.mind(name)
        mind.change(talked=mind.state.talked | {other: sim.now})
    for name in pair:
        sim.act(name)


def record_words(sim: Simulation, due: Due, at: Landing) -> None:
    pair, length = (due.resident, due.subject), at.mind.state.talked[due.subject] - due.begun
    met = Meeting.of(due.details)
    for n, (speaker, text) in enumerate(at.lines):
        time = (due.begun + length * n / len(at.lines)).replace(microsecond=0)
        utter(sim, met.conversation, speaker, pair[speaker == pair[0]], met.place, text, time)
    if at.lines and sim.agenda.holds(CHORES):
        relations.have_talked(sim.books, *pair)


def record_reply(sim: Simulation, due: Due, at: Landing) -> None:
    [(speaker, text)], details = at.lines, PlayerTurn.of(due.details)
    utter(sim, details.conversation, speaker, details.player, details.place, text)
    sim.audience.replied(due, text)
    if details.request == "talk" and len(sim.thinking.of(speaker, "mull")) < _MOST_MULLED:
        sim.think(speaker, Think("mull", sim.now, due.subject, details))


def utter(
    sim: Simulation,
    number: int,
    speaker: str,
    listener: str,
    place: str,
    text: str,
    time: datetime | None = None,
) -> None:
    said = {"speaker": speaker, "listeners": [listener], "place": place, "text": text}
    sim.journal.add("utterances", time=time or sim.now, conversation=number, **said)
    if speaker in sim.awake or listener in sim.awake:
        sim.happenings.append((time or sim.now, f"{speaker}: “{text}”"))


def _willing(sim: Simulation, name: str, partner: str) -> bool:
    thinking, pair = sim.thinking, (name, partner)
    startled = any(thinking.of(person, "react") for person in pair)
    # In a live game the model may still be at their last conversation.
    behind = any(due.time < sim.now for person in pair for due in thinking.of(person, "converse"))
    attended = name in sim.awake and (partner in sim.awake or sim.audience.watches(name))
    rested = approach.willing_to_talk(sim.minds[partner], sim.now)
    return attended and rested and not (startled or behind or any(map(sim.audience.engages, pair)))


def stop_waiting(sim: Simulation, name: str, player: str) -> None:
    """The player has gone, and nobody goes on talking to the empty air."""
    revisions, activity = sim.minds[name].state.revisions, f"talking with {player}"
    sim.mind(name).change(revisions=tuple(e for e in revisions if e.activity != activity))
    if (action := sim.world.bodies[name].action) and action.activity == activity:
        sim.act(name)
