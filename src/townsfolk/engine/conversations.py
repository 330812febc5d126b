"""A conversation as the world has it: who is in it, who hears each line, and who speaks next."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime, timedelta

from townsfolk.actions.action import Refusal
from townsfolk.actions.speak import Talk, circle_of, talking
from townsfolk.engine import acting
from townsfolk.engine.agenda import ACT, CHORES, Due
from townsfolk.engine.state import State
from townsfolk.mind.details import Conversing
from townsfolk.mind.dialogue import approach, conversation
from townsfolk.mind.regard import may_change_regard
from townsfolk.mind.thought import Landing, Think
from townsfolk.mind.transcript import Line, Transcript
from townsfolk.society import relations
from townsfolk.world.clock import MINUTE

MOST_OVERHEARING = 6
"""In a crowd, only the nearest make out what is said."""
_GREETING, _AFTERWARDS = MINUTE, 30 * MINUTE
_A_MOMENT = timedelta(seconds=1)


def begin(sim: State, name: str, talk: Talk) -> None:
    """Or join: whoever speaks next finds the newcomer there."""
    try:
        _check_willing(sim, name, talk.partner)
        scene = acting.perform(sim, name, talk)
    except Refusal:
        approach.note_rebuff(sim.mind(name), talk.partner, sim.now)
        return
    for speaker in scene.moved:
        action = sim.world.bodies[speaker].action
        assert action
        sim.agenda.add(Due(action.end, ACT, speaker))
    if talk.partner in scene.moved:
        # The step's number names the conversation: it is unique, and the same in every rerun.
        pair, number = [name, talk.partner], sim.journal.step
        place = sim.world.spot_of(name).room_path
        sim.journal.event("conversation", conversation=number, residents=pair, place=place)
        _give_floor(sim, Conversing(place, number, {}), pair)


def carry_on(sim: State, due: Due, at: Landing) -> list[str]:
    """A turn has landed. Returns those who now leave."""
    met, name = Conversing.of(due.details), due.resident
    # Whoever has parted since may be in another conversation by now.
    talked = {n: max(sim.minds[n].state.talked.values(), default=due.begun) for n in met.stances}
    still = [
        n for n in met.stances if talked[n] <= due.begun and sim.world.bodies[n].manner == "talk"
    ]
    company = circle_of(sim.world, still[0]) if still else []
    line = at.said if name in company and len(company) > 1 else None
    if line and _is_private(met.talk.plus(line)) and line.to not in company:
        line = None
    if line:
        line = _say(sim, met, line, company)
        met = replace(met, talk=met.talk.plus(line))
        if len(met.talk.lines) == 2 and sim.agenda.holds(CHORES):
            relations.chat(sim.books, line.to, name)
    leaves = line and line.act.kind == "take_leave"
    staying = [n for n in company if n in sim.awake and not (leaves and n == name)]
    # One goodbye breaks up the rest too, unless one of them has more to say.
    if not line or len(staying) < 2 or (leaves and not _eager(sim, met, staying)):
        staying = []
    speaker = _give_floor(sim, met, staying) if staying else None
    if line:
        _let_hear(sim, met, [n for n in line.listeners if n != speaker])
    for other in dict.fromkeys((*met.stances, *company)):
        if other not in staying and not sim.world.bodies[other].gone:
            _look_back(sim, at, other, replace(met, talk=met.talk.heard_by(other)))
    return [n for n in company if n not in staying]


def leave(sim: State, name: str, partner: str) -> list[str]:
    """Returns those who must find something else to do: it, and anyone left alone."""
    world = sim.world
    rest = [n for n in circle_of(world, partner, name) if n != name]
    leaving = [name, *rest] if len(rest) == 1 else [name]
    for one in filter(sim.minds.__contains__, leaving):
        mind = sim.mind(one)
        met = {other: sim.now for other in (name, partner, *rest) if other != one}
        mind.change(talked=mind.state.talked | met)
    for one in rest if len(rest) > 1 else ():
        was, other = world.bodies[one], rest[one == rest[0]]
        if was.action and was.action.partner != other:
            world.set_body(one, talking(world, one, other, sim.now, was.action.end))
            acting.began(sim, one, was)
    return leaving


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


def _say(sim: State, met: Conversing, line: Line, company: list[str]) -> Line:
    """The one addressed is the first of its listeners."""
    bodies, name = sim.world.bodies, line.speaker
    near = sim.world.near(name, sim.awake)
    idle = [n for n in near if bodies[n].perceiving and bodies[n].manner != "talk"]
    others = sorted((n for n in company if n != name), key=lambda n: n != line.to)
    listeners = [line.to] if _is_private(met.talk.plus(line)) else others + idle[:MOST_OVERHEARING]
    # A goodbye is said before the speaker has gone.
    time = sim.now - _A_MOMENT * (line.act.kind == "take_leave")
    utter(sim, met.conversation, name, listeners, met.place, line.words, line.act.kind, time)
    line = replace(line, listeners=tuple(listeners))
    conversation.has_said(sim.mind(name), line)
    return line


def _is_private(talk: Transcript) -> bool:
    """Its last line is a confidence, or the answer to one."""
    return any(line.confides for line in talk.lines[-2:])


def _give_floor(sim: State, met: Conversing, company: list[str]) -> str:
    """The next line is thought of while the last is being said."""
    talk, eager = met.talk, _eager(sim, met, company)
    name = conversation.next_speaker(talk, company, eager)
    stances = {other: sim.books.stance(name, other) for other in company}
    met = replace(met, stances=stances, awaited=any(other != name for other in eager))
    due = sim.now + (conversation.time_to_say(talk.lines[-1]) if talk.lines else _GREETING)
    sim.think(name, Think("converse", due, f"{met.conversation} {sim.journal.step}", met))
    return name


def _eager(sim: State, met: Conversing, company: list[str]) -> list[str]:
    minds = (sim.minds[name] for name in company)
    return [m.name for m in minds if conversation.has_more_to_say(m, met.talk, company, sim.now)]


def _let_hear(sim: State, met: Conversing, listeners: list[str]) -> None:
    """They have made up their minds by the time that the next line is said."""
    *before, line = met.talk.lines
    heard = Conversing(met.place, met.conversation, {}, Transcript((replace(line, aside=""),)))
    due = sim.now + conversation.time_to_say(line) - _A_MOMENT
    for name in filter(sim.awake.__contains__, listeners) if line.act.about else ():
        # "That is not true" means nothing to someone who has only just come in.
        if line.topic or any(name in (last.speaker, *last.listeners) for last in before[-1:]):
            sim.think(name, Think("overhear", due, f"{met.conversation} {len(before)}", heard))


def _look_back(sim: State, at: Landing, name: str, met: Conversing) -> None:
    conversation.remember_talk(at, sim.mind(name), met)

    def matters(line: Line) -> bool:
        temper, stance = sim.minds[line.speaker].state.temper, sim.books.stance(line.speaker, name)
        return may_change_regard(line, name, temper, stance)

    to_it = [line for line in met.talk.lines if line.to == name]
    others = {line.speaker for line in filter(matters, to_it)}
    if others and name in sim.awake:
        lines = tuple(Line(line.speaker, line.words) for line in to_it if line.speaker in others)
        details = Conversing(met.place, met.conversation, {}, Transcript(lines))
        sim.think(name, Think("weigh_talk", sim.now + _AFTERWARDS, str(met.conversation), details))


def _check_willing(sim: State, name: str, partner: str) -> None:
    thinking, pair = sim.thinking, (name, partner)
    startled = any(thinking.of(person, "react") for person in pair)
    attended = name in sim.awake and (partner in sim.awake or sim.audience.watches(name))
    joins = sim.world.bodies[partner].manner == "talk"
    rested = joins or approach.willing_to_talk(sim.minds[partner], sim.now)
    if startled or not (attended and rested) or any(map(sim.audience.engages, pair)):
        raise Refusal("busy", f"{partner} was not free to talk.")
