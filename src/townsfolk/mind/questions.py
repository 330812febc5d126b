"""What an interviewer is asking after, and the memories that bear on it."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from townsfolk.mind.calendar import time_meant
from townsfolk.mind.gist import Gist, news_in, stems
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Thought
from townsfolk.mind.voice import is_confidence, is_secret
from townsfolk.text import words
from townsfolk.world.clock import HOUR

_BEARS_ON = 0.3
_FOR_A_CHOICE, _FOR_A_SURVEY = 2, 3
_A_FACT_AND_ITS_CORRECTION = 2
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
    offer: str = ""
    """What a survey's closed question lets one answer, in words."""

    @property
    def in_full(self) -> str:
        """With the question before it, if it makes no sense alone."""
        leans = self.earlier and _REFERS_BACK.search(self.question)
        return f"{self.earlier[-1][0]} {self.question}" if leans else self.question


def bearing_on(thought: Thought, asked: Asked) -> tuple[list[Memory], str]:
    """The memories to answer from or, if the question is about something unknown, a denial."""
    mind, question = thought.mind, asked.question
    count = _FOR_A_SURVEY if asked.offer else _FOR_A_CHOICE if asked.choices else None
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
    query = asked.in_full
    roll, vector = mind.commons.roll, mind.commons.embed(query)
    people = set(roll.named_in(query)) - {mind.name}
    kinds = {"reflection"} if _ABOUT_LATELY.search(question) else set()
    kinds |= {"conversation"} if _ABOUT_TALK.search(question) else set()
    # What the prompt holds already.
    described = mind.identity.persona + (f" {mind.identity.habits}" if asked.offer else "")

    def fits(memory: Memory) -> bool:
        near = float(mind.stream.vector(memory) @ vector) >= _BEARS_ON or memory.kind in kinds
        if people:
            near = not people.isdisjoint(roll.named_in(memory.text))
        return near and memory.text not in described and not is_secret(memory.text)

    best = _best(thought, query, count, fits)
    if people and not asked.choices and not asked.offer:
        worded = _in_the_same_words(mind, query, people, fits)
        best = [*worded, *(memory for memory in best if memory not in worded)][: len(best)]
    return best, ""


def _in_the_same_words(
    mind: Mind, query: str, people: set[str], fits: Callable[[Memory], bool]
) -> list[Memory]:
    """The latest news of these people that has most of the question's other words.

    A name outweighs the rest of an embedding, so any sight of someone is as near as the answer.
    """
    roll = mind.commons.roll
    wanted = stems(roll.without_names(query))
    shared: dict[int, dict[str, Memory]] = {}
    for memory in mind.stream.newest_first():
        if memory.kind in ("reflection", "plan") or not fits(memory) or is_confidence(memory.text):
            continue
        if people <= set(roll.named_in(news := news_in(memory))):
            count = len(wanted & stems(roll.without_names(news)))
            shared.setdefault(count, {}).setdefault(news, memory)
    most = max(shared, default=0)
    return list(shared[most].values())[:_A_FACT_AND_ITS_CORRECTION] if most else []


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
