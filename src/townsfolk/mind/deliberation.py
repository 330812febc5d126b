"""A choice about the books, such as a vote or a loan. The engine carries out what is chosen."""

from __future__ import annotations

from townsfolk.mind.decide import Situation, decide
from townsfolk.mind.details import Matter
from townsfolk.mind.thought import Outcome, Thought


async def deliberate(thought: Thought) -> Outcome:
    matter = Matter.of(thought.details)
    asked = matter.kind, matter.text, matter.question, matter.options
    others = (name for name in matter.people if name != thought.mind.name)
    about = tuple(filter(None, (*others, matter.thing)))
    await decide(thought, Situation(*asked, about))
    # What it then does is a deed, which it remembers like any other.
    return lambda _: None
