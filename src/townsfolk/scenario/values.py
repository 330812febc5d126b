"""The kinds of value that a scenario's keys take, each read from the text that an author wrote."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Annotated, TypeGuard, TypeVar, get_args

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from townsfolk.errors import InputError
from townsfolk.language.locales import language_named
from townsfolk.mind.tasks import check_task
from townsfolk.models.choose import check_model_name
from townsfolk.scenario.dates import parse_moment
from townsfolk.scenario.week import Times, bedtimes, weekly_hours, weekly_times
from townsfolk.society.charter import MOST_OF_A_GOOD
from townsfolk.society.quests import NOTHING, REFUSE, SOMETHING_ELSE, ArgumentKind, Flag
from townsfolk.world.clock import DAY, MINUTE, Hours, parse_clock, parse_span

MAX_NAME, MAX_TEXT, MAX_PARTS, MAX_CHOICES = 100, 10_000, 100, 30
MAX_PERSONA = 200_000
"""Room for a table's 1,000 columns, each a sentence."""
T = TypeVar("T")


def _from_text(parse: Callable[[str], T], written_as: object = str) -> PlainValidator:
    def validate(value: object) -> T:
        if not isinstance(value, str):
            raise ValueError("expected one value here, not a list or a set of keys.")
        return parse(value)

    return PlainValidator(validate, json_schema_input_type=written_as)


def _no_slash(name: str) -> str:
    if "/" in name:
        raise ValueError(f"'{name}' cannot hold '/', which separates the parts of a path.")
    return name


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _model(name: str) -> str:
    """A name alone: a file from someone else may not choose an address, a path or a download."""
    try:
        check_model_name(name)
    except InputError as error:
        raise ValueError(str(error)) from error
    if name.startswith("embedded:"):
        raise ValueError(f"give '{name}' with --task-model; a scenario may not choose a download.")
    return name


def _top_k(text: str) -> int:
    if match := re.fullmatch(r"(?:top[_ -]?k *[=:] *)?([1-9]\d?)", text.lower()):
        return int(match[1])
    raise ValueError(f"'{text}' is not understood. Write it like top_k=5, from 1 to 99.")


def _share(text: str) -> float:
    if match := re.fullmatch(r"(\d{0,9}\.?\d{1,20}|\d{1,3},\d\d?) ?(%?)", text):
        return float(match[1].replace(",", ".")) / (100 if match[2] else 1)
    raise ValueError(f"'{text}' is not a share. Write it like 40% or 0.4.")


def _percent(text: str) -> int:
    if (match := re.fullmatch(r"(\d{1,3}) ?%?", text)) and int(match[1]) <= 100:
        return int(match[1])
    raise ValueError(f"'{text}' is not a whole percentage. Write it like 10%.")


def _identifier(name: str) -> str:
    if not re.fullmatch(r"[^\W\d_](?:[\w -]{0,38}\w)?", name):
        raise ValueError(
            f"'{name[:40]}' must begin with a letter, and have at most 40 letters, digits, "
            "spaces, '_' and '-'."
        )
    return name


def _action_name(name: str) -> str:
    if name.casefold() in (REFUSE, SOMETHING_ELSE, NOTHING):
        raise ValueError(f"'{name}' is what a resident chooses instead of an action.")
    return _identifier(name)


def _is_short_text(value: object) -> TypeGuard[str]:
    return isinstance(value, str) and len(value) <= MAX_NAME and value.isprintable()


def _argument(value: object) -> object:
    if value in get_args(ArgumentKind):
        return value
    if not isinstance(value, list):
        raise ValueError("expected person, place, good, number, or a list of choices.")
    if not 0 < len(value) <= MAX_CHOICES:
        raise ValueError(f"expected 1 to {MAX_CHOICES} choices.")
    if not all(_is_short_text(one) and one.strip() for one in value):
        raise ValueError(f"each choice must be a text of 1 to {MAX_NAME} characters.")
    return tuple(dict.fromkeys(" ".join(one.split()) for one in value))


def _flag(value: object) -> Flag:
    """A file's values are all text, and "false" must not count as set."""
    if isinstance(value, int) and abs(value) < 10**15:
        return value
    if not _is_short_text(value):
        raise ValueError(f"expected true, false, a whole number or up to {MAX_NAME} characters.")
    if re.fullmatch(r"0|-?[1-9]\d{0,14}", value):
        return int(value)
    return {"true": True, "yes": True, "false": False, "no": False}.get(value.lower(), value)


def _as_raised(value: object) -> object:
    return {value: True} if isinstance(value, str) else value


def _whole(unit: timedelta, units: str, most: int) -> PlainValidator:
    def parse(text: str) -> int:
        span = parse_span(text)
        if span % unit or not 1 <= span // unit <= most:
            raise ValueError(f"expected 1 to {most:,} whole {units}, not '{text}'.")
        return span // unit

    return _from_text(parse)


Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME), AfterValidator(_no_slash)]
Label = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
Text = Annotated[str, Field(max_length=MAX_TEXT)]
Persona = Annotated[str, Field(max_length=MAX_PERSONA)]
Clock = Annotated[int, _from_text(parse_clock, str | float)]
_ByDay = str | float | list[str | dict[str, str]] | dict[str, str | float | None]
Span = Annotated[Hours, PlainValidator(weekly_hours, json_schema_input_type=_ByDay)]
Rising = Annotated[Times, PlainValidator(weekly_times, json_schema_input_type=_ByDay)]
Bedtime = Annotated[Times, PlainValidator(bedtimes, json_schema_input_type=_ByDay)]
Moment = Annotated[datetime, _from_text(parse_moment)]
Share = Annotated[float, _from_text(_share, str | float)]
TopK = Annotated[int, _from_text(_top_k, str | int)]
Task = Annotated[str, _from_text(check_task)]
ModelName = Annotated[str, _from_text(_model)]
Language = Annotated[str, _from_text(language_named)]
Percent = Annotated[int, _from_text(_percent, str | int)]
Term = Annotated[int, _whole(DAY, "days", 3650)]
Beat = Annotated[int, _whole(MINUTE, "minutes", 1440)]
Goods = dict[Name, Annotated[int, Field(ge=0, le=MOST_OF_A_GOOD)]]
Capacity = Annotated[int, Field(ge=1)]
Weight = Annotated[float, Field(ge=0, le=1000)]
Listed = Annotated[list[T], BeforeValidator(_as_list)]
Parts = Annotated[list[T], Field(max_length=MAX_PARTS), BeforeValidator(_as_list)]
Regard = Annotated[int, Field(ge=-100, le=100)]
Identifier = Annotated[str, AfterValidator(_identifier)]
ActionName = Annotated[str, AfterValidator(_action_name)]
Argument = Annotated[
    ArgumentKind | tuple[str, ...],
    PlainValidator(_argument, json_schema_input_type=ArgumentKind | list[str]),
]
FlagValue = Annotated[Flag, PlainValidator(_flag, json_schema_input_type=Flag)]
Flags = Annotated[dict[Label, FlagValue], Field(max_length=1000), BeforeValidator(_as_raised)]
