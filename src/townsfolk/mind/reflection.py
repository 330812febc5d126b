"""Reflection: from recent memories to questions, and from each question to an insight.

The paper shows the model 100 memories and asks what to reflect on. Here they are first sorted by
subject, since a small model finds no pattern that is spread thinly over so many.
"""

from __future__ import annotations

import asyncio
import itertools
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from townsfolk.language.places import named_places
from townsfolk.mind import answers
from townsfolk.mind.importance import MAJOR, NOTABLE, ROUTINE, importance_of
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind
from townsfolk.mind.summary import summarise
from townsfolk.mind.thought import Landing, Outcome, Question, Thought
from townsfolk.mind.voice import persona, within_budget
from townsfolk.models.base import Blank, Prompt

RECENT, QUESTIONS, SHOWN = 100, 3, 6
MAX_NEW_GOALS = 2
_LOOKED_OVER = 400
# The cosines from which two sentences are on one subject, and say the same thing.
_RELATED, _SAME = 0.33, 0.85


@dataclass(frozen=True)
class Insight:
    question: str
    text: str = ""
    importance: int = 0
    evidence: tuple[int, ...] = ()


async def reflect(thought: Thought) -> Outcome:
    mind = thought.mind
    drawn = await asyncio.gather(*(_draw_insight(thought, *one) for one in _subjects(mind)))
    insights: list[Insight] = []
    for insight in (insight for insight in drawn if insight.text):
        if all(mind.likeness(insight.text, kept.text) < _SAME for kept in insights):
            insights.append(insight)
    spur = max(insights, key=lambda insight: insight.importance, default=None)
    goal, summary = await asyncio.gather(
        _new_goal(thought, spur), summarise(thought, [insight.text for insight in insights])
    )

    def land(at: Landing) -> None:
        for insight in insights:
            memory = at.mind.remember(
                at.now, "reflection", "inferred", insight.text, insight.importance, insight.evidence
            )
            if goal and insight is spur:
                at.mind.remember(at.now, "plan", "inferred", goal, insight.importance, [memory.id])
                adopt_goal(at, goal)
        unreflected = at.mind.state.unreflected - mind.state.unreflected
        at.mind.change(unreflected=unreflected, summary=summary)
        at.events.append(("reflection", {"questions": [insight.question for insight in drawn]}))

    return land


def adopt_goal(at: Landing, goal: str) -> None:
    others = (held for held in at.mind.state.new_goals if held != goal)
    at.mind.change(new_goals=(*others, goal)[-MAX_NEW_GOALS:])
    at.events.append(("goal", {"goal": goal}))


def _subjects(mind: Mind) -> list[tuple[str, list[Memory]]]:
    """The people, places and pursuits on which most has gathered. A pursuit has no name yet."""
    weights, names = _undigested(mind), mind.commons.names
    named: defaultdict[str, list[Memory]] = defaultdict(list)
    nameless = []
    for memory in weights:
        people = [name for name in names.named_in(memory.news) if name != mind.name]
        places = named_places(memory.news, mind.commons.atlas.suggested_by(memory.news))
        for name in (*people, *(p.name for p in places if p.name != mind.identity.home)):
            named[name].append(memory)
        # A name outweighs all else in an embedding, and would hide what memories have in common.
        nameless += [] if people else [memory]
    vectors = np.array([mind.stream.vector(memory) for memory in nameless])
    alike = ([*itertools.compress(nameless, (vectors @ v).round(3) >= _RELATED)] for v in vectors)
    groups = [*named.items(), *(("", group) for group in alike)]
    found: list[tuple[str, list[Memory]]] = []
    while len(found) < QUESTIONS and weights:
        left = ((name, [m for m in group if m in weights][:SHOWN]) for name, group in groups)
        # Of two that weigh much the same, the one with a name is the clearer subject.
        name, best = max(left, key=lambda g: sum(weights[m] for m in g[1]) * (1 + 0.2 * bool(g[0])))
        found.append((name, best))
        weights = {m: weight for m, weight in weights.items() if m not in best + named[name]}
    return found


def _undigested(mind: Mind) -> dict[Memory, float]:
    """The recent memories that no insight rests on yet, with the most to learn from first."""
    latest, known = [*itertools.islice(mind.stream.newest_first(), _LOOKED_OVER)], persona(mind)
    cited = {id for memory in latest if memory.kind == "reflection" for id in memory.evidence}
    read = {passage for source in mind.identity.sources for passage in source.passages}
    lived = (m for m in latest if m.kind not in ("plan", "reflection") and not m.confidence)
    new = [m for m in lived if m.id not in cited and m.text not in known and m.text not in read]
    return {memory: _weight(memory) for memory in sorted(new, key=_weight, reverse=True)[:RECENT]}


def _weight(memory: Memory) -> float:
    """One's own experience teaches more than hearsay or an old fact, and routine teaches least."""
    if memory.source in ("done", "summarised") and memory.importance <= ROUTINE:
        return 1
    return memory.importance * (0.4 if memory.source == "heard" or memory.kind == "seed" else 1)


async def _draw_insight(thought: Thought, name: str, recent: list[Memory]) -> Insight:
    mind = thought.mind
    subject = name or await thought.ask(_subject(recent[:3]))
    question = f"What have I learned about {subject}?"
    earlier = thought.recall(
        question,
        1,
        lambda m: m.kind != "plan" and m.importance > NOTABLE and m not in recent,
        bearing=_RELATED,
    )
    memories = within_budget([*recent, *earlier])
    thought.retrieved.update((mind.name, memory.id) for memory in memories)
    # Memories may name their owner, who would otherwise pass judgement on itself as on a stranger.
    owner = mind.name if any(mind.identity.is_named_in(m.text) for m in memories) else ""
    text = await thought.ask(_insight(subject, sorted(memories, key=lambda m: m.id), owner))
    same = mind.stream.near(mind.commons.embed(text), _SAME) if text else ()
    if not text or any(memory.kind == "reflection" for memory in same):
        return Insight(question)
    # It stands for all of them, and so outweighs any small one.
    importance = max(NOTABLE + 1, await thought.ask(importance_of(text)))
    return Insight(question, text, importance, tuple(memory.id for memory in memories))


def _subject(memories: list[Memory]) -> Question[str]:
    lines = tuple(f"- {memory.text}" for memory in memories)
    prompt = Prompt(
        task="reflection_questions",
        system="Name, in one to three words, the one subject that these memories share.",
        earlier=(
            (
                "- I was hemming a gown at home.\n- I pricked my finger on a needle.",
                "What have I learned about sewing",
            ),
        ),
        text="\n".join(lines),
        blanks=(Blank("subject", "What have I learned about"),),
        memories=lines[1:],
    )
    return Question(prompt, lambda answer: answer["subject"].rstrip("?"), "my days")


def _insight(subject: str, memories: list[Memory], owner: str) -> Question[str]:
    """Asked for an opinion alone, a small model hedges, and no choice is moved by it."""
    lines = tuple(f"- {memory.text}" for memory in memories)
    prompt = Prompt(
        task="insight",
        system=(
            "Give your blunt verdict, by what most of your memories show, and ignore an exception. "
            "Then say what you will do about it. Under ten words each, and invent nothing."
        ),
        earlier=(
            (
                "- Joan read my letter.\n- Joan has a nice laugh.\n- Joan knew my news before I "
                "told it.\nWhat have I learned about Joan?",
                "Verdict: Joan is a snoop who cannot be trusted.\n"
                "From now on: I will never tell her anything.",
            ),
            (
                "- I sewed until late, humming.\n- I pricked my thumb.\n- A lady admired my hem."
                "\nWhat have I learned about sewing?",
                "Verdict: I love sewing and am good at it.\n"
                "From now on: I will take every chance to sew.",
            ),
            (
                "- Carl has a cart.\n- Carl was eating a pear.\nWhat have I learned about Carl?",
                "Verdict: Carl leads an ordinary life.\nFrom now on: I will greet him as usual.",
            ),
        ),
        text="\n".join(
            [*lines, f"{owner and f'I am {owner}. '}What have I learned about {subject}?"]
        ),
        blanks=(
            Blank("insight", "Verdict:", sentences=1),
            Blank("resolve", "From now on:", sentences=1),
        ),
        temperature=0.2,
        memories=lines[1:],
    )

    def read(answer: dict[str, str]) -> str:
        return " ".join(dict.fromkeys(map(answers.statement, answer.values())))

    return Question(prompt, read, "")


async def _new_goal(thought: Thought, insight: Insight | None) -> str:
    if insight is None or insight.importance < MAJOR:
        return ""
    mind = thought.mind
    prompt = Prompt(
        task="goal",
        system="Say, in a few words, one thing that you now want to do in the coming days.",
        earlier=(("I am never satisfied with my sewing.", "I want to master a new stitch"),),
        text=insight.text,
        blanks=(Blank("goal", "I want to"),),
        temperature=0.5,
    )
    goal = await thought.ask(
        Question(prompt, lambda answer: answers.statement(f"I want to {answer['goal']}"), "")
    )
    held = filter(None, (mind.identity.goal, *mind.state.new_goals))
    return goal if goal and all(mind.likeness(goal, old) < 0.7 for old in held) else ""
