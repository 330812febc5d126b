"""A survey's closed question: a choice, a point on a scale, or a number."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime

from townsfolk.language.sentences import sentences
from townsfolk.mind.interview.questions import Asked
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Question
from townsfolk.mind.voice import recollections
from townsfolk.models.base import Blank, Prompt
from townsfolk.text import as_sentence
from townsfolk.world.clock import say_clock, say_date

# Predicting a person comes nearer to real answers than speaking as them.
_TASK, _LEAD = "Predict a survey respondent's answers.", 'They most likely said "'


def closed_question(
    mind: Mind, now: datetime, asked: Asked, memories: Sequence[Memory], stimulus: str = ""
) -> Question[str | None]:
    """What stays the same from one question to the next comes first, so that it is read once."""
    remembered = tuple(f"- {text}" for text in recollections(memories, now, mind.identity))
    known = [
        f"{_TASK} {mind.commons.era}".strip(),
        _described(mind),
        *([f"They were shown this: {stimulus}"] if stimulus else []),
        *([f"It is {say_clock(now)} on {say_date(now)}. They remember:"] if memories else []),
        *remembered,
    ]
    # The end of a long persona may share too few words with a question to be retrieved.
    unshown, query = sentences(mind.identity.persona_recalled), f"{asked.question} {asked.offer}"
    lines = [
        *(f'Asked "{question}", they said "{said}".' for question, said in asked.earlier),
        *([max(unshown, key=lambda text: mind.likeness(text, query))] if unshown else []),
        f"{asked.question} ({asked.offer})",
    ]
    prompt = Prompt(
        task="interview",
        system="\n".join(known),
        text="\n".join(lines),
        blanks=(
            Blank("answer", _LEAD, asked.choices, odds=True)
            if asked.choices
            else Blank("answer", _LEAD, sentences=1, number=True),
        ),
        # A model that gives no odds must itself draw from them.
        temperature=1.0 if asked.choices else 0.0,
        memories=remembered[1:],
        one_of_many=True,
    )
    return Question(prompt, lambda values: values["answer"], None)


def _described(mind: Mind) -> str:
    me = mind.identity
    facts = [
        me.name,
        "" if me.age is None else f"Age: {me.age}",
        f"Works at {me.work}" if me.work else "",
        "" if me.name in me.home else f"Lives at {me.home}",
        *(me.persona_shown, me.habits, mind.state.summary),
    ]
    return " ".join(as_sentence(fact) for fact in facts if fact)
