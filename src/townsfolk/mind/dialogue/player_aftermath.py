"""What a player's words leave behind once they are answered: a feeling, and perhaps news."""

from __future__ import annotations

from dataclasses import replace

from townsfolk.mind import reading
from townsfolk.mind.acts import Act
from townsfolk.mind.details import PlayerTurn
from townsfolk.mind.dialogue import trust, turn, visitor
from townsfolk.mind.dialogue.listening import Heard, take_in
from townsfolk.mind.dialogue.player_reply import within_bounds
from townsfolk.mind.dialogue.telling import note_of
from townsfolk.mind.dialogue.trust import Rapport
from townsfolk.mind.thought import Landing, Outcome, Thought
from townsfolk.mind.transcript import Line


async def mull(thought: Thought) -> Outcome:
    mind, details = thought.mind, PlayerTurn.of(thought.details)
    player, words = details.player, details.words
    # It must tell on the next reply, so it does not wait behind the town's thoughts.
    with visitor.heard_by(lambda _: None):
        shift = await trust.shift(thought, player, words, within_bounds(mind, details))
    news = await _news(thought) if details.intent == "news" else Heard()
    shorter = await turn.condensed(thought, details.talk)

    def land(at: Landing) -> None:
        if shift in (trust.WON, trust.HURT):
            at.spoken_to = player, shift == trust.WON
        if at.mind.identity.confides:
            Rapport.of(at.mind, player).moved(shift).keep(at.mind, player)
        if shorter != details.talk:
            at.recap = shorter
        news.keep(at)

    return land


async def _news(thought: Thought) -> Heard:
    details = PlayerTurn.of(thought.details)
    player, words = details.player, details.words
    act = await reading.read(thought, words, player)
    if act.kind != "deny":
        # Failing a note, the line itself would go round the town word for word.
        if not (note := await thought.ask(note_of(player, thought.mind.name, words))):
            return Heard()
        act = replace(act, about=note) if act.occasion else Act("tell", note)
    return await take_in(thought, Line(player, words, act, thought.mind.name), details.conversation)
