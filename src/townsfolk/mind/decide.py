"""The one way in which an awake resident chooses: from what it remembers."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from operator import itemgetter

from townsfolk.mind.choice_prompt import LEAD, choice_prompt
from townsfolk.mind.decision import Decision
from townsfolk.mind.memory import Memory
from townsfolk.mind.memory.relevance import Searcher
from townsfolk.mind.memory.stakes import at_stake
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Question, Thought
from townsfolk.mind.voice import persona, reminders, within_budget
from townsfolk.models.base import Blank, Prompt

_RECALLED = 4
_BEYOND_DOUBT = 0.99
"""From these odds, asking again in the other order all but never changes the choice."""
_FAR_LESS_LIKELY = 1 / 2
"""An option with less than this share of the best one's odds is never drawn."""


@dataclass(frozen=True)
class Situation:
    kind: str
    text: str
    """What is before the resident, addressed to it."""
    question: str
    options: tuple[str, ...]
    """In a few words each. The last is taken if the model fails."""
    about: tuple[str, ...] = ()
    """The people, places and subjects in it. Each is a retrieval of its own."""
    given: tuple[Memory, ...] = ()
    """Memories that must be in the prompt."""
    where: Callable[[Memory], bool] = lambda _: True
    """Which others may be."""


async def decide(
    thought: Thought, situation: Situation, mind: Mind | None = None, *, reason: bool = False
) -> Decision:
    """With `reason`, it is asked for its words once it has chosen."""
    mind = mind or thought.mind
    memories = bearing_on(thought, mind, situation)
    decision = await choose(thought, mind, situation, memories)
    if reason and decision.by == "model":
        asked = _prompt(thought, mind, situation, decision.memories)
        blank = Blank("reason", f"{LEAD} {decision.choice}. My reason:", sentences=1)
        why = Question(replace(asked, task="reason", blanks=(blank,)), itemgetter("reason"), None)
        decision = replace(decision, reason=await thought.ask(why, mind))
    thought.decisions.append(decision)
    return decision


async def choose(
    thought: Thought, mind: Mind, situation: Situation, memories: Sequence[Memory]
) -> Decision:
    """From these memories and no others, the best first."""
    options, question = situation.options, f"{situation.text} {situation.question}".strip()
    asked = Decision(mind.name, thought.now, situation.kind, question, options, options[-1])
    answer = await thought.weigh(_prompt(thought, mind, situation, memories), mind)
    if answer.prompt is None:
        return replace(asked, by="fallback")
    choice, odds = answer.value["choice"], answer.odds.get("choice")
    seen = tuple(memories[: len(answer.prompt.memories)])
    if odds and min(odds.values()) < max(odds.values()) < _BEYOND_DOUBT:
        # A small model leans to the option that it read last, so both orders have an equal say.
        other_way = replace(situation, options=options[::-1])
        again = await thought.weigh(_prompt(thought, mind, other_way, seen), mind)
        odds = _mean(odds, again.odds.get("choice", odds))
    if odds:
        likely = {o: p for o, p in odds.items() if p >= _FAR_LESS_LIKELY * max(odds.values())}
        [choice] = mind.chance(thought.now, question).choices([*likely], [*likely.values()])
    return replace(asked, choice=choice, odds=odds, memories=seen, by="model")


def _mean(one: dict[str, float], other: dict[str, float]) -> dict[str, float]:
    """Geometric, since a leaning multiplies the odds."""
    product = {option: math.sqrt((p + 1e-9) * (other[option] + 1e-9)) for option, p in one.items()}
    return {option: p / sum(product.values()) for option, p in product.items()}


def _prompt(
    thought: Thought, mind: Mind, situation: Situation, memories: Sequence[Memory]
) -> Prompt:
    shown = reminders(memories, thought.now, mind.identity)
    question = f"{situation.text} {situation.question}".strip()
    return choice_prompt(situation.kind, persona(mind), shown, question, situation.options)


def bearing_on(thought: Thought, mind: Mind, situation: Situation) -> list[Memory]:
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
        lore = (mind.lore_on(query, thought.now, fits)[:1] for query in queries[:_RECALLED])
        found += dict.fromkeys(fact.memory for facts in lore for fact in facts)
    shown = within_budget([*situation.given, *found])
    thought.retrieved.update((mind.name, memory.id) for memory in shown)
    return shown
