"""What flags and regard unlock in a mind: its confidences, its goals and the lore that it knows."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from townsfolk.engine.state import State
from townsfolk.mind.details import Message
from townsfolk.mind.importance import MAJOR
from townsfolk.mind.memory import Quote
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Think
from townsfolk.society.books import Books
from townsfolk.society.quests import Flag, lock_on

_MOST_COMPANY = 12


def set_flags(sim: State, flags: Mapping[str, Flag]) -> None:
    quests = sim.books.town.quests
    quests = replace(quests, flags={**quests.flags, **flags})
    sim.books.town = replace(sim.books.town, quests=quests)
    for name, value in flags.items():
        sim.journal.event("flag", name=name, value=value)
    for name in sim.living():
        if name in sim.awake or has_locks(sim.minds[name]):
            sim.mind(name)  # Each mind that a step touches is brought up to date at its end.


def has_locks(mind: Mind) -> bool:
    secrets, lore = mind.identity.confides, mind.commons.lore
    return bool(mind.identity.goals or lore.conditional or any(c.when for c in secrets))


def keep_unlocked(sim: State, mind: Mind) -> None:
    if not has_locks(mind) or (body := sim.world.bodies[mind.name]).gone:
        return
    for goal in unlock(mind, sim.books, body.place, company_of(sim, mind.name)):
        sim.journal.event("goal", resident=mind.name, goal=goal)
        if mind.name in sim.awake:
            # It may be an errand, or have a day and a time in it.
            sim.think(mind.name, Think("heed", sim.now, goal, Message("whispered", goal)))
        else:
            mind.remember(sim.now, "observation", "whispered", goal, MAJOR)


def unlock(mind: Mind, books: Books, place: str | None, company: tuple[str, ...]) -> list[str]:
    """Returns the goals that are new."""
    identity, standing, before = mind.identity, books[mind.name], mind.state.unlocked
    players = sorted(standing.feelings.keys() & mind.commons.players)
    regard, flags = partial(books.regard, mind.name), books.town.quests.flags
    # A confidence is for whoever is there. A goal or a fact turns on its regard for any player.
    locks = [(lock_on(c, n), c.when, company) for n, c in enumerate(identity.confides) if c.when]
    locks += [(lock_on(goal, n), goal.when, (*players,)) for n, goal in enumerate(identity.goals)]
    locks += [(key, when, (*players,)) for key, when in mind.commons.lore.conditional.items()]
    opened = {key: when.holds_for(people, flags, regard, place) for key, when, people in locks}
    mind.change(unlocked={key: people for key, people in opened.items() if people})
    for n, secret in enumerate(identity.confides):
        if opened.get(key := lock_on(secret, n)) and key not in before:
            _recall_secret(mind, books, secret.text)
    goals = {g.text: lock_on(g, n) for n, g in enumerate(identity.goals)}
    own = (goal for goal in mind.state.new_goals if goal not in goals)
    mind.change(new_goals=(*own, *(text for text, key in goals.items() if opened[key])))
    return [text for text, key in goals.items() if opened[key] and key not in before]


def company_of(sim: State, name: str) -> tuple[str, ...]:
    """Those in the same place, players first."""
    there = sorted(sim.world.beside(name), key=sim.minds.__contains__)
    players = len(sim.commons.players.intersection(there))
    return tuple(there[: max(players, _MOST_COMPANY)])


def _recall_secret(mind: Mind, books: Books, text: str) -> None:
    """Until now it was in no memory, so that no prompt could hold it."""
    if all(memory.confidence != text for memory in mind.stream.oldest_first()):
        kept, quote = f"A secret that I keep: {text}", Quote("confidence", text)
        mind.remember(books.now, "seed", "seeded", kept, MAJOR, quote=quote)
