"""Conversation: turn by turn, each speaker from its own mind, until one of them ends it."""

from __future__ import annotations

import asyncio

from townsfolk.language.phrases import FAREWELL
from townsfolk.language.sentences import conveys
from townsfolk.mind.details import Meeting
from townsfolk.mind.dialogue.cues import Speaker, first_cue, next_cue, speak
from townsfolk.mind.dialogue.listening import Heard, take_away
from townsfolk.mind.dialogue.trust import to_confide
from townsfolk.mind.identity import Identity
from townsfolk.mind.perception import at_place
from townsfolk.mind.regard import FEELS, regard_for
from townsfolk.mind.state import Mind
from townsfolk.mind.summary import self_description
from townsfolk.mind.temper import MANNERS
from townsfolk.mind.thought import Landing, Outcome, Thought
from townsfolk.mind.topics import untold
from townsfolk.mind.voice import recollections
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
        _speaker(thought, opener, partner.identity, details.opener_doing),
        _speaker(thought, partner, opener.identity, details.partner_doing),
    )
    lines: list[tuple[str, str]] = []
    cue = first_cue(me)
    while spoken := await speak(me, cue, [text for _, text in lines]):
        lines.append((me.mind.name, spoken))
        you.heard.lines.append(spoken)
        if cue.topic and conveys(spoken, cue.topic.text, opener.commons.settings.language):
            me.heard.told.append(cue.topic)
            you.heard.news[spoken] = cue.topic
        pressing = any(side.presses(side.next_topic()) for side in sides)
        goes_on = spoken.endswith("?") or cue.topic or pressing
        if cue.final or (FAREWELL.search(spoken) and not goes_on) or len(lines) == MOST_TURNS:
            break
        me, you = you, me
        cue = await next_cue(me, you.heard, spoken, cue)
    outcomes = await asyncio.gather(*(take_away(thought, s.mind, s.other, s.heard) for s in sides))

    def land(at: Landing) -> None:
        assert at.partner
        at.lines = lines
        for outcome, mind in zip(outcomes, (at.mind, at.partner), strict=True):
            outcome(at, mind)

    return land


async def _speaker(thought: Thought, mind: Mind, other: Identity, doing: str) -> Speaker:
    now, me, meeting = thought.now, mind.identity.first_name, Meeting.of(thought.details)
    booked = meeting.stances.get(mind.name, "neutral")
    stance, regard = await regard_for(thought, mind, other, booked, 2)
    known = [*recollections(regard, now, mind.identity)]
    if not known and other.home != mind.identity.home:
        known = [f"You do not know {other.first_name} well."]
    liked = stance in ("warm", "neutral")
    temper = mind.state.temper if liked or mind.state.temper == "rude" else "blunt"
    parts = [
        f"You are {self_description(mind)}",
        *known,
        FEELS[stance].format(other.first_name),
        f"It is the {say_part_of_day(now)} of {say_date(now)}.",
        f"You are {doing} {at_place(mind, meeting.place)}.",
        f"Speak as {me} to {other.first_name}, in one or two short, casual sentences.",
        MANNERS[temper].direction,
    ]
    setting, topics = " ".join(filter(None, parts)), untold(mind, other, now)
    topics = [*(to_confide(mind, other, now) if liked else ()), *topics]
    heard = Heard(misgivings=stance != booked)
    return Speaker(thought, mind, other, setting, MANNERS[temper], regard, topics, [*regard], heard)
