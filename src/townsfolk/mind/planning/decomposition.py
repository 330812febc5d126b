"""Splitting an item of the plan into steps, shortly before it begins."""

from __future__ import annotations

import math
from datetime import datetime

from townsfolk.mind.answers import GERUND, as_activity
from townsfolk.mind.details import PlanPart
from townsfolk.mind.plan import Entry, Level, divide, leaves, lineage, with_parts
from townsfolk.mind.planning.location import fit, shuns, spots_in
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Landing, Outcome, Question, Think, Thought
from townsfolk.models.base import Blank, Prompt
from townsfolk.world.clock import MINUTE
from townsfolk.world.places import Spot, place_of

LONGEST_ACTION = 30
_MOST_STEPS, _MOST_THINGS = 5, 5
_AHEAD = 75 * MINUTE


def wish_to_detail(mind: Mind, now: datetime) -> Think | None:
    """A long item gives blocks. Only a player, who stands and watches, needs those split again."""
    for entry in leaves(mind.state.plan):
        wanted = (entry.level == "item" or mind.commons.players) and not shuns(mind, entry.place)
        if wanted and entry.rough and entry.start < now + _AHEAD and entry.end > now + 20 * MINUTE:
            due = max(entry.start, now + 5 * MINUTE)
            return Think("detail", due, details=PlanPart(entry.start))
    return None


async def detail(thought: Thought) -> Outcome:
    mind = thought.mind
    whole = lineage(mind.state.plan, PlanPart.of(thought.details).start)[-1]
    count = max(2, min(_MOST_STEPS, math.ceil(whole.minutes / LONGEST_ACTION)))
    level: Level = "block" if whole.minutes > count * LONGEST_ACTION else "action"
    spots = _spots(mind, whole)
    usual, *steps = await thought.ask(_steps(mind, whole, f"{level}s", [*spots], count))
    # Within one item a resident stays in the room, and moves to any thing there that it names.
    things = [spot for spot in spots_in(mind, place_of(whole.place)) if spot.thing]
    near = {_name(spot): spot.path for spot in things if spot.room is spots[usual].room}

    def part(span: tuple[datetime, datetime], step: str) -> Entry:
        place = next((path for name, path in near.items() if f" {name}" in step), spots[usual].path)
        return Entry(*span, step, place, level, whole.importance)

    parts = tuple(map(part, divide(whole.start, whole.end, count), steps))

    def land(at: Landing) -> None:
        at.mind.change(plan=with_parts(at.mind.state.plan, whole, parts))

    return land


def _spots(mind: Mind, whole: Entry) -> dict[str, Spot]:
    """A shortlist, by name. Nobody settles down for hours in a room that holds one."""
    place = place_of(whole.place)
    spots = [spot for spot in spots_in(mind, place) if spot.room.capacity != 1]
    spots = [spot for spot in spots if spot.thing] or spots or [mind.commons.atlas[place]]
    spots.sort(key=lambda spot: -fit(mind, spot, whole.activity))
    return {_name(spot): spot for spot in reversed(spots[:_MOST_THINGS])}


def _name(spot: Spot) -> str:
    return (spot.thing or spot.room).name or spot.place.name


def _steps(
    mind: Mind, whole: Entry, task: str, things: list[str], count: int
) -> Question[list[str]]:
    """It holds no persona, so whoever does the same another day has the answer already."""
    place = mind.commons.atlas[whole.place].place
    role = "working" if mind.name in place.members else "visiting"
    where = "at home" if place.name == mind.identity.home else f"{role} at {place.name}"
    steps = (Blank(f"step_{n}", f"{n}.", opening=GERUND) for n in range(1, count + 1))
    prompt = Prompt(
        task=task,
        system=(
            "Say which thing an activity is done at. Then break it into steps of two to four "
            "words, all done in that place, without arriving or leaving."
        ),
        earlier=(
            (
                "sewing a gown, at home (bed, stove, table), in 3 steps",
                "Thing: table\n1. pinning the sleeves\n2. stitching the hem\n3. pressing the seams",
            ),
        ),
        text=f"{whole.activity}, {where} ({', '.join(things)}), in {count} steps",
        blanks=(Blank("thing", "Thing:", tuple(things)), *steps),
        temperature=0.4,
    )

    def read(answer: dict[str, str]) -> list[str]:
        thing, *said = answer.values()
        return [thing, *map(as_activity, said)]

    return Question(prompt, read, [things[-1], *[whole.activity] * count], reusable=True)
