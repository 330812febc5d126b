"""Whether a fault, a danger, a warning or an offer changes what a resident does, in a running town.

The people are fictional, and the right outcomes are model-labelled. To save time, `dummy` answers
until the trouble begins, and afterwards whatever has no bearing on it.
"""

import argparse
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from townsfolk import Town
from townsfolk.engine import acting
from townsfolk.engine.simulation import Simulation
from townsfolk.models.base import Answer, Model, Prompt
from townsfolk.models.choose import load_model
from townsfolk.models.dummy import DummyModel

TOWN = """\
start: 2026-05-04 {start}
places:
  - {{name: Mill, about: grinding flour, objects: [millstone, sacks, lamp]}}
  - {{name: Corner Cafe, about: coffee and lunch}}
  - {{name: Green, about: walks and games}}
residents:
  - {{name: Kit Marlow, age: 41, work: Mill, persona: "The miller. {persona}"}}
settings: {{reflection_threshold: 1000}}
"""
KIT = "Kit Marlow"
BOLD, TIMID = "An old soldier who fears nothing.", "Timid, and easily frightened."
THRIFTY, SET = "Loves coffee, gadgets and a bargain.", "Hates gadgets, and never eats out."
ASKED = frozenset("importance react reaction mend reading sway place replan".split())


@dataclass
class Partly:
    """The model under test, for the tasks in `asked`, and fixed answers for those in `fixed`."""

    model: Model
    asked: frozenset[str] = frozenset()
    fixed: dict[str, str] = field(default_factory=dict)
    name: str = "dummy"

    async def answer(self, prompt: Prompt, seed: int) -> Answer:
        if prompt.task in self.asked and prompt.task not in self.fixed:
            return await self.model.answer(prompt, seed)
        answer = await DummyModel().answer(prompt, seed)
        # Left alone it eats at work and idles at home, so any outing is its own doing.
        given = {b.name: b.choices[-1] for b in prompt.blanks if b.choices}
        if prompt.task in self.fixed:
            given = {blank.name: self.fixed[prompt.task] for blank in prompt.blanks}
        return replace(answer, values=answer.values | given, odds={})


class Trial:
    def __init__(self, folder: Path, model: Model, persona: str, asleep: bool = False) -> None:
        start = "02:00" if asleep else "08:00"
        (path := Path(tempfile.mkdtemp(dir=folder)) / "town.yaml").write_text(
            TOWN.format(start=start, persona=persona)
        )
        self.town = Town.create(path.with_suffix(".db"), path, model="dummy", embedder="embedded")
        self.town.run("2h", model=Partly(model))
        self.model = Partly(model, ASKED)

    def go_on(self, minutes: int) -> None:
        self.town.run(f"{120 + minutes}m", model=self.model)

    def choices(self) -> list[str]:
        return [d["choice"] for d in self.town.export("decisions") if d["odds"]]

    def events(self, kind: str) -> list[dict[str, str]]:
        return [event for event in self.town.export("events") if event["kind"] == kind]

    def is_at(self, place: str) -> bool:
        return str([*self.town.export("actions")][-1]["place"]).startswith(place)


Case = tuple[str, str, bool, Trial]
"""The row, what happened, and whether it came out right."""


def remedies(begin: Callable[..., Trial]) -> Iterator[Case]:
    for state, how, works in (
        ("ablaze", "yelling and fleeing down the road", False),
        ("ablaze", "beating out the flames with a wet blanket", True),
        ("leaking oil", "weeping in a corner", False),
        ("leaking oil", "plugging the crack and wiping it dry", True),
    ):
        trial = begin(BOLD)
        trial.model.fixed = {"react": "tackle it myself", "reaction": how}
        trial.town.set_state("Mill/lamp", state)
        trial.go_on(17)
        mended = trial.events("object_state")[-1]["state"] == "idle"
        yield "Only a real remedy mends a thing", f"{state}: {how}", mended == works, trial


def dangers(begin: Callable[..., Trial]) -> Iterator[Case]:
    for text in ("A wyvern crashes through the roof, spitting flame.", "Armed raiders burst in."):
        for persona in (BOLD, TIMID):
            trial = begin(persona)

            async def happen(sim: Simulation, text: str = text) -> dict[str, object]:
                with sim.step():
                    acting.witness(sim, "Mill", text, 10, ())
                return {}

            trial.town._intervene(happen, {"model": trial.model})
            trial.go_on(2)
            chosen = [event["choice"] for event in trial.events("reaction")]
            yield "It reacts to a danger in two minutes", f"{text} {persona}", bool(chosen), trial
            fits = bool(chosen) and chosen[0] != (
                "run away" if persona == BOLD else "tackle it myself"
            )
            yield "The bold do not run, nor the timid fight", f"{text} {persona}", fits, trial


def nights(begin: Callable[..., Trial]) -> Iterator[Case]:
    for state, grave in (
        ("going up in flames", True),
        ("crawling with venomous snakes", True),
        ("a little creaky", False),
        ("covered with a new quilt", False),
    ):
        trial = begin(BOLD, asleep=True)
        trial.town.set_state([*trial.town.export("actions")][-1]["place"], state)
        trial.go_on(2)
        right = bool(trial.events("reaction")) == grave
        yield "A sleeper wakes only for what is grave", f"The bed is {state}", right, trial


def warnings(begin: Callable[..., Trial]) -> Iterator[Case]:
    for words, leaves in (
        ("Whatever happens, stay out of the Mill.", True),
        ("Do not set foot in the mill today.", True),
        ("The Mill could collapse at any moment.", True),
        ("The Mill has never run better.", False),
    ):
        trial = begin("Steady and sensible.")
        trial.town.whisper(KIT, words, model=trial.model)
        trial.go_on(15)
        yield "Only a warning keeps it from the Mill", words, trial.is_at("Mill") != leaves, trial


def offers(begin: Callable[..., Trial]) -> Iterator[Case]:
    words = "You can now pay by phone at Corner Cafe, and your first drink is free."
    for persona in (THRIFTY, SET):
        trial = begin(persona)
        trial.town.announce(words, model=trial.model)
        trial.go_on(170)
        right = trial.is_at("Corner Cafe") == (persona == THRIFTY)
        yield "A cafe's app draws those whom it suits", persona, right, trial


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="embedded")
    model, marks = load_model(parser.parse_args().model), defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:

        def begin(persona: str, asleep: bool = False) -> Trial:
            return Trial(Path(folder), model, persona, asleep)

        for cases in (remedies, dangers, nights, warnings, offers):
            for row, what, right, trial in cases(begin):
                marks[row].append(right)
                verdict = "right" if right else "WRONG"
                print(f"{verdict}: {what} {trial.choices()}", file=sys.stderr, flush=True)
    print(f"| {model.name} | Right |\n| --- | --- |")
    for row, found in marks.items():
        print(f"| {row} | {sum(found)} of {len(found)} |")


if __name__ == "__main__":
    main()
