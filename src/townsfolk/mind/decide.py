"""The one way in which an awake resident chooses: from what it remembers."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain, zip_longest

from townsfolk.mind.decision import Decision
from townsfolk.mind.memory import Memory
from townsfolk.mind.memory.relevance import Searcher
from townsfolk.mind.memory.stakes import at_stake
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Question, Thought
from townsfolk.mind.voice import persona, recollections, within_budget
from townsfolk.models.base import Blank, Prompt

_RECALLED = 4
_FAR_LESS_LIKELY = 1 / 3
"""An option with less than this share of the best one's odds is never drawn."""


@dataclass(frozen=True)
class Situation:
    kind: str
    text: str
    """What is before the resident, addressed to it."""
    question: str
    options: tuple[str, ...]
    """Each finishes `lead`. The last is taken if the model fails."""
    about: tuple[str, ...] = ()
    """The people, places and subjects in it. Each is a retrieval of its own."""
    given: tuple[Memory, ...] = ()
    """Memories that must be in the prompt."""
    where: Callable[[Memory], bool] = lambda _: True
    """Which others may be."""
    lead: str = "I"
    """The words that each option continues."""


async def decide(
    thought: Thought, situation: Situation, mind: Mind | None = None, *, reason: bool = False
) -> Decision:
    mind, options = mind or thought.mind, situation.options
    memories = _bearing_on(thought, mind, situation)
    question = f"{situation.text} {situation.question}".strip()
    shown = recollections(memories, thought.now, mind.identity)
    prompt = Prompt(
        task=situation.kind,
        system=persona(mind),
        text="\n".join(
            [*(["You remember:"] if shown else []), *(f"- {text}" for text in shown), question]
        ),
        blanks=(Blank("choice", situation.lead, options, odds=True),),
        memories=shown,
    )
    answer = await thought.weigh(prompt, mind)
    choice, odds = answer.value.get("choice", options[-1]), answer.odds.get("choice")
    if odds:
        likely = {o: p for o, p in odds.items() if p >= _FAR_LESS_LIKELY * max(odds.values())}
        [choice] = mind.chance(thought.now, question).choices([*likely], [*likely.values()])
    words = None
    if reason:
        blank = Blank("reason", f"{situation.lead} {choice}, because", sentences=1)
        why = Prompt("reason", prompt.system, prompt.text, (blank,), memories=shown)
        words = await thought.ask(Question(why, lambda a: a["reason"], None), mind)
    seen = memories[: len(answer.prompt.memories)] if answer.prompt else []
    asked = mind.name, thought.now, situation.kind, question, options
    decision = Decision(
        *asked, choice, odds, tuple(seen), words, "model" if answer.prompt else "fallback"
    )
    thought.decisions.append(decision)
    return decision


def _bearing_on(thought: Thought, mind: Mind, situation: Situation) -> list[Memory]:
    commons, known = mind.commons, persona(mind)

    def fits(memory: Memory) -> bool:
        unseen = memory.text not in known and memory not in situation.given
        open_to_it = not memory.confidence and memory.source != "planned"
        return unseen and open_to_it and situation.where(memory)

    queries = [*dict.fromkeys(filter(None, situation.about))] or [situation.text]
    if commons.own.scoring or commons.settings.retrieval.method == "paper":
        each = [thought.recall(query, _RECALLED, fits, mind) for query in queries]
        in_turn = dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*each))))
        found = [*in_turn][: max(_RECALLED, len(queries))]
    else:
        proper = commons.residents, commons.players, commons.atlas.places
        names = [query for query in queries if any(query in some for some in proper)]
        subjects = [query for query in queries if query not in names]
        searcher = Searcher(commons.embed, commons.settings.language)
        found = at_stake(mind.stream, names, subjects, thought.now, searcher, fits, _RECALLED)
    shown = within_budget([*situation.given, *found])
    thought.retrieved.update((mind.name, memory.id) for memory in shown)
    return shown
