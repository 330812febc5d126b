"""What the model is asked about a new town. Each question is narrow, and follows examples."""

from __future__ import annotations

import re
from collections.abc import Collection

from townsfolk.language.names import invents_a_name
from townsfolk.language.periods import without_periods
from townsfolk.mind.answers import UnusableAnswerError, statement
from townsfolk.mind.thought import Question
from townsfolk.models.base import Blank, Prompt

_MINE, _SHIP = "a silver mining camp in the Andes", "a cruise ship stuck in port"
_EXAMPLE_NAMES = re.compile(r"\b(?:Andes|Quispe|Mamani|Cerro Blanco|Aurora Star)\b")
_RANK = re.compile(r"(?i)^(?:brother|sister|father|mother|captain|lord|lady|sir|dr|mrs?|ms)\.? ")
_LONG_AGO = "Last year"
_THINGS = ("furniture", "equipment", "tool")
# Families are the rules' to give.
_SOMEONE_ELSE = re.compile(
    r"\b(?:I|[Yy]ou|wife|husband|sons?|daughters?|sisters?|brothers?|father|mother|family)\b"
)


def _prompt(task: str, system: str, text: str, *blanks: Blank, **examples: str) -> Prompt:
    earlier = tuple(examples.items())
    return Prompt(f"invent_{task}", system, text, blanks, earlier, temperature=0.5)


def _title(value: str) -> str:
    """A proper name, as it would stand on a sign."""
    name = re.sub(r"(?i)^(?:the|an?) ", "", value.replace("/", " ").strip(" .\"'"))
    if not name or len(name.split()) > 5 or len(name) > 50 or ":" in name:
        raise UnusableAnswerError
    return " ".join(word[0].upper() + word[1:] for word in name.split())


def _noun(value: str) -> str:
    return _title(value).lower()


def _is_dated(text: str) -> bool:
    """Other than by the words with which a shared past must begin."""
    text = text.removeprefix(_LONG_AGO)
    return without_periods(text).split() != text.split()


def _about_them(value: str, known: str) -> str:
    """A sentence that brings in nobody new, and that makes no appointment by accident."""
    if invents_a_name(value, known) or _is_dated(value) or _SOMEONE_ELSE.search(value):
        raise UnusableAnswerError
    return statement(value)


def town_name(about: str) -> Question[str]:
    prompt = _prompt(
        "town",
        "Invent a short proper name for the setting of a story.",
        f"Setting: {about}",
        Blank("name", "Name:"),
        **{f"Setting: {_MINE}": "Name: Cerro Blanco", f"Setting: {_SHIP}": "Name: Aurora Star"},
    )
    return Question(prompt, lambda answer: _title(answer["name"]), "Newtown")


def place_name(about: str, purpose: str, taken: Collection[str], default: str) -> Question[str]:
    def read(answer: dict[str, str]) -> str:
        name = _title(answer["place"])
        if name.casefold() in {"outdoors", *(other.casefold() for other in taken)}:
            raise UnusableAnswerError
        return name

    prompt = _prompt(
        "place",
        "Name one place that belongs in the setting, in two or three words.",
        f"Setting: {about}\nA place {purpose}",
        Blank("place", "Place:"),
        **{
            f"Setting: {_MINE}\nA place where people eat and drink": "Place: Miners' Canteen",
            f"Setting: {_SHIP}\nA place where the main work is done": "Place: Engine Room",
            f"Setting: {_MINE}\nA place where people get supplies": "Place: Company Store",
            f"Setting: {_SHIP}\nA place where people stroll": "Place: Sun Deck",
        },
    )
    return Question(prompt, read, default)


def place_details(place: str, purpose: str) -> Question[tuple[str, list[str], list[str]]]:
    """What people do there, the things in it, and the jobs.

    The setting is left out: told of a fishing village, a small model puts nets in the cafe.
    """

    def read(answer: dict[str, str]) -> tuple[str, list[str], list[str]]:
        things = dict.fromkeys(_noun(answer[kind]) for kind in _THINGS)
        jobs = [_noun(answer["chief"]), _noun(answer["helper"])]
        return answer["use"].rstrip("."), list(things), jobs

    prompt = _prompt(
        "details",
        "Say what people do in a place, three objects in it, and two jobs.",
        f"{place}, a place {purpose}",
        Blank("use", "People come for:"),
        *(Blank(kind, f"{kind.capitalize()}:") for kind in _THINGS),
        Blank("chief", "Senior job:"),
        Blank("helper", "Junior job:"),
        **{
            "Assay Office, a place where ore is sold": "People come for: weighing and selling ore\n"
            "Furniture: counter\nEquipment: furnace\nTool: scales\n"
            "Senior job: assayer\nJunior job: clerk",
            "Laundry, a place where clothes are washed": "People come for: washing and mending\n"
            "Furniture: linen shelf\nEquipment: steam press\nTool: iron\n"
            "Senior job: tailor\nJunior job: launderer",
        },
    )
    return Question(prompt, read, ("", ["table"], ["keeper", "assistant"]))


def name(about: str, kind: str, taken: Collection[str], default: str) -> Question[str]:
    """One word of a name. `kind` is "woman's first name", "man's first name" or "family name"."""

    def read(answer: dict[str, str]) -> str:
        word = _title(_RANK.sub("", answer["name"])).split()[-1 if kind == "family name" else 0]
        # Alexander and Alexandra would be taken for each other.
        if word[:4] in {other[:4] for other in taken} or _EXAMPLE_NAMES.search(word):
            raise UnusableAnswerError
        return word

    prompt = _prompt(
        "name",
        "Give one name that suits the time and place of a story.",
        f"Setting: {about}\nA {kind}",
        Blank("name", f"{kind.capitalize()}:"),
        **{
            f"Setting: {_MINE}\nA family name": "Family name: Quispe",
            "Setting: a Viking farm\nA woman's first name": "Woman's first name: Sigrid",
            "Setting: a bakery in Naples\nA man's first name": "Man's first name: Gennaro",
        },
    )
    return Question(prompt, read, default)


def character(
    about: str, first: str, facts: str, known: str, opening: str
) -> Question[tuple[str, str]]:
    """A sentence for the persona, and a goal."""

    def read(answer: dict[str, str]) -> tuple[str, str]:
        return _about_them(answer["life"], known), _about_them(answer["goal"], known)

    prompt = _prompt(
        "character",
        "Write how the setting touches this person's daily life, then what they want. "
        "One short, concrete sentence each. Name nobody else.",
        f"Setting: {about}\n{facts}",
        Blank("life", "Life: ", sentences=1, start=f"{opening} {first}"),
        Blank("goal", "Goal: ", sentences=1, start=f"{first} wants to"),
        **{
            f"Setting: {_MINE}\nInes Quispe, 44, is a clerk at the Assay Office. She is strict and "
            "fair.": "Life: At work Ines weighs every sack twice, as the ore gets poorer.\n"
            "Goal: Ines wants to prove that the company is underpaying the miners.",
            f"Setting: {_SHIP}\nTeo Marsh, 27, is a tailor at the Laundry. He is shy and "
            "careful.": "Life: These days Teo gets no wages, and mends coats for "
            "tips.\nGoal: Teo wants to save enough for a ticket home.",
        },
    )
    return Question(prompt, read, ("", ""))


def shared_past(about: str, deed: str, facts: str, known: str) -> Question[str]:
    """Why two people stand as they do. Both will remember it in the same words."""

    prompt = _prompt(
        "tie",
        "Tell in one short sentence what happened between two people. Use both first names.",
        f"Setting: {about}\n{facts} Why?",
        Blank("reason", sentences=1, start=f"{_LONG_AGO} {deed}"),
        **{
            f"Setting: {_MINE}\nInes the clerk and Raul the miner have fallen out. Why?": (
                "Last year Ines accused Raul of hiding a nugget in his boot."
            ),
            f"Setting: {_SHIP}\nTeo the tailor and Gwen the cook are close friends. Why?": (
                "Last year Teo helped Gwen hide a stray cat from the captain."
            ),
            f"Setting: {_MINE}\nRaul the miner and Pia the driver are rivals. Why?": (
                "Last year Raul beat Pia to the foreman's job."
            ),
        },
    )
    return Question(prompt, lambda answer: _about_them(answer["reason"], known), "")


def concern(about: str) -> Question[str]:
    """What the town might hold a meeting about."""
    prompt = _prompt(
        "concern",
        "Say in three to five words what the people in this setting most need to discuss.",
        f"Setting: {about}",
        Blank("concern", "A meeting about"),
        **{
            f"Setting: {_MINE}": "A meeting about the miners' wages",
            f"Setting: {_SHIP}": "A meeting about getting everyone home",
        },
    )

    def read(answer: dict[str, str]) -> str:
        if _is_dated(answer["concern"]):
            raise UnusableAnswerError
        return answer["concern"].rstrip(".").partition(" and ")[0]

    return Question(prompt, read, "the year ahead")
