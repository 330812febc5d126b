"""Reacting to a thing that has changed: carry on, or drop the plan and make another."""

from __future__ import annotations

import asyncio

from townsfolk.language.activities import GERUND, as_activity
from townsfolk.mind.details import Changed
from townsfolk.mind.importance import MAJOR, ROUTINE, importance_of
from townsfolk.mind.perception import the_thing
from townsfolk.mind.plan import Entry
from townsfolk.mind.planning.day_plan import remember_plan
from townsfolk.mind.thought import Landing, Outcome, Question, Thought, choice
from townsfolk.mind.topics import keep_if_notable
from townsfolk.mind.voice import recollections
from townsfolk.models.base import Blank, Prompt
from townsfolk.world.clock import MINUTE

_RESPONSE, _AFTERMATH = 15 * MINUTE, 20 * MINUTE


async def react(thought: Thought) -> Outcome:
    mind, change = thought.mind, Changed.of(thought.details)
    path, state, spot = change.path, change.state, mind.commons.atlas[change.path]
    name = (spot.thing or spot.room).name
    importance, verdict = await asyncio.gather(
        thought.ask(importance_of(f"The {name} is {state}.")),
        thought.ask(_verdict(f"The {name} is {state}.")),
    )
    # Anyone acts in an emergency; a small fault is for those who live or work there.
    problem, mine = verdict == "problem", mind.name in spot.place.members
    reacts = importance >= MAJOR or (problem and mine)
    before = thought.recall(f"{name} {state}", 1, lambda m: name in m.text and m.importance > 3)
    noticed = " ".join(
        [*recollections(before, thought.now, mind.identity), f"Now the {name} is {state}."]
    )
    first, then = await thought.ask(_response(noticed, name)) if reacts else ("", "")

    def land(at: Landing) -> None:
        text = f"{the_thing(spot)} is {state}."
        seen = at.mind.remember(at.now, "observation", "seen", text, importance)
        keep_if_notable(at.mind, seen, f"{the_thing(spot)} was {state}.")
        if not reacts or at.mind.state.beliefs.get(path) != state:
            return
        done = at.now + _RESPONSE
        entries = [Entry(at.now, done, first, path, "action", importance, "urgent", problem)]
        if mine and importance >= MAJOR:
            entries.append(Entry(done, done + _AFTERMATH, then, path, importance=ROUTINE))
        evidence = [seen.id, *(memory.id for memory in before)]
        at.mind.revise(*(remember_plan(at.mind, entry, at.now, evidence) for entry in entries))
        at.events.append(("reaction", {"object": path, "state": state, "activity": first}))

    return land


def _verdict(sight: str) -> Question[str]:
    system = "Say whether this is a problem or fine."
    examples = {
        "The bath is overflowing.": "problem",
        "The wall is freshly painted.": "fine",
        "The lamp is switched on.": "fine",
        "The haystack is burning.": "problem",
        "The shelf is full of jam.": "fine",
        "The well is dry.": "problem",
    }
    blank = Blank("verdict", choices=("problem", "fine"))
    return choice("problem", system, examples, sight, blank, "fine")


def _response(noticed: str, thing: str) -> Question[tuple[str, str]]:
    prompt = Prompt(
        task="reaction",
        system=(
            "You notice something. Say how you deal with it with your own hands, and how you "
            "tidy up."
        ),
        earlier=(
            (
                "Now the bath is overflowing.",
                "You deal with it by turning off the tap\nYou tidy up by mopping the floor",
            ),
            (
                "Now the window is smashed.",
                "You deal with it by boarding up the frame\nYou tidy up by sweeping",
            ),
        ),
        text=noticed,
        blanks=(
            Blank("first", "You deal with it by", opening=GERUND),
            Blank("then", "You tidy up by", opening=GERUND),
        ),
    )
    return Question(
        prompt,
        lambda answer: (as_activity(answer["first"]), as_activity(answer["then"])),
        (f"seeing to the {thing}", f"checking the {thing}"),
        reusable=True,
    )
