"""Whom a report or a player means."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from townsfolk.actions.action import Refusal
from townsfolk.game.player import one_of
from townsfolk.game.stage import Stage
from townsfolk.text import suggestion


def someone(stage: Stage, name: str, or_gone: bool = False) -> str:
    """A player or a resident, and with `or_gone` even one who has died or left."""
    sim, everyone = stage.sim, stage.sim.world.bodies
    found = name if name in everyone else one_of(name, everyone)
    # A first name that the dead once shared is now the living's.
    found = found or one_of(name, (*sim.living(), *sim.commons.players))
    if found is None:
        raise Refusal("unknown", f"Nobody is called '{name}'. {suggestion(name, sim.living())}")
    if found in sim.minds and everyone[found].gone and not or_gone:
        if sim.minds[found].identity.died:
            raise Refusal("dead", f"{found} is dead.")
        raise Refusal("unknown", f"{found} has left town.")
    return found


def resident_called(stage: Stage, name: str) -> str:
    if (found := someone(stage, name)) not in stage.sim.minds:
        raise Refusal("player", f"{found} is a player, and this is for residents.")
    return found


@contextmanager
def unless_dead(stage: Stage, name: str) -> Iterator[None]:
    """Of someone who has died, says so in place of "not here"."""
    try:
        yield
    except Refusal as no:
        minds = stage.sim.minds
        if (
            no.reason == "not_here"
            and (found := one_of(name, minds))
            and minds[found].identity.died
        ):
            raise Refusal("dead", f"{found} is dead.") from no
        raise
