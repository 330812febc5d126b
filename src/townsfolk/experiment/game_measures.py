"""What is read off the rounds of a study's game."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable
from statistics import fmean, linear_regression
from typing import Annotated, Any

from pydantic import PlainValidator

from townsfolk.experiment.games import OUTCOMES, GameSpec
from townsfolk.experiment.measures import Measure
from townsfolk.experiment.results import Reading
from townsfolk.scenario.values import Label
from townsfolk.society.rounds_game import PLAYED
from townsfolk.store import history
from townsfolk.store.file import Connection
from townsfolk.store.records import Record, iso
from townsfolk.study.lens import Lens
from townsfolk.text import suggestion


def _rounds(value: object) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,3})(?: ?(?:-|–|to) ?(\d{1,3}))?", str(value))
    if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]):
        raise ValueError("give a round such as 1, or several such as 8-10")
    return int(found[1]), int(found[2] or found[1])


class OfAGame(Measure):
    of: Label | None = None
    """The game, if several have this move."""
    role: Label | None = None
    """Only the players who have this role."""
    rounds: Annotated[tuple[int, int], PlainValidator(_rounds)] | None = None
    """Only these rounds, such as 8-10."""

    @property
    @abstractmethod
    def followed(self) -> str:
        """A move's name, or one of OUTCOMES."""

    @property
    def of_memories(self) -> bool:
        return True

    def fault(self, games: Iterable[GameSpec]) -> str | None:
        """Why none of these could give it a value."""
        games = list(games)
        if not games:
            return "no condition plays a `game:`."
        if self.of and self.of not in (names := [game.name for game in games]):
            return f"no game is called '{self.of}'. {suggestion(self.of, names)}"
        games = [game for game in games if self.of in (None, game.name)]
        known = {
            "move": [*(move.name for game in games for move in game.moves), *OUTCOMES],
            "role": [role.name for game in games for role in game.roles],
        }
        for sort, name in (("move", self.followed), ("role", self.role)):
            if name and name not in known[sort]:
                return f"no {sort} is called '{name}'. {suggestion(name, known[sort])}"
        if self.rounds and self.rounds[1] > (most := max(game.rounds for game in games)):
            return f"there is no round {self.rounds[1]}. The last is {most}."
        return None

    def _rows(self, lens: Lens) -> list[Record]:
        first, last = self.rounds or (1, float("inf"))
        return [
            row
            for row in rounds_played(lens.connection)
            if self.followed in (*row, *OUTCOMES) and first <= row["round"] <= last
            if self.of in (None, row["game"]) and self.role in (None, row["role"])
        ]

    def _value(self, row: Record) -> float | None:
        value: Any = row.get(self.followed, 0)
        return float(bool(value)) if self.followed == "punished" else value

    def _means(self, rows: Iterable[Record], by: str) -> dict[Any, float]:
        found = defaultdict(list)
        for row in rows:
            if (value := self._value(row)) is not None:
                found[row[by]].append(value)
        return {key: fmean(values) for key, values in found.items()}

    @property
    def _subject(self) -> str:
        parts = [self.followed, *filter(None, [self.role, self.of])]
        if self.rounds:
            first, last = self.rounds
            parts.append(f"round {first}" if first == last else f"rounds {first}-{last}")
        return ", ".join(parts)


class Move(OfAGame):
    move: Label
    """A move, `payoff` or `fined`, for its mean, or `punished`, for the share who fined somebody.
    The report adds the mean of each round, and how often each value was chosen.
    """

    @property
    def followed(self) -> str:
        return self.move

    @property
    def label(self) -> str:
        return self.name or f"Mean {self._subject}"

    def read(self, lens: Lens) -> Reading:
        rows = self._rows(lens)
        values = [value for value in map(self._value, rows) if value is not None]
        by_round = self._means(rows, "round")
        return Reading(
            self.label,
            "share" if self.move == "punished" else "mean",
            fmean(values) if values else None,
            counted=len(values),
            missing=len(rows) - len(values),
            about=f"The mean over players and rounds of: {self._subject}.",
            each=self._means(rows, "resident"),
            by_round=by_round if len(by_round) > 1 else {},
            tally={} if self.move in OUTCOMES else dict(Counter(values)),
        )


class Trend(OfAGame):
    trend: Label
    """The same, for the change in that mean from one round to the next, by least squares."""

    @property
    def followed(self) -> str:
        return self.trend

    @property
    def label(self) -> str:
        return self.name or f"Trend in {self._subject}"

    def read(self, lens: Lens) -> Reading:
        rows = self._rows(lens)
        means = self._means(rows, "round")
        slope = linear_regression([*means], [*means.values()]).slope if len(means) > 1 else None
        about = f"The change from one round to the next, by least squares, in: {self._subject}."
        return Reading(self.label, "mean", slope, len({r["resident"] for r in rows}), about=about)


def rounds_played(connection: Connection) -> list[Record]:
    """A row for each player in each round, with a column for each move."""
    found = []
    for event in history.events(connection, PLAYED):
        row = {key: v for key, v in event.fields.items() if key not in ("choices", "values")}
        found.append({"time": iso(event.time), **row, **event.fields["values"]})
    return found


KINDS: dict[str, type[Measure]] = {"move": Move, "trend": Trend}
