"""Whether a question is about something that a resident of its time cannot have heard of."""

from __future__ import annotations

from townsfolk.mind.thought import Question, Thought, choice
from townsfolk.models.base import Blank, Prompt

_MODELS_OWN_TIME = 2020
"""A resident who lives in this year or later may know whatever the model does."""


async def is_unheard_of(thought: Thought, words: str) -> bool:
    year, era = thought.now.year, thought.mind.commons.era
    in_the_past = year < _MODELS_OWN_TIME
    if not (in_the_past or era) or await thought.ask(_age(words)) == "timeless":
        return False
    if in_the_past:
        return await thought.ask(_later(words, year))
    return await thought.ask(_world(words, era)) == "foreign"


def _world(words: str, era: str) -> Question[str]:
    system = (
        f"A story's world: {era}\nSay whether the question is about things of that world, or "
        "names something foreign to it."
    )
    examples = {
        '"Where can I get a meal?"': "native",
        '"Do you follow Manchester United?"': "foreign",
        '"Who is Old Meg, and is she to be trusted?"': "native",
    }
    blank = Blank("world", "It is", ("native", "foreign"))
    return choice("bounds", system, examples, f'"{words}"', blank, "native")


def _age(words: str) -> Question[str]:
    """Made to date an everyday question, a small model finds that happiness is a modern idea."""
    system = (
        "Label each question.\ntimeless: it could have been asked in any century\n"
        "dated: it names an invention, a discovery, or a famous person, city, organisation or event"
    )
    examples = {
        '"What would you wish for?"': "timeless",
        '"Do you travel by train?"': "dated",
        '"What do you make of Chaplin?"': "dated",
        '"Does anyone here make you angry?"': "timeless",
        '"Is smallpox worse than Ebola?"': "dated",
        '"What did I tell you just now?"': "timeless",
        '"Could you pass me that stapler?"': "dated",
        '"Why is your horse lame?"': "timeless",
    }
    blank = Blank("age", choices=("timeless", "dated"))
    return choice("bounds", system, examples, f'"{words}"', blank, "dated")


def _later(words: str, year: int) -> Question[bool]:
    """Asked outright, a model answers from its own time. It does better once it has dated it."""
    examples = (
        (1700, "Do you travel by train?", "trains, first run in 1825", "future"),
        (1700, "I am Kofi. Why is your horse lame?", "horses, always known", "past"),
        (1810, "What would you wish for?", "nothing new, only everyday words", "past"),
        (1925, "What do you make of Chaplin?", "Charlie Chaplin, famous from 1914", "past"),
        (1925, "Did Fleming's discovery help you?", "penicillin, found in 1928", "future"),
        (1810, "Who chairs your parish council?", "parish councils, always known", "past"),
        (1700, "Is smallpox worse than Ebola?", "Ebola, found in 1976", "future"),
        (1925, "What would you do over again?", "nothing new, only everyday words", "past"),
        (1450, "What did I tell you just now?", "nothing new, only everyday words", "past"),
    )
    asked, verdict = 'It is {}. "{}"', "For someone in {} that is in the"
    prompt = Prompt(
        task="bounds",
        system="Name the most modern thing in the question, if it has one, and date it.",
        earlier=tuple(
            (asked.format(then, line), f"It mentions {thing}.\n{verdict.format(then)} {when}")
            for then, line, thing, when in examples
        ),
        text=asked.format(year, words),
        blanks=(
            Blank("thing", "It mentions", sentences=1),
            Blank("when", verdict.format(year), ("past", "future")),
        ),
    )
    return Question(prompt, lambda answer: answer["when"] == "future", False, reusable=True)
