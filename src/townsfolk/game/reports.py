"""What a game that has its own map and physics tells the town."""

from __future__ import annotations

from townsfolk.actions.action import Refusal
from townsfolk.engine import acting
from townsfolk.game.commands import put_at
from townsfolk.game.game import Game
from townsfolk.game.names import someone
from townsfolk.game.player import Player, spot_called
from townsfolk.game.stage import Stage
from townsfolk.society import relations
from townsfolk.store.records import Record
from townsfolk.text import as_sentence, suggestion
from townsfolk.world.places import place_of


def whereabouts(game: Game, who: str, place: str) -> Record:
    """From now on, this resident's walks end when the game says that it has arrived."""
    stage = game.stage
    sim, name, spot = stage.sim, someone(stage, who), spot_called(stage, place)
    before = sim.world.bodies[name]
    if name not in sim.minds:
        game.check_room(name)
        # A game that moves its players itself may never use their tokens.
        game.hear_from(name)
        if before.gone:
            return Player(stage, name).enter(spot)
        stage.stand(name, spot)
        return {}
    sim.mind(name).change(steered=True)
    if before.place != place_of(spot):
        # At the end of a walk of its own, it gets on with what it came for.
        put_at(stage, name, spot, stays=place_of(before.spot) != place_of(spot))
    return {}


def happening(
    stage: Stage,
    place: str,
    text: str,
    importance: int | None,
    by: str | None,
    to: str | None,
    regard: int,
) -> Record:
    """Those who are there remember it. Done by one person to another, it is a deed too."""
    sim, text, where = stage.sim, as_sentence(text), place_of(spot_called(stage, place))
    parties = [someone(stage, name) for name in (by, to) if name]
    if regard and len(set(parties)) < 2:
        raise Refusal("unclear", "`regard` needs two people: `by` and `to`.")
    deed = relations.report(sim.books, parties[0], parties[1], text, regard) if regard else None
    acting.witness(sim, where, text, importance, parties if deed else (), deed)
    return {}


def object_state(stage: Stage, thing: str, state: str) -> Record:
    spots = stage.sim.world.atlas.spots
    if thing not in spots or not spots[thing].thing:
        near = [p for p, spot in spots.items() if spot.thing and place_of(p) == place_of(thing)]
        raise Refusal("unknown", f"There is no object '{thing}'. {suggestion(thing, near)}")
    stage.sim.change(thing, state, None)
    return {}
