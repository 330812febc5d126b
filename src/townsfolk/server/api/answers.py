"""What the API answers with. Times are game time, without a zone."""

from __future__ import annotations

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, WithJsonSchema

Time = Annotated[datetime, WithJsonSchema({"type": "string", "examples": ["2026-09-07T08:00:00"]})]


class Answer(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Problem(Answer):
    error: str


class Outcome(Answer):
    accepted: bool
    """False if the town's rules, or the resident, said no. Nothing has then changed."""
    time: Time
    cursor: int
    """Whatever comes of it is among the events after this."""
    reason: str | None = None
    """For a refusal: `absent`, `walking`, `not_here`, `asleep`, `busy`, `unknown`, `closed`,
    `full`, `unreachable`, `private`, `taken`, `player`, `dead`, `lacking`, `unclear`, `shunned`,
    `not_for_sale`, `unwanted`, `too_little`, `no_credit` or `overpromised`.
    """
    words: str | None = None
    """What happened, or why it did not."""
    reply: int | None = None
    """The number that the resident's reply will bear."""
    replies: list[int] | None = None
    """On speaking to a room: the numbers of all the replies, of which `reply` is the first."""
    heard: list[str] | None = None
    """On speaking to a room: everyone who heard."""
    arrives: Time | None = None
    account: list[str] | None = None
    """On entering: what has changed since the player left."""


class Joined(Outcome):
    name: str | None = None
    token: str | None = None


class Event(Answer):
    """Its other fields depend on its `kind`.

    - `reply` goes to the player and the game, with `reply`, `who`, `to` and `text`. A resident may
      send one unprompted, as about a debt.
    - `arrived` and `left` go to the players there, with `who` and `place`.
    - `said` goes to other players, with `who`, `to` and `text`.
    - `deed` goes to the game and the players in it, or all if it is public, with `deed`, `what` and
      `text`.
    - `happening` goes to the players there, with `place` and `text`.
    - `intent` goes to the game for each new action of a player or of someone awake, with `who`,
      `manner`, `activity`, `place` and `until`.
    - `action` goes to the game when one of its actions is chosen, with `id`, `who`, `action`,
      `args` and `asked_by`.
    - `outcome` goes to the game when that has ended, with `id`, `who`, `action`, `done` and `text`.
    - `died` goes to the game and the players there, with `who` and `text`.
    - `announcement` goes to players, with `text`.
    - `loaded` goes to everyone, with the save's `name`.
    """

    model_config = ConfigDict(extra="allow")
    cursor: int
    time: Time
    kind: str


class Words(Answer):
    """A reply as far as it has come, which may yet be taken back. Each replaces the one before."""

    kind: Literal["words"]
    reply: int
    who: str
    text: str


class Events(Answer):
    """At most 200 events, and the replies that are being written."""

    events: list[Event]
    cursor: int
    words: list[Words]


class Place(Answer):
    name: str
    about: str
    open: bool


class Office(Answer):
    name: str
    holder: str
    tax: int
    """Per cent."""
    election: Time


class Town(Answer):
    name: str
    time: Time
    speed: float
    paused: bool
    money: str
    goods: list[str]
    places: list[Place]
    offices: list[Office]


class Terms(Answer):
    count: int
    price: int


class Debt(Answer):
    to: str
    good: str
    count: int
    due: Time
    broken: bool


class Person(Answer):
    """What it `sells` and `buys` is at this player's prices."""

    name: str
    player: bool
    activity: str
    sells: dict[str, Terms]
    buys: dict[str, Terms]


class Surroundings(Answer):
    """It lists at most 30 people."""

    name: str
    time: Time
    cursor: int
    state: Literal["here", "walking", "away"]
    place: str
    inventory: dict[str, int]
    owes: list[Debt]
    people: list[Person]
    objects: dict[str, str]
    """The things here that are not idle, with their states."""


class Resident(Answer):
    name: str
    state: Literal["alive", "dead", "left"]
    following: str | None
    """Whom it was ordered to `follow`, or null."""
    post: str | None
    """Where it was ordered to `hold`, or null."""
    actions: list[str]
    """Those of the game's own whose conditions hold for it now."""
    place: str
    activity: str
    attention: Literal["awake", "dormant", "frozen"]
    inventory: dict[str, int]
    progress: float | None
    """From 0 to 1 towards its target, or null."""
    owes: list[Debt]
    regard: dict[str, int]


class DeclaredAction(Answer):
    name: str
    about: str
    who: list[str]
    takes: dict[str, str | list[str]]
    when: dict[str, int | str | list[str]]
    timeout: str
    sets: dict[str, bool | int | str]


class WaitingAction(Answer):
    id: int
    who: str
    action: str
    args: dict[str, int | str]
    times_out: Time


class Quests(Answer):
    flags: dict[str, bool | int | str]
    actions: list[DeclaredAction]
    waiting: list[WaitingAction]
