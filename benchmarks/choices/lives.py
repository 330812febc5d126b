"""A fictional resident with fifty ordinary memories, many about the people and places asked of."""

import itertools
import random
from collections.abc import Callable, Sequence
from datetime import datetime

from townsfolk.mind.identity import Identity
from townsfolk.mind.memory import Memory, Quote, Source, Stream
from townsfolk.mind.settings import Settings
from townsfolk.mind.state import Commons, Mind, MindState
from townsfolk.models.base import Vector
from townsfolk.world.clock import DAY, Hours
from townsfolk.world.places import Atlas, Place, Room

START = datetime(2026, 5, 4, 8)
NOW = datetime(2026, 5, 14, 11)
ME = "Kit Marlow"
PEOPLE = ("Ned Cole", "Ann Roy", "Bill Hart", "Meg Lowe", "Tim Ash", "Ruth Bell")
PLACES = ("Bell Inn", "Village Hall", "Riverside", "Chapel", "Green", "Mill", "Library")
PERSONAS = (
    "Keeps the village shop. Friendly and practical.",
    "A clerk at the town hall. Even-tempered, and likes a routine.",
    "Delivers the post. Cheerful, and knows everyone by sight.",
)
_DOINGS = ("reading a paper", "eating lunch", "waiting", "carrying a basket", "drinking tea")
_MY_DOINGS = ("sorting papers", "taking a walk", "eating lunch", "writing a letter", "resting")
_NEWS = (
    "{} has bought a new hat.",
    "{} is repainting a shed.",
    "{} has a cousin visiting.",
    "{} went to the coast last month.",
    "{} is learning to knit.",
    "{} has planted some beans.",
    "{} has a new bicycle.",
    "{} is reading a long novel.",
    "{} had a tooth out.",
    "{} is thinking of keeping hens.",
    "{} found a coin in the garden.",
    "{} is clearing out the attic.",
)
_FACTS = (
    "I grew up on a farm in the north.",
    "I take my tea without sugar.",
    "My sister lives by the sea.",
    "I am saving up for a new roof.",
    "I like to get up early.",
    "I never learned to whistle.",
    "I dislike ironing.",
    "Autumn is my favourite season.",
    "I once won a prize for handwriting.",
    "I do the crossword on Sundays.",
)
_TIES = ("lives on my street", "went to my school", "is about my age", "moved here years ago")


def life(
    seed: int, hidden: Sequence[str], embed: Callable[[str], Vector], importance: int = 5
) -> tuple[Mind, list[Memory]]:
    """The mind, and the hidden memories in it. Neither weight nor age marks them out."""
    chance = random.Random(seed)
    me = Identity(ME, PERSONAS[seed % len(PERSONAS)], "Home", Hours(420, 1380), 44)
    people = {name: Identity(name, "", name, me.awake) for name in PEOPLE} | {ME: me}
    commons = Commons(
        Atlas(Place(name, (Room(""),)) for name in PLACES),
        people,
        Settings(),
        seed,
        START,
        embed,
        itertools.count(1),
    )
    mind = Mind(me, commons, MindState(), Stream())
    for text in (*_FACTS, *(f"{name} {chance.choice(_TIES)}." for name in PEOPLE)):
        mind.remember(START, "seed", "seeded", text, 5)
    later: list[tuple[str, int, Source, str | None]] = [
        *_ordinary(chance),
        *((text, importance, "seen", None) for text in hidden),
    ]
    times = [START + chance.random() * 10 * DAY for _ in later]
    for time, (text, weight, source, teller) in sorted(zip(times, later, strict=True)):
        if teller:
            told, news = f"{teller} told me: {text}", Quote("news", text)
            mind.remember(time, "conversation", source, told, weight, (), teller, quote=news)
        else:
            mind.remember(time, "observation", source, text, weight)
    return mind, [memory for memory in mind.stream.oldest_first() if memory.text in hidden]


def _ordinary(chance: random.Random) -> list[tuple[str, int, Source, str | None]]:
    """As (text, importance, source, teller)."""
    pick = chance.choice
    seen = [f"{pick(PEOPLE)} was {pick(_DOINGS)} at {pick(PLACES)}." for _ in range(14)]
    done = [f"I was {pick(_MY_DOINGS)} at {pick(PLACES)}." for _ in range(8)]
    return [
        *((text, 1, "seen", None) for text in seen),
        *((text, 3, "done", None) for text in done),
        *((news.format(pick(PEOPLE)), pick((3, 5)), "heard", pick(PEOPLE)) for news in _NEWS),
    ]
