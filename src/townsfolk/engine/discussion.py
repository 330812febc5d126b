"""A meeting in session: who has the floor, who hears, and the vote."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime

from townsfolk.engine import conversations
from townsfolk.engine.agenda import MEETING, Due
from townsfolk.engine.state import State
from townsfolk.mind import meeting
from townsfolk.mind.decision import Decision
from townsfolk.mind.details import Notice, Sitting
from townsfolk.mind.memory import Memory
from townsfolk.mind.thought import Landing, Think
from townsfolk.text import as_sentence
from townsfolk.world.clock import MINUTE

MOST_CALLED, MOST_REPLIES = 16, 6
"""With the chair's two, these bound a meeting's turns, and so its prompts."""


def present_at(sim: State, notice: Notice) -> list[str]:
    """Those who came for it."""
    there = sim.world.present(notice.place)
    return [name for name in there if sim.world.bodies[name].manner == "meet"]


def wait(sim: State, sitting: Sitting, until: datetime) -> None:
    sim.agenda.add(Due(max(until, sim.now), MEETING, details=sitting))


def give_the_floor(sim: State, sitting: Sitting, name: str) -> None:
    """Someone dormant lets its turn go by."""
    if name in sim.awake:
        turn = f"{sitting.conversation} {len(sitting.called)} {sitting.replies} {sitting.stage}"
        sim.think(name, Think("take_the_floor", sim.now + MINUTE, turn, sitting))
    else:
        go_on(sim, sitting, name, None, "")


def go_on(sim: State, sitting: Sitting, speaker: str, said: Memory | None, to: str) -> None:
    """Someone has had the floor. Each is called once, then some reply, and the chair closes."""
    notice, present = sitting.notice, present_at(sim, sitting.notice)
    if said is None and sitting.stage == "open":
        at = Landing(sim.now, sim.mind(speaker))
        said = meeting.remember_saying(at, as_sentence(notice.about), sitting)
    if said and speaker in present:
        _be_heard(sim, sitting, said)
    floor = [name for name in present if name in sim.awake and name != notice.chair]
    uncalled = [name for name in floor if name not in sitting.called]
    heard = [name for name in sitting.called if name in floor]
    most_replies = min(MOST_REPLIES, len(heard) // 2 + 1) if len(heard) > 1 else 0
    if sitting.stage in ("open", "view") and uncalled and len(sitting.called) < MOST_CALLED:
        name = _next_called(sim, sitting, uncalled)
        give_the_floor(sim, replace(sitting, stage="view", called=(*sitting.called, name)), name)
    elif sitting.stage != "close" and sitting.replies < most_replies:
        # Whoever was answered answers back, once. Otherwise it goes to those who spoke early.
        back = to in heard and not sitting.to
        name = to if back else next(n for n in heard[sitting.replies :] + heard if n != speaker)
        reply = replace(sitting, stage="reply", replies=sitting.replies + 1, to=speaker * back)
        give_the_floor(sim, reply, name)
    elif sitting.stage != "close" and notice.chair in present:
        give_the_floor(sim, replace(sitting, stage="close", to=""), notice.chair)
    else:
        count = Sitting(notice, "count", sitting.conversation)
        for name in filter(sim.awake.__contains__, present if notice.options else ()):
            sim.think(name, Think("meeting_vote", sim.now + MINUTE, notice.key, count))
        wait(sim, replace(count, called=tuple(present)), sim.now + 2 * MINUTE)


def votes(sim: State, sitting: Sitting) -> dict[str, str]:
    """The dormant keep to an opinion formed awake, or else follow their best friend there."""
    notice, books = sitting.notice, sim.books
    leanings = {name: books[name].leanings.get(notice.key) for name in sitting.called}
    cast = {name: leaning.choice for name, leaning in leanings.items() if leaning}
    for name, leaning in leanings.items():
        if leaning is None:
            liked = sorted(cast.keys() & {*books[name].feelings, *books[name].calling.regards})
            friend = max(liked, key=lambda other: books.regard(name, other), default=None)
            following = friend and books.stance(name, friend) == "warm"
            at_random = books.chance("meeting", name, sim.now).choice(notice.options)
            cast[name] = cast[friend] if friend and following else at_random
        if leaning is None or leaning.deed != sitting.conversation:
            question = " ".join(meeting.ballot(notice.about))
            sim.journal.decision(
                Decision(name, sim.now, "vote", question, notice.options, cast[name])
            )
    return cast


def _next_called(sim: State, sitting: Sitting, uncalled: list[str]) -> str:
    """Where not all can be heard, those who remember most about the subject come first."""
    chance, about = sim.books.chance("floor", sim.journal.step), sitting.notice.about
    chance.shuffle(uncalled)
    if len(uncalled) + len(sitting.called) <= MOST_CALLED:
        return uncalled[0]
    return max(uncalled, key=lambda name: meeting.stake_in(sim.minds[name], about))


def _be_heard(sim: State, sitting: Sitting, said: Memory) -> None:
    """By everyone in the room, whether or not they came for the meeting."""
    room, bodies = sim.world.spot_of(said.resident).room_path, sim.world.bodies
    listeners = [n for n in sim.world.present(room) if bodies[n].perceiving and n != said.resident]
    act = "ask" if sitting.stage == "open" else "chat"
    conversations.utter(sim, sitting.conversation, said.resident, listeners, room, said.news, act)
    for name in filter(sim.minds.__contains__, listeners):
        meeting.remember_hearing(sim.mind(name), said)
