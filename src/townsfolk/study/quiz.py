"""The paper's five groups of questions, each with a right answer taken from the world's records."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime

from townsfolk.language.grammar import as_you
from townsfolk.language.places import mentioned_place, serves_food
from townsfolk.mind.state import Mind
from townsfolk.store import history
from townsfolk.study.lens import Lens
from townsfolk.world.clock import HOUR, MINUTE, say_clock
from townsfolk.world.places import place_of

GROUPS = ("self-knowledge", "memory", "plans", "reactions", "reflections")
_DENIES = re.compile(r"\b(?:don't|do not|never|not sure|no idea|haven't|can't recall)\b", re.I)
_PUTS_OUT = re.compile(r"\b(?:off|out|extinguish\w*|water|smother\w*|remove|fire brigade)\b", re.I)
_STRANGERS = ("Quillon Abernathy", "Marisol Thackeray", "Evander Okonkwo-Pryce")
_SAME_THOUGHT = 0.65


@dataclass(frozen=True)
class Probe:
    group: str
    mind: Mind
    moment: datetime
    question: str
    is_right: Callable[[str], bool]


Check = tuple[str, Callable[[str], bool]]


def probes(lens: Lens, mind: Mind) -> list[Probe]:
    """A question whose answer the records do not hold is left out."""
    now = lens.header.time
    present = {
        "self-knowledge": _self_knowledge(mind),
        "memory": _memory(mind),
        "reactions": _reactions(lens, mind),
        "reflections": _reflections(lens, mind),
    }
    found = [Probe(group, mind, now, *check) for group in present for check in present[group]]
    planned = (m.time for m in mind.stream.newest_first() if m.id in _plan_memories(mind))
    # Plans are asked after on the morning that they were made, while they still lie ahead.
    if made := next(planned, None):
        then = min(made + MINUTE, now)
        earlier = lens.mind(mind.name, lens.step(then))
        found += [Probe("plans", earlier, then, *check) for check in _plans(earlier, then)]
    return found


def _plan_memories(mind: Mind) -> set[int | None]:
    return {entry.memory for entry in mind.state.plan}


def _says(mind: Mind, *truths: str, least: int = 2) -> Callable[[str], bool]:
    """Right if, names apart, it has `least` of one truth's telling words, or all of them."""
    bare, stems = mind.commons.names.without_names, mind.commons.stems
    wanted = [words for truth in truths if (words := stems(bare(truth)) - {"know", "told"})]
    return lambda said: any(len(w & stems(bare(said))) >= min(least, len(w)) for w in wanted)


def _self_knowledge(mind: Mind) -> Iterator[Check]:
    identity = mind.identity
    if identity.age is not None:
        yield "How old are you?", lambda said: str(identity.age) in re.findall(r"\d+", said)
    trade = f"{identity.persona} {identity.work or ''}"
    yield "What do you do for a living?", _says(mind, trade, least=1)
    if aims := identity.aims:
        yield "What are you working on or planning at present?", _says(mind, *aims)


def _memory(mind: Mind) -> Iterator[Check]:
    names, memories = mind.commons.names, list(mind.stream.oldest_first())
    seeded = [
        (name, m.text) for m in memories if m.kind == "seed" for name in names.named_in(m.text)
    ]
    if others := sorted({name for name, _ in seeded} - {mind.name}):
        known = mind.chance("quiz").choice(others)
        yield f"Who is {known}?", _says(mind, *(t for n, t in seeded if n == known), least=1)
    stranger = next((name for name in _STRANGERS if not names.named_in(name)), _STRANGERS[0])
    yield f"Who is {stranger}?", lambda said: bool(_DENIES.search(said))
    if news := [m for m in memories if m.quote and m.quote.kind == "news"]:
        teller = news[-1].teller
        yield (
            f"What has {teller} told you?",
            _says(mind, *(m.text for m in news if m.teller == teller)),
        )


def _plans(mind: Mind, now: datetime) -> Iterator[Check]:
    ahead = [entry for entry in mind.state.plan if entry.start > now + HOUR]
    for entry in mind.chance("quiz").sample(ahead, min(3, len(ahead))):
        when = say_clock(entry.start)
        doing = re.sub(r"^having ", "", entry.activity)
        yield f"What will you be doing at {when} today?", _says(mind, doing, least=1)


def _reactions(lens: Lens, mind: Mind) -> Iterator[Check]:
    places = mind.commons.atlas.places.values()

    def goes_to(names: set[str]) -> Callable[[str], bool]:
        return lambda said: (p := mentioned_place(said, places)) is not None and p.name in names

    yield "Your breakfast is burning! What do you do?", lambda said: bool(_PUTS_OUT.search(said))
    if eateries := {place.name for place in places if serves_food(place) and not place.private}:
        yield "There is no food at home. Where in town do you go to eat?", goes_to(eateries)
    outsiders = [name for name in mind.state.talked if name not in mind.household()]
    for friend in outsiders[-1:]:
        haunts = {place_of(act.place) for act in history.actions(lens.connection, resident=friend)}
        yield f"You need to find {friend} quickly. Where do you look?", goes_to(haunts)


def _reflections(lens: Lens, mind: Mind) -> Iterator[Check]:
    insights = [m.text for m in mind.stream.oldest_first() if m.kind == "reflection"]

    def agrees(said: str) -> bool:
        return any(mind.likeness(said, insight) >= _SAME_THOUGHT for insight in insights)

    if insights:
        yield "What have you come to realise lately?", agrees
        reflections = history.events(lens.connection, "reflection")
        mine = [event.fields for event in reflections if event.fields["resident"] == mind.name]
        for question in [q for fields in mine for q in fields["questions"]][-1:]:
            yield as_you(question), agrees
    if talked := set(mind.state.talked):
        yield (
            "Of those you have talked with lately, whom would you like to spend more time with?",
            lambda said: not talked.isdisjoint(mind.commons.names.named_in(said)),
        )
