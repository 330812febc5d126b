"""Words from outside the town: an inner voice, a public announcement, an interview."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from townsfolk.language.places import named_places
from townsfolk.mind.acts import Act
from townsfolk.mind.decide import Situation, decide
from townsfolk.mind.details import Message
from townsfolk.mind.dialogue.discretion import weigh_telling
from townsfolk.mind.importance import MAJOR, NOTABLE, importance_of
from townsfolk.mind.memory import Kind, Quote
from townsfolk.mind.plan import Entry
from townsfolk.mind.planning.attendance import call_off, consider, hear_of, host
from townsfolk.mind.planning.calendar import clashes
from townsfolk.mind.planning.day_plan import remember_plan
from townsfolk.mind.planning.location import spot_for
from townsfolk.mind.planning.outline import GETTING_UP, waking_day
from townsfolk.mind.planning.replanning import acted_on
from townsfolk.mind.reading import read, understood
from townsfolk.mind.reflection import adopt_goal
from townsfolk.mind.state import Appointment, Mind, Topic
from townsfolk.mind.thought import Landing, Outcome, Thought
from townsfolk.mind.topics import keep_in_mind
from townsfolk.text import as_sentence
from townsfolk.world.clock import HOUR

Effect = Callable[[Landing, int], None]
"""What the words do to a mind, given the memory of them."""


async def heed(thought: Thought) -> Outcome:
    message = Message.of(thought.details)
    text, source, quote = message.text, message.source, message.quote
    act, effect, importance = None, None, NOTABLE
    if source == "whispered":
        # A thought that comes from nowhere is striking, whatever it says.
        act, importance = await read(thought, text), MAJOR
        effect = await _whispered(thought, act, text)
    elif source == "announced":
        act = await read(thought, text, speaker=message.sender or "A notice")
        importance = max(NOTABLE, await thought.ask(importance_of(text)))
        text = _as_announced(message, thought.mind)
        if act.occasion:
            effect = await _occasion(thought, act.occasion, text)
        elif message.for_some:
            effect = _worth_telling(act, importance)
    if act and act.kind == "deny":
        quote = Quote("denial", act.about)

    def land(at: Landing) -> None:
        kind: Kind = "conversation" if source == "interviewed" else "observation"
        another = message.sender != at.mind.name and message.sender in at.mind.commons.residents
        teller = message.sender if another else None
        memory = at.mind.remember(at.now, kind, source, text, importance, (), teller, quote=quote)
        at.memory = memory.id
        if act:
            at.understood = {**understood(at.mind, message.text, source, act)}
        if act and source == "whispered":
            at.events.append(("understood", at.understood))
        if effect:
            effect(at, memory.id)
        if act and source == "whispered" and (act.occasion or act.kind == "request"):
            acted_on(at.mind, memory.id)

    return land


def _as_announced(message: Message, mind: Mind) -> str:
    who = "I" if message.sender == mind.name else message.sender or "It was"
    return f"{who[0].upper()}{who[1:]} announced: {message.text}"


def _worth_telling(act: Act, importance: int) -> Effect:
    def keep(at: Landing, memory: int) -> None:
        topic = Topic(as_sentence(act.about), memory, importance, at.now, "heard")
        keep_in_mind(at.mind, replace(topic, denies=act.kind == "deny"), at.now)

    return keep


def errand(words: str, place: str, person: str | None = None, circumstances: str = "") -> Situation:
    text = f'{circumstances} You think to yourself: "{words}"'.strip()
    about = (words, place, person or "")
    return Situation("request", text, "Do you act on it?", ("do it", "leave it"), about)


async def _whispered(thought: Thought, act: Act, words: str) -> Effect | None:
    """A warning needs only remembering: choices retrieve it, and appointments are rethought."""
    if act.occasion:
        return await _occasion(thought, act.occasion, f'You think to yourself: "{words}"')
    if act.kind == "request":
        return await _errand(thought, act, words)
    if act.kind == "warn":
        return None
    # Now, since a resident that goes dormant first would pass on a secret by rule.
    resolve = await weigh_telling(thought, words)

    def take_in(at: Landing, memory: int) -> None:
        topic = Topic(as_sentence(act.about), memory, MAJOR, at.now, "heard")
        if act.kind == "aim":
            adopt_goal(at, words)
        if act.kind == "aim" or act.person:
            topic = replace(topic, origin="own")
        keep_in_mind(at.mind, replace(topic, denies=act.kind == "deny"), at.now)
        resolve(at.mind, memory)

    return take_in


async def _occasion(thought: Thought, occasion: Appointment, words: str) -> Effect:
    if occasion.off:
        return lambda at, memory: call_off(at, at.mind, occasion, memory)
    if occasion.hosting:
        return lambda at, memory: host(at, at.mind, occasion, memory)
    if thought.mind.state.attention != "awake":
        return lambda at, memory: hear_of(at, at.mind, occasion, memory)
    answer = await consider(thought, thought.mind, occasion, words=words)
    return lambda at, memory: answer.keep(at, at.mind, memory)


async def _errand(thought: Thought, act: Act, words: str) -> Effect:
    mind, person, wanted = thought.mind, act.person, act.time or thought.now
    activity = f"looking for {person}" if person else act.about
    place = mind.commons.atlas.places[act.place or _last_seen(mind, person)]
    start = max(wanted, thought.now, waking_day(mind, wanted)[0] + GETTING_UP)
    if place.hours and not place.open_to(mind.name, start):
        start = place.hours.current_or_next(start)[0]
    missed = clashes(mind, Appointment(start, start + HOUR, ""))
    cost = " ".join(f"It would keep you from {other.title}." for other in missed)
    decision = await decide(thought, errand(words, place.name, person, cost))

    def change_plan(at: Landing, memory: int) -> None:
        at.link(decision, memory)
        if decision.choice != decision.options[0]:
            at.events.append(("errand_declined", {"activity": activity, "place": place.name}))
            return
        at.mind.learn(place.name)
        spot = spot_for(at.mind, place.name, activity)
        entry = Entry(start, start + HOUR, activity, spot, importance=NOTABLE, memory=memory)
        at.mind.revise(remember_plan(at.mind, entry, at.now, []))
        times = {"start": entry.start.isoformat(), "end": entry.end.isoformat()}
        at.events.append(("errand", {"activity": activity, "place": place.name, **times}))
        if person:
            topic = Topic(words, memory, MAJOR, at.now, "own", meant_for=person)
            keep_in_mind(at.mind, topic, at.now)

    return change_plan


def _last_seen(mind: Mind, person: str | None) -> str:
    """It cannot know where someone is, only where it last knew them to be."""
    public = [p for p in mind.commons.atlas.places.values() if not (p.private or p.gone)]
    for memory in () if person in mind.household() else mind.stream.newest_first():
        if person in mind.commons.names.named_in(memory.text) and (
            places := named_places(memory.text, public)
        ):
            return places[0].name
    return mind.identity.home
