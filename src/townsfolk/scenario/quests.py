"""From what an author wrote for a game to its lore, its actions and their conditions."""

from __future__ import annotations

from collections.abc import Collection

from pydantic import TypeAdapter, ValidationError

from townsfolk.errors import InputError
from townsfolk.mind.identity import Confidence
from townsfolk.scenario.document import Document, Where
from townsfolk.scenario.places import Estate, check_unique
from townsfolk.scenario.schema import (
    ActionSpec,
    ConditionSpec,
    ConfidenceSpec,
    ScenarioSpec,
)
from townsfolk.scenario.validation import cause_of
from townsfolk.scenario.values import MAX_NAME, FlagValue
from townsfolk.society.quests import Condition, Fact, Flag, GameAction, Quests
from townsfolk.text import as_sentence, one_line, suggestion


def lore_of(document: Document, estate: Estate, spec: ScenarioSpec) -> tuple[Fact, ...]:
    names, facts = {resident.name for resident in spec.residents}, []
    for n, fact in enumerate(spec.lore):
        _check_names(document, ("lore", n, "known_by"), fact.known_by, names)
        when = condition_of(estate, ("lore", n), fact.when) if fact.when else None
        facts.append(Fact(as_sentence(fact.text), tuple(fact.known_by), when))
    return tuple(facts)


def quests_of(document: Document, estate: Estate, spec: ScenarioSpec) -> Quests:
    names, actions = {resident.name for resident in spec.residents}, {}
    check_unique(document, ("actions",), [action.name for action in spec.actions])
    for n, action in enumerate(spec.actions):
        _check_names(document, ("actions", n, "who"), action.who, names)
        when = condition_of(estate, ("actions", n), action.when)
        actions[action.name] = action_of(action, tuple(action.who), when)
    return Quests(spec.flags, actions)


def confidence_of(estate: Estate, where: Where, spec: ConfidenceSpec) -> Confidence:
    when = condition_of(estate, where, spec.when) if spec.when else None
    by_trust = when is None or "trust" in spec.model_fields_set
    return Confidence(as_sentence(spec.text), spec.trust if by_trust else 0, when)


def action_of(spec: ActionSpec, who: tuple[str, ...], when: Condition) -> GameAction:
    about = " ".join(spec.about.split())
    return GameAction(spec.name, about, who, spec.takes, when, spec.timeout, spec.sets)


def condition_of(estate: Estate, where: Where, spec: ConditionSpec) -> Condition:
    place = estate.find((*where, "when", "at"), spec.at) if spec.at else None
    return condition_at(place.name if place else None, spec)


def condition_at(place: str | None, spec: ConditionSpec) -> Condition:
    """`place` is the one that it names, as the town spells it."""
    equals = None if spec.equals is None else str(spec.equals)
    regard = spec.regard, spec.regard_below, spec.toward
    return Condition(tuple(spec.flag), equals, tuple(spec.unless), *regard, place)


def _check_names(
    document: Document, where: Where, given: list[str], names: Collection[str]
) -> None:
    for n, name in enumerate(given):
        if name not in names:
            hint = suggestion(name, sorted(names))
            document.problem((*where, n), f"nobody is called '{name}'. {hint}")


def checked_flag(name: str, value: Flag) -> tuple[str, Flag]:
    """As it would be read from a scenario."""
    try:
        return one_line(name, "flag's name", MAX_NAME), TypeAdapter(FlagValue).validate_python(
            value
        )
    except ValidationError as error:
        raise InputError(f"The flag's value: {cause_of(error.errors()[0])}") from error
