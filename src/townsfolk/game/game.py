"""A served world's door: each write is made once, and saved before it is answered."""

from __future__ import annotations

import hashlib
import secrets
import time
from collections.abc import Callable

from townsfolk.actions.action import Refusal
from townsfolk.engine import attention
from townsfolk.engine.simulation import Simulation
from townsfolk.errors import InputError, StoppedError
from townsfolk.game.feed import GAME
from townsfolk.game.player import Player, spot_called
from townsfolk.game.stage import Stage
from townsfolk.society.deeds import NOBODY, in_words, moving
from townsfolk.society.standing import Standing
from townsfolk.store.players import receipt, tokens
from townsfolk.store.records import Record

MOST_PLAYERS, MOST_PRESENT = 10_000, 200
IDLE_SECONDS = 600
"""A player who has not been heard from for this long has left."""
_LOOKED_AT = 3


class Game:
    def __init__(self, sim: Simulation, town: str, speed: float) -> None:
        self.sim, self.town, self.speed = sim, town, speed
        self.stage = sim.audience = Stage(sim, speed)
        self.feed = self.stage.feed
        self.broken: BaseException | None = None
        """Why nothing more can be saved."""
        self.closed = False
        self._tokens = tokens(sim.journal.connection)
        self._heard_from = dict.fromkeys(self.stage.players(), time.monotonic())
        self._unseen: list[str] = []

    def holder_of(self, token: str) -> str | None:
        return self._tokens.get(_digest(token))

    def hear_from(self, player: str) -> None:
        self._heard_from[player] = time.monotonic()

    def join(
        self, name: str, place: str | None, key: str | None, request: str, take_over: bool = True
    ) -> Record:
        """A token is never stored, so a repeated request gets another that is as good."""
        token, known = secrets.token_urlsafe(24), self.sim.books.people
        name = next((p for p in self.sim.commons.players if p.casefold() == name.casefold()), name)

        def enter() -> Record:
            if not take_over and name in self.stage.players():
                raise Refusal(
                    "taken",
                    f"{name} is in town already. Choose another name or, if that is you, close "
                    f"the other page and come back in {IDLE_SECONDS // 60} minutes.",
                )
            self._check_joining(name, place)
            if name not in known:
                self.sim.commons.players.add(name)
                self.sim.books.enrol(name, Standing())
                answer = Player(self.stage, name).enter(place)
                if purse := moving(NOBODY, name, self.sim.books.charter.purse):
                    text = f"{name} arrived with {in_words(self.sim.books.charter.purse)}."
                    self.sim.books.record("arrival", name, "", text, purse)
            else:
                answer = Player(self.stage, name).enter(place)
            self.keep_token(name, _digest(token))
            return answer

        answer = self.write(GAME, key, request, enter)
        if answer["accepted"] and not self.holder_of(token):
            self.write(GAME, None, request, lambda: self.keep_token(name, _digest(token)))
        return answer | ({"name": name, "token": token} if answer["accepted"] else {})

    def write(
        self, sender: str, key: str | None, request: str, act: Callable[[], Record]
    ) -> Record:
        """`act` must raise Refusal, if it does, before it changes anything."""
        sim, digest = self.sim, _digest(request)
        if self.broken or self.closed:
            raise StoppedError("The town is stopping. Send this again when it is back.")
        if key and (kept := receipt(sim.journal.connection, sender, key)):
            if kept[0] != digest:
                raise InputError("This idempotency key was used for another request.")
            return kept[1]
        try:
            with sim.step():
                answer: Record = {"cursor": self.feed.cursor, "time": sim.now.isoformat()}
                try:
                    answer |= act() | {"accepted": True}
                except Refusal as no:
                    answer |= {"accepted": False, "reason": no.reason, "words": str(no)}
                if key:
                    sim.journal.add(
                        "receipts", sender=sender, key=key, digest=digest, answer=answer
                    )
            self.save()
        except Exception as error:
            self.broken = error
            raise StoppedError("The town is stopping. Send this again when it is back.") from error
        return answer

    def save(self) -> None:
        self.sim.journal.commit()
        self.feed.announce()

    def close(self) -> None:
        """No more writes, which would save any step that failed half way. Waiting polls end."""
        self.closed = True
        self.feed.ring_all()

    def look_after_players(self) -> None:
        """A few at a time, since each is weighed by everyone who stands near it."""
        players, now = self.stage.players(), time.monotonic()
        self._unseen = self._unseen or list(players)
        turn, self._unseen = self._unseen[:_LOOKED_AT], self._unseen[_LOOKED_AT:]
        for name in (name for name in turn if name in players):
            if now - self._heard_from.setdefault(name, now) > IDLE_SECONDS:
                with self.sim.step():
                    attention.send_player_away(self.sim, name)
                del self._heard_from[name]
            else:
                Player(self.stage, name).be_approached()
        self.stage.bubble.follow(players)

    def words_so_far(self, player: str) -> list[Record]:
        """Of the replies that are being written for it. They may yet be taken back."""
        under_way = self.sim.thinking.under_way
        return [
            {"kind": "words", "reply": due.id, "who": due.resident, "text": text}
            for due in self.stage.awaited_by(player)
            if due.id in under_way and (text := under_way[due.id].thought.speaking)
        ]

    def check_room(self, name: str) -> None:
        present = self.stage.players()
        if name not in present and len(present) >= MOST_PRESENT:
            raise Refusal("full", f"At most {MOST_PRESENT} players can be in town at once.")

    def _check_joining(self, name: str, place: str | None) -> None:
        commons = self.sim.commons
        if name not in commons.players:
            # Memories name people in words, so a player who shared a name would inherit its past.
            words = name.casefold().split()
            if commons.names.shares_a_first_name(name) or words[0] in ("i", "me", "you"):
                raise Refusal("taken", f"'{name}' is too like a resident's name. Choose another.")
            if len(commons.players) >= MOST_PLAYERS:
                raise Refusal("full", f"A world has at most {MOST_PLAYERS:,} players.")
        self.check_room(name)
        if place:
            spot_called(self.stage, place)

    def keep_token(self, name: str, digest: str) -> Record:
        self._tokens[digest] = name
        self.sim.journal.add("tokens", player=name, digest=digest)
        self.hear_from(name)
        return {}


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
