"""What an experiment may do to a town. A new kind is one class, and one line in KINDS."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, PrivateAttr, ValidationInfo, model_validator

from townsfolk.engine import interventions, meetings
from townsfolk.engine.simulation import Simulation
from townsfolk.experiment import games, messages
from townsfolk.experiment.conditions import Intervention
from townsfolk.experiment.stage import (
    Office,
    Phrase,
    Stage,
    Thing,
    Ware,
)
from townsfolk.mind.details import Notice
from townsfolk.mind.settings import Settings
from townsfolk.models.roster import Choice
from townsfolk.runtime.access import intervene
from townsfolk.scenario.meetings import notice_of
from townsfolk.scenario.schema import MeetingTerms, RetrievalSpec, Section
from townsfolk.scenario.values import FlagValue, Label, Percent
from townsfolk.store import file, past
from townsfolk.store.journal import Journal
from townsfolk.text import listed
from townsfolk.world.places import IDLE

_NEVER = 2**31 - 1


class ObjectState(Intervention):
    event = "intervention"
    object: Thing
    """Place/thing, or Place/room/thing."""
    state: Phrase
    """In your own words."""

    @property
    def is_felt_at_once(self) -> bool:
        # Any other state is remembered with the reaction to it, a minute later.
        return self.state == IDLE

    def apply(self, world: Path, choice: Choice) -> None:
        intervene(
            world, choice, partial(interventions.set_state, thing=self.object, state=self.state)
        )

    def in_words(self) -> str:
        return f"{self.object} becomes “{self.state}”"


class Price(Intervention):
    event = "price_set"
    price: Annotated[int, Field(ge=1, le=10**9)]
    """A good's new usual price."""
    of: Ware
    """The good."""

    def apply(self, world: Path, choice: Choice) -> None:
        intervene(world, choice, partial(interventions.set_price, good=self.of, price=self.price))

    def in_words(self) -> str:
        return f"The price of {self.of} becomes {self.price}"


class Tax(Intervention):
    event = "tax_set"
    tax: Percent
    """A new rate, which the holder can then not change."""
    office: Office
    """The office that takes it."""

    def apply(self, world: Path, choice: Choice) -> None:
        intervene(world, choice, partial(interventions.set_tax, office=self.office, rate=self.tax))

    def in_words(self) -> str:
        return f"The {self.office}'s tax is fixed at {self.tax}%"


class SetFlag(Intervention):
    event = "flag_set"
    flag: Label
    """The name of a game's flag."""
    value: FlagValue = True
    """Its new value."""

    def apply(self, world: Path, choice: Choice) -> None:
        intervene(world, choice, partial(interventions.set_flag, name=self.flag, value=self.value))

    def in_words(self) -> str:
        return f"The flag {self.flag} becomes {str(self.value).lower()}"


class Meeting(Intervention):
    event = "meeting_called"
    meeting: MeetingTerms
    """A meeting, which begins then."""
    _notice: Notice = PrivateAttr()

    @model_validator(mode="after")
    def _can_be_held(self, info: ValidationInfo) -> Self:
        stage = info.context
        assert isinstance(stage, Stage)
        town = stage.town.places, stage.residents, stage.town.meetings
        self._notice, faults = notice_of(self.meeting, self.at, *town)
        if faults:
            raise ValueError(" ".join(cause for _, cause in faults))
        return self

    @property
    def reaches(self) -> list[str] | None:
        notice = self._notice
        return None if notice.everyone or notice.attend is None else [notice.chair, *notice.attend]

    def apply(self, world: Path, choice: Choice) -> None:
        async def call(sim: Simulation) -> None:
            sim.receive(self.event, text=self.in_words())
            sim.take_step(meetings.schedule(sim.agenda, self._notice, sim.now))

        intervene(world, choice, call)

    def in_words(self) -> str:
        notice = self._notice
        whom = "everyone" if notice.everyone else listed(notice.attend or ()) or "whoever will come"
        vote = f", and a vote of {' or '.join(notice.options)}" if notice.options else ""
        held = f"{notice.chair} chairs a meeting at {notice.place}"
        return f"{held}, for {whom}, on “{notice.about}”{vote}"


class Changes(Section):
    """A key that is left out, here or under `retrieval`, keeps its present value and not its
    default.
    """

    retrieval: RetrievalSpec = RetrievalSpec()
    """As in a scenario."""
    reflection: bool = True
    """False stops reflection. One that is under way still lands."""
    reflection_threshold: Annotated[int, Field(ge=1)] = Settings.reflection_threshold
    """As in a scenario."""
    sight: Annotated[int, Field(ge=1)] = Settings.sight
    """As in a scenario."""


class Setting(Intervention):
    event = "settings"
    settings: Changes
    """The settings that change."""

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not any(value != {} for value in self._changes().values()):
            raise ValueError("name a setting to change, such as `reflection: false`")
        return self

    @property
    def is_felt_at_once(self) -> bool:
        return bool(self._changes().get("retrieval"))

    def apply(self, world: Path, choice: Choice) -> None:
        with file.writing(world) as connection:
            header, town = past.header(connection), past.scenario(connection)
            settings = self.applied_to(town.settings, past.scenario(connection, 0).settings)
            journal = Journal(connection, header.step + 1, header.time)
            journal.event(self.event, text=self.in_words())
            journal.town(replace(town, settings=settings))
            journal.commit()

    def applied_to(self, settings: Settings, first: Settings) -> Settings:
        """`first` are the scenario's own, to which `reflection: true` goes back."""
        changes = self._changes()
        changes["retrieval"] = replace(settings.retrieval, **changes.get("retrieval", {}))
        if (reflecting := changes.pop("reflection", None)) is not None:
            wanted = changes.get("reflection_threshold", first.reflection_threshold)
            changes["reflection_threshold"] = wanted if reflecting else _NEVER
        return replace(settings, **changes)

    def in_words(self) -> str:
        changes = self._changes()
        changes |= {f"retrieval {k}": v for k, v in changes.pop("retrieval", {}).items()}
        return "Set " + listed(f"{key} to {str(value).lower()}" for key, value in changes.items())

    def _changes(self) -> dict[str, Any]:
        return self.settings.model_dump(exclude_unset=True)


KINDS: dict[str, type[Intervention]] = {
    "whisper": messages.Whisper,
    "announce": messages.Announcement,
    "post": messages.Posting,
    "label": messages.Labelling,
    "remove": messages.Removal,
    "game": games.Play,
    "object": ObjectState,
    "price": Price,
    "tax": Tax,
    "flag": SetFlag,
    "meeting": Meeting,
    "settings": Setting,
}
"""By the key that tells an entry's kind."""
