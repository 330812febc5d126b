"""The day's plan: five to eight items, from who a resident is and what happened yesterday."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from datetime import datetime
from functools import partial

from townsfolk.actions.pursuit import kind_in
from townsfolk.language.activities import GERUND, OUTING, as_activity, is_unfit_to_plan
from townsfolk.language.grammar import as_mine, as_you
from townsfolk.language.names import has_name, without_owners
from townsfolk.language.places import named_places, serves_food, without_place
from townsfolk.mind import answers
from townsfolk.mind.importance import ROUTINE, importance_of
from townsfolk.mind.memory import Memory
from townsfolk.mind.perception import located
from townsfolk.mind.plan import Entry
from townsfolk.mind.planning import habits
from townsfolk.mind.planning.calendar import entry_for
from townsfolk.mind.planning.location import is_open, names_another_place, place_for, room_named
from townsfolk.mind.planning.outline import Slot, outline, waking_day
from townsfolk.mind.state import Mind
from townsfolk.mind.summary import more_of_persona, summarise
from townsfolk.mind.thought import Landing, Outcome, Question, Thought
from townsfolk.mind.voice import recollections, within_budget
from townsfolk.models.base import Blank, Prompt
from townsfolk.text import listed
from townsfolk.world.clock import DAY, HOUR, say_clock, say_date, say_part_of_day

MOST_PLACES = 7


async def plan_day(thought: Thought) -> Outcome:
    mind = thought.mind
    wake, bed = waking_day(mind, thought.now)
    slots = [slot for slot in outline(mind, wake, bed) if slot.end > thought.now]
    yesterday = [item for item in mind.state.plan if item.start < wake]
    summary = await summarise(thought) if yesterday else mind.state.summary
    memories = _bearing_on_today(thought, wake)
    ask_about = partial(_day, thought, wake, slots, summary, memories)
    prompt = ask_about(slots)
    whole_day: Question[dict[str, str]] = Question(prompt, dict, {})
    answer = await thought.ask(whole_day) if prompt.blanks else {}
    items: list[Entry] = []
    for slot in slots:
        read = partial(_item, mind, slot, _blank_name(slots, slot), tuple(items))
        try:
            items.append(read(answer))
        except answers.UnusableAnswerError:
            # One unusable line is asked for again, and the rest of the day stands.
            items.append(await thought.ask(Question(ask_about([slot]), read, read({}))))
    items = await asyncio.gather(*(_rated(thought, item) for item in items))

    def land(at: Landing) -> None:
        plan = tuple(
            remember_plan(at.mind, item, at.now, _grounds(mind, item, memories)) for item in items
        )
        at.mind.change(day=wake, plan=plan, summary=summary if yesterday else at.mind.state.summary)

    return land


def remember_plan(mind: Mind, entry: Entry, now: datetime, evidence: list[int]) -> Entry:
    """Plans are memories, and each action points back to its own."""
    text = (
        f"I plan to be {located(mind, as_mine(entry.activity), entry.place)} "
        f"on {say_date(entry.start)}, from {say_clock(entry.start)} to {say_clock(entry.end)}."
    )
    cited = [entry.memory] if entry.memory else evidence
    memory = mind.remember(now, "plan", "planned", text, min(entry.importance, 5), cited)
    return replace(entry, memory=memory.id)


def _grounds(mind: Mind, item: Entry, recalled: list[Memory]) -> list[int]:
    """Of all that the model was given to plan from, what this item is nearest to in meaning."""
    identity = mind.identity
    given = f"{identity.persona_shown} {identity.habits}"
    shown = [*recalled, *(m for m in mind.seeds() if m.text in given or m.text in identity.aims)]
    vector = mind.commons.embed(located(mind, item.activity, item.place))
    bearing = {memory.id: float(mind.stream.vector(memory) @ vector) for memory in shown}
    return [id for id in sorted(bearing, key=lambda id: -bearing[id])[:2] if bearing[id] >= 0.25]


async def _rated(thought: Thought, item: Entry) -> Entry:
    # Rated once, ahead of time: its actions, and anyone who sees them, then need no call.
    if not item.rough:
        return item
    return replace(item, importance=await thought.ask(importance_of(as_mine(item.activity))))


def _bearing_on_today(thought: Thought, wake: datetime) -> list[Memory]:
    mind, identity = thought.mind, thought.mind.identity
    given = f"{identity.persona_shown} {identity.goal} {identity.habits}"
    places = [place for place in mind.public_places() if place.name != mind.identity.work]
    haunts = thought.recall(
        "where I usually spend my time",
        2,
        lambda m: (
            m.kind in ("seed", "reflection")
            and m.text not in given
            and bool(named_places(m.text, places))
            and not _names_outsider(mind, m.text)
        ),
    )
    lately = thought.recall(
        mind.identity.goal or "what I should do next",
        2,
        lambda m: (
            m.kind not in ("seed", "plan")
            and m.source != "summarised"
            and wake - DAY <= m.time < wake
        ),
    )
    aims = (m for m in mind.stream.newest_first() if m.text in mind.state.new_goals)
    more = more_of_persona(thought, mind, "how I spend my days")
    found = [*dict.fromkeys([*more, *haunts, *lately, *(aims if mind.state.new_goals else ())])]
    # New goals have the first claim on the room, and stand last, nearest to the question.
    kept = within_budget(reversed(found))
    return [memory for memory in found if memory in kept]


def _day(
    thought: Thought,
    wake: datetime,
    slots: list[Slot],
    summary: str,
    memories: list[Memory],
    asked: list[Slot],
) -> Prompt:
    mind, identity = thought.mind, thought.mind.identity
    remembered = recollections(memories, thought.now, identity)
    # Someone with no workplace still has an occupation, and it takes the day's two best slots.
    daytime = [s for s in slots if s.kind == "free" and s.start < wake + 9 * HOUR]
    own_work = [] if identity.work else sorted(daytime, key=lambda slot: -slot.length)[:2]
    blanks = [_blank(mind, slot, _blank_name(slots, slot), slot in own_work) for slot in asked]
    known = " ".join([identity.persona, identity.habits, *(memory.text for memory in memories)])
    places = [*named_places(known, mind.public_places())]
    places += mind.chance("places", wake).sample(mind.public_places(), len(mind.public_places()))
    places = [p for p in places if any(is_open(mind, p, slot.start, slot.end) for slot in asked)]
    offered = list(dict.fromkeys(place.name for place in places))[:MOST_PLACES]
    booked = [entry_for(slot.appointment) for slot in slots if slot.appointment]
    household = [name for name in mind.household() if name != mind.name]
    lines = [
        identity.introduction(),
        f"Lives with {listed(household[:6])}." if household else "Lives alone.",
        identity.goal,
        identity.habits,
        summary,
        as_you(mind.state.progress),
        # Given yesterday's plan itself, a small model copies it.
        *remembered,
        *(f"At {say_clock(entry.start)} today: {entry.activity}." for entry in booked[:3]),
        *(f"People go {p.name} at {p.where}." for p in mind.commons.own.actions[:MOST_PLACES]),
        f"Places: {', '.join(['home', *offered])}.\nPlan {say_date(wake)}.",
    ]
    return Prompt(
        task="day_plan",
        system=(
            "Plan a townsperson's day. Give one short activity for each part of the day, "
            "true to who they are, and say where. Choose a fitting place, and leave out "
            "journeys and sleep."
        ),
        earlier=(
            (
                "Ruth Bell, 58. Careful and proud. A dressmaker who sings in a choir.\n"
                "Ruth takes orders at Market Hall.\n"
                "Places: home, Market Hall, Bell Inn, Chapel, Riverside.\nPlan Friday, June 6.",
                "8am, morning, own work: measuring customers at Market Hall\n"
                "12pm, lunch at: Bell Inn\n"
                "1pm, afternoon, own work: sewing a christening gown at home\n"
                "4pm, afternoon, free time: taking a walk at Riverside\n6pm, dinner at: home\n"
                "7pm, evening, free time: practising with the choir at Chapel",
            ),
        ),
        text="\n".join(filter(None, lines)),
        blanks=tuple(filter(None, blanks)),
        temperature=0.7,
        memories=remembered,
    )


def _blank_name(slots: list[Slot], slot: Slot) -> str:
    return f"item_{slots.index(slot)}"


def _blank(mind: Mind, slot: Slot, name: str, own_work: bool) -> Blank | None:
    clock = say_clock(slot.start)
    if slot.kind in ("lunch", "dinner"):
        eateries = _eateries(mind, slot)
        return Blank(name, f"{clock}, {slot.kind} at:", eateries) if len(eateries) > 1 else None
    if slot.kind == "work":
        return Blank(name, f"{clock}, own work at {mind.identity.work}:", opening=GERUND)
    if slot.kind == "free":
        lead = f"{clock}, {say_part_of_day(slot.start)}, {'own work' if own_work else 'free time'}:"
        return Blank(name, lead, opening=GERUND)
    return None


def _eateries(mind: Mind, slot: Slot) -> tuple[str, ...]:
    identity = mind.identity
    options = [p for p in mind.public_places() if serves_food(p)]
    found = [place.name for place in options if is_open(mind, place, slot.start, slot.end)]
    if identity.work and identity.work_hours and identity.work_hours.include(slot.start):
        return (identity.work,) if identity.work in found else (*found[:4], identity.work)
    return ("home", *found[:4])


def _item(
    mind: Mind, slot: Slot, name: str, earlier: tuple[Entry, ...], lines: dict[str, str]
) -> Entry:
    identity, answer = mind.identity, lines.get(name)
    if slot.appointment:
        return replace(entry_for(slot.appointment), start=slot.start, end=slot.end)
    if slot.kind == "morning":
        return habits.morning(mind, slot.start, slot.end)
    if slot.kind in ("lunch", "dinner"):
        eatery = answer or _eateries(mind, slot)[0]
        eatery = identity.home if eatery == "home" else eatery
        return habits.meal(mind, slot.kind, eatery, slot.start, slot.end)
    at_work = identity.work if slot.kind == "work" else None
    said = as_activity(answer) if answer else "working" if at_work else "resting at home"
    pursuit = kind_in(said, mind.commons.own.actions)
    if pursuit and at_work in (None, pursuit.where):
        # It is one action, never split, so that its effect comes once.
        return Entry(slot.start, slot.end, pursuit.name, pursuit.where, importance=ROUTINE)
    place = at_work or place_for(mind, said, slot.start, slot.end)
    activity = without_place(said, mind.commons.atlas)
    if at_work and names_another_place(mind, said, at_work):
        raise answers.UnusableAnswerError
    if place is None or (answer and _absurd(mind, activity, place, () if at_work else earlier)):
        raise answers.UnusableAnswerError
    return Entry(slot.start, slot.end, activity, room_named(mind, place, said), "item")


def _absurd(mind: Mind, activity: str, place: str, earlier: tuple[Entry, ...]) -> bool:
    return (
        (bool(OUTING.match(activity)) and place == mind.identity.home)
        or is_unfit_to_plan(activity)
        or names_another_place(mind, activity, place)
        or _names_outsider(mind, activity)
        or sum(item.activity == activity for item in earlier) > 1
    )


def _names_outsider(mind: Mind, text: str) -> bool:
    """Company from outside the household has to be agreed, in a conversation."""
    commons, text = mind.commons, without_owners(text)
    people = (commons.residents[name] for name in commons.names.suggested_by(text))
    others = [person.first_name for person in people if person.home != mind.identity.home]
    others += [name.split()[0] for name in commons.players]
    return any(has_name(text, name) for name in others)
