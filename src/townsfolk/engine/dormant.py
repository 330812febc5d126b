"""A dormant resident's step: its routine, its errands, and whom it runs into."""

from __future__ import annotations

from typing import TYPE_CHECKING

from townsfolk.engine import dealings, talking
from townsfolk.mind import chatter, dormancy
from townsfolk.mind.calendar import describe
from townsfolk.mind.state import Mind
from townsfolk.society import relations
from townsfolk.society.errands import Errand
from townsfolk.world.clock import MINUTE
from townsfolk.world.intents import Do
from townsfolk.world.places import place_of

if TYPE_CHECKING:
    from townsfolk.engine.life import Life

_A_CALL = 10 * MINUTE
_MEETS, _GLANCES = 0.7, 3


def next_intent(life: Life, mind: Mind, dealt: Errand | None) -> Do:
    usual, here = dormancy.next_intent(mind, life.now), life.world.bodies[mind.name].spot
    if life.books.charter.goods and dormancy.at_leisure(mind, life.now):
        if dealt and place_of(usual.place) != place_of(here):
            return Do(dealt.activity, here, life.now + _A_CALL)
        if errand := next(dealings.errands_abroad(life, mind.name), None):
            there = place_of(life.world.bodies[errand.other].spot)
            return Do(errand.activity, there, life.now + _A_CALL)
    return usual


def meet_someone(life: Life, name: str) -> None:
    bodies, luck = life.world.bodies, life.books.chance("company", name, life.now)
    if not bodies[name].perceiving or luck.random() > _MEETS:
        return
    room = sorted(life.world.in_room(bodies[name].spot))
    for other in luck.sample(room, min(_GLANCES, len(room))):
        dormant = other in life.minds and other not in life.awake
        if other != name and dormant and bodies[other].approachable:
            deed = relations.meet(life.books, name, other, life.minds[name].state.temper)
            if deed and deed.kind == "chat":
                _pass_news(life, name, other)
            return


def _pass_news(life: Life, *pair: str) -> None:
    number, now = life.journal.step, life.now
    place = life.world.spot_of(pair[0]).room_path
    turns = [(life.mind(a), life.mind(b)) for a, b in (pair, pair[::-1])]
    news = [(a, b, topic) for a, b in turns if (topic := chatter.news_for(a, b, now))]
    if news:
        life.journal.event("conversation", conversation=number, residents=list(pair), place=place)
    for teller, listener, topic in news:
        talking.utter(life, number, teller.name, listener.name, place, topic.text)
        regard = life.books.regard(listener.name, teller.name)
        if booked := chatter.take_in(listener, teller.name, topic, now, number, regard):
            life.journal.event("appointment", resident=listener.name, **describe(booked))
            life.reconsider(listener.name)
        if topic.tale:
            relations.hear(life.books, listener.name, teller.name, topic.tale)
