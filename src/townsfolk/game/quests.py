"""A game's flags and its own actions, which it sets, changes and answers for while it is served."""

from __future__ import annotations

from dataclasses import replace

from townsfolk.actions.action import Refusal
from townsfolk.engine import game_actions, unlocking
from townsfolk.engine.agenda import OUTCOME
from townsfolk.game.names import resident_called
from townsfolk.game.player import spot_called
from townsfolk.game.stage import Stage
from townsfolk.scenario.quests import action_of, condition_at
from townsfolk.scenario.schema import ActionSpec
from townsfolk.society.quests import MOST_ACTIONS, MOST_FLAGS, Flag, GameAction
from townsfolk.store.records import Record
from townsfolk.text import suggestion
from townsfolk.world.places import place_of


def outcome(stage: Stage, id: int, done: bool, text: str) -> Record:
    due = stage.sim.agenda.waiting.get(id)
    if due is None or due.kind != OUTCOME:
        raise Refusal(
            "unknown", f"No action with the id {id} awaits an outcome. It may have timed out."
        )
    stage.sim.agenda.remove(due)
    game_actions.settle(stage.sim, due, done, text)
    return {}


def flag(stage: Stage, name: str, value: Flag) -> Record:
    flags = stage.sim.books.town.quests.flags
    if name not in flags and len(flags) >= MOST_FLAGS:
        raise Refusal("full", f"A world has at most {MOST_FLAGS:,} flags.")
    unlocking.set_flags(stage.sim, {name: value})
    return {}


def declare(stage: Stage, spec: ActionSpec) -> Record:
    """It takes the place of any action of the same name."""
    who = tuple(dict.fromkeys(resident_called(stage, name) for name in spec.who))
    place = place_of(spot_called(stage, spec.when.at)) if spec.when.at else None
    others = _all_but(stage, spec.name)
    if len(others) >= MOST_ACTIONS:
        raise Refusal("full", f"A world has at most {MOST_ACTIONS} actions.")
    return _keep(stage, others | {spec.name: action_of(spec, who, condition_at(place, spec.when))})


def withdraw(stage: Stage, name: str) -> Record:
    actions = stage.sim.books.town.quests.actions
    if (others := _all_but(stage, name)) == actions:
        raise Refusal("unknown", f"There is no action '{name}'. {suggestion(name, actions)}")
    return _keep(stage, others)


def _all_but(stage: Stage, name: str) -> dict[str, GameAction]:
    actions = stage.sim.books.town.quests.actions
    return {key: action for key, action in actions.items() if key.casefold() != name.casefold()}


def _keep(stage: Stage, actions: dict[str, GameAction]) -> Record:
    sim, town = stage.sim, stage.sim.books.town
    sim.books.town = replace(town, quests=replace(town.quests, actions=actions))
    sim.journal.event("actions_changed", actions=list(actions))
    for name in sorted(sim.awake):
        game_actions.keep_offers(sim, sim.mind(name))
    return {}
