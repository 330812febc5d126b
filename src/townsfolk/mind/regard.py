"""What one resident thinks of another: its stance in the books, and the memories behind it."""

from __future__ import annotations

from townsfolk.mind.identity import Identity
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Question, Thought, choice
from townsfolk.mind.voice import is_withheld, recollections, within_budget
from townsfolk.models.base import Blank
from townsfolk.society.standing import Stance

FEELS = {
    "warm": "You are fond of {}.",
    "neutral": "",
    "wary": "You do not trust {}.",
    "cold": "You are angry with {}.",
    "hostile": "You hate {}.",
}


async def regard_for(
    thought: Thought, mind: Mind, other: Identity, stance: Stance, count: int
) -> tuple[Stance, list[Memory]]:
    """A view for which it would avoid someone makes it wary, if the books had it neutral."""
    memories = _views(thought, mind, other, count)
    views = [memory for memory in memories if memory.kind != "conversation"]
    shown = recollections(views[:1], thought.now, mind.identity)
    if stance == "neutral" and shown:
        sight = f"You see {other.first_name}. {shown[0]}"
        stance = "wary" if await thought.ask(_meeting(sight), mind) == "avoid" else stance
    return stance, memories


def _views(thought: Thought, mind: Mind, other: Identity, count: int) -> list[Memory]:
    """Settled views come first, or one pleasant chat would bury an old grudge."""

    def recall(most: int, *kinds: str) -> list[Memory]:
        def fits(m: Memory) -> bool:
            return m.kind in kinds and other.is_named_in(m.text) and not is_withheld(m)

        return thought.recall(f"how I feel about {other.name}", most, fits, mind)

    # Seeds rank ever lower, so a search for one that is not there would read the whole stream.
    found = recall(1, "seed") if any(other.is_named_in(m.text) for m in mind.seeds()) else []
    if len(found) < count:
        found += recall(count - len(found), "reflection", "conversation")
    return within_budget(found)


def _meeting(sight: str) -> Question[str]:
    system = "You see someone. Say whether you talk to them or avoid them."
    examples = {
        "You see Ned. Ned is a good friend.": "talk",
        "You see Bill. You cannot stand Bill.": "avoid",
        "You see Ann. Ann is a regular customer.": "talk",
        "You see Tim. You think Tim is a bore and a liar.": "avoid",
        "You see Meg. Meg is your housemate.": "talk",
        "You see Ruth. Ruth told you: Ruth has sold her boat.": "talk",
    }
    blank = Blank("choice", choices=("talk", "avoid"))
    return choice("approach", system, examples, sight, blank, "avoid")
