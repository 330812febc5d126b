"""The paper's five groups of questions, as choices whose right answer is in the world's records."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from townsfolk.mind.state import Mind
from townsfolk.store import history
from townsfolk.study.lens import Lens
from townsfolk.world.clock import HOUR, MINUTE, say_clock
from townsfolk.world.places import place_of

GROUPS = ("self-knowledge", "memory", "plans", "reactions", "reflections")
_WRONG_OPTIONS = 3


@dataclass(frozen=True)
class Probe:
    group: str
    mind: Mind
    moment: datetime
    question: str
    options: tuple[str, ...]
    truth: str


Draft = tuple[str, str, Iterable[str]]
"""A question, its right answer, and answers that would be wrong."""


def probes(lens: Lens, mind: Mind) -> list[Probe]:
    """A question whose answer the records do not hold is left out."""
    now = lens.header.time
    present = {
        "self-knowledge": _self_knowledge(mind),
        "memory": _memory(lens, mind),
        "reactions": _reactions(lens, mind),
        "reflections": _reflections(lens, mind),
    }
    found = [_probe(group, mind, now, *draft) for group in present for draft in present[group]]
    plans = {entry.memory for entry in mind.state.plan}
    # Plans are asked after on the morning that they were made, while they still lie ahead.
    if made := next((m.time for m in mind.stream.newest_first() if m.id in plans), None):
        then = min(made + MINUTE, now)
        earlier = lens.mind(mind.name, lens.step(then))
        found += [_probe("plans", earlier, then, *draft) for draft in _plans(earlier, then)]
    return [probe for probe in found if len(probe.options) > 1]


def _probe(
    group: str, mind: Mind, moment: datetime, question: str, truth: str, wrong: Iterable[str]
) -> Probe:
    chance, others = mind.chance("quiz", question), sorted(set(wrong) - {truth})
    options = [truth, *chance.sample(others, min(_WRONG_OPTIONS, len(others)))]
    chance.shuffle(options)
    spelt_out = f"{question} The choices are: {'; '.join(options)}."
    return Probe(group, mind, moment, spelt_out, tuple(options), truth)


def _self_knowledge(mind: Mind) -> Iterator[Draft]:
    me, everyone = mind.identity, mind.commons.residents.values()
    if me.age is not None:
        yield "How old are you?", str(me.age), (str(abs(me.age + by)) for by in (-9, -4, 3, 7, 12))
    if me.work:
        yield "Where do you work?", me.work, (other.work for other in everyone if other.work)
    yield "Where do you live?", me.home, (other.home for other in everyone)


def _memory(lens: Lens, mind: Mind) -> Iterator[Draft]:
    memories, met = [*mind.stream.oldest_first()], _talks(lens, mind)
    unmet = _others(mind) - met.keys() - {memory.teller for memory in memories}
    seeds = (memory.text for memory in memories if memory.kind == "seed")
    if old := {name for text in seeds for name in mind.commons.names.named_in(text)} - {mind.name}:
        truth = mind.chance("quiz").choice(sorted(old))
        yield "Which of these people have you known longest?", truth, _others(mind) - old
    if met:
        yield "With which of these people have you talked lately?", [*met][-1], unmet
    for memory in [m for m in memories if m.teller and m.quote and m.quote.kind == "news"][-1:]:
        assert memory.teller
        yield f'Who told you this: "{memory.news}"', memory.teller, unmet


def _plans(mind: Mind, now: datetime) -> Iterator[Draft]:
    ahead = [entry for entry in mind.state.plan if entry.start > now + HOUR]
    for entry in mind.chance("quiz").sample(ahead, min(3, len(ahead))):
        question = f"What will you be doing at {say_clock(entry.start)} today?"
        yield question, entry.activity, (other.activity for other in mind.state.plan)


def _reactions(lens: Lens, mind: Mind) -> Iterator[Draft]:
    outsiders = [name for name in _talks(lens, mind) if name not in mind.household()]
    for friend in outsiders[-2:]:
        minutes = _time_out(lens, friend)
        for haunt, _ in minutes.most_common(1):
            question = f"You need to find {friend} quickly. Where do you look?"
            yield question, haunt, _public(mind) - minutes.keys()


def _reflections(lens: Lens, mind: Mind) -> Iterator[Draft]:
    """Each answer is spread over many memories, and is in no one of them."""
    talks, minutes = _talks(lens, mind), _time_out(lens, mind.name)
    for name, most in talks.most_common(1):
        seldom = (other for other in talks if 2 * talks[other] <= most)
        yield "With whom have you talked most lately?", name, seldom
    for place, longest in minutes.most_common(1):
        briefly = (other for other in _public(mind) if 2 * minutes[other] <= longest)
        yield "Away from home, where have you spent most time lately?", place, briefly


def _others(mind: Mind) -> set[str]:
    return set(mind.commons.residents) - {mind.name}


def _public(mind: Mind) -> set[str]:
    return {name for name, place in mind.commons.atlas.places.items() if not place.private}


def _talks(lens: Lens, mind: Mind) -> Counter[str]:
    """How many it has had with each resident, in the order that it first talked with them."""
    parties = (e.fields["residents"] for e in history.events(lens.connection, "conversation"))
    others = _others(mind)
    return Counter(n for party in parties if mind.name in party for n in party if n in others)


def _time_out(lens: Lens, name: str) -> Counter[str]:
    """The minutes that it has spent in each public place."""
    minutes, places = Counter[str](), lens.commons.atlas.places
    for action, following in pairwise(history.actions(lens.connection, resident=name)):
        place = places.get(place_of(action.place))
        if place and not place.private and action.manner != "sleep":
            minutes[place.name] += (following.time - action.time) // MINUTE
    return minutes
