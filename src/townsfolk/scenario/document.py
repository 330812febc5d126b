"""A scenario's values before they are checked, each with the file and line that it came from."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from townsfolk.errors import InputError
from townsfolk.text import suggestion

MOST_PROBLEMS = 1_000
Where = tuple[str | int, ...]


class Position(NamedTuple):
    path: Path
    line: int
    unit: str = ""
    """What `line` counts, where it is not lines: "entry", in a JSON file."""

    def __str__(self) -> str:
        return f"{self.path}: {self.unit} {self.line}" if self.unit else f"{self.path}:{self.line}"


class Keys(dict[str, Any]):
    def __init__(self) -> None:
        self.at: dict[str, Position] = {}

    def put(self, key: str, value: Any, at: Position) -> None:
        self[key], self.at[key] = value, at


class Items(list[Any]):
    def __init__(self, placed: Iterable[tuple[Any, Position]] = ()) -> None:
        self.at: list[Position] = []
        for value, at in placed:
            self.put(value, at)

    def put(self, value: Any, at: Position) -> None:
        self.append(value)
        self.at.append(at)


def placed(value: Any, at: Position) -> Any:
    """Plain lists and mappings, as if all of each were written at `at`."""
    if type(value) is list:
        return Items((placed(item, at), at) for item in value)
    if type(value) is not dict:
        return value
    keys = Keys()
    for key, inner in value.items():
        keys.put(key, placed(inner, at), at)
    return keys


def entries(holder: Keys, key: str) -> list[tuple[Any, Position]]:
    """The list under `key`, each entry with its line. One entry may stand without a list."""
    value = holder.get(key)
    if isinstance(value, Items):
        return list(zip(value, value.at, strict=True))
    return [] if value is None else [(value, holder.at[key])]


def holds(container: Any, key: str | int) -> bool:
    if isinstance(container, Items):
        return isinstance(key, int) and key < len(container)
    return isinstance(container, Keys) and key in container


class Document:
    """It gathers problems rather than raising them, so that an author sees them all at once."""

    def __init__(self, path: Path, data: Any = None) -> None:
        self.path, self.data = path, data
        self.notes: list[str] = []
        """What was assumed or left out, where that is no mistake."""
        self._problems: dict[tuple[Position, str], None] = {}

    def position(self, where: Iterable[str | int]) -> Position:
        """That of the value at `where`, or else of the nearest one that holds it."""
        found, value = Position(self.path, 1), self.data
        for part in where:
            if not holds(value, part):
                break
            found, value = value.at[part], value[part]
        return found

    def beside(self, name: str) -> Path:
        return self.path.parent / name.replace("\\", "/")

    def file(self, name: str) -> Path:
        """One that it names, which must be there."""
        if (path := self.beside(name)).is_file():
            return path
        others = sorted(file.name for file in path.parent.glob("*") if file.is_file())
        hint = suggestion(path.name, others) if others else ""
        raise InputError(f"there is no file {path}. {hint}".strip())

    def problem(self, where: Iterable[str | int] | Position, message: str) -> None:
        at = where if isinstance(where, Position) else self.position(where)
        self._problems[at, message] = None

    @property
    def is_faulty(self) -> bool:
        return bool(self._problems)

    def refuse_if_faulty(self) -> None:
        ordered = sorted(self._problems, key=lambda found: (found[0].path != self.path, found[0]))
        refuse([f"{at}: {message}" for at, message in ordered])


def refuse(problems: list[str]) -> None:
    """Raise them all as one error, if there are any."""
    if problems:
        more = len(problems) - MOST_PROBLEMS
        tail = [f"... and {more:,} more."] if more > 0 else []
        raise InputError("\n".join([*problems[:MOST_PROBLEMS], *tail]))
