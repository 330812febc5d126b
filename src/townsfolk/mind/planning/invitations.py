"""Telling an invitation from an errand, and deciding whether to accept it."""

from __future__ import annotations

from townsfolk.language.places import without_place
from townsfolk.mind.memory import Memory
from townsfolk.mind.planning.calendar import clashes
from townsfolk.mind.planning.outline import work_shift
from townsfolk.mind.state import Appointment, Mind
from townsfolk.mind.summary import more_of_persona
from townsfolk.mind.thought import Question, Thought
from townsfolk.mind.voice import recollections, within_budget
from townsfolk.models.base import Blank, Prompt


def occasion_in(mind: Mind, speaker: str, said: str) -> Question[tuple[str, bool]]:
    """What to call the occasion that was spoken of, and whether guests are wanted."""
    prompt = Prompt(
        task="occasion",
        system=(
            "Name the occasion in a few words, with whose it is. "
            "Then say whether it is a gathering for guests or a private errand."
        ),
        earlier=(
            (
                "Ruth Bell: Come to my harvest supper at the barn on Friday at 7pm!",
                "Occasion: Ruth Bell's harvest supper\nKind: gathering",
            ),
            (
                "Ned Cole: I must see the dentist tomorrow at 9am.",
                "Occasion: Ned Cole's dentist visit\nKind: errand",
            ),
            (
                "Ann Roy: I heard that Bill is giving a concert at the hall on June 3 at 8pm.",
                "Occasion: Bill's concert\nKind: gathering",
            ),
        ),
        text=f"{speaker}: {said}",
        blanks=(Blank("title", "Occasion:"), Blank("kind", "Kind:", ("gathering", "errand"))),
    )

    def read(answer: dict[str, str]) -> tuple[str, bool]:
        return without_place(answer["title"], mind.commons.atlas), answer["kind"] == "gathering"

    return Question(prompt, read, (f"{speaker}'s appointment", False), reusable=True)


async def accepts(
    thought: Thought,
    mind: Mind,
    inviter: str,
    said: str,
    occasion: Appointment,
    regard: list[Memory],
) -> bool:
    if clashes(mind, occasion):
        return False
    me, them = mind.identity.first_name, inviter
    shift = work_shift(mind, occasion.start)
    working = shift is not None and shift[0] <= occasion.start and shift[1] >= occasion.end
    memories = within_budget([*regard[:1], *more_of_persona(thought, mind, said)])
    known = " ".join(recollections(memories, thought.now, mind.identity))
    prompt = Prompt(
        task="invitation",
        system="Say whether this person would accept the invitation: yes or no.",
        earlier=(
            (
                "Ruth: Warm and curious. Remembers: Ned is a good friend.\n"
                'Ned says: "Come to my picnic on Sunday."\n'
                "Ned invites Ruth to a picnic. Ruth is free then.",
                "yes",
            ),
            (
                "Ned: Sour and solitary. Remembers: You cannot stand Bill.\n"
                'Bill says: "Join us at the dance tonight!"\n'
                "Bill invites Ned to a dance. Ned is free then.",
                "no",
            ),
            (
                'Bill: Quiet and practical.\nAnn says: "There is a concert at the hall at 8pm."\n'
                "Ann invites Bill to a concert. Bill is free then.",
                "yes",
            ),
            (
                'Ann: Dutiful.\nTim says: "We play cards at noon."\n'
                "Tim invites Ann to a card game. Ann has to work then.",
                "no",
            ),
        ),
        text=(
            f"{me}: {mind.identity.persona_shown}{f' Remembers: {known}' if known else ''}"
            f'\n{them} says: "{said}"'
            f"\n{them} invites {me} to {occasion.title}. "
            f"{me} {'has to work' if working else 'is free'} then."
        ),
        blanks=(Blank("accepts", choices=("yes", "no")),),
    )
    return await thought.ask(Question(prompt, lambda a: a["accepts"] == "yes", False), mind)
