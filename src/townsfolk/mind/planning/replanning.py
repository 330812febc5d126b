"""A weighty new memory, and whether it changes what is left of the day's plan."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime

from townsfolk.mind.decide import Situation, decide
from townsfolk.mind.decision import Decision
from townsfolk.mind.importance import MAJOR, NOTABLE
from townsfolk.mind.memory import Memory
from townsfolk.mind.plan import Entry, cut_at, lineage
from townsfolk.mind.planning.day_plan import SPARE_TIME, draft
from townsfolk.mind.planning.leanings import (
    DRAWBACK,
    ELSEWHERE,
    Leaning,
    lean,
    place_in,
    still_visiting,
    sway_of,
)
from townsfolk.mind.planning.location import shuns, skip
from townsfolk.mind.planning.outline import Slot, outline, waking_day
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Landing, Outcome, Think, Thought
from townsfolk.world.clock import MINUTE, say_clock
from townsfolk.world.places import place_of

CHANGE = "change them"
_LOOKED_OVER, _MOST_WEIGHED = 60, 3
_RELATED = 0.25
"""The cosine from which hearsay may bear on a plan."""
_FROM_OUTSIDE = ("whispered", "announced")


def wish_to_replan(mind: Mind, now: datetime) -> Think | None:
    if not (news := _unheeded(mind)):
        return None
    pressing = any(memory.source in _FROM_OUTSIDE for memory in news)
    return Think("replan", now + (1 if pressing else 10) * MINUTE, "at once" * pressing)


def acted_on(mind: Mind, memory: int) -> None:
    """It needs no second look. Earlier news that is still waiting for one keeps its turn."""
    if all(waiting.id == memory for waiting in _unheeded(mind)):
        mind.change(heeded=memory)


def second_look(planned: str) -> Situation:
    question = "Does what you have just learned make you change those plans?"
    return Situation("replan", planned, question, (CHANGE, "keep them"))


async def replan(thought: Thought) -> Outcome:
    mind, news = thought.mind, _unheeded(thought.mind)
    before, leanings, placeless = mind.state.place_leanings, list[Leaning](), list[Memory]()
    drawbacks: dict[str, Memory] = {}
    for memory in news:
        place = _place(mind, memory)
        if place is None:
            placeless.append(memory)
        elif all(place != leaning.place for leaning in leanings):
            sway = await thought.ask(sway_of(memory.news, place))
            if leaning := await lean(thought, memory, place, sway, _is_weighty(memory)):
                leaning.after(mind)
                leanings.append(leaning)
            elif sway == DRAWBACK:
                drawbacks.setdefault(place, memory)
    wake, slots = _rest_of_day(mind, thought.wish.due)
    ahead = [entry for entry in mind.state.plan if slots and entry.end > slots[0].start]
    drawn = next((leaning.place for leaning in leanings if leaning.draws), None)
    work, dropped = mind.identity.work or "", await _visits_dropped(thought, drawbacks, slots)
    changing = (
        dropped
        or (drawn and all(place_of(entry.place) != drawn for entry in ahead))
        or any(shuns(mind, entry.place) and entry.manner != "attend" for entry in ahead)
        or before.get(work) != mind.state.place_leanings.get(work)
        or (placeless and not ahead)
    )
    free = [e for e in ahead if any(s.kind == "free" and s.start < e.end <= s.end for s in slots)]
    placeless = [memory for memory in placeless if _may_matter(mind, memory, free)]
    if placeless and free and not changing:
        touched = sorted(free, key=lambda e: -mind.likeness(placeless[0].news, e.activity))[:2]
        plans = " and ".join(f"{e.activity} at {say_clock(e.start)}" for e in free if e in touched)
        situation = second_look(f"Today you mean to be {plans}.")
        situation = replace(situation, about=(placeless[0].news,), given=tuple(placeless))
        changing = (await decide(thought, situation)).choice == CHANGE
    day = await draft(thought, slots, tuple(news), drawn) if changing and slots else None

    def land(at: Landing) -> None:
        if at.mind.state.heeded >= mind.stream.last_id:
            return  # A more pressing thought has overtaken it.
        at.mind.change(heeded=mind.stream.last_id)
        for leaning in leanings:
            leaning.keep(at)
        for place, decision in dropped.items():
            skip(at.mind, place, slots[0].start)
            decision.keep(at, at.mind, f"I decided not to go to {place} today.", NOTABLE)
        if day:
            kept = cut_at([e for e in at.mind.state.plan if e.start >= wake], slots[0].start)
            at.mind.change(day=wake, plan=(*kept, *day.remembered(at)))

    return land


async def _visits_dropped(
    thought: Thought, drawbacks: dict[str, Memory], slots: list[Slot]
) -> dict[str, Decision]:
    """A price or a queue is no reason to shun a place, but may put someone off today's visit."""
    mind, dropped = thought.mind, {}
    spare = [slot for slot in slots if slot.kind in SPARE_TIME]
    visits = [e for e in mind.state.plan if any(s.start < e.end <= s.end for s in spare)]
    for place, news in drawbacks.items():
        visit = next((entry for entry in visits if place_of(entry.place) == place), None)
        if visit and place != mind.identity.work and not shuns(mind, place):
            decision = await decide(thought, still_visiting(visit, news))
            if decision.choice == ELSEWHERE:
                skip(mind, place, slots[0].start)
                dropped[place] = decision
    return dropped


def _unheeded(mind: Mind) -> list[Memory]:
    """The weightiest first. What it saw it has reacted to, and an occasion has its own answer."""
    state, rows = mind.state, mind.stream.rows_after(mind.state.heeded)[-_LOOKED_OVER:]
    new = [m for row in rows if (m := mind.stream[row]).importance >= NOTABLE and not m.confidence]
    new = [m for m in new if m.kind != "plan" and m.source not in ("seen", "done", "interviewed")]
    if not new:
        return []
    answered = {occasion.memory for occasion in state.calendar}
    answered.update(topic.memory for topic in state.topics if topic.occasion)
    found = (m for m in new if m.id not in answered and (_is_weighty(m) or _place(mind, m)))
    return sorted(found, key=lambda m: (not _is_weighty(m), -m.importance, -m.id))[:_MOST_WEIGHED]


def _is_weighty(memory: Memory) -> bool:
    learned = memory.source not in ("seeded", "inferred")
    return memory.source in _FROM_OUTSIDE or (learned and memory.importance >= MAJOR)


def _may_matter(mind: Mind, memory: Memory, plans: list[Entry]) -> bool:
    """Asked about each piece of the town's gossip, a small model changes its plans for half."""
    if memory.source != "heard" or memory.importance > MAJOR:
        return True
    named = map(mind.commons.residents.get, mind.commons.names.named_in(memory.news))
    its_own = any(person and person.home == mind.identity.home for person in named)
    return its_own or any(mind.likeness(memory.news, e.activity) >= _RELATED for e in plans)


def _place(mind: Mind, memory: Memory) -> str | None:
    """A job is not given up on hearsay."""
    place = place_in(mind, memory, guess=memory.source in _FROM_OUTSIDE)
    grave = memory.source in _FROM_OUTSIDE or (_is_weighty(memory) and memory.importance > MAJOR)
    return place if place != mind.identity.work or grave else None


def _rest_of_day(mind: Mind, now: datetime) -> tuple[datetime, list[Slot]]:
    """When it woke, and the slots that can still change. A shift or a meal is seen through."""
    wake, bed = waking_day(mind, now)
    slots = [slot for slot in outline(mind, wake, bed) if slot.end > now + 20 * MINUTE]
    if now < wake or not slots:
        return wake, []
    current = lineage(mind.state.plan, now)
    if current and slots[0].kind != "free" and not shuns(mind, current[0].place):
        return wake, slots[slots[0].start <= now :]
    return wake, [replace(slots[0], start=max(slots[0].start, now)), *slots[1:]]
