"""Whoever knows of a death recalls it with the name, or older memories would revive the dead."""

from __future__ import annotations

from collections.abc import Iterator

from townsfolk.language.names import Names
from townsfolk.mind.memory import Memory
from townsfolk.mind.memory.retrieval import Recalled


def with_deaths(
    query: str, found: Iterator[Recalled], deaths: dict[str, Memory], names: Names
) -> Iterator[Recalled]:
    """Each of `deaths` comes first if the query names the person, or else after a memory does."""
    untold = dict(deaths)

    def called_up_by(text: str, bearing: float) -> list[Recalled]:
        named = (name for name in names.named_in(text) if name in untold)
        return [Recalled(untold.pop(name), 1, 1, 1, 1, bearing) for name in named]

    yield from called_up_by(query, 1)
    for recalled in found:
        if recalled.memory not in deaths.values():
            yield recalled
        yield from called_up_by(recalled.memory.text, recalled.bearing)
