"""Putting a choice about the books to an awake resident."""

from __future__ import annotations

import itertools
from collections.abc import Iterable

from townsfolk.engine.state import State
from townsfolk.mind.decision import Decision
from townsfolk.mind.details import Matter
from townsfolk.mind.importance import NOTABLE
from townsfolk.mind.regard import FEELS
from townsfolk.mind.thought import Think, ThoughtKind
from townsfolk.society.standing import Leaning
from townsfolk.world.clock import DAY, MINUTE

_A_MOMENT = 2 * MINUTE


def put(sim: State, name: str, matter: Matter, thought: ThoughtKind = "deliberate") -> None:
    subject = " ".join((matter.kind, matter.thing, *matter.people))
    sim.think(name, Think(thought, sim.now + _A_MOMENT, subject, matter))


def feelings(sim: State, name: str, people: Iterable[str]) -> str:
    """An author's `regards` and the sum of small deeds are in the books, and in no one memory."""
    felt = (FEELS[sim.books.stance(name, other)].format(other) for other in people if other != name)
    return "".join(f" {sentence}" for sentence in felt if sentence)


def deeds_behind(decision: Decision) -> list[int]:
    return [memory.deed for memory in decision.memories if memory.deed]


def is_open(sim: State, name: str, leaning: Leaning | None) -> bool:
    """Whether it has yet to decide, or has since learnt something of those concerned.

    Only word from outside reopens a matter on the day that it was settled.
    """
    if leaning is None:
        return True
    mind, slept_on = sim.minds[name], sim.now - leaning.since >= DAY
    people = [sim.minds[n].identity for n in leaning.regards if n in sim.minds and n != name]
    return any(
        memory.importance >= NOTABLE
        and (slept_on or (memory.source in ("whispered", "announced") and not memory.deed))
        and any(person.is_named_in(memory.text) for person in people)
        for memory in itertools.takewhile(
            lambda memory: memory.time >= leaning.since, mind.stream.newest_first()
        )
    )
