"""What a game that has its own map and physics tells the town."""

from __future__ import annotations

from townsfolk.engine import talking
from townsfolk.engine.game import Game
from townsfolk.engine.playing import DeclinedError, Player, one_of, spot_called
from townsfolk.engine.stage import Stage
from townsfolk.mind.topics import keep_if_notable
from townsfolk.society import relations
from townsfolk.society.deeds import Tale
from townsfolk.store.records import Record
from townsfolk.text import as_sentence, suggestion
from townsfolk.world.places import place_of

_MOST_WITNESSES = 20


def whereabouts(game: Game, who: str, place: str) -> Record:
    """From now on, this resident's walks end when the game says that it has arrived."""
    stage = game.stage
    life, name, spot = stage.life, someone(stage, who), spot_called(stage, place)
    before = life.world.bodies[name]
    if name not in life.minds:
        game.check_room(name)
        # A game that moves its players itself may never use their tokens.
        game.hear_from(name)
        if before.gone:
            return Player(stage, name).enter(spot)
        stage.stand(name, spot)
        return {}
    life.mind(name).change(steered=True)
    if stage.place_of(name) != place_of(spot):
        life.world.put(name, spot, "arriving", life.now, life.now)
        life.began(name, before)
        if before.action and before.action.partner:
            talking.part(life, name, before.action.partner)
        else:
            life.act(name)
    return {}


def happening(
    stage: Stage,
    place: str,
    text: str,
    importance: int,
    by: str | None,
    to: str | None,
    regard: int,
) -> Record:
    """Those who are there remember it. Done by one person to another, it is a deed too."""
    life, text, where = stage.life, as_sentence(text), place_of(spot_called(stage, place))
    parties = [someone(stage, name) for name in (by, to) if name]
    if regard and len(set(parties)) < 2:
        raise DeclinedError("unclear", "`regard` needs two people: `by` and `to`.")
    deed = relations.report(life.books, parties[0], parties[1], text, regard) if regard else None
    tale = Tale(deed.id, deed.doer, deed.other, deed.sway) if deed else None
    there = sorted(
        life.world.in_place(where) - life.commons.players, key=lambda n: (n not in life.awake, n)
    )
    witnesses = [
        n for n in there if life.world.bodies[n].perceiving and not (deed and n in parties)
    ]
    for name in witnesses[:_MOST_WITNESSES]:
        mind = life.mind(name)
        memory = mind.remember(
            life.now, "observation", "seen", text, importance, deed=deed.id if deed else None
        )
        keep_if_notable(mind, memory, text, tale)
        if tale:
            relations.hear(life.books, name, None, tale)
    for player in stage.players_at(where):
        stage.feed.post(player, "happening", place=where, text=text)
    life.journal.event("happening", place=where, text=text)
    return {}


def object_state(stage: Stage, thing: str, state: str) -> Record:
    spots = stage.life.world.atlas.spots
    if thing not in spots or not spots[thing].thing:
        near = [p for p, spot in spots.items() if spot.thing and place_of(p) == place_of(thing)]
        raise DeclinedError("unknown", f"There is no object '{thing}'. {suggestion(thing, near)}")
    stage.life.change(thing, state, None)
    return {}


def someone(stage: Stage, name: str) -> str:
    life = stage.life
    found = name if name in life.world.bodies else one_of(name, life.world.bodies)
    if found is None or (found in life.minds and life.world.bodies[found].gone):
        raise DeclinedError("unknown", f"Nobody is called '{name}'.")
    return found
