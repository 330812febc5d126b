"""A resident's business with the books: its errands, and what its thoughts change in them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from townsfolk.mind.seeding import aims_of
from townsfolk.mind.thought import Landing
from townsfolk.society import errands, relations
from townsfolk.society.errands import Errand
from townsfolk.society.work import how_it_stands
from townsfolk.world.clock import MINUTE
from townsfolk.world.places import place_of

if TYPE_CHECKING:
    from townsfolk.engine.life import Life


def deal_here(life: Life, name: str) -> Errand | None:
    """Do whatever business it has with those in the same place. Returns the last of it."""
    if not life.books.charter.goods:
        return None
    bodies, done = life.world.bodies, None
    place = place_of(bodies[name].spot)

    def is_here(other: str) -> bool:
        return bodies[other].perceiving and place_of(bodies[other].spot) == place

    while errand := next(errands.errands(life.books, name, is_here), None):
        errands.run(life.books, name, done := errand)
    return done


def errands_abroad(life: Life, name: str) -> Iterator[Errand]:
    """With those who are up and about, in a place that will still be open."""

    def can_be_found(other: str) -> bool:
        body = life.world.bodies[other]
        place = life.world.atlas[body.spot].place
        times = (life.now, life.now + 30 * MINUTE)
        return body.perceiving and all(place.open_to(name, time) for time in times)

    return errands.errands(life.books, name, can_be_found)


def land(life: Life, at: Landing) -> None:
    books, name = life.books, at.mind.name
    if at.prices:
        books.town = replace(books.town, prices=at.prices | books.town.prices)
    if at.calling:
        books.change(name, calling=at.calling)
        note_progress(life, name)
    for heard in at.tales:
        relations.hear(books, *heard)
    if at.spoken_to:
        relations.spoken_to(books, name, *at.spoken_to)


def note_progress(life: Life, name: str) -> None:
    if (progress := how_it_stands(life.books, name)) != life.minds[name].state.progress:
        mind, target = life.mind(name), life.books[name].calling.target
        mind.change(progress=progress)
        if target and life.books.holds(name, target):
            # It stops telling people of a hope that has come true.
            aims = aims_of(mind.identity)
            topics = (t for t in mind.state.topics if t.text not in aims or t.occasion)
            mind.change(topics=tuple(topics))
