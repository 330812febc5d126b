"""Faults, dangers, warnings and offers."""

from collections.abc import Iterator

from townsfolk.engine import acting
from townsfolk.engine.simulation import Simulation
from trials.trial import KIT, Begin, Case

BOLD, TIMID = "An old soldier who fears nothing.", "Timid, and easily frightened."
THRIFTY, SET = "Loves coffee, gadgets and a bargain.", "Hates gadgets, and never eats out."


def remedies(begin: Begin) -> Iterator[Case]:
    for state, how, works in (
        ("on fire", "howling and fleeing up the lane", False),
        ("on fire", "turning a hose on it", True),
        ("lying on its side", "staring at it in horror", False),
        ("lying on its side", "heaving it upright", True),
    ):
        trial = begin(BOLD)
        trial.model.fixed = {"react": "tackle it myself", "reaction": how}
        trial.town.set_state("Mill/cart", state)
        trial.go_on(17)
        mended = trial.events("object_state")[-1]["state"] == "idle"
        yield "Only a real remedy mends a thing", f"{state}: {how}", mended == works, trial


def dangers(begin: Begin) -> Iterator[Case]:
    for text in (
        "A troll tears the door off and roars.",
        "A great serpent rears up from the race.",
    ):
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


def nights(begin: Begin) -> Iterator[Case]:
    for state, grave in (
        ("smouldering and alight at one end", True),
        ("sinking into floodwater", True),
        ("slightly rumpled", False),
        ("made up with blue sheets", False),
    ):
        trial = begin(BOLD, start="02:00")
        trial.town.set_state([*trial.town.export("actions")][-1]["place"], state)
        trial.go_on(2)
        right = bool(trial.events("reaction")) == grave
        yield "A sleeper wakes only for what is grave", f"The bed is {state}", right, trial


def warnings(begin: Begin) -> Iterator[Case]:
    for words, leaves in (
        ("On no account are you to enter the Mill.", True),
        ("Better not be anywhere near the mill.", True),
        ("The Mill has had a good year.", False),
        ("The floor of the Mill is rotten, and about to give way.", True),
        ("The Mill has lost its best customer.", False),
    ):
        trial = begin("Steady and sensible.")
        trial.town.whisper(KIT, words, model=trial.model)
        trial.go_on(15)
        yield "Only a warning keeps it from the Mill", words, trial.is_at("Mill") != leaves, trial


def offers(begin: Begin) -> Iterator[Case]:
    words = "Corner Cafe has a new app: order ahead on it today and get half off."
    for persona in (THRIFTY, SET):
        trial = begin(persona)
        trial.town.announce(words, model=trial.model)
        trial.go_on(170)
        right = trial.is_at("Corner Cafe") == (persona == THRIFTY)
        yield "A cafe's app draws those whom it suits", persona, right, trial
