"""What each kind of thought is given, since it cannot look at the world. It is saved with it."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal, Self

from townsfolk.mind.decision import Decision
from townsfolk.mind.memory import Quote, Source
from townsfolk.mind.transcript import Transcript
from townsfolk.society.favours import Terms
from townsfolk.society.quests import Flag
from townsfolk.society.standing import Stance


@dataclass(frozen=True)
class Details:
    @classmethod
    def of(cls, details: "Details") -> Self:
        assert isinstance(details, cls)
        return details


NO_DETAILS = Details()


@dataclass(frozen=True)
class Changed(Details):
    path: str
    state: str


@dataclass(frozen=True)
class Noticed(Details):
    """A thing in a new `state`, or else the `memory` of something that happened there."""

    path: str
    state: str = ""
    memory: int = 0
    doing: str = ""
    asleep: bool = False
    alarm: bool = False
    """Whether it knows only by someone else's shout."""
    unrated: bool = False
    """Whether it is left to judge for itself how much the memory matters."""


@dataclass(frozen=True)
class InSight(Details):
    person: str
    stance: Stance = "neutral"


@dataclass(frozen=True)
class PlanPart(Details):
    start: datetime


@dataclass(frozen=True)
class Conversing(Details):
    place: str
    conversation: int
    stances: dict[str, Stance]
    """The speaker's, towards each who is in it."""
    talk: Transcript = field(default_factory=Transcript)
    awaited: bool = False
    """Whether another has plainly more to say."""


@dataclass(frozen=True)
class Message(Details):
    source: Source
    text: str
    quote: Quote | None = None
    for_all: bool = False
    """Whether the rest of the town hears it next, and shares this resident's reading of it."""
    sender: str = ""
    for_some: bool = False
    """Whether others have not heard it, so that it is worth telling."""


@dataclass(frozen=True)
class Repeat(Details):
    """Of an announcement, to these residents or else to all."""

    message: Message
    to: tuple[str, ...] | None


@dataclass(frozen=True)
class Board(Details):
    """A notice board at a place or, with none, a feed. It is looked at every so many minutes."""

    name: str
    place: str | None
    minutes: int


@dataclass(frozen=True)
class AtTheBoard(Details):
    board: Board
    memory: int = 0
    """Of the post that it has read, or of what it might post."""


@dataclass(frozen=True)
class Move(Details):
    """A turn in a study's game."""

    text: str
    question: str
    memories: tuple[int, ...]
    """Those that must be in view, the latest first."""
    title: str
    """Of the round."""
    options: tuple[str, ...] = ()
    company: tuple[str, ...] = ()
    """The others in its group, if it knows who they are."""
    rules: str = ""
    began: int = 0
    """Its last memory from before the game."""
    conversation: int = 0
    talk: Transcript = field(default_factory=Transcript)


@dataclass(frozen=True)
class Unpriced(Details):
    unpriced: list[str]
    purse: int


@dataclass(frozen=True)
class Errands(Details):
    errands: dict[str, str]
    """Where each would be run."""
    holding: str
    doing: str


@dataclass(frozen=True)
class Matter(Details):
    """A choice about the books, in the words of a `Situation`."""

    kind: str
    text: str
    question: str
    options: tuple[str, ...]
    people: tuple[str, ...]
    thing: str = ""
    """An office or a good."""
    deed: int | None = None
    """The one that raised it."""
    meeting: str = ""
    """The key of the one that will vote on it."""


@dataclass(frozen=True)
class Notice:
    """Of a meeting."""

    start: datetime
    place: str
    chair: str
    about: str = ""
    options: tuple[str, ...] = ()
    """Those of its vote, if it has one."""
    attend: tuple[str, ...] | None = None
    """Who must come. With None it is announced, and each decides."""
    everyone: bool = False
    """Whether all must come, whoever lives in town by then."""

    @property
    def end(self) -> datetime:
        """Of the time that is kept free for it. Any that is left over goes in chat."""
        return self.start + timedelta(hours=1)

    @property
    def key(self) -> str:
        return f"meeting {self.start:%Y-%m-%d %H:%M} {self.place}"


@dataclass(frozen=True)
class Sitting(Details):
    """How far a meeting has come."""

    notice: Notice
    stage: Literal["notice", "hosting", "gathering", "open", "view", "reply", "close", "count"]
    conversation: int = 0
    called: tuple[str, ...] = ()
    """Those who have been given the floor or, at the count, a vote."""
    replies: int = 0
    to: str = ""
    """Whom the speaker answers, if it has just been answered itself."""


@dataclass(frozen=True)
class Exchange(Details):
    """One round of an interview, to be remembered."""

    text: str
    quote: Quote
    trust: int | None
    told: tuple[int, ...]
    decisions: tuple[Decision, ...]


@dataclass(frozen=True)
class PlayerTurn(Details):
    player: str
    words: str
    facts: str
    """What the books give it to bring up in greeting."""
    stance: Stance
    doing: str
    place: str
    conversation: int
    grounds: int
    """The player's deed that weighs most in how it is regarded, or 0."""
    talk: Transcript = field(default_factory=Transcript)
    """Before these words."""
    terms: Terms = field(default_factory=Terms)
    intent: str = ""
    """Once the words have been read."""
    overheard_by: tuple[str, ...] = ()
    """The residents who heard them too, and do not answer."""


@dataclass(frozen=True)
class Cue(Details):
    """A reason to think of a game's actions."""

    doing: str
    memories: tuple[int, ...]


@dataclass(frozen=True)
class Attempted(Details):
    """A game's action that awaits its outcome."""

    arguments: dict[str, str | int]
    asked_by: str | None
    sets: dict[str, Flag]
    because: int | None
