"""The keys of a scenario file."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationError,
    model_validator,
)

from townsfolk.errors import InputError
from townsfolk.mind.settings import Retrieval, Settings
from townsfolk.mind.tasks import check_task
from townsfolk.models.choose import check_model_name
from townsfolk.scenario.dates import parse_hours, parse_moment
from townsfolk.scenario.yaml_tree import YamlFile
from townsfolk.text import suggestion
from townsfolk.world.clock import Hours, parse_clock

MAX_RESIDENTS, MAX_PLACES, MAX_PARTS = 20_000, 20_000, 100
_MOST_PROBLEMS = 20
T = TypeVar("T")


def _from_text(parse: Callable[[str], T]) -> PlainValidator:
    def validate(value: object) -> T:
        if not isinstance(value, str):
            raise ValueError("expected one value here, not a list or a set of keys.")
        return parse(value)

    return PlainValidator(validate)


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


Name = Annotated[str, Field(min_length=1, max_length=100), AfterValidator(_no_slash)]
Text = Annotated[str, Field(max_length=10_000)]
Clock = Annotated[int, _from_text(parse_clock)]
Span = Annotated[Hours, _from_text(parse_hours)]
Moment = Annotated[datetime, _from_text(parse_moment)]
Capacity = Annotated[int, Field(ge=1)]
Weight = Annotated[float, Field(ge=0, le=1000)]
Listed = Annotated[list[T], BeforeValidator(_as_list)]
Parts = Annotated[list[T], BeforeValidator(_as_list), Field(max_length=MAX_PARTS)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _just_a_name(cls, value: object) -> object:
        """A room, a place or a resident may be given by its name alone."""
        if isinstance(value, str) and cls in (RoomSpec, PlaceSpec, ResidentSpec):
            return {"name": value}
        return value


class RoomSpec(_Section):
    name: Name
    objects: Parts[Name] = []
    capacity: Capacity | None = None


class PlaceSpec(_Section):
    name: Name
    about: Text = ""
    open: Span | None = None
    capacity: Capacity | None = None
    outdoor: bool | None = None
    objects: Parts[Name] = []
    rooms: Parts[RoomSpec] = []


class MemorySpec(_Section):
    text: Annotated[Text, Field(min_length=1)]
    importance: Annotated[int, Field(ge=1, le=10)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _sentence(cls, value: object) -> object:
        if isinstance(value, dict) and len(value) == 1:
            [(key, rest)] = value.items()
            if isinstance(rest, str):
                return {"text": rest if key.lower() == "text" else f"{key}: {rest}"}
        return {"text": value} if isinstance(value, str) else value


class AgentConfig(_Section):
    persona: Text = ""
    memory_retrieval: Annotated[int, _from_text(_top_k)] | None = None
    autonomous_goal: Text = ""
    interaction_style: Text = ""
    persistence_mode: bool = True


class ResidentSpec(_Section):
    name: Name
    age: Annotated[int, Field(ge=0, le=10_000)] | None = None
    persona: Text = ""
    goal: Text = ""
    home: str | None = None
    work: Name | None = None
    hours: Span | None = None
    wakes: Clock | None = None
    sleeps: Clock | None = None
    dinner: Clock | None = None
    knows: Listed[Name] | None = None
    memories: Listed[MemorySpec] = []
    inventory: dict[Name, Annotated[int, Field(ge=0, le=10**15)]] = {}
    agent_config: AgentConfig = AgentConfig()


class EventSpec(_Section):
    at: Moment
    object: str
    state: Annotated[str, Field(min_length=1, max_length=200)]


class RetrievalSpec(_Section):
    recency: Weight = Retrieval.recency
    importance: Weight = Retrieval.importance
    relevance: Weight = Retrieval.relevance
    decay: Annotated[float, Field(gt=0, le=1)] = Retrieval.decay
    top_k: Annotated[int, Field(ge=1, le=99)] = Retrieval.top_k


class SettingsSpec(_Section):
    retrieval: RetrievalSpec = RetrievalSpec()
    reflection_threshold: Annotated[int, Field(ge=1)] = Settings.reflection_threshold
    sight: Annotated[int, Field(ge=1)] = Settings.sight


class GatheringSpec(_Section):
    place: Name
    at: Moment
    until: Moment | None = None


class EvaluateSpec(_Section):
    topics: Parts[Annotated[str, Field(min_length=1, max_length=200)]] = []
    gatherings: Parts[GatheringSpec] = []


class ScenarioSpec(_Section):
    name: Annotated[str, Field(max_length=100)] | None = None
    about: Text = ""
    start: Moment | None = None
    places: Annotated[list[PlaceSpec], Field(max_length=MAX_PLACES)] = []
    residents: Annotated[list[ResidentSpec], Field(min_length=1, max_length=MAX_RESIDENTS)]
    events: list[EventSpec] = []
    settings: SettingsSpec = SettingsSpec()
    evaluate: EvaluateSpec = EvaluateSpec()
    models: dict[Annotated[str, _from_text(check_task)], Annotated[str, _from_text(_model)]] = {}


_SECTIONS: dict[str | None, type[BaseModel]] = {
    None: ScenarioSpec,
    "places": PlaceSpec,
    "rooms": RoomSpec,
    "residents": ResidentSpec,
    "memories": MemorySpec,
    "agent_config": AgentConfig,
    "events": EventSpec,
    "evaluate": EvaluateSpec,
    "gatherings": GatheringSpec,
    "settings": SettingsSpec,
    "retrieval": RetrievalSpec,
}
_EXPECTED = {
    "list_type": "expected a list here, each entry on a line that begins with '- '.",
    "model_type": "expected keys and values here, such as `name: ...`.",
    "dict_type": "expected keys and values here.",
    "string_type": "expected text here. Put quotes around text that holds ': ' or begins with '['.",
    "int_parsing": "expected a whole number, not '{input}'.",
    "float_parsing": "expected a number such as 0.5, not '{input}'.",
    "bool_parsing": "expected true or false, not '{input}'.",
}


def validated(file: YamlFile) -> ScenarioSpec:
    try:
        return ScenarioSpec.model_validate(file.data)
    except ValidationError as error:
        refuse([file.problem(found["loc"], _cause(found)) for found in error.errors()])
        raise


def refuse(problems: list[str]) -> None:
    """Raise them all as one error, if there are any."""
    if problems:
        more = len(problems) - _MOST_PROBLEMS
        tail = [f"... and {more} more."] if more > 0 else []
        raise InputError("\n".join([*problems[:_MOST_PROBLEMS], *tail]))


def _cause(error: Any) -> str:
    *sections, key = [
        None,
        *(part for part in error["loc"] if isinstance(part, str) and part != "[key]"),
    ]
    if error["type"] == "extra_forbidden":
        return f"unknown key '{key}'. {suggestion(str(key), _SECTIONS[sections[-1]].model_fields)}"
    if error["type"] == "missing":
        return f"`{key}:` is missing."
    if error["input"] is None:
        cause = "this entry is empty."
    elif error["type"] in _EXPECTED:
        cause = _EXPECTED[error["type"]].format(input=str(error["input"])[:40])
    else:
        cause = error["msg"].removeprefix("Value error, ").rstrip(".") + "."
    return f"{key}: {cause}" if key else cause
