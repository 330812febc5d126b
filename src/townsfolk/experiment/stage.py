"""The town and the stretch of time that an experiment's entries are checked against."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Annotated, Any

from pydantic import AfterValidator, Field, PlainValidator, ValidationInfo

from townsfolk.errors import InputError
from townsfolk.mind.identity import Identity
from townsfolk.mind.settings import Settings
from townsfolk.scenario.dates import parse_moment, write_moment
from townsfolk.scenario.town import Scenario
from townsfolk.scenario.values import Label, Listed
from townsfolk.study.sampling import chosen, living_in, sender_among
from townsfolk.text import listed, one_called
from townsfolk.world.clock import DAY, first_time_of_day, parse_span
from townsfolk.world.places import Atlas


@dataclass(frozen=True)
class Stage:
    town: Scenario
    start: datetime
    """The scenario's start, or the present of the world that the experiment begins from."""
    end: datetime
    first_settings: Settings
    """Those that the town was founded with."""

    @property
    def residents(self) -> list[Identity]:
        return living_in(self.town, self.start)

    @cached_property
    def atlas(self) -> Atlas:
        return Atlas(self.town.places)


def moment_from(start: datetime, text: str) -> datetime:
    """A span after `start`, the first such time of day from `start` on, or a date and time."""
    if moment := first_time_of_day(start, text):
        return moment
    if re.fullmatch(r"(?i)(?:[\d.]+ ?(?:[wdhm]|(?:week|day|hour|hr|min)[a-z]*)? ?)+", text):
        try:
            return start + parse_span(text)
        except OverflowError as error:
            raise ValueError(f"'{text}' is too long a time.") from error
    return parse_moment(text)


@contextmanager
def as_a_fault() -> Iterator[None]:
    """So that a name which cannot be found is reported with its line, beside other mistakes."""
    try:
        yield
    except InputError as error:
        raise ValueError(str(error)) from error


def stage_of(info: ValidationInfo) -> Stage:
    assert isinstance(info.context, Stage)
    return info.context


def _time(value: object, info: ValidationInfo) -> datetime:
    if not isinstance(value, str):
        raise ValueError("expected one time here, such as 2h, 14:00 or 2026-06-01 14:00.")
    stage = stage_of(info)
    if not stage.start <= (moment := moment_from(stage.start, value)) <= stage.end:
        raise ValueError(
            f"{write_moment(moment)} is outside the experiment, which runs from "
            f"{write_moment(stage.start)} to {write_moment(stage.end)}."
        )
    return moment


def _found_by(find: Callable[[Any, Stage], Any]) -> AfterValidator:
    def validate(value: object, info: ValidationInfo) -> object:
        with as_a_fault():
            return find(value, stage_of(info))

    return AfterValidator(validate)


def _thing(name: str, stage: Stage) -> str:
    return one_called(name, (p for p, spot in stage.atlas.spots.items() if spot.thing), "object")


def _ware(name: str, stage: Stage) -> str:
    charter = stage.town.charter
    return one_called(name, (good for good in charter.goods if good != charter.money), "good")


def _game_action(name: str, stage: Stage) -> str:
    return one_called(name, stage.town.quests.actions, "action")


def _office(name: str, stage: Stage) -> str:
    return one_called(name, (office.name for office in stage.town.charter.offices), "office")


def _somebody(who: list[str], stage: Stage) -> list[str]:
    chosen(stage.residents, who)
    return who


def in_words(who: list[str], sample: int | None) -> str:
    whom = listed(who) or "the residents"
    return f"{sample} of {whom}, drawn by seed" if sample else whom


def _span(value: object) -> timedelta:
    with suppress(OverflowError):
        if (span := parse_span(str(value))) <= 366 * DAY:
            return span
    raise ValueError(f"'{value}' is too long a time.")


def _on_the_board(words: str, stage: Stage) -> str:
    if stage.town.board is None:
        raise InputError("this town has no notice board or feed. Give its scenario a `board:`.")
    return words


OnTheBoard = _found_by(_on_the_board)
Sender = Annotated[Label, _found_by(lambda name, stage: sender_among(stage.residents, name))]
Span = Annotated[timedelta, PlainValidator(_span)]
Time = Annotated[datetime, PlainValidator(_time)]
Thing = Annotated[str, _found_by(_thing)]
Place = Annotated[str, _found_by(lambda name, stage: one_called(name, stage.atlas.places, "place"))]
Ware = Annotated[str, _found_by(_ware)]
GameAction = Annotated[str, _found_by(_game_action)]
Office = Annotated[str, _found_by(_office)]
Who = Annotated[Listed[str], _found_by(_somebody)]
Words = Annotated[str, Field(min_length=1, max_length=1000)]
Phrase = Annotated[str, Field(min_length=1, max_length=200)]
