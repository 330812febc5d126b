"""Conversation: turn by turn, each speaker from its own mind, until one of them ends it."""

from __future__ import annotations

import asyncio

from townsfolk.language import phrases
from townsfolk.language.dates import speaks_of_time
from townsfolk.language.replies import conveys
from townsfolk.language.sentences import sentences
from townsfolk.mind.details import Meeting
from townsfolk.mind.dialogue import cues, speech
from townsfolk.mind.dialogue.cues import Side
from townsfolk.mind.dialogue.hearsay import take_away
from townsfolk.mind.dialogue.speech import Cue
from townsfolk.mind.dialogue.trust import to_confide
from townsfolk.mind.identity import Identity
from townsfolk.mind.perception import at_place
from townsfolk.mind.planning.calendar import in_figures, when_and_where
from townsfolk.mind.regard import FEELS, likes, regard_for
from townsfolk.mind.state import Appointment, Mind
from townsfolk.mind.summary import self_description
from townsfolk.mind.temper import MANNERS
from townsfolk.mind.thought import Landing, Outcome, Thought
from townsfolk.mind.topics import untold
from townsfolk.mind.voice import recollections
from townsfolk.text import as_sentence
from townsfolk.world.clock import MINUTE, say_date, say_part_of_day

SINKING_IN = 29 * MINUTE
"""From parting until the words are recorded and remembered. Neither speaker will talk again so
soon, and the delay lets many conversations share the model at once."""
MOST_TURNS = 12
"""A bound on the prompt. Speakers run out of things to say before it."""


async def converse(thought: Thought) -> Outcome:
    assert thought.partner
    opener, partner, details = thought.mind, thought.partner, Meeting.of(thought.details)
    me, you = sides = await asyncio.gather(
        _side(thought, opener, partner.identity, details.opener_doing),
        _side(thought, partner, opener.identity, details.partner_doing),
    )
    lines: list[tuple[str, str]] = []
    cue = cues.opening(me)
    while spoken := await _speak(me, cue, [text for _, text in lines]):
        lines.append((me.mind.name, spoken))
        you.heard.lines.append(spoken)
        if cue.topic and conveys(spoken, cue.topic.text):
            me.heard.told.append(cue.topic)
            you.heard.news.append(spoken)
            you.heard.secrets += [spoken] * cue.topic.confidential
            if (tale := cue.topic.tale) and tale.doer.split()[0] in spoken:
                you.heard.tales[spoken] = tale
        pressing = any(side.presses(side.next_topic()) for side in sides)
        leaving = (
            phrases.FAREWELL.search(spoken)
            and not spoken.endswith("?")
            and not cue.topic
            and not pressing
        )
        if cue.final or leaving or len(lines) == MOST_TURNS:
            break
        me, you = you, me
        cue = await cues.reply(me, you.heard, spoken, cue)
    outcomes = await asyncio.gather(*(take_away(thought, s.mind, s.other, s.heard) for s in sides))

    def land(at: Landing) -> None:
        assert at.partner
        at.lines = lines
        for outcome, mind in zip(outcomes, (at.mind, at.partner), strict=True):
            outcome(at, mind)

    return land


async def _side(thought: Thought, mind: Mind, other: Identity, doing: str) -> Side:
    now, me, meeting = thought.now, mind.identity.first_name, Meeting.of(thought.details)
    regard = regard_for(thought, mind, other, 2)
    known = [*recollections(regard, now, mind.identity)]
    if not known and other.home != mind.identity.home:
        known = [f"You do not know {other.first_name} well."]
    stance = meeting.stances.get(mind.name)
    liked = stance == "warm" or (stance is None and await likes(thought, mind, other, regard))
    known += [FEELS[stance].format(other.first_name)] if stance else []
    temper = mind.state.temper if liked or mind.state.temper == "rude" else "blunt"
    parts = [
        f"You are {self_description(mind)}",
        *known,
        f"It is the {say_part_of_day(now)} of {say_date(now)}.",
        f"You are {doing} {at_place(mind, meeting.place)}.",
        f"Speak as {me} to {other.first_name}, in one or two short, casual sentences.",
        MANNERS[temper].direction,
    ]
    setting, topics = " ".join(parts).strip(), untold(mind, other, now)
    topics = [*(to_confide(mind, other, now) if liked else ()), *topics]
    return Side(thought, mind, other, setting, MANNERS[temper], regard, topics, list(regard))


async def _speak(side: Side, cue: Cue, said: list[str]) -> str | None:
    me = side.mind.identity
    text = (f'{side.other.first_name}: "{said[-1]}"\n' if said else "") + f"({cue.direction})"
    goods = side.mind.commons.charter.goods
    remembered = recollections(side.used, side.thought.now, me)
    question = speech.line(
        me, side.other, side.setting, side.exchanges, text, cue, said, remembered, goods
    )
    spoken = await side.thought.ask(question, side.mind)
    if spoken and cue.topic and cue.topic.occasion:
        spoken = _with_particulars(side, spoken, cue.topic.occasion)
    if spoken:
        side.exchanges.append((text, f'{me.first_name}: "{spoken}"'))
    return spoken


def _with_particulars(side: Side, spoken: str, occasion: Appointment) -> str:
    """The listener learns only what is said, so the day, time and place must be said rightly."""
    if occasion.same_as(side.appointment_in(spoken)):
        return spoken
    english = side.mind.commons.settings.in_english
    particulars = f"It's {when_and_where(occasion)}." if english else f"({in_figures(occasion)})"
    if occasion.same_as(side.appointment_in(f"{spoken} {particulars}")):
        return f"{spoken} {particulars}"
    if not english:
        return f"{as_sentence(occasion.title)} {particulars}"
    sound = [sentence for sentence in sentences(spoken) if not speaks_of_time(sentence)]
    return " ".join([*sound[:1], f"There's {occasion.title} {when_and_where(occasion)}."])
