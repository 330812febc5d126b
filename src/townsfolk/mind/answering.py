"""Answering an interviewer, from memory alone."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from townsfolk.mind import answers
from townsfolk.mind.calendar import time_meant
from townsfolk.mind.candour import disclosure
from townsfolk.mind.gist import Gist
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind
from townsfolk.mind.summary import self_description
from townsfolk.mind.temper import MANNERS
from townsfolk.mind.thought import Question, Thought
from townsfolk.mind.voice import bullets, is_secret
from townsfolk.models.base import Blank, Prompt
from townsfolk.text import as_sentence, shorten, words
from townsfolk.world.clock import HOUR, say_clock, say_date

_BEARS_ON = 0.3
_FOR_A_CHOICE = 2
_EARLIER_TURNS = 4
_NAME = r"(?!I\b)[^\W\da-z][\w.-]*(?:['’](?!s\b)\w+)?"
_ASKS_AFTER = re.compile(
    r"\b(?i:who(?: is|'s|’s)|know(?: of| about)?|met|heard of|tell me about|think (?:of|about))"
    rf" ({_NAME}(?: {_NAME}){{0,3}})\W*$"
)
_ASKS_IF_HEARD = re.compile(
    r"\b(?:(?:have|had) you (?:heard|been told)|did you (?:hear|know)|are you aware"
    r"|do you know(?= (?:anything )?(?:about|that|of|there)\b))"
    r"(?: anything)?(?: (?:about|that|of|this:))? (?!wh|how\b|any|the (?:news|latest)\W*$)(.+)",
    re.IGNORECASE,
)
_REFERS_BACK = re.compile(r"\b(?:it|that|there|he|she|him|her|they|them)\b|^(?:\S+ ?){1,3}$", re.I)
_ABOUT_NOW = re.compile(r"\b(?:now|at the moment|currently)\b|what are you doing\W*$", re.I)
_ABOUT_PLANS = re.compile(r"\b(?:your plans?|you planning|will you (?:be )?do|your day)", re.I)
_ABOUT_LATELY = re.compile(r"\b(?:reali[sz]e|learn(?:ed|t)|on your mind|reflect)", re.I)
_ABOUT_TALK = re.compile(r"\b(?:talk(?:ed)?|sp(?:oke|eak)n?|chat(?:ted)?|news|gossip)\b", re.I)


@dataclass(frozen=True)
class Asked:
    question: str
    role: str = ""
    earlier: tuple[tuple[str, str], ...] = ()
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reply:
    text: str
    by: Literal["model", "rule", "fallback"]
    memories: tuple[Memory, ...] = ()


async def answer(thought: Thought, asked: Asked) -> Reply:
    mind, question = thought.mind, asked.question
    if not asked.choices and (admission := disclosure(question, mind.identity)):
        return Reply(admission, "rule")
    memories, denial = _bearing_on(thought, asked)
    # With nothing to go on, a small model plays along one time in five.
    if denial and not asked.choices:
        return Reply(denial, "rule")
    if denial and (no := next((c for c in asked.choices if c.casefold() == "no"), None)):
        return Reply(no, "rule")
    return await answer_from(thought, asked, memories)


async def answer_from(thought: Thought, asked: Asked, memories: list[Memory]) -> Reply:
    # In the order that they were made, so that a correction comes after what it corrects.
    in_order = sorted(memories, key=lambda memory: memory.id)
    text = await thought.ask(_question(thought.mind, thought.now, asked, in_order))
    return Reply(text or "", "model" if text else "fallback", tuple(memories))


def _bearing_on(thought: Thought, asked: Asked) -> tuple[list[Memory], str]:
    """The memories to answer from or, if the question is about something unknown, a denial."""
    mind, question = thought.mind, asked.question
    count = _FOR_A_CHOICE if asked.choices else None
    if (person := _ASKS_AFTER.search(question)) and not _is_familiar(mind, person[1].rstrip(".")):
        return [], f"I don't know of {person[1].rstrip('.')}."
    if not person and (news := _ASKS_IF_HEARD.search(question)):
        gist = Gist(news[1].rstrip("?. "), mind.commons)
        held = {memory.id for memory in gist.memories_of(mind) if not is_secret(memory.text)}
        if not held and not gist.is_in(mind.identity.persona, mind.name):
            return [], "I haven't heard anything about that."
        return _best(thought, news[1], count, lambda m: m.id in held), ""
    if timely := _for_the_time(mind, question, thought.now):
        return timely, ""
    query = question
    if asked.earlier and _REFERS_BACK.search(question):
        query = f"{asked.earlier[-1][0]} {question}"
    roll, vector = mind.commons.roll, mind.commons.embed(query)
    people = set(roll.named_in(query)) - {mind.name}
    kinds = {"reflection"} if _ABOUT_LATELY.search(question) else set()
    kinds |= {"conversation"} if _ABOUT_TALK.search(question) else set()

    def fits(memory: Memory) -> bool:
        near = float(mind.stream.vector(memory) @ vector) >= _BEARS_ON or memory.kind in kinds
        if people:
            near = not people.isdisjoint(roll.named_in(memory.text))
        return near and memory.text not in mind.identity.persona and not is_secret(memory.text)

    return _best(thought, query, count, fits), ""


def _best(
    thought: Thought, query: str, count: int | None, fits: Callable[[Memory], bool]
) -> list[Memory]:
    """Retrieval, except that the memory nearest to the question is never crowded out."""
    stream, vector = thought.mind.stream, thought.mind.commons.embed(query)
    distinct = {memory.text: memory for memory in stream.oldest_first()}
    fitting = {memory.id: memory for memory in distinct.values() if fits(memory)}
    best = thought.recall(query, count, lambda memory: memory.id in fitting)
    nearest = max(fitting.values(), key=lambda m: float(stream.vector(m) @ vector), default=None)
    return best if nearest is None or nearest in best else [nearest, *best[:-1]]


def _is_familiar(mind: Mind, name: str) -> bool:
    roll = mind.commons.roll
    residents = set() if roll.without_names(name) else set(roll.named_in(name))
    said = f" {' '.join(words(name))} "
    texts = [mind.name, mind.identity.persona, *(m.text for m in mind.stream.newest_first())]
    if residents:
        return any(not residents.isdisjoint(roll.named_in(text)) for text in texts)
    return any(said in f" {' '.join(words(text))} " for text in (*mind.state.known, *texts))


def _for_the_time(mind: Mind, question: str, now: datetime) -> list[Memory]:
    """An embedding cannot tell 3pm from 5pm, so a question about a time is looked up."""
    moment = now if _ABOUT_NOW.search(question) else time_meant(question, now)
    entries = [*mind.state.plan, *mind.state.revisions]
    if moment is None or not re.search(r"\byour?\b", question, re.IGNORECASE):
        ahead = [e for e in entries if e.end > now] if _ABOUT_PLANS.search(question) else []
        ids = {entry.memory for entry in ahead[:5]}
    else:
        ids = {entry.memory for entry in [e for e in entries if e.covers(moment)][-1:]}
        ids |= {a.memory for a in mind.state.calendar if a.start <= moment < a.end and not ids}
        done = [m for m in mind.stream.newest_first(moment) if m.source == "done"][-1:]
        ids |= {memory.id for memory in done if memory.time < moment + HOUR}
    return [memory for memory in mind.stream.newest_first() if memory.id in ids][::-1]


def _question(
    mind: Mind, now: datetime, asked: Asked, memories: list[Memory]
) -> Question[str | None]:
    me, them = mind.identity.first_name, as_sentence(asked.role or "Visitor").rstrip(".")
    remembered = bullets(memories, mind.identity)
    # Told to be rude, a small model answers no to whatever it is asked.
    manner = "" if asked.choices else MANNERS[mind.state.temper].direction
    lines = [
        f"You are {self_description(mind)} {manner}".strip(),
        f"It is {say_clock(now)} on {say_date(now)}.",
        *(["You remember:", *remembered] if memories else []),
        *(
            f'{them}: "{shorten(question, 300)}"\n{me}: "{shorten(reply, 300)}"'
            for question, reply in asked.earlier[-_EARLIER_TURNS:]
        ),
        f'{them}: "{asked.question}"',
    ]
    ruth = "You are Ruth Bell, 58. A dressmaker.\n"
    examples: tuple[tuple[str, str], ...]
    if asked.choices:
        blank = Blank("answer", choices=asked.choices)
        seen = f"{ruth}You remember:\n- Ned Cole was eating lunch at Bell Inn.\n"
        examples = (
            (f'{seen}Visitor: "Do you know of Ned Cole?"', "yes"),
            (f'{seen}Visitor: "Have you heard that Ned Cole is ill?"', "no"),
            (
                f"{ruth}You remember:\n- Ann Roy told you: Bill is selling his farm.\n"
                'Visitor: "Have you heard that Bill Hart is selling up?"',
                "yes",
            ),
            (f'{ruth}Visitor: "Do you sew by day or by night?"', "by day"),
        )
    else:
        blank = Blank("answer", f'{me}: "', sentences=2)
        examples = (
            (
                f"{ruth}You remember:\n- Ned Cole told you: The fair is at Riverside on Friday.\n"
                'Visitor: "Where is the fair?"',
                'Ruth: "At Riverside, on Friday. Ned Cole told me."',
            ),
            (f'{ruth}Visitor: "Who won the boat race?"', 'Ruth: "I don\'t know."'),
            (f'{ruth}Visitor: "What is your trade?"', 'Ruth: "I\'m a dressmaker."'),
        )
    prompt = Prompt(
        task="interview",
        system=(
            "Answer as the person described, briefly, from who you are and what you remember. "
            "Invent no names or events. If you do not remember something, say that you don't know."
        ),
        earlier=examples,
        text="\n".join(lines),
        blanks=(blank,),
        memories=tuple(remembered[1:]),
    )

    def read(values: dict[str, str]) -> str:
        if asked.choices:
            return values["answer"]
        spoken = re.split(rf"\b(?:{re.escape(them)}|{re.escape(me)}):", values["answer"])[0]
        if not spoken.strip(' "') or answers.invents_a_name(spoken, prompt.text):
            raise answers.UnusableAnswerError
        return as_sentence(spoken.strip(' "'))

    return Question(prompt, read, None)
