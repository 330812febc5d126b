"""A conversation as the world has it: granted, ended and recorded."""

from __future__ import annotations

from datetime import datetime

from townsfolk.actions.action import Refusal
from townsfolk.actions.speak import Talk
from townsfolk.engine import acting
from townsfolk.engine.agenda import ACT, CHORES, Due
from townsfolk.engine.state import State
from townsfolk.mind.details import Meeting, PlayerTurn
from townsfolk.mind.dialogue import approach, conversation
from townsfolk.mind.thought import Landing, Think
from townsfolk.society import relations

_MOST_MULLED = 8


def begin(sim: State, name: str, talk: Talk) -> None:
    pair = name, talk.partner
    try:
        _check_willing(sim, *pair)
        scene = acting.perform(sim, name, talk)
    except Refusal:
        approach.note_rebuff(sim.mind(name), talk.partner, sim.now)
        return
    place, talking = sim.world.spot_of(name).room_path, sim.world.bodies[name].action
    assert talking
    # The step's number names the conversation: it is unique, and the same in every rerun.
    number = sim.journal.step
    stances = {a: sim.books.stance(a, b) for a, b in (pair, pair[::-1])}
    doing, partner_doing = (was.action.activity for was in scene.moved.values() if was.action)
    details = Meeting(place, number, doing, partner_doing, stances)
    sim.journal.event("conversation", conversation=number, residents=list(pair), place=place)
    sim.agenda.add(Due(talking.end, ACT, name))
    sim.think(name, Think("converse", talking.end + conversation.SINKING_IN, talk.partner, details))


def record_words(sim: State, due: Due, at: Landing) -> None:
    pair, length = (due.resident, due.subject), at.mind.state.talked[due.subject] - due.begun
    met = Meeting.of(due.details)
    for n, (speaker, text) in enumerate(at.lines):
        time = (due.begun + length * n / len(at.lines)).replace(microsecond=0)
        utter(
            sim, met.conversation, speaker, [pair[speaker == pair[0]]], met.place, text, time=time
        )
    if at.lines and sim.agenda.holds(CHORES):
        relations.have_talked(sim.books, *pair)


def record_reply(sim: State, due: Due, at: Landing) -> None:
    [(speaker, text)], details = at.lines, PlayerTurn.of(due.details)
    utter(sim, details.conversation, speaker, [details.player], details.place, text)
    sim.audience.replied(due, text)
    if details.request == "talk" and len(sim.thinking.of(speaker, "mull")) < _MOST_MULLED:
        sim.think(speaker, Think("mull", sim.now, due.subject, details))


def utter(
    sim: State,
    number: int,
    speaker: str,
    listeners: list[str],
    place: str,
    text: str,
    act: str = "chat",
    time: datetime | None = None,
) -> None:
    said = {"speaker": speaker, "listeners": listeners, "place": place, "text": text, "act": act}
    sim.journal.add("utterances", time=time or sim.now, conversation=number, **said)
    if not sim.awake.isdisjoint((speaker, *listeners)):
        sim.happenings.append((time or sim.now, f"{speaker}: “{text}”"))


def _check_willing(sim: State, name: str, partner: str) -> None:
    thinking, pair = sim.thinking, (name, partner)
    startled = any(thinking.of(person, "react") for person in pair)
    # In a live game the model may still be at their last conversation.
    behind = any(due.time < sim.now for person in pair for due in thinking.of(person, "converse"))
    attended = name in sim.awake and (partner in sim.awake or sim.audience.watches(name))
    rested = approach.willing_to_talk(sim.minds[partner], sim.now)
    if startled or behind or not (attended and rested) or any(map(sim.audience.engages, pair)):
        raise Refusal("busy", f"{partner} was not free to talk.")
