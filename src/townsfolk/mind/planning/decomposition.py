"""Splitting an item into blocks, and a block into actions, shortly before they begin."""

from __future__ import annotations

import math
from dataclasses import replace
from datetime import datetime

from townsfolk.language.activities import GERUND, as_activity, is_unfit_to_plan
from townsfolk.language.places import without_place
from townsfolk.mind import answers
from townsfolk.mind.details import PlanPart
from townsfolk.mind.importance import ROUTINE
from townsfolk.mind.plan import Entry, divide, leaves, lineage, with_parts
from townsfolk.mind.planning.location import names_another_place, spot_for
from townsfolk.mind.state import Mind
from townsfolk.mind.summary import more_of_persona
from townsfolk.mind.thought import Landing, Outcome, Question, Think, Thought
from townsfolk.models.base import Blank, Prompt
from townsfolk.world.clock import MINUTE, say_part_of_day

LONGEST_BLOCK, LONGEST_ACTION = 60, 20
_AHEAD = 75 * MINUTE
_COUNTS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}


def wish_to_detail(mind: Mind, now: datetime) -> Think | None:
    for entry in leaves(mind.state.plan):
        if entry.rough and entry.start < now + _AHEAD and entry.end > now + 20 * MINUTE:
            due = max(entry.start, now + 5 * MINUTE)
            return Think("detail", due, details=PlanPart(entry.start))
    return None


async def detail(thought: Thought) -> Outcome:
    mind = thought.mind
    *above, whole = lineage(mind.state.plan, PlanPart.of(thought.details).start)
    if above:
        parts = await _actions(thought, whole, above[0].activity)
    elif whole.minutes <= LONGEST_BLOCK:
        parts = await _actions(thought, whole, "passing an hour")
    else:
        first, *rest = await _blocks(thought, whole)
        parts = (replace(first, parts=await _actions(thought, first, whole.activity)), *rest)

    def land(at: Landing) -> None:
        at.mind.change(plan=with_parts(at.mind.state.plan, whole, parts))

    return land


async def _blocks(thought: Thought, item: Entry) -> tuple[Entry, ...]:
    mind = thought.mind
    spans = divide(item.start, item.end, math.ceil(item.minutes / LONGEST_BLOCK))
    more = [memory.text for memory in more_of_persona(thought, mind, item.activity)]
    context = " ".join([mind.identity.persona_shown, *more])
    steps = await thought.ask(_steps("blocks", mind, item, context, len(spans)))
    usual = spot_for(mind, item.place, item.activity)
    return tuple(
        Entry(*span, step, spot_for(mind, item.place, step, usual), "block", item.importance)
        for span, step in zip(spans, steps, strict=True)
    )


async def _actions(thought: Thought, block: Entry, context: str) -> tuple[Entry, ...]:
    mind = thought.mind
    spans = divide(block.start, block.end, math.ceil(block.minutes / LONGEST_ACTION))
    steps = await thought.ask(_steps("actions", mind, block, context, len(spans)))
    usual = block.place if block.level == "block" else spot_for(mind, block.place, block.activity)
    # One step of a weighty task is still routine; only of a life event is it more.
    importance = max(min(block.importance, ROUTINE), block.importance - 4)
    # Within one block, a resident moves between things but stays in the room.
    room = mind.commons.atlas[usual].room_path
    return tuple(
        Entry(*span, step, spot_for(mind, room, step, usual), importance=importance)
        for span, step in zip(spans, steps, strict=True)
    )


def _steps(task: str, mind: Mind, whole: Entry, context: str, count: int) -> Question[list[str]]:
    place = mind.commons.atlas[whole.place].place.name
    asked = min(count, max(_COUNTS))

    def read(answer: dict[str, str]) -> list[str]:
        steps = [without_place(as_activity(step), mind.commons.atlas) for step in answer.values()]
        steps = [
            step
            for step in steps
            if not (is_unfit_to_plan(step) or names_another_place(mind, step, place))
        ]
        if not steps:
            raise answers.UnusableAnswerError
        return [steps[i * len(steps) // count] for i in range(count)]

    where = "home" if place == mind.identity.home else place
    prompt = Prompt(
        task=task,
        system=(
            "Break an activity into steps, all done in the same place. A few words each. "
            "Leave out journeys, meals and sleep, and begin each step with a verb."
        ),
        earlier=(
            (
                "A careful dressmaker.\nThree steps of sewing a gown, at home:",
                "1. pinning the sleeves\n2. stitching the hem\n3. pressing the seams",
            ),
            (
                "spending the evening out\nTwo steps of playing darts, at Bell Inn:",
                "1. throwing darts\n2. chalking up the score",
            ),
        ),
        text=(
            f"{context} ({say_part_of_day(whole.start)})\n"
            f"{_COUNTS[asked].capitalize()} steps of {whole.activity}, at {where}:"
        ),
        blanks=tuple(Blank(f"step_{n}", f"{n}.", opening=GERUND) for n in range(1, asked + 1)),
        temperature=0.4,
    )
    return Question(prompt, read, [whole.activity] * count, reusable=True)
