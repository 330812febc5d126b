"""What a player says to its group between the rounds of a study's game."""

from __future__ import annotations

from townsfolk.engine.agenda import Due
from townsfolk.engine.conversations import utter
from townsfolk.engine.state import State
from townsfolk.mind.details import Move
from townsfolk.mind.importance import ROUTINE
from townsfolk.mind.memory import Quote
from townsfolk.mind.thought import Landing


def land(sim: State, due: Due, at: Landing) -> None:
    """In the step of the thought, so that words made from private ones can be traced."""
    if not isinstance(move := due.details, Move) or at.said is None:
        return
    speaker, words = due.resident, at.said.words
    place = sim.world.spot_of(speaker).room_path
    utter(sim, move.conversation, speaker, [*move.company], place, words)
    for name in (speaker, *move.company):
        own = name == speaker
        sim.mind(name).remember(
            sim.now,
            "conversation",
            "done" if own else "heard",
            f'Before {move.title}, {"I" if own else speaker} said: "{words}"',
            ROUTINE,
            teller=None if own else speaker,
            conversation=move.conversation,
            quote=Quote("remark", words),
        )
