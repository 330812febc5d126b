"""Temper. Left to itself a model makes everyone pleasant, so manners are set before it speaks."""

from __future__ import annotations

from townsfolk.mind.identity import Identity
from townsfolk.mind.thought import Question, Thought, choice
from townsfolk.models.base import Blank

MANNERS = {
    "friendly": "",
    "quiet": "You use few words.",
    "blunt": "You are blunt, and flatter nobody.",
    "rude": "You are rude, impatient and scornful. You never praise or thank anyone.",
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
