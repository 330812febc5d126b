"""A study's game of rounds: its rules, who sits with whom, and what a round pays."""

from __future__ import annotations

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from townsfolk.society.books import Books
from townsfolk.society.charter import MOST_OF_A_GOOD
from townsfolk.society.deeds import NOBODY, Deed, moving, so_many
from townsfolk.society.formula import SUMS, Formula

BEGUN, PLAYED = "game_begun", "round_played"
"""The events: one for the game, and one for each player in each round."""
ALWAYS_KNOWN = ("players", "round")
Template = tuple[str | Formula, ...]


@dataclass(frozen=True)
class Role:
    name: str
    players: int
    """In each group."""
    payoff: Formula


@dataclass(frozen=True)
class Turn:
    """One move of a round, made at once by all who have one of the roles `by`."""

    name: str
    by: tuple[str, ...]
    question: Template
    choices: Mapping[str, Fraction]
    at_most: Formula | None = None
    worded: Template = ()
    """How each choice is offered, if not bare."""


@dataclass(frozen=True)
class Punishment:
    cost: int
    fine: int


@dataclass(frozen=True)
class Rules:
    name: str
    text: str
    roles: tuple[Role, ...]
    turns: tuple[Turn, ...]
    rounds: int = 1
    regroup: bool = False
    anonymous: bool = False
    talk: bool = False
    punishment: Punishment | None = None

    @property
    def group_size(self) -> int:
        return sum(role.players for role in self.roles)

    def cast(self, names: Sequence[str], chance: random.Random) -> dict[str, Role]:
        """Each keeps its role throughout. The names must make whole groups."""
        parts = [role for role in self.roles for _ in range(role.players)]
        drawn = chance.sample(names, len(names))
        return dict(zip(drawn, parts * (len(names) // len(parts)), strict=True))

    def groups(self, cast: Mapping[str, Role], chance: random.Random) -> list[dict[str, Role]]:
        groups: list[dict[str, Role]] = [{} for _ in range(len(cast) // self.group_size)]
        for role in self.roles:
            holders = [name for name, own in cast.items() if own is role]
            for n, name in enumerate(chance.sample(holders, len(holders))):
                groups[n // role.players][name] = role
        return groups


def names_known(moves: Iterable[str]) -> list[str]:
    """What a formula may use once these moves have been made."""
    return [*ALWAYS_KNOWN, *(n for m in moves for n in (m, *(f"{sum}({m})" for sum in SUMS)))]


@dataclass
class Round:
    """Of one group."""

    rules: Rules
    number: int
    group: int
    roles: dict[str, Role]
    chosen: dict[str, dict[str, str]] = field(default_factory=dict)
    """By move, and then by player."""

    @property
    def title(self) -> str:
        many = self.rules.rounds > 1
        return f"round {self.number} of {self.rules.name}" if many else self.rules.name

    def called(self, name: str) -> str:
        """What the others know this player as."""
        if not self.rules.anonymous:
            return name
        alike = [other for other, role in self.roles.items() if role is self.roles[name]]
        role = self.roles[name].name
        return f"{role} {alike.index(name) + 1}" if alike[1:] else f"the {role}"

    def options(self, turn: Turn, name: str) -> dict[str, str]:
        """The open choices, by the words that offer them. The least is always open."""
        values = turn.choices.values()
        most = turn.at_most.value(self._known(name)) if turn.at_most else max(values)
        offered = {}
        for choice in (c for c, value in turn.choices.items() if value <= max(most, min(values))):
            supposed = replace(self, chosen=self.chosen | {turn.name: {name: choice}})
            offered[supposed.filled(turn.worded, name) or choice] = choice
        return offered

    def filled(self, template: Template, name: str) -> str:
        def shown(part: Formula) -> str:
            made = self.chosen.get(part.text, {})
            if name in made or len(made) == 1:
                return made.get(name) or next(iter(made.values()))
            return f"{float(round(part.value(self._known(name)), 2)):.15g}"

        return "".join(part if isinstance(part, str) else shown(part) for part in template)

    def pay(self, books: Books, name: str) -> tuple[int, Deed]:
        """To the nearest whole. Nobody loses more than it has."""
        due = self.roles[name].payoff.value(self._known(name))
        held = books.held(name, books.money)
        gain = max(-held, min((2 * due + 1) // 2, MOST_OF_A_GOOD))
        giver, taker = (NOBODY, name) if gain >= 0 else (name, NOBODY)
        text = f"{name} {outcome(gain, books.money)} in {self.title}."
        moved = moving(giver, taker, {books.money: abs(gain)})
        return gain, books.record("payoff", name, "", text, moved)

    def punish(self, books: Books, name: str, whom: str) -> tuple[int, int, Deed]:
        """What it cost and what it took. Both leave the game."""
        terms, money = self.rules.punishment, books.money
        assert terms
        cost = min(terms.cost, books.held(name, money))
        fine = min(terms.fine, books.held(whom, money))
        text = f"{name} paid {so_many(cost, money)} to fine {whom} {fine} in {self.title}."
        moved = moving(name, NOBODY, {money: cost}) + moving(whom, NOBODY, {money: fine})
        return cost, fine, books.record("payoff", name, whom, text, moved)

    def _known(self, name: str) -> dict[str, Fraction]:
        """A move's name stands for the player's own choice or, if it made none, the others' sum."""
        known = {"players": Fraction(len(self.roles)), "round": Fraction(self.number)}
        for turn in (turn for turn in self.rules.turns if turn.name in self.chosen):
            values = {who: turn.choices[word] for who, word in self.chosen[turn.name].items()}
            total = sum(values.values(), Fraction())
            known[turn.name], known[f"total({turn.name})"] = values.get(name, total), total
            known[f"others({turn.name})"] = total - values.get(name, 0)
        return known


def outcome(gain: int, money: str) -> str:
    return f"{'lost' if gain < 0 else 'earned'} {so_many(abs(gain), money)}"
