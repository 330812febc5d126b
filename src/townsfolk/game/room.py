"""A player speaks to a whole room. All who are there hear it, and those whom it concerns answer."""

from __future__ import annotations

from townsfolk.actions.action import Refusal
from townsfolk.engine import conversations
from townsfolk.game.player import MOST_AWAITED, Player, quotable
from townsfolk.game.stage import Stage
from townsfolk.mind.importance import ROUTINE
from townsfolk.mind.memory import Quote
from townsfolk.mind.state import Mind
from townsfolk.store.records import Record

MOST_HEARERS = 20


def say_to_all(stage: Stage, player: str, words: str) -> Record:
    sim, body = stage.sim, stage.sim.world.bodies[player]
    Player(stage, player).here()
    there = [
        n
        for n in sim.world.present(body.spot)
        if n != player and sim.world.bodies[n].manner != "sleep"
    ]
    if not there:
        raise Refusal("not_here", "Nobody is here to hear you.")
    if (room := MOST_AWAITED - len(stage.awaited_by(player))) <= 0:
        raise Refusal("busy", "Wait for an answer before saying more.")
    others, said = [name for name in there if name not in sim.minds], quotable(words)
    named = [name for name in sim.commons.names.named_in(said) if name in there]
    residents = [*dict.fromkeys((*named, *(n for n in there if n in sim.minds)))][:MOST_HEARERS]
    for name in others:
        stage.feed.post(name, "said", who=player, to=None, text=words)
    if not residents:
        return {"heard": others, "replies": []}
    for name in residents:
        stage.bubble.take_in(name)
    answering = named[:room] or [max(residents, key=lambda n: _concern(sim.minds[n], said))]
    number, place = (
        stage.engage(answering[0], player).conversation,
        sim.world.atlas[body.spot].room_path,
    )
    conversations.utter(sim, number, player, [*residents, *others], place, said)
    silent = tuple(name for name in residents if name not in answering)
    replies = [
        stage.ask_for_reply(name, player, said, "", () if n else silent)
        for n, name in enumerate(answering)
    ]
    for name in silent:
        text, origin = (
            f'{player} said to everyone: "{said}"',
            (player, number, None, Quote("remark", said)),
        )
        sim.mind(name).remember(sim.now, "conversation", "heard", text, ROUTINE, (), *origin)
    return {"reply": replies[0], "replies": replies, "heard": [*residents, *others]}


def _concern(mind: Mind, words: str) -> float:
    """How near the words are to what it can do, to who it is, or to what it remembers."""
    about = [mind.identity.introduction(), *(str(offer) for offer in mind.state.offers)]
    vector = mind.commons.embed(words)
    own = (m for m in mind.stream.near(vector, 0.3) if not m.confidence and not m.teller)
    return max(
        *(mind.likeness(words, text) for text in about),
        *(float(mind.stream.vector(m) @ vector) for m in own),
        0,
    )
