"""A served town's present, as a player may see it and as the game may."""

from __future__ import annotations

import itertools

from townsfolk.actions.game import offers
from townsfolk.engine.agenda import OUTCOME
from townsfolk.engine.unlocking import company_of
from townsfolk.game.game import Game
from townsfolk.mind.details import Attempted
from townsfolk.society import market
from townsfolk.society.quests import GameAction
from townsfolk.society.standing import Promise
from townsfolk.society.work import progress
from townsfolk.store.records import Record
from townsfolk.world.places import IDLE, place_of

MOST_PEOPLE, MOST_PLACES = 30, 200


def town(game: Game) -> Record:
    sim, books = game.sim, game.sim.books
    public = (p for p in sim.world.atlas.places.values() if not (p.private or p.gone))
    return {
        "name": game.town,
        "time": sim.now,
        "speed": game.speed,
        "money": books.money,
        "goods": books.charter.goods,
        "places": [
            {"name": place.name, "about": place.about, "open": place.open_to("", sim.now)}
            for place in itertools.islice(public, MOST_PLACES)
        ],
        "offices": [
            {"name": name, "holder": seat.holder, "tax": seat.tax, "election": seat.election}
            for name, seat in books.town.seats.items()
        ],
    }


def surroundings(game: Game, player: str) -> Record:
    """What anyone standing there could see, and the prices that this player would be quoted."""
    sim, body = game.sim, game.sim.world.bodies[player]
    place = body.place
    people = sorted(sim.world.beside(player), key=lambda name: name not in sim.awake)
    changed = sim.world.states.items() if place else ()
    return {
        "name": player,
        "time": sim.now,
        "cursor": game.feed.saved,
        "state": "away" if body.gone else "here" if place else "walking",
        "place": place_of(body.spot),
        "inventory": sim.books[player].goods,
        "owes": [_promise(promise) for promise in sim.books[player].owes],
        "people": [_person(game, name, player) for name in people[:MOST_PEOPLE]],
        "objects": {p: state for p, state in changed if place_of(p) == place and state != IDLE},
    }


def resident(game: Game, name: str) -> Record:
    sim, books, body = game.sim, game.sim.books, game.sim.world.bodies[name]
    known = sorted({*books[name].feelings, *books[name].calling.regards})
    identity, order = sim.minds[name].identity, sim.minds[name].state.order
    on_offer = [] if body.gone else offers(books, name, body.place, company_of(sim, name))
    return {
        "name": name,
        "state": "dead" if identity.died else "left" if identity.left else "alive",
        "following": order.target if order and order.kind == "follow" else None,
        "post": order.target if order and order.kind == "hold" else None,
        "actions": [offer.action.name for offer in on_offer],
        "place": body.spot,
        "activity": "dead" if identity.died else body.action.activity if body.action else "",
        "attention": sim.minds[name].state.attention,
        "inventory": books[name].goods,
        "progress": progress(books, name),
        "owes": [_promise(promise) for promise in books[name].owes],
        "regard": {other: books.regard(name, other) for other in known},
    }


def quests(game: Game) -> Record:
    sim, now = game.sim, game.sim.books.town.quests
    waiting = (due for due in sim.agenda.waiting.values() if due.kind == OUTCOME)
    return {
        "flags": now.flags,
        "actions": [_action(action) for action in now.actions.values()],
        "waiting": [
            {"id": due.id, "who": due.resident, "action": due.subject}
            | {"args": Attempted.of(due.details).arguments, "times_out": due.time}
            for due in waiting
        ],
    }


def _action(action: GameAction) -> Record:
    """As it would be declared."""
    when = vars(action.when).copy()
    when["flag"] = when.pop("flags")
    given = {key: value for key, value in when.items() if value not in (None, ())}
    return vars(action) | {"when": given, "timeout": f"{action.timeout}m"}


def _person(game: Game, name: str, player: str) -> Record:
    body, books, is_player = (
        game.sim.world.bodies[name],
        game.sim.books,
        name not in game.sim.minds,
    )
    assert body.action
    asleep = body.action.manner == "sleep"

    def priced(terms: dict[str, tuple[int, int]]) -> Record:
        return {good: {"count": count, "price": price} for good, (count, price) in terms.items()}

    purse = books.held(name, books.money)
    wanted = {} if is_player or asleep else market.wants(books, name, player)
    affordable = {
        good: (min(count, purse // price), price)
        for good, (count, price) in wanted.items()
        if price <= purse
    }
    return {
        "name": name,
        "player": is_player,
        "activity": body.action.activity,
        "sells": {} if is_player or asleep else priced(market.wares(books, name, player)),
        "buys": priced(affordable),
    }


def _promise(promise: Promise) -> Record:
    owed = {"to": promise.to, "good": promise.good, "count": promise.number}
    return owed | {"due": promise.due, "broken": promise.broken is not None}
