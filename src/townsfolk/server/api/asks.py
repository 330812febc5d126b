"""What a player may send, and how each is put to the town."""

from __future__ import annotations

import json
import re
import unicodedata
from datetime import timedelta
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictInt

from townsfolk.game.game import Game
from townsfolk.game.names import unless_dead
from townsfolk.game.player import Player
from townsfolk.game.room import say_to_all
from townsfolk.society.charter import MOST_OF_A_GOOD
from townsfolk.store.records import Record

# A full stop may follow an initial or a short title, as in "J.R." and "Prof.".
_WORD = r"(?:(?:\w{1,4}\.){1,3}|[\w'’·・-]+)"


def _one_line(text: str) -> str:
    if not (plain := " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", text).split())):
        raise ValueError("this is empty")
    return plain


def _a_name(text: str) -> str:
    """It goes into prompts and memories, so it can hold no sentence."""
    text = unicodedata.normalize("NFC", text)
    # Many scripts write vowels as marks on a letter, and some need the two joiners.
    bare = "".join(c for c in text if unicodedata.category(c)[0] != "M" and c not in "\u200c\u200d")
    if not (text[0].isalpha() and re.fullmatch(rf"{_WORD}(?: {_WORD}){{0,2}}", bare)):
        raise ValueError("a name is one to three words, and begins with a letter")
    return text[0].upper() + text[1:]


Line = AfterValidator(_one_line)
Name = Annotated[str, Field(min_length=1, max_length=300), Line]
Words = Annotated[str, Field(min_length=1, max_length=300), Line]
Count = Annotated[StrictInt, Field(ge=1, le=MOST_OF_A_GOOD)]
Lot = Annotated[dict[Name, Count], Field(min_length=1, max_length=10, examples=[{"bread": 2}])]
Hours = Annotated[float, Field(ge=1, le=30 * 24, description="Game hours from now.")]


class Ask(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    def in_full(self) -> str:
        """The same text for the same request, in whatever order its sender wrote it."""
        return json.dumps(self.model_dump(), sort_keys=True)


class Join(Ask):
    """A new name makes a player. A known one brings that player back. A name is one to three words
    in any script, and shares no resident's first name.
    """

    name: Annotated[str, Field(max_length=30, examples=["Robin"]), Line, AfterValidator(_a_name)]
    place: Name | None = None


class Enter(Ask):
    """Come back into town after leaving."""

    kind: Literal["enter"]
    place: Name | None = None

    def put(self, game: Game, sender: str) -> Record:
        game.check_room(sender)
        return Player(game.stage, sender).enter(self.place)


class Leave(Ask):
    """Leave town. A player who sends no request and holds no socket for 10 real minutes has left
    too.
    """

    kind: Literal["leave"]

    def put(self, game: Game, sender: str) -> Record:
        return Player(game.stage, sender).leave()


class Go(Ask):
    """Walk to a place. A player may call at a home, but not enter its bedrooms."""

    kind: Literal["go"]
    place: Name

    def put(self, game: Game, sender: str) -> Record:
        return Player(game.stage, sender).go(self.place)


class Say(Ask):
    """The outcome's `reply` is the number that the answer will bear. Without `to`, up to 20
    residents in the room hear it, unless they are asleep. Those whom it names answer, three at
    most, or else the one whom it most concerns.
    """

    kind: Literal["say"]
    to: Name | None = None
    text: Words

    def put(self, game: Game, sender: str) -> Record:
        if self.to is None:
            return say_to_all(game.stage, sender, self.text)
        with unless_dead(game.stage, self.to):
            return Player(game.stage, sender).say(self.to, self.text)


class Give(Ask):
    """Goods such as `{"bread": 2}`. They pay any debt first."""

    kind: Literal["give"]
    to: Name
    goods: Lot

    def put(self, game: Game, sender: str) -> Record:
        with unless_dead(game.stage, self.to):
            return Player(game.stage, sender).give(self.to, self.goods)


class Trade(Ask):
    """With `due_in_hours` it is on credit, and `give` is only promised. Players can talk and give
    to each other, but not trade.
    """

    kind: Literal["trade"]
    to: Name
    give: Lot
    take: Lot
    due_in_hours: Hours | None = None

    def put(self, game: Game, sender: str) -> Record:
        due_in = _span(self.due_in_hours) if self.due_in_hours else None
        with unless_dead(game.stage, self.to):
            return Player(game.stage, sender).trade(self.to, self.give, self.take, due_in)


class Promise(Ask):
    """Promise goods for later."""

    kind: Literal["promise"]
    to: Name
    goods: Lot
    due_in_hours: Hours

    def put(self, game: Game, sender: str) -> Record:
        with unless_dead(game.stage, self.to):
            return Player(game.stage, sender).promise(self.to, self.goods, _span(self.due_in_hours))


class Act(Ask):
    """One of the kinds of action that the town was given in Python. The arguments must be those of
    one of its offers, and its refusals have reasons of their own.
    """

    kind: Literal["act"]
    action: Name
    arguments: Annotated[dict[Name, Name | bool | int | float], Field(max_length=10)] = {}

    def put(self, game: Game, sender: str) -> Record:
        return Player(game.stage, sender).act(self.action, self.arguments)


Intent = Annotated[
    Enter | Leave | Go | Say | Give | Trade | Promise | Act, Field(discriminator="kind")
]
Key = Annotated[str, Field(pattern=r"^[!-~]{1,100}$")]


def _span(hours: float) -> timedelta:
    return timedelta(seconds=round(hours * 3600))
