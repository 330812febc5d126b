"""Reacting to a thing that has changed, or to something that has happened."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime

from townsfolk.mind.answers import GERUND, as_activity
from townsfolk.mind.decide import Situation, decide
from townsfolk.mind.decision import Decision
from townsfolk.mind.details import Noticed
from townsfolk.mind.game_actions import decide_or_act
from townsfolk.mind.importance import MAJOR, NOTABLE, ROUTINE, importance_of
from townsfolk.mind.perception import look_again, note_once, note_state, the_thing
from townsfolk.mind.plan import Entry
from townsfolk.mind.planning.day_plan import remember_plan
from townsfolk.mind.planning.location import refuge
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Landing, Outcome, Question, Thought
from townsfolk.mind.topics import keep_if_notable
from townsfolk.models.base import Blank, Prompt
from townsfolk.world.clock import HOUR, MINUTE

DEAL, ALARM, FLEE, CARRY_ON = "tackle it myself", "call for help", "run away", "carry on"
_SHOUTING, _HELPING = "raising the alarm", "coming to help"


def predicament(sight: str, doing: str, options: tuple[str, ...], *about: str) -> Situation:
    text = f"You were {doing}. {sight}" if doing else sight
    return Situation("react", text, "What do you do?", options, about)


def remedy(sight: str, how: str) -> Situation:
    text, question = f"{sight} You try {how}.", "Is that a way to put it right?"
    return Situation("mend", text, question, ("yes", "no"), where=lambda _: False)


async def react(thought: Thought) -> Outcome:
    mind, noticed = thought.mind, Noticed.of(thought.details)
    path, state, spot = noticed.path, noticed.state, mind.commons.atlas[noticed.path]
    if state:
        sight = f"{the_thing(spot)} is {state}."
        subject = f"The {(spot.thing or spot.room).name} is {state}."
        importance = await thought.ask(importance_of(subject))
    elif told := mind.stream.find(noticed.memory):
        sight, subject, importance = told.text, told.text, told.importance
        if noticed.unrated:
            importance = await thought.ask(importance_of(sight))
    else:
        return lambda _: None  # It has been made to forget.
    if (noticed.asleep or noticed.unrated) and importance < MAJOR:
        return lambda _: None
    decision, deed, how, mends = None, None, "", False
    if importance >= ROUTINE:
        options = _options(mind, noticed, importance, thought.now)
        about = subject, spot.place.name, *mind.commons.names.named_in(sight)
        doing = "asleep, and have just been woken" if noticed.asleep else noticed.doing
        situation = predicament(sight, doing, options, *about)
        situation = replace(situation, where=lambda m: m.importance > ROUTINE and m.text != sight)
        decision, deed = await decide_or_act(thought, situation)
        if decision.choice == DEAL:
            how = _HELPING if noticed.alarm else await thought.ask(_how(sight))
            mends = bool(state) and (await decide(thought, remedy(sight, how))).choice == "yes"

    def land(at: Landing) -> None:
        seen = noticed.memory
        if state:
            if noticed.asleep:
                at.mind.change(beliefs=at.mind.state.beliefs | {path: state})
            if at.mind.state.beliefs.get(path) == state:
                memory = note_state(at.mind, at.now, path, state, importance)
            else:
                memory = note_once(at.mind, at.now, "seen", sight, importance)
            keep_if_notable(at.mind, memory, f"{the_thing(spot)} was {state}.")
            seen = memory.id
        if decision is None or (state and at.mind.state.beliefs.get(path) != state):
            return
        at.attempts += filter(None, [deed])
        if entry := _response(at, decision, path, how, importance):
            grounds = [seen, *(memory.id for memory in decision.memories)]
            entry = remember_plan(at.mind, replace(entry, mends=mends), at.now, grounds)
            at.mind.revise(entry)
            at.alarm = (path, sight, importance) if decision.choice == ALARM else None
            to = {"object": path if state else None, "state": state or None, "text": sight}
            at.events.append(
                ("reaction", {**to, "choice": decision.choice, "activity": entry.activity})
            )
        at.link(decision, entry.memory if entry and entry.memory else seen)

    return land


def _options(mind: Mind, noticed: Noticed, importance: int, now: datetime) -> tuple[str, ...]:
    """What it has just tried in vain is not offered again."""
    lately = (e for e in mind.state.revisions if e.manner == "urgent" and e.end > now - HOUR)
    tried = {e.activity for e in lately if noticed.state and e.place == noticed.path}
    offered = {
        DEAL: not tried - {_SHOUTING, _HELPING},
        ALARM: importance >= NOTABLE and not noticed.alarm and _SHOUTING not in tried,
        FLEE: importance >= NOTABLE,
        CARRY_ON: True,
    }
    return tuple(option for option, open_to_it in offered.items() if open_to_it)


def _response(at: Landing, decision: Decision, path: str, how: str, weight: int) -> Entry | None:
    if decision.choice == DEAL:
        return Entry(at.now, at.now + 15 * MINUTE, how, path, "action", weight, "urgent")
    if decision.choice == ALARM:
        return Entry(at.now, at.now + 3 * MINUTE, _SHOUTING, path, "action", weight, "urgent")
    if decision.choice == FLEE:
        look_again(at.mind, path)
        safety = refuge(at.mind, path, at.now)
        return Entry(at.now, at.now + HOUR, "taking refuge", safety, "action", NOTABLE, "urgent")
    return None


def _how(sight: str) -> Question[str]:
    prompt = Prompt(
        task="reaction",
        system="Say in a few words how you put it right, at once and with your own hands.",
        earlier=(
            ("The window at Bell Inn is smashed.", "I deal with it by boarding up the frame"),
            ("A bull is loose in the street.", "I deal with it by driving it into a yard"),
            ("The haystack at Hill Farm is smoking.", "I deal with it by dousing it with water"),
        ),
        text=sight,
        blanks=(Blank("activity", "I deal with it by", opening=GERUND),),
    )
    return Question(prompt, lambda a: as_activity(a["activity"]), "seeing to it", reusable=True)
