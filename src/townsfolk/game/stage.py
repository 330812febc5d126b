"""A served town as its players meet it: what they are told, and who is dealing with them."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from townsfolk.engine import acting, conversations
from townsfolk.engine.agenda import Due
from townsfolk.engine.audience import Audience
from townsfolk.engine.simulation import Simulation
from townsfolk.game.bubble import Bubble
from townsfolk.game.feed import GAME, Feed
from townsfolk.mind.details import PlayerTurn
from townsfolk.mind.plan import Entry
from townsfolk.mind.thought import Think
from townsfolk.mind.transcript import Line, Transcript
from townsfolk.society import favours
from townsfolk.society.deeds import PUBLIC, Deed
from townsfolk.society.relations import NEWSWORTHY
from townsfolk.store import ledgers
from townsfolk.world.clock import DAY, MINUTE
from townsfolk.world.places import place_of
from townsfolk.world.world import Body

_SHORTEST_WAIT, _WALL_WAIT = 10 * MINUTE, timedelta(seconds=90)
_WALL_SECONDS_TO_ANSWER = 10
A_WHILE = 365 * DAY


@dataclass
class Visit:
    """One player's talk with one resident."""

    conversation: int
    until: datetime
    doing: str
    """What the resident broke off."""
    talk: Transcript = field(default_factory=Transcript)


class Stage(Audience):
    live = True

    def __init__(self, sim: Simulation, speed: float) -> None:
        self.sim, self.feed, self.bubble = sim, Feed(sim.journal), Bubble(sim)
        self.visits: defaultdict[str, dict[str, Visit]] = defaultdict(dict)
        """By resident, and then by player."""
        self.replies = {d.id: d for d in sim.agenda.waiting.values() if d.kind == "reply"}
        """Those that players are waiting for."""
        self.speed = speed
        self.followers = {name for name, mind in sim.minds.items() if mind.state.order}
        """All who may be following someone."""

    @property
    def least_patience(self) -> timedelta:
        return timedelta(seconds=round(_WALL_SECONDS_TO_ANSWER * self.speed))

    @property
    def _patience(self) -> timedelta:
        """People type in wall time, however fast the town runs."""
        return min(DAY / 8, max(_SHORTEST_WAIT, _WALL_WAIT * self.speed))

    def players(self) -> list[str]:
        bodies = self.sim.world.bodies
        return sorted(name for name in self.sim.commons.players if not bodies[name].gone)

    def players_at(self, place: str) -> list[str]:
        there = self.sim.world.in_place(place) & self.sim.commons.players
        return sorted(player for player in there if self.sim.world.bodies[player].place)

    def stand(self, player: str, spot: str) -> None:
        sim = self.sim
        before = sim.world.bodies.get(player, Body(spot))
        sim.world.put(player, spot, "looking around", sim.now, sim.now + A_WHILE)
        acting.began(sim, player, before)
        sim.be_seen(player)

    def engage(self, name: str, player: str) -> Visit:
        """The resident wakes, and stays for as long as the player goes on dealing with it."""
        sim, until = self.sim, self.sim.now + self._patience
        self.bubble.take_in(name)
        visit = self.visits[name].get(player)
        if visit is None or visit.until <= sim.now:
            action = sim.world.bodies[name].action
            doing = action.activity if action and action.manner == "do" else "standing"
            visit = self.visits[name][player] = Visit(sim.journal.step, until, doing)
        visit.until, mind = until, sim.mind(name)
        mind.change(talked=mind.state.talked | {player: sim.now})
        spot, activity = sim.world.bodies[name].spot, f"talking with {player}"
        others = (entry for entry in mind.state.revisions if entry.partner != player)
        stay = Entry(sim.now, until, activity, spot, manner="wait", partner=player)
        mind.change(revisions=(*others, stay))
        sim.reconsider(name)
        return visit

    def ask_for_reply(
        self, name: str, player: str, words: str, facts: str, room: tuple[str, ...] | None = None
    ) -> int:
        """Returns the number by which the reply will be known.

        With `room`, the words are on record already, and those named there only overhear them.
        """
        sim, body = self.sim, self.sim.world.bodies[name]
        visit, place = self.engage(name, player), sim.world.atlas[body.spot].room_path
        if words and room is None:
            conversations.utter(sim, visit.conversation, player, [name], place, words)
        stance, grounds = sim.books.stance(name, player), self._grounds(name, player)
        so_far = visit.doing, place, visit.conversation, grounds, visit.talk
        terms = favours.terms(sim.books, name, player)
        details = PlayerTurn(player, words, facts, stance, *so_far, terms, overheard_by=room or ())
        sim.think(name, Think("reply", sim.now, str(sim.journal.step), details))
        due = sim.thinking.of(name, "reply")[-1]
        self.replies[due.id] = due
        return due.id

    def awaited_by(self, player: str) -> list[Due]:
        return [due for due in self.replies.values() if PlayerTurn.of(due.details).player == player]

    def _grounds(self, name: str, player: str) -> int:
        books, journal = self.sim.books, self.sim.journal
        sign = 1 if books.regard(name, player) > 0 else -1
        for id in books.causes(name, player, sign)[:1]:
            unsaved = [*books.fresh, *journal.unsaved_deeds]
            deed = next((d for d in unsaved if d.id == id), None) or ledgers.deed(
                journal.connection, id
            )
            return deed.because[0] if deed.kind == "gossip" else id
        return 0

    def acted(self, name: str, before: Body) -> None:
        sim, body = self.sim, self.sim.world.bodies[name]
        action = body.action
        assert action
        place, is_player = place_of(body.spot), name not in sim.minds
        was = before.place
        if name in sim.awake or is_player or action.manner == "frozen":
            what = {"manner": action.manner, "activity": action.activity, "place": body.spot}
            self.feed.post(GAME, "intent", who=name, until=action.end.isoformat(), **what)
        if was == body.place:
            return
        self._bring_followers(name)
        for resident in (
            [r for r, visits in self.visits.items() if visits.pop(name, None)] if is_player else ()
        ):
            sim.stop_waiting(resident, name)
        if was:
            for player in self.players_at(was):
                self.feed.post(player, "left", who=name, place=was)
        if body.place:
            for player in self.players_at(place):
                self.feed.post(player, "arrived", who=name, place=place)

    def _bring_followers(self, leader: str) -> None:
        bodies = self.sim.world.bodies
        for name in sorted(self.followers):
            order, apart = (
                self.sim.minds[name].state.order,
                bodies[name].place != place_of(bodies[leader].spot),
            )
            if (
                order
                and (order.kind, order.target) == ("follow", leader)
                and apart
                and not bodies[name].gone
            ):
                self.bubble.take_in(name)
                self.interrupt(name)

    def interrupt(self, name: str) -> None:
        """It drops what it is doing, though it finishes a walk."""
        body = self.sim.world.bodies[name]
        if body.action and body.action.partner:
            self.sim.part(name, body.action.partner)
        elif not body.walking:
            self.sim.act(name)

    def part_with(self, name: str) -> None:
        """A resident has gone. Whoever was waiting for its answer gets one without words."""
        self.visits.pop(name, None)
        for due in [due for due in self.replies.values() if due.resident == name]:
            del self.replies[due.id]
            player = PlayerTurn.of(due.details).player
            for audience in (player, GAME):
                self.feed.post(audience, "reply", reply=due.id, who=name, to=player, text="")

    def tell_game(self, kind: str, /, **fields: object) -> None:
        self.feed.post(GAME, kind, **fields)
        self.feed.hurry()

    def arrived(self, player: str) -> None:
        if (body := self.sim.world.bodies[player]).walking:
            self.stand(player, body.spot)

    def done(self, deed: Deed) -> None:
        sim, parties = self.sim, {deed.doer, deed.other}
        players = self.players() if deed.kind in PUBLIC else sorted(parties & sim.commons.players)
        notable = deed.kind in PUBLIC or abs(deed.sway) >= NEWSWORTHY or parties & sim.awake
        for audience in [*players, *[GAME] * bool(notable or players)]:
            self.feed.post(audience, "deed", deed=deed.id, what=deed.kind, text=deed.text)

    def happened(self, place: str, text: str) -> None:
        for player in self.players_at(place):
            self.feed.post(player, "happening", place=place, text=text)

    def replied(self, due: Due, line: Line) -> None:
        turn = PlayerTurn.of(due.details)
        player, words = turn.player, line.words
        self.replies.pop(due.id, None)
        if visit := self.visits[due.resident].get(player):
            visit.talk = visit.talk.plus(*[Line(player, turn.words)] * bool(turn.words), line)
        for audience in (player, GAME):
            self.feed.post(audience, "reply", reply=due.id, who=due.resident, to=player, text=words)

    def recapped(self, due: Due, shorter: Transcript) -> None:
        turn = PlayerTurn.of(due.details)
        visit, then = self.visits[due.resident].get(turn.player), turn.talk.lines
        if visit and visit.talk.lines[: len(then)] == then:
            visit.talk = shorter.plus(*visit.talk.lines[len(then) :])

    def watches(self, name: str) -> bool:
        return self.bubble.watches(name)

    def engages(self, name: str) -> bool:
        return any(visit.until > self.sim.now for visit in self.visits.get(name, {}).values())

    def drawn_in(self, name: str) -> None:
        self.bubble.take_in(name)
