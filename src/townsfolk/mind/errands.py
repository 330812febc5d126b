"""An impulse to do something today, and the change of plan that it makes."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime

from townsfolk.language.activities import GERUND, as_activity
from townsfolk.language.dates import time_meant
from townsfolk.language.phrases import HOME
from townsfolk.language.places import mentioned_place, named_places, without_place
from townsfolk.mind.importance import MAJOR, NOTABLE
from townsfolk.mind.plan import Entry
from townsfolk.mind.planning.day_plan import remember_plan
from townsfolk.mind.planning.location import place_for, spot_for
from townsfolk.mind.planning.outline import GETTING_UP, waking_day
from townsfolk.mind.state import Mind, Topic
from townsfolk.mind.thought import Landing, Question, Thought
from townsfolk.mind.topics import keep_in_mind
from townsfolk.models.base import Blank, Prompt
from townsfolk.world.clock import HOUR


async def take_on(thought: Thought, text: str) -> list[Callable[[Landing, int], None]]:
    mind = thought.mind
    person = next((n for n in mind.commons.roll.named_in(text) if n != mind.name), None)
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

    return [change_plan]


def _where(mind: Mind, text: str, activity: str, person: str | None, start: datetime) -> str:
    public = [
        place for place in mind.commons.atlas.places.values() if not (place.private or place.gone)
    ]
    if named := mentioned_place(text, public):
        return named.name
    if HOME.search(text) or person in mind.household():
        return mind.identity.home
    # It cannot know where someone is, only where it last knew them to be.
    for memory in mind.stream.newest_first() if person else ():
        if person in mind.commons.roll.named_in(memory.text) and (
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
