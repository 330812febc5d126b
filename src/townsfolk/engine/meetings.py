"""A meeting, from its notice to its count. Each stage is an entry on the agenda.

A function here that returns names returns those who must look at their plans again.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from datetime import datetime

from townsfolk.engine import discussion, matters
from townsfolk.engine.agenda import MEETING, Agenda, Due
from townsfolk.engine.state import State
from townsfolk.mind import meeting
from townsfolk.mind.decision import Decision
from townsfolk.mind.details import Matter, Notice, Sitting
from townsfolk.mind.importance import NOTABLE
from townsfolk.mind.plan import Entry
from townsfolk.mind.planning import attendance, calendar
from townsfolk.mind.state import Appointment, Topic
from townsfolk.mind.thought import Landing, Think
from townsfolk.mind.topics import keep_in_mind
from townsfolk.text import listed
from townsfolk.world.clock import DAY, HOUR, MINUTE

_NOTICE, _SETTLING, _PATIENCE, _LONGEST = 2 * DAY, 5 * MINUTE, 25 * MINUTE, 4 * HOUR
_NOT_TO_BE_REOPENED = 2**62
"""As the latest memory that was weighed, so that none is news to someone who has been summoned."""


def schedule(agenda: Agenda, notice: Notice, now: datetime) -> Due:
    return agenda.add(
        Due(max(now, notice.start - _NOTICE), MEETING, details=Sitting(notice, "notice"))
    )


def take(sim: State, due: Due) -> list[str]:
    sitting = Sitting.of(due.details)
    stages = {
        "notice": _give_notice,
        "hosting": _ask_the_host,
        "gathering": _gather,
        "count": _count,
    }
    return stages[sitting.stage](sim, sitting)


def land(sim: State, due: Due, at: Landing, decisions: list[Decision]) -> None:
    """What any thought has done to meetings."""
    for kind, fields in at.events:
        if kind == "appointment" and fields["hosting"]:
            start, place = datetime.fromisoformat(str(fields["start"])), str(fields["place"])
            hosting = Sitting(Notice(start, place, str(fields["resident"])), "hosting")
            discussion.wait(sim, hosting, start - 2 * _SETTLING)
    if not isinstance(sitting := due.details, Sitting):
        return
    if due.kind == "meeting_vote":
        [decision] = decisions
        sim.books.lean(due.resident, sitting.notice.key, decision.choice, (), sitting.conversation)
    elif due.kind == "take_the_floor":
        said = (
            next(m for m in at.mind.stream.newest_first() if m.id == at.memory)
            if at.memory
            else None
        )
        discussion.go_on(sim, sitting, due.resident, said, at.addressed)
    elif convened := dict(at.events).get("meeting_convened"):
        options = meeting.FOR_AND_AGAINST if convened["vote"] else ()
        notice = replace(sitting.notice, about=str(convened["about"]), options=options)
        discussion.wait(sim, Sitting(notice, "gathering"), notice.start)


def form_an_opinion(sim: State, name: str, matter: Matter, decision: Decision) -> None:
    """It is how it will vote if it is dormant by then."""
    if decision.by != "fallback" and matter.meeting not in sim.books[name].leanings:
        sim.books.lean(name, matter.meeting, decision.choice, ())


def _give_notice(sim: State, sitting: Sitting) -> list[str]:
    notice = sitting.notice
    called = sim.living() if notice.everyone or notice.attend is None else notice.attend
    told = [n for n in dict.fromkeys((notice.chair, *called)) if not sim.world.bodies[n].gone]
    occasion = replace(_occasion(notice), private=notice.attend is not None and not notice.everyone)
    text = f"{notice.chair} is chairing {occasion.title} {occasion.when_and_where}."
    for name in told:
        mind = sim.mind(name)
        at, memory = (
            Landing(sim.now, mind),
            mind.remember(sim.now, "observation", "announced", text, NOTABLE),
        )
        if name == notice.chair or notice.attend is not None:
            settled = replace(occasion, memory=memory.id, weighed=_NOT_TO_BE_REOPENED)
            calendar.book(at, mind, replace(settled, hosting=name == notice.chair))
        else:
            attendance.hear_of(at, mind, occasion, memory.id, sim.books.regard(name, notice.chair))
        for kind, fields in at.events:
            sim.journal.event(kind, **fields)
        for made in at.habits:
            sim.journal.decision(made)
        if notice.options and name in sim.awake and notice.start - sim.now >= HOUR:
            asked = *meeting.ballot(notice.about), notice.options
            matters.put(sim, name, Matter("opinion", *asked, (), notice.about, meeting=notice.key))
    discussion.wait(sim, Sitting(replace(notice, attend=None), "gathering"), notice.start)
    return told


def _ask_the_host(sim: State, sitting: Sitting) -> list[str]:
    notice = sitting.notice
    # A host who has thought twice and gone ahead may have booked it twice.
    twice = any(other.notice.key == notice.key for other in _under_way(sim))
    if notice.chair in sim.awake and _is_due(sim, notice, notice.chair) and not twice:
        sim.think(notice.chair, Think("convene", sim.now + MINUTE, notice.key, sitting))
    return []


def _gather(sim: State, sitting: Sitting) -> list[str]:
    """It begins once all who mean to come are there, and does not wait long for them."""
    notice = sitting.notice
    expected = [name for name in sim.minds if _is_due(sim, notice, name)]
    if notice.chair not in expected:
        return _abandon(sim, notice)
    summoned = [
        name for name in expected if not any(map(_is_a_seat, _revisions(sim, name, notice)))
    ]
    for name in summoned:
        doing = "chairing a meeting" if name == notice.chair else f"at {notice.chair}'s meeting"
        booked = calendar.known_as(sim.minds[name], _occasion(notice))
        seat = Entry(notice.start, notice.start + _LONGEST, doing, notice.place, manner="meet")
        sim.mind(name).revise(replace(seat, importance=3, memory=booked.memory if booked else None))
    present, waited = discussion.present_at(sim, notice), sim.now - notice.start
    if waited < _SETTLING or (len(present) < len(expected) and waited < _PATIENCE):
        discussion.wait(sim, sitting, sim.now + _SETTLING)
    elif notice.chair not in present:
        return _abandon(sim, notice)
    else:
        # The step's number names it, as it does any conversation.
        sitting = replace(sitting, conversation=sim.journal.step, stage="open")
        discussion.give_the_floor(sim, sitting, notice.chair)
    return summoned


def _count(sim: State, sitting: Sitting) -> list[str]:
    notice, present = sitting.notice, sitting.called
    # In a served game the model may be behind the clock.
    if any(sim.thinking.of(name, "meeting_vote") for name in present):
        discussion.wait(sim, sitting, sim.now + MINUTE)
        return []
    cast = Counter(discussion.votes(sim, sitting).values() if notice.options else ())
    tally = {option: cast[option] for option in notice.options}
    held = {"about": notice.about, "present": list(present), "tally": tally, "chair": notice.chair}
    sim.journal.event("meeting", **held, place=notice.place, conversation=sitting.conversation)
    counts = listed(f'{count} for "{option}"' for option, count in Counter(tally).most_common())
    outcome = f'voted on "{notice.about}": {counts}' if tally else f'discussed "{notice.about}"'
    text = f"The meeting at {notice.place} {outcome}."
    sim.happenings.append((sim.now, text))
    for name in present:
        mind = sim.mind(name)
        opening = [memory.id for memory in meeting.heard_at(mind, sitting)[:1]]
        memory = mind.remember(sim.now, "observation", "seen", text, NOTABLE + bool(tally), opening)
        if tally and len(present) < len(sim.minds):
            news = Topic(text, memory.id, memory.importance, sim.now, "seen", shared_with=present)
            keep_in_mind(mind, news, sim.now)
    return _disperse(sim, notice)


def _abandon(sim: State, notice: Notice) -> list[str]:
    sim.journal.event(
        "meeting_abandoned", about=notice.about, chair=notice.chair, place=notice.place
    )
    text = f"{notice.chair} did not hold the meeting at {notice.place}."
    sim.happenings.append((sim.now, text))
    for name in discussion.present_at(sim, notice):
        sim.mind(name).remember(sim.now, "observation", "seen", text, NOTABLE)
    return _disperse(sim, notice)


def _disperse(sim: State, notice: Notice) -> list[str]:
    freed, key = [], notice.key
    for name, mind in sim.minds.items():
        if key in (leanings := sim.books[name].leanings):
            sim.books.change(name, leanings={k: v for k, v in leanings.items() if k != key})
        if seats := [*filter(_is_a_seat, _revisions(sim, name, notice))]:
            sim.mind(name).change(
                revisions=tuple(e for e in mind.state.revisions if e not in seats)
            )
            freed.append(name)
    return freed


def _is_due(sim: State, notice: Notice, name: str) -> bool:
    mind = sim.minds[name]
    able = mind.state.attention != "frozen" and not sim.world.bodies[name].gone
    return able and calendar.is_booked(mind, _occasion(notice))


def _revisions(sim: State, name: str, notice: Notice) -> list[Entry]:
    revisions = sim.minds[name].state.revisions
    return [e for e in revisions if (e.start, e.place) == (notice.start, notice.place)]


def _is_a_seat(entry: Entry) -> bool:
    return entry.manner == "meet"


def _under_way(sim: State) -> list[Sitting]:
    entries = (due.details for due in sim.agenda.waiting.values())
    return [details for details in entries if isinstance(details, Sitting)]


def _occasion(notice: Notice) -> Appointment:
    title = f'a meeting on "{notice.about}"'
    return Appointment(notice.start, notice.end, notice.place, title, host=notice.chair)
