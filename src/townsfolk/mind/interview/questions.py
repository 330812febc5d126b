"""What an interviewer is asking after, and the memories that bear on it."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from townsfolk.language.locales import with_english_dates
from townsfolk.language.periods import periods_in
from townsfolk.mind.folding import main_doings
from townsfolk.mind.memory import Memory
from townsfolk.mind.memory.index import Times
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import BEARS_ON, Thought
from townsfolk.text import as_sentence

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

    name: str = ""
    """The interviewer's."""

    @property
    def asker(self) -> str:
        return self.name or as_sentence(self.role or "A visitor").rstrip(".")


def bearing_on(
    thought: Thought, asked: Asked, where: Callable[[Memory], bool] = lambda _: True
) -> list[Memory]:
    """The memories to answer from, the best first."""
    mind, question = thought.mind, asked.question
    count = _FOR_A_SURVEY if asked.offer else _FOR_A_CHOICE if asked.choices else None
    # What the prompt holds already.
    described = mind.identity.persona_shown + (f" {mind.identity.habits}" if asked.offer else "")

    def fits(memory: Memory) -> bool:
        return memory.text not in described and where(memory)

    best = thought.recall(question, count, fits, bearing=BEARS_ON)
    if asked.earlier and not best:
        # "Where?" makes sense only with the question before it.
        best = thought.recall(f"{asked.earlier[-1][0]} {question}", 2, fits, bearing=BEARS_ON)
    account = [] if count else filter(fits, _account_asked_for(mind, question, thought.now))
    fresh = _lately_told(mind, fits) if asked.surveyed else []
    return list(dict.fromkeys([*best[:1], *fresh, *best, *account]))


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
