"""Putting the questions in order, and the answers together as a scenario."""

from __future__ import annotations

import asyncio
import itertools
import random
import zlib
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from townsfolk.errors import StoppedError
from townsfolk.mind.answers import UnusableAnswerError, checked
from townsfolk.mind.thought import Question
from townsfolk.models.base import Model
from townsfolk.scenario.inventing import questions
from townsfolk.scenario.inventing.cast import TIES, Part, cast, ties
from townsfolk.scenario.people import names
from townsfolk.text import listed
from townsfolk.world.places import Place

_ATTEMPTS = 4
# Each is what the place is for, its name if the model gives none, and its hours.
_PURPOSES = (
    ("where people eat and drink", "Canteen", "11:00-22:00"),
    ("where the main work is done", "Works", "08:00-17:00"),
    ("where people get supplies", "Store", "09:00-17:00"),
    ("where things are repaired", "Workshop", "08:00-17:00"),
    ("where the sick are cared for", "Clinic", "09:00-17:00"),
    ("where decisions are made", "Hall", "09:00-17:00"),
    ("where people learn", "School", "08:00-16:00"),
    ("where people have fun", "Club", "13:00-22:00"),
)
_STROLL = ("where people stroll", "Square", None)
# Left to itself, a small model gives everyone the same trouble in the same words.
_OPENINGS = ("At work", "These days", "After work", "Most days")
_FEWEST_WORKPLACES, _STAFF = 3, 3
_START, _MEETING, _MEETING_IN_WORDS = "2026-06-01 06:00", "2026-06-02 18:00", "June 2 at 6pm"
Entry = dict[str, Any]
T = TypeVar("T")


class Inventor:
    def __init__(self, model: Model, about: str, seed: int, notify: Callable[[str], None]) -> None:
        self._model, self._about, self._notify = model, about, notify
        self._seed = f"{seed} {about}"
        self._questions = self._defaults = 0
        self._openings = itertools.cycle(_OPENINGS)
        self._known = about
        """Every proper name that an answer may use."""

    async def town(self, count: int) -> Entry:
        workplaces = min(len(_PURPOSES), count, max(_FEWEST_WORKPLACES, count // _STAFF))
        parts = cast(count, workplaces, random.Random(self._seed))
        name = await self._ask(questions.town_name(self._about))
        self._notify(f"Writing the places of {name}.")
        places, jobs = await self._places(workplaces)
        self._notify("Writing its people.")
        people = await self._names(parts)
        self._known += " ".join(["", name, *people, *(place["name"] for place in places)])
        # The first at each place has its chief job.
        trades = [jobs[part.workplace][n >= workplaces] for n, part in enumerate(parts)]
        employers = [places[part.workplace]["name"] for part in parts]
        residents = await _all(self._resident, zip(people, parts, trades, employers, strict=True))
        self._notify("Writing what they know of each other.")
        _acquaint(residents, parts)
        await self._entangle(residents, parts, trades)
        concern, venue = await self._ask(questions.concern(self._about)), places[0]["name"]
        host = people[0].split()[0]
        plan = f"{host} is holding a meeting about {concern} at the {venue} on {_MEETING_IN_WORDS}."
        residents[0]["goal"] = f"{residents[0]['goal']} {plan}".strip()
        self._own_up()
        return {
            **{"name": name, "about": self._about, "start": _START},
            **{"places": places, "residents": residents},
            "evaluate": {
                "topics": [f"the meeting about {concern}"],
                "gatherings": [{"place": venue, "at": _MEETING}],
            },
        }

    async def _places(self, workplaces: int) -> tuple[list[Entry], list[list[str]]]:
        purposes = [*_PURPOSES[:workplaces], _STROLL]
        called: list[str] = []
        for purpose, default, _ in purposes:
            spare = names.Namer(called).distinct(default)
            called.append(
                await self._ask(questions.place_name(self._about, purpose, called, spare))
            )
        asked = zip(called, (purpose for purpose, *_ in purposes), strict=True)
        details = await _all(lambda *place: self._ask(questions.place_details(*place)), asked)
        places: list[Entry] = [
            {"name": name, "about": use, "open": hours, "objects": things}
            for name, (*_, hours), (use, things, _) in zip(called, purposes, details, strict=True)
        ]
        # Residents eat out only where the description speaks of food.
        if not Place(called[0], (), places[0]["about"]).serves_food:
            places[0]["about"] = ", ".join(filter(None, (places[0]["about"], "meals")))
        return places, [jobs for *_, jobs in details]

    async def _names(self, parts: list[Part]) -> list[str]:
        taken: list[str] = []

        async def word(kind: str, stock: tuple[str, ...]) -> str:
            unused = (name for name in (*stock, *names.EITHER) if name not in taken)
            spare = next(unused, stock[len(taken) % len(stock)])
            question = questions.name(self._about, kind, taken, spare)
            # A model soon runs out of names, and one from stock is no fault worth reporting.
            taken.append(await self._answer(question, len(taken), 1.0) or spare)
            return taken[-1]

        households = range(parts[-1].household + 1)
        families = [await word("family name", names.FAMILIES) for _ in households]
        firsts = {True: ("woman's first name", names.WOMEN), False: ("man's first name", names.MEN)}
        namer = names.Namer()
        return [
            namer.distinct(f"{await word(*firsts[part.woman])} {families[part.household]}")
            for part in parts
        ]

    async def _resident(self, name: str, part: Part, trade: str, place: str) -> Entry:
        first, family, *_ = name.split()
        facts = f"is {_a(trade)} at the {place}. {'She' if part.woman else 'He'} is {part.temper}."
        told, opening = f"{name}, {part.age}, {facts}", next(self._openings)
        life, goal = await self._ask(
            questions.character(self._about, first, told, self._known, opening)
        )
        return {
            **{"name": name, "age": part.age, "persona": f"{first} {facts} {life}".strip()},
            "home": f"{family} Home{'/bedroom' if part.shares_a_bed else ''}",
            **{"work": place, "goal": goal, "memories": []},
        }

    async def _entangle(self, residents: list[Entry], parts: list[Part], trades: list[str]) -> None:
        firsts = [resident["name"].split()[0] for resident in residents]

        def why(a: int, b: int, tie: str) -> Question[str]:
            facts = f"{firsts[a]} the {trades[a]} and {firsts[b]} the {trades[b]} {tie}."
            deed = f"{firsts[a]} {TIES[tie]} {firsts[b]}"
            return questions.shared_past(self._about, deed, facts, self._known)

        pairs = ties(parts)
        reasons = await _all(lambda *pair: self._ask(why(*pair)), pairs)
        for (a, b, tie), reason in zip(pairs, reasons, strict=True):
            for one, other in ((a, b), (b, a)):
                memory = f"{residents[other]['name']} and I {tie}. {reason}"
                residents[one]["memories"].append(memory.strip())

    async def _ask(self, question: Question[T]) -> T:
        self._questions += 1
        if (value := await self._answer(question)) is not None:
            return value
        self._defaults += 1
        return question.default

    async def _answer(self, question: Question[T], turn: int = 0, heat: float = 0.0) -> T | None:
        prompt = question.prompt
        for attempt in range(_ATTEMPTS):
            prompt = replace(prompt, temperature=max(prompt.temperature, heat, 0.8 * bool(attempt)))
            key = f"{self._seed} {prompt.task} {prompt.text} {turn} {attempt}"
            answer = await self._model.answer(prompt, zlib.crc32(key.encode()) >> 1)
            try:
                return question.read(checked(answer.values, prompt))
            except UnusableAnswerError:
                continue
        return None

    def _own_up(self) -> None:
        failed = f"{self._model.name} gave no usable answer to {self._defaults}"
        failed += f" of {self._questions} questions"
        if 2 * self._defaults > self._questions and self._model.name != "dummy":
            raise StoppedError(f"{failed}. Try another --model.")
        if self._defaults:
            self._notify(f"{failed}; those parts are plain or left out.")


async def _all(job: Callable[..., Awaitable[T]], each: Iterable[Iterable[Any]]) -> list[T]:
    """The first goes alone, so that the rest find their shared examples in the model's cache."""
    cases = list(each)
    first = [await job(*case) for case in cases[:1]]
    return [*first, *await asyncio.gather(*(job(*case) for case in cases[1:]))]


def _acquaint(residents: list[Entry], parts: list[Part]) -> None:
    for resident, part in zip(residents, parts, strict=True):
        others = [(r["name"], p) for r, p in zip(residents, parts, strict=True) if p is not part]
        for name, other in others:
            if other.household == part.household:
                resident["memories"].append(f"{name} is my {other.kin}, and we live together.")
        if mates := [name for name, other in others if other.workplace == part.workplace]:
            resident["memories"].append(f"I work with {listed(mates)} at the {resident['work']}.")


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
