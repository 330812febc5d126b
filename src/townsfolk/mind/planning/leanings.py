"""Whether to keep away from a place, or make a point of going, for something learned of it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from townsfolk.language.places import named_places
from townsfolk.mind.decide import Situation, decide
from townsfolk.mind.decision import Decision
from townsfolk.mind.importance import NOTABLE, ROUTINE
from townsfolk.mind.memory import Memory
from townsfolk.mind.plan import Entry
from townsfolk.mind.planning.location import shuns
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Landing, Question, Thought, choice
from townsfolk.models.base import Blank
from townsfolk.world.clock import say_clock
from townsfolk.world.places import place_of

KEEP_AWAY, GO, ELSEWHERE = "keep away", "go", "go elsewhere"
DRAWBACK = "drawback"
_ABOUT_IT = 0.4
"""The cosine from which words that name no place may yet be about one."""


@dataclass(frozen=True)
class Leaning:
    place: str
    decision: Decision

    def after(self, mind: Mind) -> None:
        others = {p: leaning for p, leaning in mind.state.place_leanings.items() if p != self.place}
        if self.decision.choice == KEEP_AWAY:
            mind.change(place_leanings=others | {self.place: "shuns"})
        else:
            mind.change(place_leanings=others | ({self.place: "seeks"} if self.draws else {}))
        mind.learn(self.place)

    def keep(self, at: Landing) -> None:
        if self.draws or (self.decision.choice == KEEP_AWAY) != shuns(at.mind, self.place):
            course = "keep away from" if self.decision.choice == KEEP_AWAY else "go to"
            self.decision.keep(at, at.mind, f"I decided to {course} {self.place}.", NOTABLE)
            self.after(at.mind)

    @property
    def draws(self) -> bool:
        return self.decision.choice == GO


def shunning(place: str, works_there: bool = False) -> Situation:
    text = (
        f"You work at {place}. It would take a danger or a ban to keep you from your job."
        * works_there
    )
    question = f"Do you keep away from {place} from now on?"
    return Situation(
        "place", text, question, (KEEP_AWAY, "still go there"), (place,), where=_no_plan
    )


def visiting(place: str) -> Situation:
    question = f"Do you change your plans and go to {place} today?"
    return Situation("place", "", question, (GO, "keep to my plans"), (place,), where=_no_plan)


def still_visiting(visit: Entry, news: Memory) -> Situation:
    place = place_of(visit.place)
    text = f"You mean to be {visit.activity} at {say_clock(visit.start)}, at {place}."
    question, options = f"Do you still go to {place}?", (ELSEWHERE, "go as planned")
    return Situation("visit", text, question, options, (place, news.news), (news,), _no_plan)


def place_in(mind: Mind, memory: Memory, guess: bool) -> str | None:
    """The public place that it names or, with `guess`, the known one that it is nearest to."""
    named = named_places(memory.news, mind.commons.atlas.suggested_by(memory.news))
    found = [place.name for place in named if not (place.private or place.gone)]
    if guess and not found:
        near = {p.name: mind.likeness(memory.news, p.name) for p in mind.public_places()}
        found = sorted((name for name in near if near[name] >= _ABOUT_IT), key=lambda n: -near[n])
    return next((name for name in found if name != mind.identity.home), None)


def sway_of(news: str, place: str) -> Question[str]:
    """What the words say of the place is read once for everyone. What follows is its own choice."""
    examples = {
        "The roof of Market Hall may fall in.\nMarket Hall": "warning",
        "Ned Cole has moved in near the Chapel.\nChapel": "neither",
        "Bell Inn is giving away pies today.\nBell Inn": "attraction",
        "Tickets for the Baths have doubled, and the queue is long.\nBaths": DRAWBACK,
        "Bell Inn may be taken over by a brewery, and its staff are worried.\nBell Inn": "neither",
        "Never visit Riverside again.\nRiverside": "warning",
        "Ann Roy works at Bell Inn, and is getting married.\nBell Inn": "neither",
    }
    system = (
        "Say what this is, for the place below it: a warning of a danger or a ban, a harmless "
        "drawback, an attraction or neither."
    )
    blank = Blank("sway", choices=("warning", DRAWBACK, "attraction", "neither"))
    return choice("sway", system, examples, f"{news}\n{place}", blank, "neither")


async def lean(
    thought: Thought, memory: Memory, place: str, sway: str, weighty: bool
) -> Leaning | None:
    if sway == "warning" or (shuns(thought.mind, place) and (weighty or sway == "attraction")):
        situation = shunning(place, place == thought.mind.identity.work)
    elif sway == "attraction" and weighty:
        situation = visiting(place)
    else:
        return None
    return Leaning(place, await decide(thought, replace(situation, given=(memory,))))


def _no_plan(memory: Memory) -> bool:
    """Having gone there, or decided not to, is no reason either way."""
    return memory.kind != "plan" and memory.importance > ROUTINE
