"""Answering an interviewer, from memory alone."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter, itemgetter
from typing import Literal

from townsfolk.mind.dialogue import trust, turn, visitor
from townsfolk.mind.dialogue.intent import IN_TALK, intent_of
from townsfolk.mind.dialogue.trust import Rapport
from townsfolk.mind.interview.questions import Asked, bearing_on
from townsfolk.mind.interview.remembering import exchanges_with, key_of
from townsfolk.mind.leanings import Leanings
from townsfolk.mind.memory import Memory
from townsfolk.mind.perception import located
from townsfolk.mind.state import Mind
from townsfolk.mind.temper import MANNERS
from townsfolk.mind.thought import Question, Thought
from townsfolk.mind.transcript import Line, Transcript
from townsfolk.mind.voice import recollections, within_budget
from townsfolk.models.base import Blank
from townsfolk.text import listed
from townsfolk.world.clock import say_clock, say_date

__all__ = ["Asked", "Reply", "Sitting", "answer", "answer_from"]
_MANY, _LAST_TIME, _WEIGHED_AGAIN = 6, 8, 20
_NOTHING = "(You remember nothing about that.)"


@dataclass(frozen=True)
class Sitting:
    """How an interview stands for one resident, once the question has been put."""

    talk: Transcript
    rapport: Rapport | None = None
    """None if its trust is not followed."""
    others: tuple[str, ...] = ()
    """Who else is being interviewed."""
    convinced: bool = False
    on_words: Callable[[str], None] | None = None


@dataclass(frozen=True)
class Reply:
    line: Line | None
    by: Literal["model", "rule", "fallback"]
    memories: tuple[Memory, ...] = ()
    rapport: Rapport | None = None
    confided: bool = False
    convinced: bool = False

    @property
    def text(self) -> str:
        return self.line.words if self.line else ""


async def answer(thought: Thought, asked: Asked, sitting: Sitting | None = None) -> Reply:
    mind, question, who = thought.mind, asked.question, asked.asker
    if asked.choices:
        return await _closed(thought, asked, within_budget(bearing_on(thought, asked)))
    sitting = sitting or await sitting_of(thought, asked)
    rapport, said = sitting.rapport, {line.words for line in sitting.talk.lines}

    def is_new(memory: Memory) -> bool:
        return not (memory.quote and {memory.quote.words, memory.quote.answer} <= said)

    with visitor.heard_by(sitting.on_words and (lambda _: None)):
        if (intent := await intent_of(thought, question, IN_TALK)) == "software":
            return Reply(Line(mind.name, visitor.admission(mind)), "rule", rapport=rapport)
        # Unlike a player's news, an interviewer's is not weighed afterwards.
        intent = "argument" if intent == "news" else intent
        taken = await visitor.take(thought, who, question, intent, is_new)
        shift = await trust.shift(thought, who, question, is_new) if rapport else 0
        recalled = [] if taken.unheard_of else bearing_on(thought, asked, is_new)
        memories = await visitor.without_secrets(Leanings(thought), recalled, who)
    direction, telling = taken.direction, None
    if sitting.convinced and not taken.convinced:
        direction = "" if taken.belief else direction
        direction = f"Keep to what {who} has convinced you of. {direction}".strip()
    if rapport:
        rapport = rapport.moved(shift)
        if shift < 0 or rapport.trust < 0:
            direction = f"You feel judged. Answer curtly, and do not open up. {direction}".strip()
        elif not sitting.others:
            memories += rapport.shared(mind)
            if not taken.direction and (telling := rapport.ready(mind)):
                direction, memories = trust.confiding(telling), []
            elif rapport.trust > 0 and not direction:
                direction = "You feel safe with them. Tell the plain facts, even painful ones."
    if mind.identity.sources and memories and not direction:
        direction = "Keep exactly to the facts that you remember."
    earlier = [m for m in exchanges_with(mind, who, alone=not sitting.others) if is_new(m)]
    # A survey is no returning visitor.
    last_time = [] if asked.surveyed else earlier[-_LAST_TIME:]
    reply = await answer_from(thought, asked, memories, sitting, direction, last_time)
    if telling and rapport and reply.line:
        rapport, reply = rapport.having_told(telling), replace(reply, memories=(telling,))
    confided = bool(telling and reply.line)
    return replace(reply, rapport=rapport, confided=confided, convinced=taken.convinced)


async def answer_from(
    thought: Thought,
    asked: Asked,
    memories: Sequence[Memory],
    sitting: Sitting | None = None,
    direction: str = "",
    last_time: Sequence[Memory] = (),
) -> Reply:
    mind, memories = thought.mind, within_budget(memories)
    sitting = sitting or Sitting(_talk(thought, asked))
    scene = [_scene(thought, asked, sitting.others), MANNERS[mind.state.temper]]
    if last_time:
        before = recollections(within_budget(last_time[::-1])[::-1], thought.now, mind.identity)
        scene += ["When you last met:", *(f"- {text}" for text in before)]
    with visitor.heard_by(sitting.on_words, mind.identity.first_name, asked.asker):
        line = await turn.speak(
            thought,
            "\n".join(filter(None, scene)),
            sitting.talk,
            direction=direction,
            memories=_in_order(mind, memories),
            # An account of a day takes longer than a fact.
            sentences=4 if len(memories) > _MANY else 2,
            task="interview",
            attentive=True,
            temperature=0.4 if len(sitting.talk.lines) > 1 else 0,
        )
    return Reply(line, "model" if line else "fallback", tuple(memories))


def _in_order(mind: Mind, best_first: Sequence[Memory]) -> list[Memory]:
    """A correction comes after what it corrects, and the best of its sources last of all."""
    passages = {text for source in mind.identity.sources for text in source.passages}
    own = sorted((m for m in best_first if m.text not in passages), key=attrgetter("id"))
    return [*own, *(memory for memory in reversed(best_first) if memory.text in passages)]


async def sitting_of(thought: Thought, asked: Asked, trusting: bool = False) -> Sitting:
    """From the earlier exchanges alone. Those that it does not remember are weighed again."""
    mind, who = thought.mind, asked.asker
    if not (trusting or mind.identity.confides):
        return Sitting(_talk(thought, asked))
    kept = {m.quote.words for m in exchanges_with(mind, who, alone=True) if m.quote}
    lines = [line for line, _ in asked.earlier[-_WEIGHED_AGAIN:] if line not in kept]
    rapport = Rapport.of(mind, key_of(who))
    for shift in await asyncio.gather(*(trust.shift(thought, who, line) for line in lines)):
        rapport = rapport.moved(shift)
        rapport = rapport.having_told(rapport.ready(mind) if shift >= 0 else None)
    thought.decisions.clear()  # They were made, and reported, when those lines were said.
    return Sitting(_talk(thought, asked), rapport)


async def _closed(thought: Thought, asked: Asked, memories: list[Memory]) -> Reply:
    mind, in_order = thought.mind, sorted(memories, key=attrgetter("id"))
    shown = recollections(in_order, thought.now, mind.identity)
    notes = ["You remember:", *(f"- {m}" for m in shown)] if shown else [_NOTHING]
    blank = Blank("answer", f'{mind.identity.first_name}: "', asked.choices)
    scene, talk = _scene(thought, asked), _talk(thought, asked)
    prompt = turn.prompt_for(mind, "interview", scene, talk, "\n".join(notes), blank)
    question = Question(replace(prompt, memories=shown), itemgetter("answer"), None)
    text = await thought.ask(question)
    line = Line(mind.name, text) if text else None
    return Reply(line, "model" if line else "fallback", tuple(memories))


def _talk(thought: Thought, asked: Asked) -> Transcript:
    speakers = asked.asker, thought.mind.name
    lines = (Line(*said) for pair in asked.earlier for said in zip(speakers, pair, strict=True))
    return Transcript((*(line for line in lines if line.words), Line(asked.asker, asked.question)))


def _scene(thought: Thought, asked: Asked, others: Sequence[str] = ()) -> str:
    mind, now, state = thought.mind, thought.now, thought.mind.state
    doing = [entry for entry in (*state.plan, *state.revisions) if entry.covers(now)]
    who = ", ".join(filter(None, (asked.name, asked.role))) or "a visitor"
    parts = [
        state.summary,
        state.progress,
        f"It is {say_clock(now)} on {say_date(now)}, {now.year}.",
        *(f"You are {located(mind, entry.activity, entry.place)}." for entry in doing[-1:]),
        f"You are talking with {who}. Answer as yourself, in under 30 words.",
        f"{listed(others)} will answer too: give your own view, and take up theirs." * bool(others),
        visitor.KNOWLEDGE,
        "Where your memories disagree, the latest is true now.",
    ]
    return " ".join(filter(None, parts))
