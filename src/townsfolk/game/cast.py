"""Residents who join, leave or die while a game is being served."""

from __future__ import annotations

from pathlib import Path

from townsfolk.actions.action import Refusal
from townsfolk.engine import acting, rounds
from townsfolk.errors import InputError
from townsfolk.game.commands import put_at
from townsfolk.game.feed import GAME
from townsfolk.game.names import resident_called, someone
from townsfolk.game.player import Player, spot_called
from townsfolk.game.stage import Stage
from townsfolk.mind.importance import MAJOR
from townsfolk.runtime import town_changes
from townsfolk.scenario.additions import enlarged
from townsfolk.scenario.document import Document, Position, placed
from townsfolk.scenario.schema import MAX_RESIDENTS
from townsfolk.scenario.town import Scenario
from townsfolk.store import past
from townsfolk.store.records import Record
from townsfolk.text import as_sentence

_A_DEATH = MAJOR + 2
_REPORT = Position(Path("report"), 1)


def joined(stage: Stage, who: str, place: str | None, described: Record) -> Record:
    """`described` has a scenario's keys for a resident. Someone who has left needs none."""
    sim, spot = stage.sim, spot_called(stage, place) if place else None
    before = past.scenario(sim.journal.connection)
    known = next((r for r in before.residents if r.name.casefold() == who.casefold()), None)
    if known and known.died:
        raise Refusal("dead", f"{known.name} is dead.")
    if known and (described or not known.left):
        back = " To bring them back as they were, give only `who` and `place`." * bool(known.left)
        raise Refusal("taken", f"This world has '{known.name}' already.{back}")
    name = known.name if known else who
    after = town_changes.returned(before, name) if known else _with(stage, before, who, described)
    _change(stage, before, after)
    put_at(stage, name, spot or sim.minds[name].identity.home, stays=bool(spot))
    stage.bubble.take_in(name)
    rounds.start(sim)
    return {}


def left(stage: Stage, who: str) -> Record:
    _depart(stage, resident_called(stage, who), died=False)
    return {}


def died(stage: Stage, who: str, how: str, secret: bool) -> Record:
    """The whole town hears of it, unless it is `secret`: then it spreads from those who saw."""
    sim, name = stage.sim, someone(stage, who)
    place, text = sim.world.bodies[name].place, f"{as_sentence(how)} {name} is dead.".strip()
    watching = stage.players_at(place) if place else []
    if name in sim.minds:
        _depart(stage, name, died=True)
    elif sim.world.bodies[name].gone:
        raise Refusal("absent", f"{name} is not in town.")
    else:
        Player(stage, name).leave()
    sim.journal.event("died", who=name, text=text)
    for audience in (GAME, *watching):
        stage.feed.post(audience, "died", who=name, text=text)
    if place:
        acting.witness(sim, place, text, _A_DEATH, but=[name])
    for mind in (sim.minds[other] for other in sim.living()):
        known = next((m for m in mind.stream.newest_first(sim.now) if m.text == text), None)
        if not (known or secret):
            known = sim.mind(mind.name).remember(
                sim.now, "observation", "announced", text, _A_DEATH
            )
        if known and name in sim.minds:
            mind.change(mourned=mind.state.mourned | {name: known.id})
    return {}


def _depart(stage: Stage, name: str, died: bool) -> None:
    before = past.scenario(stage.sim.journal.connection)
    _change(stage, before, town_changes.departed(before, name, stage.sim.now, died))
    stage.part_with(name)


def _change(stage: Stage, before: Scenario, after: Scenario) -> None:
    town_changes.take_over(stage.sim, before, after)
    town_changes.find_out(stage.sim, before, after)
    stage.bubble.survey_places()


def _with(stage: Stage, town: Scenario, name: str, described: Record) -> Scenario:
    first = name.casefold().split()[0]
    if any(player.casefold().split()[0] == first for player in stage.sim.commons.players):
        raise Refusal("taken", f"'{name}' is too like a player's name. Choose another.")
    if len(town.residents) >= MAX_RESIDENTS:
        raise Refusal("full", f"A world has at most {MAX_RESIDENTS:,} residents.")
    given = placed({"residents": [{"name": name, **described}]}, _REPORT)
    try:
        return enlarged(town, Document(_REPORT.path, given), stage.sim.now)
    except InputError as error:
        causes = (cause.removeprefix(f"{_REPORT}: ") for cause in str(error).splitlines())
        raise Refusal("unclear", " ".join(map(as_sentence, causes))) from error
