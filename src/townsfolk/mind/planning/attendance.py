"""Whether to be at an occasion: on hearing of it, and again when something new bears on it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import datetime

from townsfolk.mind.decide import Situation, decide
from townsfolk.mind.decision import Decision
from townsfolk.mind.importance import MAJOR, NOTABLE
from townsfolk.mind.memory import Memory
from townsfolk.mind.planning.calendar import (
    Standing,
    answer_to,
    book,
    clashes,
    known_as,
    note,
    upcoming,
)
from townsfolk.mind.planning.outline import work_shift
from townsfolk.mind.state import Appointment, Mind
from townsfolk.mind.thought import Landing, Outcome, Think, Thought
from townsfolk.mind.topics import keep_in_mind, news_of
from townsfolk.world.clock import DAY, HOUR, MINUTE

GO, STAY_AWAY = "go", "stay away"
CANCEL, POSTPONE, HOLD = "call it off", "put it off for a day", "hold it as planned"
_BEARS_ON = 0.4
_LAST_THOUGHTS = 3 * HOUR
"""Small reasons are weighed together, this long before it begins, and not one by one."""
_GOES_BY_HABIT = 0.6


@dataclass(frozen=True)
class Answer:
    occasion: Appointment
    going: bool
    decision: Decision | None = None
    """None if it had made up its mind before."""
    instead_of: tuple[Appointment, ...] = ()
    before: Standing | None = None

    def keep(self, at: Landing, mind: Mind, memory: int | None) -> None:
        """Act on it. `memory` is of the words that led to it."""
        occasion, decision = self.occasion, self.decision
        if decision is None or answer_to(mind, occasion) == "off" != self.before:
            return  # It has heard meanwhile that it is off.
        _supersede(at, mind, occasion)
        if occasion.hosting:
            said = f"I decided to {decision.choice}: {occasion.title} {occasion.when_and_where}."
        else:
            said = f"I decided {'to' if self.going else 'not to'} go to {occasion.title}"
            said += f" {occasion.when_and_where}."
        grounds = (memory, *(shown.id for shown in decision.memories))
        kept = mind.remember(at.now, "plan", "inferred", said, NOTABLE, grounds).id
        at.link(decision, kept)
        weighed = max(occasion.weighed or 0, memory or 0)
        occasion = replace(occasion, memory=occasion.memory or memory or kept, weighed=weighed)
        for other in self.instead_of if self.going else ():
            if other.hosting and not other.private:
                call_off(at, mind, other, kept)
            else:
                _settle(at, mind, replace(other, weighed=kept), going=False)
        if decision.choice == CANCEL:
            call_off(at, mind, occasion, kept)
        elif decision.choice == POSTPONE:
            later = replace(occasion, start=occasion.start + DAY, end=occasion.end + DAY)
            host(at, mind, replace(later, replaces=occasion.key), kept)
        else:
            _settle(at, mind, occasion, self.going)


def invitation(occasion: Appointment, inviter: str = "", circumstances: str = "") -> Situation:
    """`circumstances` are whole sentences: what was said, and what else it has on."""
    lead = f"{inviter} invites you to" if inviter else "You can go to"
    text = f"{lead} {occasion.title} {occasion.when_and_where}. {circumstances}".strip()
    return Situation("attend", text, "Do you go?", (GO, STAY_AWAY), _about(occasion, inviter))


def second_thoughts(occasion: Appointment, circumstances: str = "") -> Situation:
    """Of one that it means to be at. A model that fails changes nothing."""
    what = f"{occasion.title} {occasion.when_and_where}. {circumstances}".strip()
    text, question = f"You have agreed to go to {what}", "Do you still go?"
    if occasion.hosting:
        text, question = f"You are hosting {what}", "Do you still hold it?"
    options = (CANCEL, POSTPONE, HOLD) if occasion.hosting else (STAY_AWAY, GO)
    return Situation("attend", text, question, options, _about(occasion))


async def consider(
    thought: Thought, mind: Mind, occasion: Appointment, inviter: str = "", words: str = ""
) -> Answer:
    """It decides once. Only the host in person, or words from outside, reopen a refusal."""
    standing = answer_to(mind, occasion)
    reopened = standing != "going" and inviter in ("", occasion.host)
    if occasion.off or (standing not in (None, "undecided") and not reopened):
        return Answer(occasion, standing == "going" and not occasion.off)
    said = f'{inviter} says: "{words}"' if inviter and words else words
    return await _weigh(thought, mind, replace(occasion, hosting=False, memory=None), inviter, said)


async def _weigh(
    thought: Thought, mind: Mind, occasion: Appointment, inviter: str = "", news: str = ""
) -> Answer:
    """`news` is what it has just been told, and has yet to remember."""
    others, shift = clashes(mind, occasion), work_shift(mind, occasion.start)
    facts = [
        f"At that time you are to be at {other.title}, and cannot do both." for other in others
    ]
    if shift and shift[0] <= occasion.start < shift[1] and occasion.place != mind.identity.work:
        facts.append("You are meant to be at work then.")
    elif not mind.identity.awake.include(occasion.start):
        facts.append("You are usually asleep then.")
    circumstances = " ".join([*facts, news]).strip()
    if (standing := answer_to(mind, occasion)) == "going":
        situation = second_thoughts(occasion, circumstances)
    else:
        situation = invitation(occasion, inviter, circumstances)
    known = known_as(mind, occasion)
    given = sorted(_news_about(mind, known), key=lambda m: -m.importance)[:2] if known else []
    if known and standing == "undecided" and (told := mind.stream.find(known.memory or 0)):
        given = [told]
    # Its own plan to be there is no reason to be there.
    situation = replace(situation, given=tuple(given), where=lambda m: m.kind != "plan")
    decision = await decide(thought, situation, mind)
    occasion = replace(occasion, weighed=mind.stream.last_id)
    return Answer(occasion, decision.choice in (GO, HOLD), decision, others, standing)


def hear_of(
    at: Landing, mind: Mind, occasion: Appointment, memory: int | None, regard: int = 0
) -> None:
    """An awake resident decides soon after. A dormant one goes by habit and `regard`."""
    known = known_as(mind, occasion)
    old = next((o for o in upcoming(mind, at.now) if o.key == occasion.replaces), None)
    if any(own and own.hosting for own in (known, old)) or occasion.end <= at.now:
        return  # Nobody knows better than the host whether it is on.
    occasion = replace(occasion, hosting=False, memory=memory, weighed=None)
    if occasion.off:
        call_off(at, mind, occasion, memory)
    elif known is None and mind.state.attention == "awake":
        _supersede(at, mind, occasion)
        note(at, mind, occasion)
    elif known is None:
        _supersede(at, mind, occasion)
        free = not clashes(mind, occasion) and mind.identity.awake.include(occasion.start)
        luck = mind.chance("invited", *occasion.key).random()
        going = free and luck < _GOES_BY_HABIT + regard / 100
        asked = invitation(occasion)
        question, choice = f"{asked.text} {asked.question}", GO if going else STAY_AWAY
        at.habits.append(Decision(mind.name, at.now, "attend", question, asked.options, choice))
        _settle(at, mind, replace(occasion, weighed=mind.stream.last_id), going)


def host(at: Landing, mind: Mind, occasion: Appointment, memory: int | None) -> None:
    occasion = replace(occasion, hosting=True, host=mind.name, memory=memory, weighed=memory)
    _supersede(at, mind, occasion)
    _settle(at, mind, occasion, going=True)


def call_off(at: Landing, mind: Mind, occasion: Appointment, memory: int | None) -> None:
    """It is off, as far as this resident knows. Others learn that only by being told."""
    known = known_as(mind, occasion)
    if known and known.off:
        return
    off = replace(known or occasion, off=True, memory=memory)
    note(at, mind, off, "called off")
    _tell_of(at, mind, off, known is not None and not known.private)


def wish_to_rethink(mind: Mind, now: datetime) -> Think | None:
    if (occasion := _unsettled(mind, now)) is None:
        return None
    return Think("rethink", now + max(MINUTE, min(20 * MINUTE, (occasion.start - now) // 4)))


async def rethink(thought: Thought) -> Outcome:
    mind = thought.mind
    if (occasion := _unsettled(mind, thought.now)) is None:
        return lambda _: None
    answer = await _weigh(thought, mind, occasion)

    def land(at: Landing) -> None:
        # Otherwise it has been settled meanwhile, on later news.
        if known_as(at.mind, occasion) == occasion:
            answer.keep(at, at.mind, occasion.memory)

    return land


def _unsettled(mind: Mind, now: datetime) -> Appointment | None:
    for occasion in upcoming(mind, now):
        standing = answer_to(mind, occasion)
        if standing == "undecided":
            return occasion
        if occasion.start <= now:
            continue
        if standing == "going" and not occasion.hosting and clashes(mind, occasion):
            return occasion
        soon = occasion.start - now <= _LAST_THOUGHTS and not occasion.hosting
        if _news_about(mind, occasion, NOTABLE if soon and standing == "going" else MAJOR):
            return occasion
    return None


def _news_about(mind: Mind, occasion: Appointment, least: int = NOTABLE) -> list[Memory]:
    """What it has learned since deciding that touches the subject, the host or the place."""
    stream, particulars = mind.stream, occasion.when_and_where
    rows = stream.rows_after(occasion.weighed or occasion.memory or stream.last_id)
    # Its own plans, its calendar and hearing of this once more are no news.
    booked = {other.memory for other in mind.state.calendar + mind.state.heard_of}
    weighty = (stream[row] for row in rows if stream[row].importance >= least)
    fresh = (m for m in weighty if m.kind not in ("seed", "plan") and m.id not in booked)
    return [m for m in fresh if particulars not in m.text and _bears_on(mind, m, occasion)]


def _bears_on(mind: Mind, memory: Memory, occasion: Appointment) -> bool:
    if memory.source == "whispered" or memory.importance > MAJOR + 1:
        return True
    names = mind.commons.names
    if occasion.host != mind.name and occasion.host in names.named_in(memory.news):
        return True
    subject = f"{names.without_names(occasion.title)} {occasion.when_and_where}"
    likeness = float(mind.stream.vector(memory) @ mind.commons.embed(subject))
    return occasion.place in memory.text or likeness >= _BEARS_ON


def _about(occasion: Appointment, inviter: str = "") -> tuple[str, ...]:
    subject = occasion.title.removeprefix(f"{occasion.host}'s ")
    host = "" if occasion.hosting else occasion.host
    return tuple(dict.fromkeys(filter(None, (subject, host, occasion.place, inviter))))


def _settle(at: Landing, mind: Mind, occasion: Appointment, going: bool) -> None:
    if going:
        book(at, mind, occasion)
    else:
        note(at, mind, occasion, "decided against it")
    _tell_of(at, mind, occasion, going and not occasion.private)


def _supersede(at: Landing, mind: Mind, new: Appointment) -> None:
    for old in upcoming(mind, at.now):
        if old.key == new.replaces:
            note(at, mind, replace(old, off=True), "moved")
            _tell_of(at, mind, old, False)


def _tell_of(at: Landing, mind: Mind, occasion: Appointment, tells: bool) -> None:
    """In place of whatever it had to say of it. What was announced needs no telling."""
    held = [topic for topic in mind.state.topics if occasion.same_as(topic.occasion)]
    mind.change(topics=tuple(topic for topic in mind.state.topics if topic not in held))
    told = mind.stream.find(occasion.memory or 0)
    if not tells or told is None or (told.source == "announced" and not occasion.hosting):
        return
    same = (topic for topic in held if topic.occasion and topic.occasion.off == occasion.off)
    knowers = {told.teller, occasion.host, *(name for t in same for name in t.shared_with)}
    topic = replace(
        news_of(occasion, told.id, at.now),
        shared_with=tuple(sorted(name for name in knowers if name and name != mind.name)),
    )
    keep_in_mind(mind, topic, at.now)
