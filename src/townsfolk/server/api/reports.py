"""What only the game may send: what it saw, and what it wants."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StrictBool, StrictInt

from townsfolk.game import cast, commands, quests, reports
from townsfolk.game.game import Game
from townsfolk.scenario.schema import ActionSpec, ConfidenceSpec, GoalSpec
from townsfolk.server.api.asks import Ask, Count, Line, Name, Words
from townsfolk.society.charter import MOST_OF_A_GOOD
from townsfolk.store.records import Record


def _not_zero(number: int) -> int:
    if not number:
        raise ValueError("give a number above 0 to give, or below 0 to take")
    return number


Label = Annotated[str, Field(min_length=1, max_length=100), Line]
Prose = Annotated[str, Field(min_length=1, max_length=4000), Line]
Change = Annotated[
    StrictInt, Field(ge=-MOST_OF_A_GOOD, le=MOST_OF_A_GOOD), AfterValidator(_not_zero)
]
Whole = Annotated[StrictInt, Field(ge=-(2**53), le=2**53)]


class Whereabouts(Ask):
    """Puts a player or a resident there. A resident leaves only for an appointment, an errand or an
    emergency, or for its routine after an hour at the least. After this report your game moves it:
    while it is awake, a walk ends when you report its arrival, or after a game hour.
    """

    kind: Literal["whereabouts"]
    who: Name
    place: Name

    def put(self, game: Game, sender: str) -> Record:
        return reports.whereabouts(game, self.who, self.place)


class Happening(Ask):
    """Those who are there remember it, and tell others from an `importance` of 5. From 7 they react
    within a minute, sleepers and the dormant too. With no importance, the awake judge it for
    themselves. With `by`, `to` and `regard`, it changes what `to` thinks of `by`, and is gossiped
    about.
    """

    kind: Literal["happening"]
    place: Name
    text: Words
    importance: Annotated[StrictInt, Field(ge=1, le=10)] | None = None
    by: Name | None = None
    to: Name | None = None
    regard: Annotated[StrictInt, Field(ge=-100, le=100)] = 0

    def put(self, game: Game, sender: str) -> Record:
        what = self.place, self.text, self.importance
        return reports.happening(game.stage, *what, self.by, self.to, self.regard)


class ObjectState(Ask):
    """Changes a thing, as `set-state` does."""

    kind: Literal["object"]
    object: Name
    state: Words

    def put(self, game: Game, sender: str) -> Record:
        return reports.object_state(game.stage, self.object, self.state)


class ActionOutcome(Ask):
    """How it went with the `action` event that has this `id`. `text` says what was seen."""

    kind: Literal["outcome"]
    id: Whole
    done: StrictBool
    text: Annotated[str, Field(max_length=300)] | None = None

    def put(self, game: Game, sender: str) -> Record:
        return quests.outcome(game.stage, self.id, self.done, self.text or "")


class SetFlag(Ask):
    """Sets a flag."""

    kind: Literal["flag"]
    name: Label
    value: StrictBool | Whole | Annotated[str, Field(max_length=100)] = True

    def put(self, game: Game, sender: str) -> Record:
        return quests.flag(game.stage, self.name, self.value)


class DeclareAction(ActionSpec, Ask):
    """As under a scenario's `actions`. It replaces any action of the same name. A world has at most
    200.
    """

    kind: Literal["action"]

    def put(self, game: Game, sender: str) -> Record:
        return quests.declare(game.stage, self)


class WithdrawAction(Ask):
    """Takes one of the game's actions away."""

    kind: Literal["withdraw"]
    name: Label

    def put(self, game: Game, sender: str) -> Record:
        return quests.withdraw(game.stage, self.name)


class Goods(Ask):
    """Gives goods to a player or a resident, or takes them with a count below zero. The dead can be
    robbed. A name that the town has not met becomes a new good.
    """

    kind: Literal["goods"]
    who: Name
    goods: Annotated[dict[Label, Change], Field(min_length=1, max_length=10)]
    text: Words | None = None

    def put(self, game: Game, sender: str) -> Record:
        return commands.goods(game.stage, self.who, self.goods, self.text or "")


class Whisper(Ask):
    """A thought of the resident's own. The report is answered at once, and the model reads it
    afterwards.
    """

    kind: Literal["whisper"]
    who: Name
    text: Annotated[str, Field(min_length=1, max_length=1000), Line]

    def put(self, game: Game, sender: str) -> Record:
        return commands.whisper(game.stage, self.who, self.text)


class Announce(Ask):
    """Tells every resident. Players get an `announcement` event."""

    kind: Literal["announce"]
    text: Annotated[str, Field(min_length=1, max_length=1000), Line]

    def put(self, game: Game, sender: str) -> Record:
        return commands.announce(game.stage, self.text)


class Follow(Ask):
    """The resident goes wherever that player or resident does, and lives as usual while the leader
    is out of town. It leaves only for an emergency, and then comes back.
    """

    kind: Literal["follow"]
    who: Name
    leader: Name

    def put(self, game: Game, sender: str) -> Record:
        return commands.follow(game.stage, self.who, self.leader)


class Hold(Ask):
    """The resident goes there and stays, day and night, even if the place is closed. It leaves only
    for an emergency, and then comes back.
    """

    kind: Literal["hold"]
    who: Name
    place: Name
    activity: Label = "keeping watch"

    def put(self, game: Game, sender: str) -> Record:
        return commands.hold(game.stage, self.who, self.place, self.activity)


class Release(Ask):
    """Ends following, holding, or staying where it was reported to be."""

    kind: Literal["release"]
    who: Name

    def put(self, game: Game, sender: str) -> Record:
        return commands.release(game.stage, self.who)


class ResidentJoined(Ask):
    """Spawns a resident, with these of a scenario's keys. Without a `home` it gets a new house.
    With only `who` and `place`, someone who left comes back.
    """

    kind: Literal["joined"]
    who: Label
    place: Name | None = None
    persona: Prose | None = None
    age: StrictInt | None = None
    goal: Prose | None = None
    goals: list[GoalSpec] | None = None
    habits: Prose | None = None
    home: Name | None = None
    work: Name | None = None
    hours: Label | None = None
    memories: list[Prose] | None = None
    confides: list[ConfidenceSpec] | None = None
    inventory: dict[Label, Count] | None = None
    sells: list[Label] | None = None
    regards: dict[Label, StrictInt] | None = None

    def put(self, game: Game, sender: str) -> Record:
        given = self.model_dump(
            exclude={"kind", "who", "place"}, exclude_unset=True, exclude_none=True
        )
        return cast.joined(game.stage, self.who, self.place, given)


class Died(Ask):
    """The resident does and says nothing more. Those who are there see it, and the whole town hears
    of it, unless it is `secret`. Later reports about it, and a player's words or gifts to it, are
    refused as `dead`, and a player who was waiting for an answer gets a `reply` with no text. A
    player who dies leaves town, and may enter again.
    """

    kind: Literal["died"]
    who: Name
    text: Words | None = None
    secret: StrictBool = False

    def put(self, game: Game, sender: str) -> Record:
        return cast.died(game.stage, self.who, self.text or "", self.secret)


class Left(Ask):
    """The resident leaves town. Its household and colleagues are told."""

    kind: Literal["left"]
    who: Name

    def put(self, game: Game, sender: str) -> Record:
        return cast.left(game.stage, self.who)


_Seen = Whereabouts | Happening | ObjectState | ResidentJoined | Died | Left
_Quest = ActionOutcome | SetFlag | DeclareAction | WithdrawAction
_Command = Goods | Whisper | Announce | Follow | Hold | Release
Report = Annotated[_Seen | _Quest | _Command, Field(discriminator="kind")]
