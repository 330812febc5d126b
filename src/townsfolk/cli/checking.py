"""A scenario as understood, for people and for programs."""

from __future__ import annotations

import json
import shutil
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from townsfolk.cli.printing import notice, printable
from townsfolk.language.sentences import shorten
from townsfolk.mind.identity import PERSONA_SHOWN, Identity
from townsfolk.scenario.dates import write_clock, write_hours, write_moment, write_times
from townsfolk.scenario.maps.picture import KEY, marks, picture
from townsfolk.scenario.town import Scenario
from townsfolk.society.deeds import in_words
from townsfolk.society.quests import Condition
from townsfolk.text import listed
from townsfolk.world.places import Place

_MOST_LISTED, _TALLEST_MAP, _WIDEST_MAP = 60, 60, 160
_MOST_NAMED = 5


def headcount(town: Scenario) -> str:
    memories = sum(len(resident.memories) for resident in town.residents)
    counts = (
        (len(town.residents), "resident", "residents"),
        (len(town.places), "place", "places"),
        (memories, "memory", "memories"),
    )
    return ", ".join(f"{n:,} {one if n == 1 else many}" for n, one, many in counts)


def show(town: Scenario) -> None:
    print("\n".join(map(printable, _lines(town))))
    _note_long_personas(town)


def _note_long_personas(town: Scenario) -> None:
    if long := [resident.name for resident in town.residents if resident.persona_recalled]:
        more = [f"{len(long) - _MOST_NAMED:,} more"] if len(long) > _MOST_NAMED else []
        notice(
            f"Prompts hold the first {PERSONA_SHOWN:,} characters of a persona, to the end of a "
            f"sentence. For {listed([*long[:_MOST_NAMED], *more])}, the later sentences are "
            "memories, which are retrieved when they bear on the matter in hand."
        )


def _lines(town: Scenario) -> Iterator[str]:
    yield f"{town.name}: {headcount(town)}. It starts at {write_moment(town.start)}."
    lines, step = picture(town, min(shutil.get_terminal_size().columns, _WIDEST_MAP), _TALLEST_MAP)
    scale = f", {step} by {step} to a character" if step > 1 else ""
    yield from ("", *lines, f"{len(town.ground[0])} by {len(town.ground)} tiles{scale}: {KEY}")
    yield from ("", "Places")
    marked = marks(town)
    for place in sorted(town.places, key=lambda place: place.private)[:_MOST_LISTED]:
        hours = f"open {write_hours(place.hours)}" if place.hours else ""
        facts = (place.name, "a home" * place.private, hours, shorten(place.about, 60))
        yield f"  {marked[place.name]}  {', '.join(filter(None, facts))}"
        inside = (
            n for r in place.rooms for n in ([r.name] if r.name else (t.name for t in r.things))
        )
        yield from (f"       {shorten(text, 200)}" for text in [", ".join(inside)] if text)
    yield from _more(len(town.places))
    yield from ("", "Residents")
    for resident in town.residents[:_MOST_LISTED]:
        yield from _about(resident)
    yield from _more(len(town.residents))
    yield from ("", "Events") if town.events else ()
    for event in town.events[:_MOST_LISTED]:
        yield f"  {write_moment(event.time)}  {event.thing} is {event.state}"
    yield from _more(len(town.events))
    yield from ("", "Meetings") if town.meetings else ()
    for held in town.meetings[:_MOST_LISTED]:
        who = "everyone" if held.everyone else shorten(", ".join(held.attend or ()), 200)
        vote = f" The vote: {' or '.join(held.options)}." if held.options else ""
        yield f"  {write_moment(held.start)}  {held.place}, chaired by {held.chair}: {held.about}"
        yield f"    {f'Summoned: {who}' if who else 'Announced, and each decides'}.{vote}"
    yield from _more(len(town.meetings))
    yield from ("", f"Era: {town.era}") if town.era else ()
    yield from ("", "Lore") if town.lore else ()
    for fact in town.lore[:_MOST_LISTED]:
        yield f"  Known to {listed(fact.known_by) or 'all'}{_when(fact.when)}: {fact.text}"
    yield from _more(len(town.lore))
    yield from ("", "Actions") if town.quests.actions else ()
    for action in town.quests.actions.values():
        takes = (
            f"{n}: {k if isinstance(k, str) else ' or '.join(k)}" for n, k in action.takes.items()
        )
        who = f"by {listed(action.who) or 'anyone'}{_when(action.when)}"
        yield f"  {action.name}({', '.join(takes)}), {who}"


def _when(when: Condition | None) -> str:
    if when is None:
        return ""
    toward = f" for {when.toward}" if when.toward else ""
    parts = [f"{flag} is {'set' if when.equals is None else when.equals}" for flag in when.flags]
    parts += [f"{flag} is not set" for flag in when.unless]
    parts += [f"regard{toward} is at least {when.regard}"] * (when.regard is not None)
    parts += [f"regard{toward} is below {when.regard_below}"] * (when.regard_below is not None)
    parts += [f"at {when.at}"] * bool(when.at)
    return f", when {listed(parts)}" if parts else ""


def _about(resident: Identity) -> Iterator[str]:
    yield f"  {shorten(resident.introduction(), 240)}"
    shift = f" {write_hours(resident.work_hours)}" if resident.work_hours else ""
    work = f", works at {resident.work}{shift}" if resident.work else ""
    memories = f" Memories: {len(resident.memories):,}." if resident.memories else ""
    yield f"    Lives at {resident.home}{work}, awake {write_hours(resident.awake)}.{memories}"
    if resident.goal:
        yield f"    Goal: {shorten(resident.goal, 200)}"
    calling = resident.calling
    lots = {"Holds": dict(resident.inventory), "Makes": calling.makes, "Needs": calling.needs}
    lots |= {"Uses": calling.uses, "Aims for": calling.target}
    if living := " ".join(f"{verb} {in_words(lot)}." for verb, lot in lots.items() if lot):
        yield f"    {living}"
    if not resident.persistent:
        yield "    Frozen while no player is near."
    for source in resident.sources:
        yield f"    Source: {source.title}. Passages: {len(source.passages):,}."
    for secret in resident.confides:
        trust = f", at trust {secret.trust}" if secret.trust else ""
        yield f"    Confides{trust}{_when(secret.when)}: {secret.text}"
    for goal in resident.goals:
        yield f"    Goal{_when(goal.when)}: {goal.text}"


def _more(count: int) -> list[str]:
    more = count - _MOST_LISTED
    return [f"  ... and {more:,} more, which --json lists."] if more > 0 else []


def as_json(town: Scenario) -> None:
    record = {
        "name": town.name,
        "start": town.start.isoformat(),
        "places": [_place(place) for place in town.places],
        "residents": [_resident(resident) for resident in town.residents],
        "events": [
            {"at": event.time.isoformat(), "object": event.thing, "state": event.state}
            for event in town.events
        ],
        "meetings": [
            {"at": held.start.isoformat(), "place": held.place, "chair": held.chair}
            | {"about": held.about, "vote": held.options}
            | {"attend": "everyone" if held.everyone else held.attend}
            for held in town.meetings
        ],
        "society": asdict(town.charter),
        **{"era": town.era, "lore": [asdict(fact) for fact in town.lore]},
        "actions": [asdict(action) for action in town.quests.actions.values()],
        "flags": town.quests.flags,
        "map": {"width": len(town.ground[0]), "height": len(town.ground), "art": bool(town.art)},
    }
    # An entry to a line is as easy to read as indenting, and ten times quicker to write.
    fields = (f' "{key}": {_entry_a_line(value)}' for key, value in record.items())
    print("{\n" + ",\n".join(fields) + "\n}")
    _note_long_personas(town)


def _entry_a_line(value: object) -> str:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    if isinstance(value, list) and value:
        return "[\n  " + ",\n  ".join(map(encode, value)) + "\n ]"
    return encode(value)


def _place(place: Place) -> dict[str, Any]:
    return {
        **{"name": place.name, "about": place.about, "capacity": place.capacity},
        "open": write_hours(place.hours) if place.hours else None,
        **{"private": place.private, "outdoor": place.outdoor},
        "rooms": [{"name": r.name, "objects": [t.name for t in r.things]} for r in place.rooms],
    }


def _resident(resident: Identity) -> dict[str, Any]:
    return {
        **{"name": resident.name, "age": resident.age, "persona": resident.persona},
        **{"goal": resident.goal, "memories": [memory.text for memory in resident.memories]},
        **{"habits": resident.habits, "home": resident.home, "work": resident.work},
        "hours": write_hours(resident.work_hours) if resident.work_hours else None,
        **write_times(resident.awake),
        **{"dinner": write_clock(resident.dinner), "inventory": dict(resident.inventory)},
        **vars(resident.calling),
        **{"persistence_mode": resident.persistent, "top_k": resident.top_k},
        "sources": [source.title for source in resident.sources],
        **{"confides": [secret.text for secret in resident.confides], "trusts": resident.trusts},
    }
