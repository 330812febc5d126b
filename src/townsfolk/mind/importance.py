"""Importance: how much something matters, from 1 to 10."""

from __future__ import annotations

from townsfolk.mind.thought import Question, Thought, choice
from townsfolk.models.base import Blank, Prompt

# A small model answers 1 to any request for a digit, but ranks well in words.
SCALE = {"trivial": 1, "minor": 3, "notable": 5, "major": 7, "huge": 10}
ROUTINE, NOTABLE, MAJOR = SCALE["minor"], SCALE["notable"], SCALE["major"]


def importance_of(text: str) -> Question[int]:
    prompt = Prompt(
        task="importance",
        system=(
            "Say how much something matters: trivial, minor, notable, major or huge. "
            "Ordinary work and pastimes are minor."
        ),
        earlier=(
            ("brushing my teeth", "trivial"),
            ("My brother died last night.", "huge"),
            ("serving at the counter", "minor"),
            ("Ann Roy is getting married on Friday.", "major"),
            ("Ruth Bell is working on a new painting.", "minor"),
            ("eating a sandwich", "trivial"),
            ("I enjoy being around my friends.", "notable"),
            ("The cellar is flooded.", "major"),
            ("studying for an exam at the college, as usual", "minor"),
            ("Ned Cole quarrelled with his landlord.", "notable"),
        ),
        text=text,
        blanks=(Blank("importance", choices=tuple(SCALE)),),
    )
    return Question(prompt, lambda answer: SCALE[answer["importance"]], ROUTINE, reusable=True)


async def news_value(thought: Thought, story: str) -> int:
    """Asked only how much it matters, a small model finds anything said of anyone notable."""
    if await is_small_talk(thought, story):
        return ROUTINE
    return await thought.ask(importance_of(story))


async def is_small_talk(thought: Thought, story: str) -> bool:
    return await thought.ask(_sort_of(story)) in ("curiosity", "pastime")


def _sort_of(story: str) -> Question[str]:
    system = (
        "Label each piece of gossip.\nevent: something has happened, is new or is announced\n"
        "scandal: someone cheats, steals, quarrels, is in trouble or is in love\n"
        "curiosity: a subject that someone wonders about or follows\n"
        "pastime: a person's honest work, study or hobby"
    )
    examples = {
        "Ruth Bell is writing a history of the harbour.": "pastime",
        "The council will build a road through the orchard.": "event",
        "Ned Cole is following the plans for the new road closely.": "curiosity",
        "The miller gives short weight.": "scandal",
        "Ann Roy has been growing her shop, and has taken up Spanish.": "pastime",
        "Ann Roy is standing for the council.": "event",
        "Ruth Bell asks who will win the vote, and finds it exciting.": "curiosity",
        "Ned loves the vicar's daughter.": "scandal",
        "The inn has a new delivery service.": "event",
        "The butcher puts sawdust in his sausages.": "scandal",
    }
    blank = Blank("sort", choices=("curiosity", "pastime", "scandal", "event"))
    return choice("gossip", system, examples, story, blank, "event")
