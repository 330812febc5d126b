"""A resident's reply to a player, as the world has it: borne out by the books, and recorded."""

from __future__ import annotations

from dataclasses import replace

from townsfolk.engine.agenda import Due
from townsfolk.engine.conversations import utter
from townsfolk.engine.state import State
from townsfolk.mind.details import PlayerTurn
from townsfolk.mind.thought import Landing, Think
from townsfolk.mind.transcript import Line, Transcript
from townsfolk.society import favours

_MOST_MULLED = 8


def land(sim: State, due: Due, at: Landing) -> None:
    if at.recap:
        sim.audience.recapped(due, at.recap)
    if at.reply is None:
        return
    (line, intent, favour), turn, name = at.reply, PlayerTurn.of(due.details), due.resident
    if favour and not favours.grant(sim.books, name, turn.player, favour):
        # The books have changed since it made up its mind.
        line = Line(name, "I would, but I no longer can.")
    utter(sim, turn.conversation, name, [turn.player], turn.place, line.words, line.act.kind)
    sim.audience.replied(due, line)
    if turn.words and len(sim.thinking.of(name, "mull")) < _MOST_MULLED:
        sim.think(name, Think("mull", sim.now, due.subject, replace(turn, intent=intent)))
    # A question to the room has had its answer, but news or abuse is for each to take in.
    for other in turn.overheard_by[:_MOST_MULLED] if intent in ("news", "insult") else ():
        if other in sim.awake and len(sim.thinking.of(other, "mull")) < _MOST_MULLED:
            heard = replace(turn, intent=intent, talk=Transcript(), overheard_by=())
            sim.think(other, Think("mull", sim.now, due.subject, heard))
