"""The documents that the page reads. A server answers with them, and a replay holds them."""

from __future__ import annotations

import base64
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from townsfolk.errors import InputError
from townsfolk.server import minds, timeline
from townsfolk.server.chronicle import chronicle
from townsfolk.server.town_map import town_map
from townsfolk.server.visit import Visit
from townsfolk.store import file, history
from townsfolk.store.erasing import WITHHELD
from townsfolk.store.file import Connection
from townsfolk.store.records import Record
from townsfolk.study import network

_Arguments = ParamSpec("_Arguments")
_Found = TypeVar("_Found")
_MOST_TOPICS = 8
BUNDLE = Path(__file__).parent / "static"


class Documents:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._scenery: dict[int, Record] = {}
        self._ways: timeline.Ways | None = None

    def town(self) -> Record:
        present = self._visit.present()
        if (found := self._scenery.get(present["edition"])) is None:
            found = self._scenery[present["edition"]] = town_map(self._visit.scenario)
        return found | {
            "stretch_seconds": timeline.STRETCH.total_seconds(),
            "opening": next((line.time for line in self._read(history.openings, most=1)), None),
            "players": list(self._read(timeline.players)),
            "present": present,
        }

    def art(self) -> bytes:
        if (art := self._visit.scenario.art) is None:
            raise InputError("This town's map has no picture of its own.")
        return base64.b64decode(art.png)

    def stretch(self, number: int, token: str = "") -> Record:
        """While players can enter, a page is given only the talks of the one whose token it has."""
        town = self._visit.scenario
        if self._ways is None or self._ways.town is not town:
            self._ways = timeline.Ways(town)
        found = self._read(timeline.stretch, self._ways, number)
        if self._visit.served:
            residents, me = {r.name for r in town.residents}, self._visit.holder_of(token)
            for line in found["lines"]:
                there = {line["speaker"], *line["listeners"]}
                if not (there <= residents or me in there):
                    line["text"] = WITHHELD
        return found

    def chronicle(self, events: int = 0, deeds: int = 0, utterances: int = 0) -> Record:
        return self._read(chronicle, self._visit.scenario, events, deeds, utterances)

    def bill(self) -> Record:
        return self._read(timeline.bill)

    def acquaintances(self) -> list[Record]:
        return self._read(network.acquaintances)

    def topics(self) -> list[str]:
        """News worth tracing: the author's, then visitors', then what residents have arranged."""
        told = self._read(history.events, "whisper", "announcement")[::-1]
        booked = Counter(e.fields["title"] for e in self._read(history.events, "appointment"))
        topics = [*self._visit.scenario.topics, *(event.fields["text"] for event in told)]
        topics += (title for title, _ in booked.most_common() if title)
        return list(dict.fromkeys(topics))[:_MOST_TOPICS]

    def stream(self, resident: int, after: int = -1) -> Record:
        return self._read(minds.stream, self._visit.resident(resident), after)

    def day(self, resident: int, number: int) -> Record:
        name = self._visit.resident(resident)
        return self._read(minds.day, name, self._visit.scenario.start, number)

    def _read(
        self,
        reader: Callable[Concatenate[Connection, _Arguments], _Found],
        *arguments: _Arguments.args,
        **options: _Arguments.kwargs,
    ) -> _Found:
        with file.reading(self._visit.town.path) as connection:
            return reader(connection, *arguments, **options)
