"""A condition, and what each of its interventions must be able to say of itself."""

from __future__ import annotations

import operator
from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import reduce
from pathlib import Path
from typing import ClassVar, Self

from pydantic import Field

from townsfolk.experiment.stage import Stage, Time
from townsfolk.models.roster import Choice
from townsfolk.scenario.schema import Section


class Intervention(Section):
    event: ClassVar[str]
    """Each of its inputs is saved as one event of this kind, by which a run finds its place."""
    at: Time = Field("0m", validate_default=True)
    """When it happens."""

    @property
    def key(self) -> str:
        """The same for two that do the same."""
        return f"{self.at} {self.in_words()}"

    @property
    def is_felt_at_once(self) -> bool:
        """Whether it can change what a resident remembers or recalls with no time passing."""
        return True

    def inputs(self, stage: Stage, seed: int) -> list[Self]:
        """Its parts, with any lots drawn. Each is applied wholly or not at all."""
        return [self]

    @property
    def reaches(self) -> list[str] | None:
        """Those to whom one of its inputs is addressed, or None for the whole town."""
        return None

    @property
    def content(self) -> str:
        """The same for two that do the same to whomever they reach."""
        return self.model_copy(update={"to": [], "who": []}).key

    @abstractmethod
    def apply(self, world: Path, choice: Choice) -> None: ...

    @abstractmethod
    def in_words(self) -> str: ...


@dataclass(frozen=True)
class Condition:
    name: str
    seeds: tuple[int, ...]
    interventions: tuple[Intervention, ...]
    """In order of time, with those that every condition has."""
    levels: Mapping[str, str] = field(default_factory=dict)
    """Of each factor, if it is one of their crossings."""

    def inputs(self, stage: Stage, seed: int) -> list[Intervention]:
        parts = (part for one in self.interventions for part in one.inputs(stage, seed))
        return sorted(parts, key=lambda part: part.at)


def treated(
    conditions: Sequence[Condition], stage: Stage, seed: int
) -> dict[str, dict[str, datetime]]:
    """By condition: when each resident is first addressed by something that another lacks."""
    everyone = [resident.name for resident in stage.residents]

    def given(condition: Condition) -> Counter[tuple[datetime, str, str]]:
        parts = ((one.at, one.content, one.reaches) for one in condition.inputs(stage, seed))
        return Counter((at, name, what) for at, what, names in parts for name in names or everyone)

    each = {condition.name: given(condition) for condition in conditions}
    common = reduce(operator.and_, each.values())
    return {
        condition: {name: at for at, name, _ in sorted(own - common, reverse=True)}
        for condition, own in each.items()
    }
