"""A resident's part in a study's game: a move, or a few words before one."""

from __future__ import annotations

from townsfolk.mind.decide import Situation, decide
from townsfolk.mind.details import Move
from townsfolk.mind.dialogue import turn
from townsfolk.mind.importance import ROUTINE
from townsfolk.mind.memory import Memory
from townsfolk.mind.thought import Landing, Outcome, Thought


async def play(thought: Thought) -> Outcome:
    move = Move.of(thought.details)
    asked, about = (move.text, move.question, move.options), (move.rules, *move.company)
    situation = Situation(
        "play", *asked, about, _in_view(thought, move), lambda m: m.id <= move.began
    )
    decision = await decide(thought, situation)

    def land(at: Landing) -> None:
        text = f"In {move.title} I was asked: {move.question} I chose: {decision.choice}."
        at.memory, at.decision = decision.keep(at, at.mind, text, ROUTINE).id, decision

    return land


async def table_talk(thought: Thought) -> Outcome:
    move = Move.of(thought.details)
    memories = _in_view(thought, move)[::-1]
    said = await turn.speak(
        thought, move.text, move.talk, direction=move.question, memories=memories
    )

    def land(at: Landing) -> None:
        at.said = said

    return land


def _in_view(thought: Thought, move: Move) -> tuple[Memory, ...]:
    found = tuple(filter(None, map(thought.mind.stream.find, move.memories)))
    thought.retrieved.update((thought.mind.name, memory.id) for memory in found)
    return found
