"""A resident's business with the books: its errands, and what its thoughts change in them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from townsfolk.actions import errands
from townsfolk.actions.errands import Errand
from townsfolk.engine import acting, affairs
from townsfolk.engine.state import State
from townsfolk.mind.planning.location import shuns
from townsfolk.mind.thought import Landing
from townsfolk.society import relations
from townsfolk.society.work import how_it_stands
from townsfolk.world.clock import MINUTE
from townsfolk.world.places import place_of


def deal_here(sim: State, name: str) -> Errand | None:
    """Do whatever business it has with those in the same place. Returns the last of it."""
    if not sim.books.charter.goods:
        return None
    bodies, done = sim.world.bodies, None
    place = place_of(bodies[name].spot)

    def is_here(other: str) -> bool:
        return bodies[other].perceiving and place_of(bodies[other].spot) == place

    while errand := next(errands.errands(sim.books, name, is_here), None):
        if not affairs.ask_for_credit(sim, name, done := errand):
            acting.perform(sim, name, errand)
    return done


def errands_abroad(sim: State, name: str) -> Iterator[Errand]:
    """With those who are up and about, in a place that will still be open."""

    def can_be_found(other: str) -> bool:
        body = sim.world.bodies[other]
        place = sim.world.atlas[body.spot].place
        times = (sim.now, sim.now + 30 * MINUTE)
        welcome = all(place.open_to(name, time) for time in times)
        return body.perceiving and welcome and not shuns(sim.minds[name], place.name)

    return errands.errands(sim.books, name, can_be_found)


def land(sim: State, at: Landing) -> None:
    books, name = sim.books, at.mind.name
    if at.prices:
        books.town = replace(books.town, prices=at.prices | books.town.prices)
    if at.calling:
        books.change(name, calling=at.calling)
        note_progress(sim, name)
    for heard in at.tales:
        relations.hear(books, *heard)
    for pair in at.misgivings:
        relations.grow_wary(books, *pair)
    for other, better in at.impressions:
        relations.after_talk(books, name, other, better)
    if at.spoken_to:
        relations.spoken_to(books, name, *at.spoken_to)


def note_progress(sim: State, name: str) -> None:
    if (progress := how_it_stands(sim.books, name)) != sim.minds[name].state.progress:
        mind, target = sim.mind(name), sim.books[name].calling.target
        mind.change(progress=progress)
        if target and sim.books.holds(name, target):
            # It stops telling people of a hope that has come true.
            aims = mind.identity.aims
            topics = (t for t in mind.state.topics if t.text not in aims or t.occasion)
            mind.change(topics=tuple(topics))
