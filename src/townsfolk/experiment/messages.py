"""The interventions that put words before residents, or take them away."""

from __future__ import annotations

from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, ValidationInfo, model_validator

from townsfolk.engine import announcements, interventions, moderation
from townsfolk.experiment.conditions import Intervention
from townsfolk.experiment.stage import (
    OnTheBoard,
    Phrase,
    Sender,
    Span,
    Stage,
    Who,
    Words,
    as_a_fault,
    in_words,
    stage_of,
)
from townsfolk.models.roster import Choice
from townsfolk.runtime.access import intervene
from townsfolk.scenario.dates import write_moment
from townsfolk.society.posts import MODERATED, PLACED
from townsfolk.study.sampling import audience, chosen
from townsfolk.world.clock import HOUR


class Whisper(Intervention):
    event = "whisper"
    whisper: Words
    """The words. Give `to`, `sample` or both."""
    to: Who = Field(default_factory=list)
    """Names, or filters such as `age=65+` and `work=Mill`."""
    sample: int | None = None
    """How many of them to draw."""

    @model_validator(mode="after")
    def _has_hearers(self, info: ValidationInfo) -> Self:
        if not self.to and self.sample is None:
            raise ValueError("say who hears this whisper, with `to:` or `sample:`")
        with as_a_fault():
            self.inputs(stage_of(info), 0)
        return self

    def inputs(self, stage: Stage, seed: int) -> list[Self]:
        names = chosen(stage.residents, self.to, self.sample, seed)
        return [self.model_copy(update={"to": [name], "sample": None}) for name in names]

    @property
    def reaches(self) -> list[str]:
        return self.to

    def apply(self, world: Path, choice: Choice) -> None:
        [name] = self.to
        intervene(world, choice, partial(interventions.whisper, name=name, text=self.whisper))

    def in_words(self) -> str:
        return f"Whisper to {in_words(self.to, self.sample)}: “{self.whisper}”"


class _Addressed(Intervention):
    sender: Sender = Field("", alias="from")
    """Each hearer remembers the sender with the words. A resident's whole name makes it that
    resident.
    """
    to: Who = Field(default_factory=list)
    """Names, or filters such as `age=65+` and `work=Mill`. By default, everyone."""
    sample: int | None = None
    """How many of them to draw. The same seed draws the same people, so a larger sample holds a
    smaller one.
    """

    @model_validator(mode="after")
    def _has_an_audience(self, info: ValidationInfo) -> Self:
        with as_a_fault():
            audience(stage_of(info).residents, self.to, self.sample, 0)
        return self

    def inputs(self, stage: Stage, seed: int) -> list[Self]:
        names = audience(stage.residents, self.to, self.sample, seed) or []
        everyone = len(names) == len(stage.residents)
        return [self.model_copy(update={"to": [] if everyone else names, "sample": None})]

    @property
    def reaches(self) -> list[str] | None:
        return self.to or None

    def _from_and_to(self) -> str:
        whom = f" to {in_words(self.to, self.sample)}" if self.to or self.sample else ""
        return (f" from {self.sender}" if self.sender else "") + whom


class Announcement(_Addressed):
    event = "announcement"
    announce: Words
    """The words."""
    times: Annotated[int, Field(ge=1, le=announcements.MOST_TIMES)] = 1
    """How many times it is made in all."""
    every: Span = HOUR
    """The time between. By default it is 1h, and with 0m all come at once."""

    @model_validator(mode="after")
    def _ends_in_time(self, info: ValidationInfo) -> Self:
        end = stage_of(info).end
        if (self.times - 1) * self.every > end - self.at:
            raise ValueError(
                f"the last of these {self.times} would come after the experiment ends, at "
                f"{write_moment(end)}. Give a shorter `every:`, or 0m for all at once"
            )
        return self

    def inputs(self, stage: Stage, seed: int) -> list[Self]:
        [once] = super().inputs(stage, seed)
        moments = (self.at + n * self.every for n in range(self.times))
        return [once.model_copy(update={"at": moment, "times": 1}) for moment in moments]

    def apply(self, world: Path, choice: Choice) -> None:
        how = partial(announcements.announce, sender=self.sender, to=self.reaches)
        intervene(world, choice, partial(how, text=self.announce))

    def in_words(self) -> str:
        gap = f"{self.every / timedelta(minutes=1):g} minutes apart" if self.every else "at once"
        often = f", {self.times} times, {gap}" if self.times > 1 else ""
        return f"Announce{self._from_and_to()}{often}: “{self.announce}”"


class Posting(_Addressed):
    event = PLACED
    post: Annotated[Words, OnTheBoard]
    """The words. The town must have a `board`."""

    @property
    def is_felt_at_once(self) -> bool:
        return False

    def apply(self, world: Path, choice: Choice) -> None:
        how = partial(moderation.post, sender=self.sender, to=self.reaches)
        intervene(world, choice, partial(how, text=self.post))

    def in_words(self) -> str:
        return f"Post{self._from_and_to()}: “{self.post}”"


class _Moderation(Intervention):
    event = MODERATED

    @property
    def is_felt_at_once(self) -> bool:
        return False


class Labelling(_Moderation):
    label: Annotated[Phrase, OnTheBoard]
    """What is shown beside the posts."""
    posts: Phrase
    """Words that those posts hold."""

    def apply(self, world: Path, choice: Choice) -> None:
        intervene(world, choice, partial(moderation.moderate, words=self.posts, label=self.label))

    def in_words(self) -> str:
        return f"Label the posts that hold “{self.posts}”: “{self.label}”"


class Removal(_Moderation):
    remove: Annotated[Phrase, OnTheBoard]
    """Words that the posts hold."""

    def apply(self, world: Path, choice: Choice) -> None:
        intervene(world, choice, partial(moderation.moderate, words=self.remove, label=None))

    def in_words(self) -> str:
        return f"Remove the posts that hold “{self.remove}”"
