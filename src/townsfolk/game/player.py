"""A player's intents. The rules that answer them are those that answer residents."""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import timedelta

from townsfolk.actions.action import Action, Refusal
from townsfolk.actions.do import Do
from townsfolk.actions.goods import Give, Promise, Trade
from townsfolk.actions.speak import Say
from townsfolk.engine import acting, attention
from townsfolk.engine.agenda import ACT, Due
from townsfolk.game.stage import A_WHILE, Stage
from townsfolk.society import market
from townsfolk.society.accounts import account
from townsfolk.society.charter import Lot
from townsfolk.society.deeds import so_many
from townsfolk.store import history
from townsfolk.store.records import Record
from townsfolk.text import listed, suggestion
from townsfolk.world.clock import DAY, HOUR

MOST_AWAITED = 3
"""Replies that one player may be waiting for."""
_GREETS_AGAIN = 12 * HOUR


class Player:
    def __init__(self, stage: Stage, name: str) -> None:
        self._stage, self._sim, self._books, self.name = stage, stage.sim, stage.sim.books, name

    def enter(self, place: str | None) -> Record:
        """Returns an account of what has changed since it left."""
        sim, body = self._sim, self._sim.world.bodies.get(self.name)
        if body and not body.gone:
            return {"account": []}
        spot = spot_called(self._stage, place) if place else body and body.spot
        if not spot or sim.world.atlas[spot].place.gone:
            spot = _gate(self._stage)
        leavings = history.events(sim.journal.connection, "player_left") if body else []
        since = {e.fields["player"]: e.fields["last_deed"] for e in leavings}.get(self.name)
        self._stage.stand(self.name, spot)
        sim.journal.event("player_entered", player=self.name, place=spot)
        deeds = [] if since is None else attention.deeds_since(sim, self.name, since)
        return {"account": account(self.name, deeds)}

    def leave(self) -> Record:
        if not self._sim.world.bodies[self.name].gone:
            attention.send_player_away(self._sim, self.name)
        return {}

    def go(self, place: str) -> Record:
        spot = spot_called(self._stage, place)
        self.here()
        if self._sim.world.atlas[spot].room.owners:
            raise Refusal("private", "That room is private.")
        self._take(Do("looking around", spot, self._sim.now + A_WHILE))
        arrival, body = self._sim.now, self._sim.world.bodies[self.name]
        if body.action and body.walking:
            self._sim.agenda.add(Due(arrival := body.action.end, ACT, self.name))
        return {"arrives": arrival.isoformat()}

    def act(self, name: str, arguments: Record) -> Record:
        """A user's own kind of action, in one of the ways that it offers."""
        sim, kinds = self._sim, {kind.name: kind for kind in self._sim.commons.own.actions}
        if (kind := kinds.get(name)) is None:
            raise Refusal("unknown", f"There is no action '{name}'. {suggestion(name, kinds)}")
        if self.here() != kind.where:
            raise Refusal("not_here", f"That is done at {kind.where}.")
        scene = acting.scene_of(sim, self.name)
        offers = list(kind.offers(scene))
        if (action := next((offer for offer in offers if vars(offer) == arguments), None)) is None:
            raise Refusal("unclear", f"Its arguments must be among {[*map(vars, offers)]}.")
        return self._take(Do(name, scene.spot, sim.now + A_WHILE) if kind.lasting else action)

    def say(self, to: str, words: str) -> Record:
        self._take(Say(other := self._beside(to), words))
        if other not in self._sim.minds:
            self._stage.feed.post(other, "said", who=self.name, to=other, text=words)
            return {}
        if len(self._stage.awaited_by(self.name)) >= MOST_AWAITED:
            raise Refusal("busy", "Wait for an answer before saying more.")
        words = quotable(words)
        self._stage.bubble.take_in(other)
        return {"reply": self._stage.ask_for_reply(other, self.name, words, self._debt_to(other))}

    def give(self, to: str, goods: Lot) -> Record:
        return self._deal(Give(self._beside(to), self._lot(goods)))

    def trade(self, to: str, give: Lot, take: Lot, pay_in: timedelta | None) -> Record:
        pay_by = self._sim.now + pay_in if pay_in else None
        return self._deal(Trade(self._beside(to), self._lot(give), self._lot(take), pay_by))

    def promise(self, to: str, goods: Lot, pay_in: timedelta) -> Record:
        return self._deal(Promise(self._beside(to), self._lot(goods), self._sim.now + pay_in))

    def be_approached(self) -> None:
        """By one resident at a time, who has a reason and has not spoken to it lately."""
        sim, place = self._sim, self._sim.world.bodies[self.name].place
        if place is None or self._stage.awaited_by(self.name):
            return
        for name in sorted(sim.world.in_place(place) & sim.awake):
            apart = sim.now - sim.minds[name].state.talked.get(self.name, sim.now - DAY)
            if sim.world.bodies[name].approachable and apart >= _GREETS_AGAIN:
                facts = self._debt_to(name) or self._bid(name)
                if facts or self._books.stance(name, self.name) != "neutral":
                    with sim.step():
                        self._stage.ask_for_reply(name, self.name, "", facts)
                    return

    def here(self) -> str:
        if self._sim.world.bodies[self.name].gone:
            raise Refusal("absent", "You are not in town. Enter it first.")
        if (place := self._sim.world.bodies[self.name].place) is None:
            raise Refusal("walking", "You are still on your way.")
        return place

    def _beside(self, name: str) -> str:
        self.here()
        if (other := one_of(name, there := self._sim.world.beside(self.name))) is None:
            hint = suggestion(name, there) if there else "You are alone."
            raise Refusal("not_here", f"Nobody called '{name}' is here. {hint}")
        return other

    def _take(self, action: Action) -> Record:
        earlier = len(self._books.fresh)
        scene = acting.perform(self._sim, self.name, action)
        # Another request may come before the clock takes these changes off the agenda.
        self._sim.world.states |= scene.states
        words = " ".join(deed.text for deed in self._books.fresh[earlier:])
        return {"words": words} if words else {}

    def _deal(self, action: Give | Trade | Promise) -> Record:
        answer = self._take(action)
        if action.to in self._sim.minds:
            self._stage.engage(action.to, self.name)
        return answer

    def _lot(self, given: Lot) -> Lot:
        goods, lot = self._books.charter.goods, {}
        for name, number in sorted(given.items()):
            if (good := one_of(name, goods)) is None or good in lot:
                raise Refusal("unknown", f"There is no good '{name}'. {suggestion(name, goods)}")
            lot[good] = number
        return lot

    def _debt_to(self, name: str) -> str:
        owed = [so_many(p.number, p.good) for p in self._books[self.name].owes if p.to == name]
        return f"You owe me {listed(owed)}." if owed else ""

    def _bid(self, name: str) -> str:
        for good, (number, price) in market.wants(self._books, name, self.name).items():
            if (
                self._books.held(self.name, good)
                and self._books.held(name, self._books.money) >= price
            ):
                return (
                    f"I'd buy {so_many(number, good)}, at {so_many(price, self._books.money)} each."
                )
        return ""


def quotable(words: str) -> str:
    """They go inside quotation marks in a prompt, and must not be able to leave them."""
    return re.sub(r"[()\[\]{}<>`|]", "", re.sub(r'["“”]', "'", words)).strip() or "..."


def one_of(name: str, names: Iterable[str]) -> str | None:
    """A whole name in any case, or a word that only one of them has."""
    names, said = list(names), name.strip().casefold()
    found = [known for known in names if known.casefold() == said]
    found = found or [known for known in names if said in known.casefold().split()]
    return found[0] if len(found) == 1 else None


def spot_called(stage: Stage, name: str) -> str:
    atlas = stage.sim.world.atlas
    found = name if name in atlas.spots else one_of(name, atlas.places)
    if found is None or atlas[found].place.gone:
        public = [
            place.name for place in atlas.places.values() if not (place.private or place.gone)
        ]
        raise Refusal("unknown", f"There is no place '{name}'. {suggestion(name, public)}")
    return atlas[found].path


def _gate(stage: Stage) -> str:
    """Where a newcomer turns up: somewhere public, and open."""
    now, places = stage.sim.now, stage.sim.world.atlas.places.values()
    standing = (place for place in places if not place.gone)
    return min(standing, key=lambda p: (p.private, not p.open_to("", now), not p.outdoor)).name
