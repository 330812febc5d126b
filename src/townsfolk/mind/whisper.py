"""Words from outside the town: an inner voice, a public announcement, an interview."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from townsfolk.language.activities import GERUND, as_activity
from townsfolk.language.dates import time_meant
from townsfolk.language.grammar import ABOUT_ONESELF
from townsfolk.language.phrases import HEARSAY, HOME, HOSTS, kind_of_whisper
from townsfolk.language.places import mentioned_place, named_places, without_place
from townsfolk.mind.details import Message
from townsfolk.mind.importance import MAJOR, NOTABLE, importance_of
from townsfolk.mind.memory import Kind
from townsfolk.mind.plan import Entry
from townsfolk.mind.planning.calendar import accepts, appointment_in, book, occasion_in
from townsfolk.mind.planning.day_plan import remember_plan
from townsfolk.mind.planning.location import place_for, spot_for
from townsfolk.mind.planning.outline import GETTING_UP, waking_day
from townsfolk.mind.reflection import adopt_goal
from townsfolk.mind.seeding import usual_venue
from townsfolk.mind.state import Mind, Topic
from townsfolk.mind.thought import Landing, Outcome, Question, Thought
from townsfolk.mind.topics import keep_in_mind, news_of
from townsfolk.models.base import Blank, Prompt
from townsfolk.text import as_sentence
from townsfolk.world.clock import HOUR

Effect = Callable[[Landing, int], None]
"""What the words do to a mind, given the memory of them."""


async def heed(thought: Thought) -> Outcome:
    message = Message.of(thought.details)
    text, source = message.text, message.source
    effect: Effect | None = None
    if source == "whispered":
        # A thought that comes from nowhere is striking, whatever it says.
        importance, effect = MAJOR, await _whispered(thought, text)
    elif source == "announced":
        importance = max(NOTABLE, await thought.ask(importance_of(text)))
        effect = await _occasion(thought, text, own=False, public=True)
        text = f"It was announced: {text}"
    else:
        importance = NOTABLE

    def land(at: Landing) -> None:
        kind: Kind = "conversation" if source == "interviewed" else "observation"
        memory = at.mind.remember(at.now, kind, source, text, importance, quote=message.quote)
        at.memory = memory.id
        if effect:
            effect(at, memory.id)

    return land


async def _whispered(thought: Thought, text: str) -> Effect:
    plain = thought.mind.commons.settings.in_english and kind_of_whisper(text)
    kind = plain or await thought.ask(_kind_of(text))
    if effect := await _occasion(thought, text, own=kind != "news", public=False):
        return effect
    if kind == "errand":
        return await _errand(thought, text)
    news = HEARSAY.sub("", text)
    own = kind == "aim" or bool(ABOUT_ONESELF.match(news))

    def take_in(at: Landing, memory: int) -> None:
        topic = Topic(as_sentence(news), memory, MAJOR, at.now, "own" if own else "heard")
        keep_in_mind(at.mind, topic, at.now)
        if kind == "aim":
            adopt_goal(at, text)

    return take_in


async def _occasion(thought: Thought, text: str, own: bool, public: bool) -> Effect | None:
    """If the words give a day, time and place: decide whether to go, and have it to tell."""
    mind = thought.mind
    hosting = own and bool(HOSTS.search(text))
    usual = usual_venue(mind.identity, text) if hosting else None
    found = appointment_in(mind, text, thought.now, usual)
    if found is None:
        return None
    title, for_guests = await thought.ask(occasion_in(mind, mind.name if own else "Notice", text))
    if not own and not for_guests:
        return None
    occasion = replace(found, title=title, hosting=hosting and for_guests)
    inviter = "A notice" if public else "A friend"
    going = own or await accepts(thought, mind, inviter, text, occasion, [])

    def take_in(at: Landing, memory: int) -> None:
        mine = replace(occasion, memory=memory)
        if going:
            book(at, at.mind, mine)
        if for_guests and not public:
            keep_in_mind(at.mind, news_of(mine, memory, at.now), at.now)

    return take_in


def _kind_of(text: str) -> Question[str]:
    prompt = Prompt(
        task="whisper",
        system="Say whether this thought is news to know, an errand to do today, or a lasting aim.",
        earlier=(
            ("Go to the market and buy eggs.", "errand"),
            ("You have inherited a farm.", "news"),
            ("You want to become a doctor.", "aim"),
            ("You should apologise to Ned.", "errand"),
            ("Ann stole your hat.", "news"),
            ("You have decided to give up drinking.", "aim"),
            ("You feel like a swim.", "errand"),
            ("You are giving a concert at the hall on Friday at 8pm.", "aim"),
        ),
        text=text,
        blanks=(Blank("kind", choices=("news", "errand", "aim")),),
    )
    return Question(prompt, lambda answer: answer["kind"], "news")


async def _errand(thought: Thought, text: str) -> Effect:
    mind = thought.mind
    person = next((n for n in mind.commons.names.named_in(text) if n != mind.name), None)
    activity = f"looking for {person}" if person else await thought.ask(_activity(mind, text))
    wanted = time_meant(text, thought.now) or thought.now
    start = max(wanted, thought.now, waking_day(mind, wanted)[0] + GETTING_UP)
    place = mind.commons.atlas.places[_where(mind, text, activity, person, start)]
    if place.hours and not place.open_to(mind.name, start):
        start = place.hours.current_or_next(start)[0]

    def change_plan(at: Landing, memory: int) -> None:
        at.mind.learn(place.name)
        spot = spot_for(at.mind, place.name, activity)
        entry = Entry(start, start + HOUR, activity, spot, importance=NOTABLE, memory=memory)
        at.mind.revise(remember_plan(at.mind, entry, at.now, []))
        times = {"start": entry.start.isoformat(), "end": entry.end.isoformat()}
        at.events.append(("errand", {"activity": activity, "place": place.name, **times}))
        if person:
            topic = Topic(text, memory, MAJOR, at.now, "own", meant_for=person)
            keep_in_mind(at.mind, topic, at.now)

    return change_plan


def _where(mind: Mind, text: str, activity: str, person: str | None, start: datetime) -> str:
    public = [p for p in mind.commons.atlas.places.values() if not (p.private or p.gone)]
    if named := mentioned_place(text, public):
        return named.name
    if HOME.search(text) or person in mind.household():
        return mind.identity.home
    # It cannot know where someone is, only where it last knew them to be.
    for memory in mind.stream.newest_first() if person else ():
        if person in mind.commons.names.named_in(memory.text) and (
            places := named_places(memory.text, public)
        ):
            return places[0].name
    return place_for(mind, activity, start, start + HOUR) or mind.identity.home


def _activity(mind: Mind, text: str) -> Question[str]:
    prompt = Prompt(
        task="errand",
        system="You act on a thought. Say, in a few words, what you do when you get there.",
        earlier=(
            ("Go to the market and buy eggs.", "You are buying eggs"),
            ("You feel like a swim this afternoon.", "You are swimming"),
            ("You should go to the chapel now.", "You are looking around"),
        ),
        text=text,
        blanks=(Blank("activity", "You are", opening=GERUND),),
    )
    return Question(
        prompt,
        lambda answer: without_place(as_activity(answer["activity"]), mind.commons.atlas),
        "running an errand",
    )
