"""The day's plan: five to eight items, from who a resident is and what it remembers."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import datetime

from townsfolk.actions.pursuit import kind_in
from townsfolk.language.grammar import as_mine, as_you
from townsfolk.language.places import named_places
from townsfolk.language.sentences import sentences
from townsfolk.mind.answers import GERUND, as_activity
from townsfolk.mind.decide import Situation, bearing_on, decide
from townsfolk.mind.decision import Decision
from townsfolk.mind.importance import NOTABLE, ROUTINE
from townsfolk.mind.memory import Memory
from townsfolk.mind.perception import located
from townsfolk.mind.plan import Entry
from townsfolk.mind.planning import habits
from townsfolk.mind.planning.calendar import entry_for
from townsfolk.mind.planning.leanings import Leaning, shunning
from townsfolk.mind.planning.location import is_open, places_to_go, shuns, skips
from townsfolk.mind.planning.outline import Slot, outline, waking_day
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Landing, Outcome, Thought
from townsfolk.mind.voice import persona, recollections, within_budget
from townsfolk.models.base import Blank, Prompt
from townsfolk.world.clock import DAY, say_clock, say_date
from townsfolk.world.places import Place

MOST_PLACES = 6
SPARE_TIME = ("free", "lunch", "dinner")
"""The slots whose place is the resident's to choose."""
_HOME, _MOST_NEWS = "home", 3


@dataclass(frozen=True)
class Draft:
    """Items of a plan, each with the choice of its place if it had one."""

    items: list[tuple[Entry, Decision | None]]
    memories: list[Memory]

    def remembered(self, at: Landing) -> tuple[Entry, ...]:
        plan = []
        for item, decision in self.items:
            grounds = _grounds(at.mind, item, self.memories)
            plan.append(remember_plan(at.mind, item, at.now, grounds))
            if decision:
                at.link(decision, at.mind.stream.last_id)
        return tuple(plan)


async def plan_day(thought: Thought) -> Outcome:
    mind = thought.mind
    wake, bed = waking_day(mind, thought.now)
    back = None
    if (work := mind.identity.work) and shuns(mind, work):
        # Staying off work is decided anew each morning.
        back = Leaning(work, await decide(thought, shunning(work, works_there=True)))
        back.after(mind)
    slots = [slot for slot in outline(mind, wake, bed) if slot.end > thought.now]
    day = await draft(thought, slots)

    def land(at: Landing) -> None:
        if back:
            back.keep(at)
        # News may have made it plan afresh meanwhile.
        if at.mind.state.day != wake or at.mind.state.heeded == mind.state.heeded:
            at.mind.change(day=wake, plan=day.remembered(at))

    return land


async def draft(
    thought: Thought, slots: list[Slot], given: tuple[Memory, ...] = (), first: str | None = None
) -> Draft:
    """What to do in each slot, and where. It goes to the place `first` as soon as it can."""
    mind = thought.mind
    news = within_budget(dict.fromkeys([*given, *_news(mind, thought.now)]))
    places = _shortlist(mind, slots, news, first)
    options = {slot: _options(mind, slot, places) for slot in slots}
    if soonest := next((slot for slot in slots if first in options[slot]), None):
        options[soonest] = (str(first),)
    about = (*(place.name for place in places), "how I like to spend my time", mind.identity.goal)
    situation = Situation("place", "", "", (), about, tuple(news))

    def is_a_reason(memory: Memory) -> bool:
        return memory.importance > ROUTINE and memory.text not in stated

    stated = {*mind.identity.aims, *sentences(mind.identity.habits)}
    memories = bearing_on(thought, mind, replace(situation, where=is_a_reason))
    prompt = _day(thought, options, places, memories)
    answer = await thought.weigh(prompt) if prompt.blanks else None
    shown = tuple(memories[: len(answer.prompt.memories)] if answer and answer.prompt else ())
    said, items = answer.value if answer else {}, []
    for n, (slot, offered) in enumerate(options.items()):
        where, decision = said.get(f"place_{n}") or "".join(offered[-1:]), None
        if answer and len(offered) > 1:
            spending = "spend your time" if slot.kind == "free" else f"have {slot.kind}"
            question = f"Where do you {spending} at {say_clock(slot.start)}?"
            asked, odds = (mind.name, thought.now, "place", question), answer.odds.get(f"place_{n}")
            decision = Decision(*asked, offered, where, odds, shown, by="model")
            decision = decision if said else replace(decision, by="fallback")
            thought.decisions.append(decision)
        items.append((_item(mind, slot, where, said.get(f"activity_{n}")), decision))
    return Draft(items, list(shown))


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
    given = f"{persona(mind)} {mind.identity.habits}"
    seeds = (m for m in mind.seeds() if m.text in given or m.text in mind.identity.aims)
    activity = located(mind, item.activity, item.place)
    bearing = {memory.id: mind.likeness(memory.text, activity) for memory in (*recalled, *seeds)}
    return [id for id in sorted(bearing, key=lambda id: -bearing[id])[:2] if bearing[id] >= 0.25]


def _news(mind: Mind, now: datetime) -> list[Memory]:
    """Its new goals, and the weightiest of what it has lately learned or concluded."""
    goals = (m for m in mind.stream.newest_first() if m.text in mind.state.new_goals)
    lately = mind.stream.newest_first(now - 1.5 * DAY)
    news = [m for m in lately if m.importance >= NOTABLE and m.kind not in ("seed", "plan")]
    # What everyone has been told, or nobody else has, comes before hearsay.
    news.sort(key=lambda m: (m.source not in ("whispered", "announced"), -m.importance))
    latest = filter(None, [next(goals, None)] if mind.state.new_goals else [])
    return [*latest, *(memory for memory in news if not memory.confidence)][:_MOST_NEWS]


def _shortlist(mind: Mind, slots: list[Slot], news: list[Memory], first: str | None) -> list[Place]:
    """The places that are on its mind, somewhere to eat, and others by turns."""
    identity, leanings = mind.identity, mind.state.place_leanings
    spare = [slot for slot in slots if slot.kind in SPARE_TIME]
    known = [p for p in places_to_go(mind) if any(is_open(mind, p, s.start, s.end) for s in spare)]
    known = [p for p in known if p.name == first or not skips(mind, p.name, slots[0].start)]
    others = (place for place in known if place.name not in (identity.work, identity.home))
    known = mind.chance("places", *slots[:1]).sample(some := [*others], len(some))
    text = " ".join([*(m.text for m in news), identity.persona, identity.goal, identity.habits])
    pursued = {kind.where for kind in mind.commons.own.actions}
    wanted = [
        *(place for place in known if place.name == first),
        *named_places(text, known)[:3],
        *[place for place in known if place.serves_food][:2],
        *(place for place in known if place.name in leanings or place.name in pursued),
    ]
    return list({place.name: place for place in (*wanted, *known)}.values())[:MOST_PLACES]


def _options(mind: Mind, slot: Slot, places: list[Place]) -> tuple[str, ...]:
    """Where it could be. The last is where it stays if the model fails."""
    identity = mind.identity
    open_then = [place for place in places if is_open(mind, place, slot.start, slot.end)]
    if slot.kind == "free":
        return (*(place.name for place in open_then), _HOME)
    if slot.kind not in ("lunch", "dinner"):
        return ()
    eateries = [place.name for place in open_then if place.serves_food]
    if identity.work and slot.at_work:
        own = mind.commons.atlas.places[identity.work].serves_food
        return (*([] if own else eateries), identity.work)
    return (*eateries, _HOME)


def _day(
    thought: Thought,
    options: dict[Slot, tuple[str, ...]],
    places: list[Place],
    memories: list[Memory],
) -> Prompt:
    mind, identity, slots = thought.mind, thought.mind.identity, [*options]
    shown = recollections(memories, thought.now, identity)
    # Someone with no workplace still has an occupation, and it takes the day's two best slots.
    daytime = [s for s in slots if s.kind == "free" and s.start < s.start.replace(hour=16)]
    own_work = [] if identity.work else sorted(daytime, key=lambda slot: -slot.length)[:2]
    blanks = []
    for n, (slot, offered) in enumerate(options.items()):
        then = f"At {say_clock(slot.start)} I will"
        if slot.kind == "work":
            lead = f"{then} be at work at {identity.work}. There I will be"
            blanks.append(Blank(f"activity_{n}", lead, opening=GERUND))
        elif slot.kind == "free":
            lead = f"{then} {'follow my occupation' if slot in own_work else 'be'} at"
            blanks.append(Blank(f"place_{n}", lead, offered, odds=True))
            blanks.append(Blank(f"activity_{n}", "There I will be", opening=GERUND))
        elif len(offered) > 1:
            blanks.append(Blank(f"place_{n}", f"{then} have {slot.kind} at", offered, odds=True))
    described = (f"{p.name} ({p.about})" if 0 < len(p.about) < 80 else p.name for p in places)
    booked = [entry_for(slot.appointment) for slot in slots if slot.appointment]
    lines = [
        *(said for said in (identity.goal, identity.habits) if said not in persona(mind)),
        mind.state.summary,
        as_you(mind.state.progress),
        f"Places: {', '.join([_HOME, *described])}.",
        *(f"People go {p.name} at {p.where}." for p in mind.commons.own.actions[:MOST_PLACES]),
        *(["Your notes:"] if shown else []),
        *(f"- {text}" for text in shown),
        *(f"At {say_clock(entry.start)} today you are {entry.activity}." for entry in booked[:3]),
        f"Plan {say_date(slots[0].start if slots else thought.now)}. Say where you will be, and "
        "then in a few words what you will be doing there on your own.",
    ]
    text = "\n".join(filter(None, lines))
    return Prompt("day_plan", persona(mind), text, tuple(blanks), temperature=0.5, memories=shown)


def _item(mind: Mind, slot: Slot, where: str, said: str | None) -> Entry:
    identity = mind.identity
    place = identity.home if where == _HOME else where or identity.work or identity.home
    if slot.appointment:
        return replace(entry_for(slot.appointment), start=slot.start, end=slot.end)
    if slot.kind == "morning":
        return habits.morning(mind, slot.start, slot.end)
    if slot.kind in ("lunch", "dinner"):
        return habits.meal(mind, slot.kind, place, slot.start, slot.end)
    activity = as_activity(said) if said else "working" if slot.kind == "work" else "resting"
    pursuit = kind_in(activity, mind.commons.own.actions)
    may_go = pursuit and slot.kind == "free" and not skips(mind, pursuit.where, slot.start)
    if pursuit and (may_go or pursuit.where == place):
        # It is one action, never split, so that its effect comes once.
        return Entry(slot.start, slot.end, pursuit.name, pursuit.where, importance=ROUTINE)
    return Entry(slot.start, slot.end, activity, place, "item", ROUTINE)
