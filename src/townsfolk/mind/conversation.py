"""Conversation: turn by turn, each speaker from its own mind, until one of them ends it."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, field, replace

from townsfolk.mind import speech
from townsfolk.mind.calendar import find_appointment, speaks_of_time, when_and_where
from townsfolk.mind.hearsay import Invitation, Takeaway, take_away
from townsfolk.mind.identity import Identity
from townsfolk.mind.invitations import accepts, occasion_in
from townsfolk.mind.memory import Memory
from townsfolk.mind.perception import at_place
from townsfolk.mind.speech import Cue
from townsfolk.mind.state import Appointment, Mind, Topic
from townsfolk.mind.summary import self_description
from townsfolk.mind.thought import Landing, Outcome, Thought
from townsfolk.mind.topics import PRESSING, first_words, untold, weight_of
from townsfolk.mind.voice import about, as_you, is_secret
from townsfolk.text import sentences
from townsfolk.world.clock import HOUR, MINUTE, say_date, say_part_of_day

LENGTH = 15 * MINUTE
SINKING_IN = 29 * MINUTE
"""From parting until the words are recorded and remembered. Neither speaker will talk again so
soon, and the delay lets many conversations share the model at once."""
MOST_TURNS = 12
"""A bound on the prompt. Speakers run out of things to say before it."""
_CHANGES_OF_SUBJECT = ("By the way,", "Oh, and", "Listen,", "You know,")
_KINDS_OF_NEWS = {"own": "your own news", "seen": "what you saw", "heard": "what you heard"}
_PARTINGS = (
    "Well, I should get",
    "Anyway, I need to get",
    "Right, I'd better",
    "I'll leave you to",
)


@dataclass
class _Side:
    """One speaker's view of the conversation."""

    mind: Mind
    other: Identity
    setting: str
    regard: list[Memory]
    agenda: list[Topic]
    heard: Takeaway = field(default_factory=Takeaway)
    exchanges: list[tuple[str, str]] = field(default_factory=list)
    used: list[Memory] = field(default_factory=list)
    follow_ups: int = 0


async def converse(thought: Thought) -> Outcome:
    assert thought.partner
    opener, partner = thought.mind, thought.partner
    me, you = sides = (
        _side(thought, opener, partner.identity, thought.wish.details["opener_doing"]),
        _side(thought, partner, opener.identity, thought.wish.details["partner_doing"]),
    )
    lines: list[tuple[str, str]] = []
    cue = None
    while len(lines) < MOST_TURNS:
        last = lines[-1][1] if lines else ""
        cue = await _next_cue(thought, me, you.heard, last, cue) if lines else _opening(thought, me)
        spoken = await _speak(thought, me, cue, last, [text for _, text in lines])
        if not spoken:
            break
        lines.append((me.mind.name, spoken))
        you.heard.lines.append(spoken)
        if cue.topic and speech.conveys(spoken, cue.topic.text):
            me.heard.told.append(cue.topic)
            you.heard.news.append(spoken)
        pressing = any(weight_of(t, thought.now) >= PRESSING for t in (*me.agenda, *you.agenda))
        if cue.final or (speech.is_farewell(spoken) and not cue.topic and not pressing):
            break
        me, you = you, me
    outcomes = await asyncio.gather(*(take_away(thought, s.mind, s.other, s.heard) for s in sides))

    def land(at: Landing) -> None:
        assert at.partner
        at.lines = lines
        for outcome, mind in zip(outcomes, (at.mind, at.partner), strict=True):
            outcome(at, mind)

    return land


def _side(thought: Thought, mind: Mind, other: Identity, doing: str) -> _Side:
    now, me = thought.now, mind.identity.first_name
    concerns = about(other)
    regard = thought.recall(
        f"how I feel about {other.name}", 2, lambda m: concerns(m) and not is_secret(m.text), mind
    )
    known = [as_you(memory.text) for memory in regard]
    if not known and other.home != mind.identity.home:
        known = [f"You do not know {other.first_name} well."]
    setting = " ".join(
        [
            f"You are {self_description(mind)}",
            *known,
            f"It is the {say_part_of_day(now)} of {say_date(now)}.",
            f"You are {doing} {at_place(mind, thought.wish.details['place'])}.",
            f"Speak as {me} to {other.first_name}, in one or two short, casual sentences.",
        ]
    )
    topics = untold(mind, other, now)
    agenda = topics[:1] + [topic for topic in topics[1:2] if weight_of(topic, now) >= PRESSING]
    return _Side(mind, other, setting, regard, agenda, used=list(regard))


def _opening(thought: Thought, side: _Side) -> Cue:
    them, part_of_day = side.other.first_name, say_part_of_day(thought.now).capitalize()
    greeting = side.mind.chance(thought.now).choice(("Hi", "Hey", "Ah,", f"{part_of_day},"))
    if side.agenda:
        topic = side.agenda.pop(0)
        start = f"{greeting} {them}. {first_words(topic, side.mind.identity)}"
        return Cue(f"Greet {them} and {_telling(topic, them)}", start, topic=topic)
    lately = thought.recall(
        "how my day has gone",
        1,
        lambda m: m.source == "done" and m.importance > 1 and thought.now - m.time < 8 * HOUR,
        side.mind,
    )
    if lately:
        direction = f"Greet {them} and talk about your own day: {as_you(lately[0].text)}"
        return Cue(direction, f"{greeting} {them}. Earlier I")
    return Cue(f"Greet {them} and ask about the day ahead.", f"{greeting} {them}. What")


async def _next_cue(
    thought: Thought, side: _Side, theirs: Takeaway, last: str, before: Cue | None
) -> Cue:
    them, chance = side.other.first_name, side.mind.chance(thought.now, len(side.exchanges))
    if reply := await _answer_invitation(thought, side, theirs, last):
        return reply
    if (before and before.topic) or not side.exchanges:
        return Cue(f"{_called_to_mind(thought, side, last)}Tell {them} what you think of that.")
    if last.endswith("?") and side.follow_ups < 1:
        side.follow_ups += 1
        return Cue(f"{_called_to_mind(thought, side, last)}Answer {them}.", sentences=1)
    while side.agenda:
        topic = side.agenda.pop(0)
        if not any(
            invitation.occasion.same_as(topic.occasion) for invitation in side.heard.invited
        ):
            start = f"{chance.choice(_CHANGES_OF_SUBJECT)} {first_words(topic, side.mind.identity)}"
            telling = _telling(topic, them)
            return Cue(f"Change the subject and {telling}", start, topic=topic)
    if len(side.exchanges) < 2:
        return Cue(f"Reply to {them}.", sentences=1)
    return Cue("End the conversation.", chance.choice(_PARTINGS), sentences=1, final=True)


def _telling(topic: Topic, them: str) -> str:
    if topic.occasion and topic.own:
        return f"invite {them} to your event: {topic.text}"
    return f"tell {them} {_KINDS_OF_NEWS[topic.origin]}: {as_you(topic.text)}"


async def _answer_invitation(
    thought: Thought, side: _Side, theirs: Takeaway, last: str
) -> Cue | None:
    """Decide first and speak after: left to speak freely, a model accepts everything."""
    mind = side.mind
    found = _appointment_in(thought, mind, last)
    settled = [*(i.occasion for i in (*side.heard.invited, *theirs.invited))]
    settled += [topic.occasion for topic in side.heard.told if topic.occasion]
    if found is None or any(found.same_as(occasion) for occasion in settled):
        return None
    known = (*mind.state.calendar, *(topic.occasion for topic in mind.state.topics))
    if occasion := next((o for o in known if o and found.same_as(o)), None):
        going = any(found.same_as(booked) for booked in mind.state.calendar)
    else:
        title, for_guests = await thought.ask(occasion_in(mind, side.other.name, last), mind)
        if not for_guests:
            return None
        occasion, going = replace(found, title=title), False
    going = going or await accepts(thought, mind, side.other, occasion, side.regard)
    side.heard.invited.append(Invitation(occasion, going, last))
    if going and not any(found.same_as(topic.occasion) for topic in theirs.told):
        theirs.proposed.append(occasion)
    if going:
        return Cue("Say that you will come.", "Yes, I'll", sentences=1)
    return Cue("Say that you will not come, and why.", "No, I", sentences=1)


def _called_to_mind(thought: Thought, side: _Side, last: str) -> str:
    mind = side.mind
    query = mind.commons.embed(last)
    found = thought.recall(
        last,
        1,
        lambda m: (
            float(mind.stream.vector(m) @ query) >= 0.5
            and m.kind != "plan"
            and m not in side.used
            and m.text not in side.setting
            and not is_secret(m.text)
        ),
        mind,
    )
    side.used += found
    return "".join(f"You remember: {as_you(memory.text)} " for memory in found)


async def _speak(thought: Thought, side: _Side, cue: Cue, last: str, said: list[str]) -> str | None:
    me = side.mind.identity
    text = (f'{side.other.first_name}: "{last}"\n' if last else "") + f"({cue.direction})"
    question = speech.line(me, side.other, side.setting, side.exchanges, text, cue, said, side.used)
    spoken = await thought.ask(question, side.mind)
    if spoken and cue.topic and cue.topic.occasion:
        spoken = _with_particulars(thought, side.mind, spoken, cue.topic.occasion)
    if spoken:
        side.exchanges.append((text, f'{me.first_name}: "{spoken}"'))
    return spoken


def _with_particulars(thought: Thought, mind: Mind, spoken: str, occasion: Appointment) -> str:
    """The listener learns only what is said, so the day, time and place must be said rightly."""
    found = _appointment_in(thought, mind, spoken)
    if occasion.same_as(found):
        return spoken
    particulars = f"It's {when_and_where(occasion)}."
    if occasion.same_as(_appointment_in(thought, mind, f"{spoken} {particulars}")):
        return f"{spoken} {particulars}"
    sound = [sentence for sentence in sentences(spoken) if not speaks_of_time(sentence)]
    return " ".join([*sound[:1], f"There's {occasion.title} {when_and_where(occasion)}."])


def _appointment_in(thought: Thought, mind: Mind, spoken: str) -> Appointment | None:
    return find_appointment(spoken, thought.wish.due, mind.commons.atlas.places.values())
