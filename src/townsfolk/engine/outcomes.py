"""The effects of the kinds of action that a user has added."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from townsfolk.errors import InputError
from townsfolk.mind.state import Commons
from townsfolk.mind.topics import keep_if_notable
from townsfolk.society.deeds import NOBODY, in_words, moving
from townsfolk.text import as_sentence, suggestion
from townsfolk.world.clock import MINUTE
from townsfolk.world.intents import Action
from townsfolk.world.places import place_of
from townsfolk.world.pursuits import Outcome, pursuit_in

if TYPE_CHECKING:
    from townsfolk.engine.simulation import Simulation


def check(commons: Commons) -> None:
    for pursuit in commons.own.pursuits:
        if pursuit.place not in commons.atlas.places:
            hint = suggestion(pursuit.place, commons.atlas.places)
            raise InputError(f"There is no place '{pursuit.place}' for {pursuit.activity}. {hint}")


def conclude(sim: Simulation, name: str, action: Action) -> None:
    here = (p for p in sim.commons.own.pursuits if p.place == place_of(action.place))
    pursuit = pursuit_in(action.activity, here)
    if pursuit is None or action.manner != "do" or sim.now - action.start < 5 * MINUTE:
        return
    mind, had = sim.mind(name), sim.books[name].goods
    outcome = Outcome(name, action.start, sim.now, dict(had), mind.chance(sim.now, "pursuit"))
    pursuit.effect(outcome)
    if not all(isinstance(count, int) and count >= 0 for count in outcome.inventory.values()):
        raise InputError(f"{pursuit.activity} left {name} with {outcome.inventory}.")
    gained, lost = (
        Counter(outcome.inventory) - Counter(had),
        Counter(had) - Counter(outcome.inventory),
    )
    if gained or lost:
        text = f"{name} got {in_words(gained)} by {pursuit.activity}"
        text += f", and used {in_words(lost)}." if lost else "."
        sim.books.record(
            "make", name, "", text, moving(name, NOBODY, lost) + moving(NOBODY, name, gained)
        )
    for words, weight in outcome.memories:
        text, importance = as_sentence(words), min(10, max(1, weight))
        memory = mind.remember(sim.now, "observation", "done", text, importance, [action.because])
        keep_if_notable(mind, memory, text)
    for path, state in outcome.states.items():
        if not (spot := sim.world.atlas.spots.get(path)) or not spot.thing:
            raise InputError(f"{pursuit.activity} changed '{path}', which is no object.")
        sim.agenda.add_change(sim.now, path, state)
