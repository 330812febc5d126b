"""A survey's closed question: a choice, a point on a scale, or a number."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime

from townsfolk.language.sentences import sentences
from townsfolk.mind.interview.questions import Asked
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Question
from townsfolk.mind.voice import recollections
from townsfolk.models.base import Blank, Prompt
from townsfolk.text import as_sentence
from townsfolk.world.clock import say_clock, say_date


def closed_question(
    mind: Mind, now: datetime, asked: Asked, memories: Sequence[Memory]
) -> Question[str | None]:
    """All of a resident's questions open alike, so that a prompt cache holds who it is."""
    traits = _traits(mind)
    remembered = recollections(memories, now, mind.identity, addressed=False)
    # A small model overlooks a trait or a memory unless its answer begins by quoting it.
    query = f"{asked.question} {', '.join(asked.choices)}"
    nearest = [
        max(known, key=lambda text: mind.likeness(text, query))
        for known in (sentences(mind.identity.persona_recalled), (*traits, *remembered))
        if known
    ]
    lead = _lead(" ".join(dict.fromkeys([*remembered, *nearest])))
    who = f"{' '.join(traits)}\nIt is {say_clock(now)} on {say_date(now)}."
    prompt = Prompt(
        task="interview",
        system="Read about a person, and give the answer that is true of them.",
        earlier=_EXAMPLES,
        text=_put(who, asked.question, asked.offer),
        blanks=(
            Blank("answer", lead, asked.choices)
            if asked.choices
            else Blank("answer", f'{lead} "', sentences=1, number=True),
        ),
    )
    return Question(prompt, lambda values: values["answer"], None)


def _traits(mind: Mind) -> list[str]:
    me = mind.identity
    written = (me.persona_shown, me.habits)
    return [
        f"{me.name}." if me.age is None else f"{me.name} is {me.age} years old.",
        *([f"Works at {me.work}."] if me.work else []),
        *([] if me.name in me.home else [f"Lives at {me.home}."]),
        *(as_sentence(one) for text in (*written, mind.state.summary) for one in sentences(text)),
    ]


def _put(who: str, question: str, offer: str) -> str:
    return f"{who}\nQuestion: {question} ({offer})"


def _lead(known: str) -> str:
    return f"We know this: {known} So the answer is:"


_DOGS, _SEWS = "Pets: is afraid of dogs.", "Works at Dress Shop."
_SINGS, _BOOKS = "Music: sings all day.", "Has not opened a book in years."
_WINE, _SONS = "Has a glass of wine on her birthday.", "Has twin sons."
_RUTH = f"Ruth Bell is 58 years old. {_SEWS} {_DOGS}"
_NED = f"Ned Cole is 27 years old. {_SINGS} {_BOOKS}"
_JOY = f"Joy Lamb is 45 years old. {_WINE} {_SONS}"
_PIES = "I was eating lunch at Bell Inn. Ann Roy told me: The pies at Bell Inn have won a prize."
_ICE = "It was announced: Ice has caused three crashes on the hill road."
# Most say no, against a small model's leaning to yes.
_EXAMPLES = tuple(
    (asked, f"{_lead(known)} {answer}")
    for asked, known, answer in (
        (_put(_RUTH, "What is your trade?", "building / clothing / banking"), _SEWS, "clothing"),
        (_put(_JOY, "How many children have you?", "one number"), _SONS, '"2"'),
        (_put(_NED, "Are you musical?", "yes / no"), _SINGS, "yes"),
        (_put(_NED, "Are you a bookworm?", "no / yes"), _BOOKS, "no"),
        (_put(_JOY, "Do you drink heavily or lightly?", "heavily / lightly"), _WINE, "lightly"),
        (_put(_NED, "What do you think of Bell Inn?", "poor / fair / good"), _PIES, "good"),
        (_put(_JOY, "How do you feel about driving?", "confident / wary / scared"), _ICE, "scared"),
        (_put(_NED, "How much do you read?", "a lot / a little / never"), _BOOKS, "never"),
        (_put(_RUTH, "Would you like a puppy?", "yes / no"), _DOGS, "no"),
        (_put(_JOY, "Do you drink a lot?", "yes / no"), _WINE, "no"),
    )
)
