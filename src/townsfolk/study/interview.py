"""An interview: a question put to a resident as it was at some moment."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import datetime
from typing import get_args

from townsfolk.errors import InputError
from townsfolk.mind.details import Message
from townsfolk.mind.interview.answering import Asked, answer
from townsfolk.mind.interview.sources import cited
from townsfolk.mind.memory import Kind, Quote
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Think, Thought
from townsfolk.models.roster import Choice
from townsfolk.store.address import Address
from townsfolk.store.records import Record, iso
from townsfolk.study.inquiry import Inquiry, inquire
from townsfolk.study.lens import Lens, When, shown
from townsfolk.text import as_sentence, several, suggestion

KINDS: tuple[str, ...] = get_args(Kind)


def interview_in(
    world: Address, choice: Choice, name: str, at: When, asked: Asked, hidden: Collection[str]
) -> Record:
    def read(lens: Lens) -> tuple[Mind, datetime]:
        moment = lens.moment(at)
        return lens.mind(lens.resident(name, moment), lens.step(moment)), moment

    return inquire(
        world, choice, read, lambda was, inquiry: interview(inquiry, *was, asked, hidden)
    )


async def interview(
    inquiry: Inquiry, mind: Mind, moment: datetime, asked: Asked, hidden: Collection[str] = ()
) -> Record:
    thought = Thought(
        Think("heed", moment, "interview"), moment, without(mind, hidden), None, inquiry
    )
    reply = await answer(thought, asked)
    passages = cited(mind, reply.text, reply.memories)
    return {
        "resident": mind.name,
        "time": iso(moment),
        "question": asked.question,
        "answer": reply.text or None,
        "by": reply.by,
        "confided": reply.confided,
        "memories": [shown(memory) for memory in reply.memories],
        "sources": [{"title": title, "text": text} for title, text in passages],
    }


def account_of(asked: Asked, reply: Record) -> Message:
    """The exchange as the resident would remember it."""
    quote = Quote("question", asked.question, asked.role or "A visitor", reply["answer"] or "")
    answered = f' I answered: "{quote.answer}"' if quote.answer else ""
    text = as_sentence(f'{quote.asker} asked me: "{quote.words}"{answered}')
    return Message("interviewed", text, quote)


def kinds_named(names: str | Iterable[str]) -> set[str]:
    given = several(names)
    kinds = {part.strip().lower().removesuffix("s") for name in given for part in name.split(",")}
    if unknown := sorted(kinds - {*KINDS, "all", ""}):
        hint = suggestion(unknown[0], (*KINDS, "all"))
        raise InputError(f"There is no kind of memory called '{unknown[0]}'. {hint}")
    return set(KINDS) if "all" in kinds else kinds - {""}


def without(mind: Mind, hidden: Collection[str]) -> Mind:
    """What was drawn from a hidden kind of memory is hidden with it."""
    if not hidden:
        return mind
    state = mind.state
    if "reflection" in hidden or "observation" in hidden:
        state = replace(state, summary="", new_goals=())
    if "plan" in hidden:
        state = replace(state, plan=(), revisions=(), calendar=())
    stream = mind.stream.only(lambda memory: memory.kind not in hidden)
    return Mind(mind.identity, mind.commons, state, stream)
