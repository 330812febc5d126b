"""A Smallville resident's memory stream: each memory with its time, its kind and its evidence."""

from __future__ import annotations

from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, TypeAdapter, ValidationError

from townsfolk.errors import InputError
from townsfolk.mind.identity import Seed
from townsfolk.mind.memory import Kind
from townsfolk.scenario.files import read_json, tidy
from townsfolk.scenario.values import MAX_TEXT, Moment
from townsfolk.text import as_sentence

Prose = Annotated[
    str,
    Field(max_length=MAX_TEXT),
    BeforeValidator(lambda text: text or ""),
    AfterValidator(lambda text: as_sentence(tidy(text.replace("*", "")))),
]
T = TypeVar("T")


class Past(NamedTuple):
    memories: tuple[Seed, ...]
    idle: int
    """How many were left out as noise."""


class _Node(BaseModel):
    node_count: int = 0
    type: str = "thought"
    created: Moment | None = None
    predicate: Any = None
    description: Prose
    poignancy: Any = None
    filling: Any = None
    """Evidence, or a chat's lines; or the text of an answer that failed."""

    @property
    def parts(self) -> list[Any]:
        return self.filling if isinstance(self.filling, list) else []

    @property
    def kind(self) -> Kind:
        if self.type != "thought":
            return "conversation" if self.type == "chat" else "observation"
        # A thought that rests on nothing was whispered by the author.
        return "plan" if self.predicate == "plan" else "reflection" if self.filling else "seed"

    @property
    def text(self) -> str:
        lines = (part for part in self.parts if isinstance(part, list) and len(part) == 2)
        said = "".join(f' {speaker}: "{words}"' for speaker, words in lines)
        return as_sentence(tidy(self.description + said))


def read_past(folder: Path, now: datetime) -> Past:
    path = folder / "associative_memory" / "nodes.json"
    nodes = read_as(path, dict[str, _Node]) if path.exists() else {}
    times = {id: min(node.created or now, now) for id, node in nodes.items()}
    seeds: list[Seed] = []
    kept: dict[str, int] = {}
    for id in sorted(nodes, key=lambda id: (times[id], nodes[id].node_count)):
        node = nodes[id]
        if node.text and not (node.type == "event" and node.description.endswith("is idle.")):
            cited = (kept[part] for part in node.parts if isinstance(part, str) and part in kept)
            rated = isinstance(node.poignancy, int)
            importance = min(10, max(1, node.poignancy)) if rated else None
            seeds.append(Seed(node.text, importance, times[id], node.kind, tuple(cited)))
            kept[id] = len(seeds) - 1
    return Past(tuple(seeds), len(nodes) - len(seeds))


def read_as(path: Path, shape: type[T]) -> T:
    try:
        return TypeAdapter(shape).validate_python(read_json(path))
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{path}: {'.'.join(map(str, first['loc']))}: {first['msg']}.") from error
