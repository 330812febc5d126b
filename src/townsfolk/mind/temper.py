"""Temper. Left to itself a model makes everyone pleasant, so manners are set before it speaks."""

from __future__ import annotations

from dataclasses import dataclass

from townsfolk.mind.identity import Identity
from townsfolk.mind.thought import Question, Thought, choice
from townsfolk.models.base import Blank


@dataclass(frozen=True)
class Manners:
    """A direction, and first words for a model that follows those and nothing else."""

    direction: str = ""
    greetings: tuple[str, ...] = ("Hi {}.", "Hey {}.", "Ah, {}.", "Hello, {}.")
    retorts: tuple[str, ...] = ("",)
    accepting: str = "Yes, I'll"
    declining: str = "No, I"
    knowing: tuple[str, ...] = ("Yes, I heard. I", "So I've heard. It", "Oh, I know. I")
    partings: tuple[str, ...] = (
        "Well, I should get",
        "Anyway, I need to get",
        "Right, I'd better",
        "I'll leave you to",
    )


MANNERS = {
    "friendly": Manners(),
    "quiet": Manners(
        "You use few words.", greetings=("Hello, {}.", "Oh, {}."), retorts=("I see.", "Oh.", "")
    ),
    "blunt": Manners(
        "You are blunt, and flatter nobody.",
        greetings=("{}.", "Listen, {}.", "Right, {}."),
        retorts=("Frankly, I", "Hm. I doubt", "If you ask me,"),
        accepting="Fine, I'll",
        knowing=("I know that already. I", "Old news. I"),
        partings=("I've got work to", "That's enough. I"),
    ),
    "rude": Manners(
        "You are rude, impatient and scornful. You never praise or thank anyone.",
        greetings=("Oi, {}.", "Oh, it's you, {}.", "Shut up and listen, {}."),
        retorts=("Who cares? I'm sick of", "What a waste of", "Spare me. Nobody", "Ugh, I hate"),
        accepting="Fine, I'll come, but don't",
        declining="No, I can't stand",
        knowing=("I know, I'm not deaf. Stop", "Old news. I'm sick of"),
        partings=("Now get out of", "Stop wasting", "I've had enough of"),
    ),
}


async def temper_of(thought: Thought) -> str:
    return await thought.ask(_temper(thought.mind.identity))


def _temper(identity: Identity) -> Question[str]:
    system = "Say how this person treats others: friendly, quiet, blunt or rude."
    examples = {
        "A dressmaker. Warm and curious.": "friendly",
        "Sour, quarrelsome, insulting. Ned is a cook who loves his food.": "rude",
        "Organized, logical, thoughtful. Ann is a clerk.": "friendly",
        "A shy farmhand who keeps to himself.": "quiet",
        "The vet. Brusque and plain-spoken; she never flatters.": "blunt",
        "A bad-tempered old miser who sneers at everyone.": "rude",
        "Ambitious, driven, restless. Tim is a builder.": "friendly",
    }
    blank = Blank("temper", choices=tuple(MANNERS))
    return choice(
        "temper", system, examples, identity.persona_shown or identity.name, blank, "friendly"
    )
