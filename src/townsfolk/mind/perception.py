"""Turning what a resident sees and does into memories, and into wishes to react."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime

from townsfolk.language.grammar import as_mine
from townsfolk.mind.details import Noticed
from townsfolk.mind.importance import NOTABLE, ROUTINE
from townsfolk.mind.memory import Memory, Source
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Think
from townsfolk.world.clock import HOUR, MINUTE
from townsfolk.world.doing import Doing
from townsfolk.world.places import IDLE, Spot, place_of
from townsfolk.world.world import Sight

ATTENTION = 6
"""How many people, nearest first, a resident takes note of at a glance."""
_NEW_FACES = 2
"""How many more catch its eye, for never having been seen before."""
REACTION_TIME = MINUTE
_GLANCE_AGAIN = HOUR
_MOST_FACES = 200
_SAME_DAY = 20 * HOUR


def perceive(mind: Mind, sight: Sight, now: datetime, doing: str) -> list[Think]:
    mind.learn(sight.room)
    people = list(sight.people)
    strangers = [name for name in people[ATTENTION:] if name not in mind.state.faces]
    for name in (*people[:ATTENTION], *strangers[:_NEW_FACES]):
        if action := sight.people[name].action:
            _note_person(mind, name, action, now)
    changed = {p: s for p, s in sight.things.items() if mind.state.beliefs.get(p, IDLE) != s}
    wishes = []
    for path, state in changed.items():
        if state == IDLE:
            _note_back_to_normal(mind, path, now)
        else:
            mind.change(beliefs=mind.state.beliefs | {path: state})
            wishes.append(wish_to_react(Noticed(path, state, doing=doing), now))
    return wishes


def wish_to_react(noticed: Noticed, now: datetime) -> Think:
    subject = f"{noticed.path}: {noticed.state or noticed.memory}"
    return Think("react", now + REACTION_TIME, subject, noticed)


def look_again(mind: Mind, path: str) -> None:
    """If the thing is still amiss when it next sees it, it reacts afresh."""
    mind.change(beliefs={p: state for p, state in mind.state.beliefs.items() if p != path})


def note_own_action(mind: Mind, action: Doing, now: datetime, broken_off_for: str | None) -> None:
    """Remember what it did, and how that ended."""
    if action.manner not in ("do", "attend", "urgent") or now - action.start < 3 * MINUTE:
        return
    text = f"I was {located(mind, as_mine(action.activity), action.place)}"
    text += f", but broke off and began {as_mine(broken_off_for)}." if broken_off_for else "."
    note_once(mind, now, "done", text, action.importance, action.because)


def note_mending(mind: Mind, action: Doing, now: datetime) -> None:
    if state := mind.state.beliefs.get(action.place):
        thing = the_thing(mind.commons.atlas[action.place])
        text = f"{thing} is no longer {state}, because I dealt with it."
        mind.remember(now, "observation", "done", text, action.importance, [action.because])
        _forget_state(mind, action.place)


def note_once(
    mind: Mind, now: datetime, source: Source, text: str, importance: int, cause: int | None = None
) -> Memory:
    same = (memory for memory in mind.stream.newest_first(now - _SAME_DAY) if memory.text == text)
    return next(same, None) or mind.remember(now, "observation", source, text, importance, [cause])


def note_state(
    mind: Mind, now: datetime, path: str, state: str, importance: int, lately: bool = True
) -> Memory:
    """That a thing is so, unless that is the last that it remembers of the matter."""
    thing = the_thing(mind.commons.atlas[path])
    sight, over = f"{thing} is {state}.", f"{thing} is no longer {state}"
    held = mind.stream.newest_first(now - _SAME_DAY) if lately else mind.stream.newest_first()
    last = next((m for m in held if m.text == sight or m.text.startswith(over)), None)
    if last and last.text == sight:
        return last
    return mind.remember(now, "observation", "seen", sight, importance)


def knows_of(mind: Mind, news: str, now: datetime) -> bool:
    return any(news in memory.text for memory in mind.stream.newest_first(now - _SAME_DAY))


def the_thing(spot: Spot) -> str:
    return f"The {(spot.thing or spot.room).name} at {spot.place.name}"


def located(mind: Mind, activity: str, path: str) -> str:
    return activity if place_of(path) in activity else f"{activity} {at_place(mind, path)}"


def at_place(mind: Mind, path: str) -> str:
    return "at home" if place_of(path) == mind.identity.home else f"at {place_of(path)}"


def _note_person(mind: Mind, name: str, action: Doing, now: datetime) -> None:
    if action.manner == "wait" or action.partner == mind.name:
        return
    before, when = mind.state.noticed.get(name, ("", datetime.min))
    if before == action.activity or (now - when < _GLANCE_AGAIN and action.manner != "urgent"):
        return
    lately = {n: seen for n, seen in mind.state.noticed.items() if now - seen[1] < 4 * HOUR}
    mind.change(noticed=lately | {name: (action.activity, now)})
    if name not in mind.state.faces:
        mind.change(faces=(*mind.state.faces, name)[-_MOST_FACES:])
    # Another person's ordinary business matters less to the onlooker than it does to them.
    importance = action.importance if action.manner == "urgent" else max(1, action.importance - 2)
    text = f"{name} was {located(mind, action.activity, action.place)}."
    note_once(mind, now, "seen", text, min(importance, NOTABLE))


def _note_back_to_normal(mind: Mind, path: str, now: datetime) -> None:
    # It may be over before the reaction to it has landed.
    note_state(mind, now, path, mind.state.beliefs[path], ROUTINE, lately=False)
    text = f"{the_thing(mind.commons.atlas[path])} is no longer {mind.state.beliefs[path]}."
    mind.remember(now, "observation", "seen", text, ROUTINE)
    _forget_state(mind, path)
    revisions = (
        replace(e, end=min(e.end, now)) if e.manner == "urgent" and e.place == path else e
        for e in mind.state.revisions
    )
    mind.change(revisions=tuple(revisions))


def _forget_state(mind: Mind, path: str) -> None:
    """The thing is back to normal, and whoever hears of it should not be alarmed."""
    news = f"{the_thing(mind.commons.atlas[path])} was {mind.state.beliefs[path]}"
    over = f"{news} earlier, but it is fine now."
    topics = (replace(t, text=over) if t.text == f"{news}." else t for t in mind.state.topics)
    mind.change(topics=tuple(topics))
    look_again(mind, path)
