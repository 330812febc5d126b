"""Reflection: from recent memories to questions, and from each question to an insight."""

from __future__ import annotations

import asyncio
import itertools
from dataclasses import dataclass
from datetime import datetime

from townsfolk.language.grammar import as_you
from townsfolk.language.names import invents_a_name
from townsfolk.mind import answers
from townsfolk.mind.importance import MAJOR, importance_of
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind
from townsfolk.mind.summary import summarise
from townsfolk.mind.thought import BEARS_ON, Landing, Outcome, Question, Thought
from townsfolk.mind.voice import recollections, within_budget
from townsfolk.models.base import Blank, Prompt

RECENT, SHOWN = 100, 6
MAX_NEW_GOALS = 2
_SAME = 0.85
"""The cosine above which two sentences say the same thing."""


@dataclass(frozen=True)
class Insight:
    text: str
    importance: int
    evidence: tuple[int, ...]


async def reflect(thought: Thought) -> Outcome:
    mind = thought.mind
    questions = await thought.ask(_questions(mind, thought.now, _salient(mind)))
    drawn = await asyncio.gather(*(_draw_insight(thought, question) for question in questions))
    insights: list[Insight] = []
    for insight in filter(None, drawn):
        if all(mind.likeness(insight.text, kept.text) < _SAME for kept in insights):
            insights.append(insight)
    spur = max(insights, key=lambda insight: insight.importance, default=None)
    goal = await thought.ask(_goal(mind, spur)) if spur and spur.importance >= MAJOR else None
    summary = await summarise(thought, [insight.text for insight in insights])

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
        at.events.append(("reflection", {"questions": questions}))

    return land


def adopt_goal(at: Landing, goal: str) -> None:
    at.mind.change(new_goals=(*at.mind.state.new_goals, goal)[-MAX_NEW_GOALS:])
    at.events.append(("goal", {"goal": goal}))


async def _draw_insight(thought: Thought, question: str) -> Insight | None:
    mind = thought.mind
    # A recent memory on another subject ranks high, and a small model blends it in.
    found = thought.recall(question, where=lambda m: m.kind != "plan", bearing=BEARS_ON)
    memories = within_budget(found)
    if not memories:
        return None
    text = await thought.ask(_insight(mind, thought.now, question, memories))
    if text is None:
        return None
    vector = mind.commons.embed(text)
    if any(memory.kind == "reflection" for memory in mind.stream.near(vector, _SAME)):
        return None
    # A small model cites numbers at random, so the evidence is what the insight is nearest to.
    bearing = {memory.id: float(mind.stream.vector(memory) @ vector) for memory in memories}
    nearest, *others = sorted(bearing, key=lambda id: -bearing[id])
    evidence = (nearest, *(id for id in others if bearing[id] >= BEARS_ON))
    return Insight(text, await thought.ask(importance_of(text)), evidence)


def _salient(mind: Mind) -> list[Memory]:
    """The weightiest of the latest memories, without repeats or too many of one sort."""
    latest = itertools.islice(mind.stream.newest_first(), RECENT)
    recent = (memory for memory in latest if not memory.confidence)
    shown: list[Memory] = []
    for memory in sorted(recent, key=lambda m: (m.kind == "seed") * 2 - m.importance):
        vector = mind.stream.vector(memory)
        alike = sum(memory.source == other.source for other in shown)
        fresh = all(vector @ mind.stream.vector(other) < 0.7 for other in shown)
        if len(shown) < SHOWN and memory.kind != "plan" and alike < SHOWN // 2 and fresh:
            shown.append(memory)
    return sorted(within_budget(shown), key=lambda memory: memory.id)


def _questions(mind: Mind, now: datetime, memories: list[Memory]) -> Question[list[str]]:
    # Left to itself, a small model asks what a memory already says.
    openings = {
        "feeling": "How do I feel about",
        "learning": "What have I learned about",
        "caring": "Why do I care about",
    }
    lines = [f"- {text}" for text in recollections(memories, now, mind.identity)]
    prompt = Prompt(
        task="reflection_questions",
        system="Read your memories. Ask three short questions, each about a different one.",
        earlier=(
            (
                "- Ned Cole told you: Ned Cole is selling his boat.\n"
                "- You were sewing a gown at home.\n- You sing in the chapel choir.",
                "How do I feel about my sewing?\nWhat have I learned about Ned Cole?\n"
                "Why do I care about the choir?",
            ),
        ),
        text="\n".join(lines),
        blanks=tuple(Blank(name, opening) for name, opening in openings.items()),
        temperature=0.5,
        memories=tuple(lines[1:]),
    )

    def read(answer: dict[str, str]) -> list[str]:
        questions = [f"{openings[name]} {answer[name].rstrip('?')}?" for name in openings]
        if any(_confused(mind, question, prompt.text) for question in questions):
            raise answers.UnusableAnswerError
        return questions

    return Question(prompt, read, [])


def _insight(
    mind: Mind, now: datetime, question: str, memories: list[Memory]
) -> Question[str | None]:
    lines = [f"- {text}" for text in recollections(memories, now, mind.identity)]
    prompt = Prompt(
        task="insight",
        system=(
            "Answer the question with one short conclusion that your memories lead you to. "
            "Do not repeat them, and invent no events. Speak in the first person, as the one "
            "who remembers."
        ),
        earlier=(
            (
                "You are Ruth.\n- You were sewing a gown at home.\n"
                "- You were unpicking a crooked hem.\nHow do I feel about my sewing?",
                "I am never satisfied until my sewing is perfect.",
            ),
            (
                "You are Ann.\n- Ned Cole told you: Ned Cole is selling his boat.\n"
                "- Ned Cole was drinking alone.\nWhat have I learned about Ned Cole?",
                "Ned Cole seems to be going through a hard time.",
            ),
        ),
        text="\n".join([f"You are {mind.identity.first_name}.", *lines, question]),
        blanks=(Blank("insight", sentences=1),),
        temperature=0.4,
        memories=tuple(lines[1:]),
    )

    def read(answer: dict[str, str]) -> str:
        if _confused(mind, answer["insight"], prompt.text):
            raise answers.UnusableAnswerError
        return answers.statement(answer["insight"])

    return Question(prompt, read, None)


def _goal(mind: Mind, insight: Insight) -> Question[str | None]:
    def read(answer: dict[str, str]) -> str | None:
        goal = answers.statement(f"I want to {answer['goal']}")
        if _confused(mind, goal, insight.text):
            raise answers.UnusableAnswerError
        held = filter(None, (mind.identity.goal, *mind.state.new_goals))
        return goal if all(mind.likeness(goal, old) < 0.7 for old in held) else None

    prompt = Prompt(
        task="goal",
        system="Say, in a few words, one thing that you now want to do in the coming days.",
        earlier=(("You are never satisfied with your sewing.", "I want to master a new stitch"),),
        text=as_you(insight.text),
        blanks=(Blank("goal", "I want to"),),
        temperature=0.5,
    )
    return Question(prompt, read, None)


def _confused(mind: Mind, said: str, given: str) -> bool:
    """Whether it speaks of someone who was never mentioned, or of itself as someone else."""
    english = mind.commons.settings.in_english
    return (english and invents_a_name(said, given)) or mind.identity.is_named_in(said)
