"""A choice about the books, such as a vote or a loan. The engine carries out what is chosen."""

from __future__ import annotations

from townsfolk.mind.decide import Situation, decide
from townsfolk.mind.details import Matter
from townsfolk.mind.thought import Outcome, Thought


async def deliberate(thought: Thought) -> Outcome:
    await decide(thought, situation_of(Matter.of(thought.details), thought.mind.name))
    # What it then does is a deed, which it remembers like any other.
    return lambda _: None


def situation_of(matter: Matter, name: str) -> Situation:
    others = (person for person in matter.people if person != name)
    about = tuple(filter(None, (*others, matter.thing)))
    return Situation(matter.kind, matter.text, matter.question, matter.options, about)
