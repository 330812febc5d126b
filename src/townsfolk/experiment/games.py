"""A game of rounds, as an experiment's file declares it."""

from __future__ import annotations

import keyword
import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, Field, PlainValidator, ValidationInfo, model_validator

from townsfolk.engine.play import play
from townsfolk.experiment.conditions import Intervention
from townsfolk.experiment.stage import Phrase, Stage, Who, Words, as_a_fault, in_words, stage_of
from townsfolk.models.roster import Choice
from townsfolk.runtime.access import intervene
from townsfolk.scenario.schema import Section
from townsfolk.scenario.values import Label, Listed
from townsfolk.society.formula import FUNCTIONS, LARGEST, SUMS, Formula
from townsfolk.society.rounds_game import (
    ALWAYS_KNOWN,
    BEGUN,
    Punishment,
    Role,
    Rules,
    Template,
    Turn,
    names_known,
)
from townsfolk.study.sampling import chosen
from townsfolk.text import listed, one_called

OUTCOMES = ("payoff", "punished", "fined")
"""What a measure may follow, beside the moves."""
_COLUMNS = (
    "condition",
    "seed",
    "game",
    "group",
    "resident",
    "role",
    "time",
    "fallbacks",
    "treated",
)
_TAKEN = (*OUTCOMES, *_COLUMNS, *ALWAYS_KNOWN, *SUMS, *FUNCTIONS)
_MOST_CHOICES, _LARGEST_GROUP = 21, 12
_NUMBER = r"-?\d{1,9}(?:\.\d{1,2})?"


def _choices(value: object) -> dict[str, Fraction]:
    """Each as it is offered, with what it counts for in a formula."""
    steps = rf"(?i)({_NUMBER}) to ({_NUMBER})(?: by ({_NUMBER}))?"
    if isinstance(value, str) and (found := re.fullmatch(steps, value)):
        low, high, step = (Decimal(part or 1) for part in found.groups())
        if step <= 0 or high <= low or (high - low) % step:
            raise ValueError(f"'{value}' must rise in equal steps that reach its end")
        count = min(int((high - low) / step), _MOST_CHOICES) + 1
        value = [f"{low + n * step:f}" for n in range(count)]
    if not isinstance(value, list) or not all(isinstance(one, str) and one for one in value):
        raise ValueError("give steps such as `0 to 20 by 5`, or a list such as [accept, refuse]")
    if not 2 <= len(value) <= _MOST_CHOICES:
        raise ValueError(f"give from 2 to {_MOST_CHOICES} choices")
    valued = [re.fullmatch(rf"(?:(.+?) ?= ?)?({_NUMBER})", one) for one in value]
    if len(value) == 2 and not any(valued):
        choices = {value[0]: Fraction(1), value[1]: Fraction(0)}
    elif all(valued):
        choices = {one[1] or one[2]: Fraction(one[2]) for one in valued if one}
    else:
        wrong = value[valued.index(None)]
        raise ValueError(f"say what '{wrong}' counts for in a payoff, as in `{wrong} = 1`")
    if len({choice.casefold() for choice in choices}) < len(value):
        raise ValueError("two of these are the same")
    return choices


def _name_of_a_move(name: str) -> str:
    if not name.isidentifier():
        raise ValueError(f"'{name}' goes in formulas, so make it one word, such as first_offer")
    if keyword.iskeyword(name) or name in _TAKEN:
        raise ValueError(f"'{name}' means something else in a game. Choose another name")
    return name


class RoleSpec(Section):
    name: Label
    """What the players are told."""
    players: Annotated[int, Field(ge=1, le=_LARGEST_GROUP)] = 1
    """How many of a group have it."""
    payoff: str
    """A formula for one round. It has numbers, `+ - * /`, comparisons, `and`, `or`, `not`, `A if
    TEST else B`, `min` and `max`. A move's name is the player's own choice or, if it made none, the
    sum of the others'. `total(move)` is the group's sum, `others(move)` leaves the player out,
    `players` is the group's size and `round` its number. Dividing by 0 gives 0. A payoff is rounded
    to a whole number, and nobody loses more than it has.
    """


class MoveSpec(Section):
    """Players make each move simultaneously. If the model fails, the last of the `choices` is
    played, and is counted as missing.
    """

    name: Annotated[Label, AfterValidator(_name_of_a_move)]
    """What formulas and measures call it."""
    by: Listed[str] = Field(default_factory=list)
    """The roles that make it. By default, all."""
    question: Words
    """Of this round's earlier moves, a player sees only the formulas that this quotes in braces."""
    choices: Annotated[dict[str, Fraction], PlainValidator(_choices)]
    """From 2 to 21: steps such as `0 to 10 by 2`, a list of numbers, or words with their values,
    such as `[keep = 0, share = 10]`. Of two bare words, the first counts 1 and the second 0.
    """
    at_most: str | None = None
    """A formula that leaves out higher choices."""
    worded: Phrase | None = None
    """How each choice is offered, as in `keep {10 - sent} and send {sent}`."""


class PunishmentSpec(Section):
    cost: Annotated[int, Field(ge=0, le=LARGEST)]
    """What a player pays to fine one other after a round."""
    fine: Annotated[int, Field(ge=1, le=LARGEST)]
    """What the other loses. It is not told who fined it."""


class GameSpec(Section):
    name: Label
    """What the players are told."""
    rules: Words
    """The players are not shown the formulas, so say here how they are paid."""
    roles: Annotated[list[RoleSpec], Field(max_length=_LARGEST_GROUP)]
    """A group has 2 to 12 players. The seed draws groups and roles, and anyone left over
    sits out.
    """
    moves: Annotated[list[MoveSpec], Field(max_length=10)]
    """In order."""
    rounds: Annotated[int, Field(ge=1, le=100)] = 1
    """After each, a player is told every move in its group and its own payoff."""
    regroup: bool = False
    """If true, groups are drawn anew for each round, and roles stay."""
    anonymous: bool = False
    """If true, players know each other only by role. Otherwise they are told the names, and recall
    what they know of each other.
    """
    talk: bool = False
    """If true, each says something to its group before every round."""
    punishment: PunishmentSpec | None = None
    """Left out, there is none."""

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        for sort, parts in (("roles", self.roles), ("moves", self.moves)):
            if not parts or len({part.name for part in parts}) < len(parts):
                raise ValueError(f"give one or more {sort}, each with a name of its own")
        if not 2 <= self.as_rules().group_size <= _LARGEST_GROUP:
            raise ValueError(f"the roles' `players` must make a group of 2 to {_LARGEST_GROUP}")
        if self.talk and self.anonymous:
            raise ValueError("players who talk know each other, so it cannot also be `anonymous`")
        return self

    def as_rules(self) -> Rules:
        roles = tuple(Role(role.name, role.players, Formula(role.payoff)) for role in self.roles)
        for role in roles:
            with _in(f"the {role.name}'s payoff"):
                role.payoff.check(names_known(move.name for move in self.moves))
        turns = tuple(self._turn(n, move) for n, move in enumerate(self.moves))
        punishment = Punishment(terms.cost, terms.fine) if (terms := self.punishment) else None
        how = self.rounds, self.regroup, self.anonymous, self.talk, punishment
        return Rules(self.name, self.rules, roles, turns, *how)

    def _turn(self, place: int, move: MoveSpec) -> Turn:
        roles = [role.name for role in self.roles]
        before = names_known(earlier.name for earlier in self.moves[:place])
        at_most = Formula(move.at_most) if move.at_most else None
        with _in(f"the move '{move.name}'"):
            with as_a_fault():
                by = tuple(one_called(role, roles, "role") for role in move.by or roles)
            if at_most:
                at_most.check(before)
            question = _template(move.question, before)
            worded = _template(move.worded or "", [*before, move.name])
            if move.worded and Formula(move.name) not in worded:
                raise ValueError(f"`worded:` must hold {{{move.name}}}, the choice itself")
        return Turn(move.name, by, question, move.choices, at_most, worded)


def _template(text: str, names: list[str]) -> Template:
    parts = re.split(r"\{ *(.*?) *\}", text)
    for formula in parts[1::2]:
        Formula(formula).check(names)
    return tuple(Formula(part) if n % 2 else part for n, part in enumerate(parts))


@contextmanager
def _in(part: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"in {part}, {error}") from error


class Play(Intervention):
    event = BEGUN
    game: GameSpec
    """A game of rounds. It takes no game time."""
    who: Who = Field(default_factory=list)
    """Names, or filters such as `age=65+` and `work=Mill`. By default, everyone."""
    sample: int | None = None
    """How many of them to draw."""

    @model_validator(mode="after")
    def _has_players(self, info: ValidationInfo) -> Self:
        with as_a_fault():
            found = len(chosen(stage_of(info).residents, self.who, self.sample))
        if found < (size := self.game.as_rules().group_size):
            raise ValueError(f"a group needs {size} players, and there are only {found}")
        return self

    @property
    def key(self) -> str:
        return f"{self.at} {self.who} {self.sample} {self.game.as_rules()}"

    @property
    def reaches(self) -> list[str]:
        return self.who

    def inputs(self, stage: Stage, seed: int) -> list[Self]:
        """Those left over from whole groups sit it out."""
        count = len(chosen(stage.residents, self.who, self.sample))
        count -= count % self.game.as_rules().group_size
        names = chosen(stage.residents, self.who, count, seed)
        return [self.model_copy(update={"who": names, "sample": None})]

    def apply(self, world: Path, choice: Choice) -> None:
        intervene(world, choice, partial(play, rules=self.game.as_rules(), names=self.who))

    def making(self, move: str, role: str | None = None) -> int:
        """How many players of one of its inputs make this move, or have this outcome."""
        rules = self.game.as_rules()
        by = {turn.name: turn.by for turn in rules.turns}
        roles = (one for one in rules.roles if move in OUTCOMES or one.name in by.get(move, ()))
        each = sum(one.players for one in roles if role in (None, one.name))
        return each * len(self.who) // rules.group_size

    def choices_made(self) -> int:
        moves = [move.name for move in self.game.moves] + ["punished"] * bool(self.game.punishment)
        return self.game.rounds * sum(map(self.making, moves))

    def in_words(self) -> str:
        game, terms = self.game, self.game.punishment
        how = [f"in groups of {game.as_rules().group_size}"]
        how += [f"for {game.rounds} rounds"] * (game.rounds > 1)
        how += ["regrouped for each"] * game.regroup + ["anonymously"] * game.anonymous
        how += ["with talk"] * game.talk
        how += [f"with fines of {terms.fine} that cost {terms.cost}"] if terms else []
        who = in_words(self.who, self.sample)
        return f"Play {game.name} with {who}, {listed(how)}: “{game.rules}”"
