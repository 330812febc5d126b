"""What an interviewer is asking after, and the memories that bear on it."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from townsfolk.language.dates import with_english_dates
from townsfolk.language.periods import periods_in
from townsfolk.language.phrases import ASKS_AFTER, ASKS_IF_HEARD, REFERS_BACK
from townsfolk.mind.folding import main_doings
from townsfolk.mind.gist import Gist
from townsfolk.mind.memory import Memory
from townsfolk.mind.memory.index import Times
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import BEARS_ON, Thought
from townsfolk.mind.voice import is_withheld
from townsfolk.text import words

_FOR_A_CHOICE, _FOR_A_SURVEY = 2, 3
_LATELY_TOLD = 3


@dataclass(frozen=True)
class Asked:
    question: str
    role: str = ""
    earlier: tuple[tuple[str, str], ...] = ()
    choices: tuple[str, ...] = ()
    offer: str = ""
    """What a survey's closed question lets one answer, in words."""
    surveyed: bool = False

    @property
    def in_full(self) -> str:
        """With the question before it, if it makes no sense alone."""
        leans = self.earlier and REFERS_BACK.search(self.question)
        return f"{self.earlier[-1][0]} {self.question}" if leans else self.question


def bearing_on(thought: Thought, asked: Asked) -> tuple[list[Memory], str]:
    """The memories to answer from or, if the question is about something unknown, a denial."""
    mind, question = thought.mind, asked.question
    count = _FOR_A_SURVEY if asked.offer else _FOR_A_CHOICE if asked.choices else None
    if (person := ASKS_AFTER.search(question)) and not _is_familiar(mind, person[1].rstrip(".")):
        return [], f"I don't know of {person[1].rstrip('.')}."
    if not person and (news := ASKS_IF_HEARD.search(question)):
        gist = Gist(news[1].rstrip("?. "), mind.commons)
        held = {memory.id for memory in gist.memories_of(mind) if not is_withheld(memory)}
        if not held and not gist.is_in(mind.identity.persona, mind.name):
            return [], "I haven't heard anything about that."
        return thought.recall(news[1], count, lambda m: m.id in held), ""
    # What the prompt holds already.
    described = mind.identity.persona_shown + (f" {mind.identity.habits}" if asked.offer else "")

    def fits(memory: Memory) -> bool:
        return memory.text not in described and not is_withheld(memory)

    best = thought.recall(asked.in_full, count, fits, bearing=BEARS_ON)
    account = [] if count else filter(fits, _account_asked_for(mind, question, thought.now))
    fresh = _lately_told(mind, fits) if asked.surveyed else []
    return list(dict.fromkeys([*best[:1], *fresh, *best, *account])), ""


def _lately_told(mind: Mind, fits: Callable[[Memory], bool]) -> list[Memory]:
    """Whether a whisper or an announcement bears on a question is the resident's to judge.

    It may be a study's treatment, and share no word with the question that measures it.
    """
    given = (
        memory
        for memory in mind.stream.newest_first()
        if memory.source in ("announced", "whispered") and not memory.deed and fits(memory)
    )
    return list(itertools.islice(given, _LATELY_TOLD))


def _account_asked_for(mind: Mind, question: str, now: datetime) -> list[Memory]:
    """An open question about a day wants the whole of it, which the best few cannot give."""
    periods = periods_in(with_english_dates(question, mind.commons.settings.language), now)
    best = next(mind.ranked(question, now), None) if periods else None
    if best is None or best.focus == 1:
        return []
    timely = mind.stream.derived(Times).within(mind.stream, periods)
    then = [mind.stream[row] for row in timely.nonzero()[0].tolist()]
    return [memory for memory in then if memory.source == "summarised"][-1:] or main_doings(then)


def _is_familiar(mind: Mind, name: str) -> bool:
    names = mind.commons.names
    residents = set() if names.without_names(name) else set(names.named_in(name))
    said = f" {' '.join(words(name))} "
    texts = [mind.name, mind.identity.persona, *(m.text for m in mind.stream.newest_first())]
    if residents:
        return any(not residents.isdisjoint(names.named_in(text)) for text in texts)
    return any(said in f" {' '.join(words(text))} " for text in (*mind.state.known, *texts))
