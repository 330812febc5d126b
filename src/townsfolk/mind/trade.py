"""An awake resident's look at its affairs, when they have changed: carry on, or run an errand."""

from __future__ import annotations

from townsfolk.language.grammar import as_you
from townsfolk.mind.details import Errands
from townsfolk.mind.plan import Entry
from townsfolk.mind.planning.day_plan import remember_plan
from townsfolk.mind.thought import Landing, Outcome, Question, Thought
from townsfolk.models.base import Blank, Prompt
from townsfolk.world.clock import MINUTE

_ERRAND = 25 * MINUTE


async def reckon(thought: Thought) -> Outcome:
    mind, details = thought.mind, Errands.of(thought.details)
    places, carry_on = details.errands, details.doing
    prompt = Prompt(
        task="reckon",
        system="Choose what to do next. Needs, debts and your aim come before idling.",
        earlier=(
            (
                "You have 0 milk and 30 florins.\n- buying milk from Ann Roy\n- resting",
                "buying milk from Ann Roy",
            ),
            ("You have 9 milk and 2 florins.\n- buying silk from Ned Cole\n- sewing", "sewing"),
        ),
        text="\n".join(
            [
                f"{mind.identity.goal} {as_you(details.holding)}".strip(),
                *(f"- {activity}" for activity in (*places, carry_on)),
            ]
        ),
        blanks=(Blank("next", choices=tuple(dict.fromkeys((*places, carry_on)))),),
    )
    chosen = await thought.ask(Question(prompt, lambda answer: answer["next"], carry_on))
    aims = mind.identity.aims
    grounds = [memory.id for memory in thought.recall(chosen, 1, lambda m: m.text in aims)]

    def land(at: Landing) -> None:
        if chosen in places:
            entry = Entry(at.now, at.now + _ERRAND, chosen, places[chosen], importance=3)
            at.mind.revise(remember_plan(at.mind, entry, at.now, grounds))
            # The errands that it passed over for this one are still to be weighed.
            weighed = (a for a in at.mind.state.reckoned if a == chosen or a not in places)
            at.mind.change(reckoned=tuple(weighed))

    return land
