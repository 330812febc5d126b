"""An interview: questions put to one resident or several, as they were at some moment."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from typing import get_args

from townsfolk.errors import InputError
from townsfolk.mind.decision import Decision
from townsfolk.mind.details import Exchange
from townsfolk.mind.dialogue.turn import condensed
from townsfolk.mind.interview.answering import Asked, Reply, Sitting, answer, sitting_of
from townsfolk.mind.interview.sources import cited
from townsfolk.mind.memory import Kind, Quote
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Think, Thought, choice
from townsfolk.mind.transcript import Line, Transcript
from townsfolk.models.base import Blank
from townsfolk.store.records import Record, iso
from townsfolk.study.inquiry import Inquiry
from townsfolk.study.lens import shown
from townsfolk.text import as_sentence, several, suggestion

KINDS: tuple[str, ...] = get_args(Kind)
OnWords = Callable[[str, str], None]
"""Is given a resident's name, and all of its answer so far."""
_EVERYONE = "everyone"


@dataclass(frozen=True)
class Round:
    """A question and its answers."""

    records: list[Record]
    exchanges: dict[str, Exchange]
    """As each resident would remember it."""


@dataclass
class Interview:
    """The talk so far, and how it stands with each resident. It changes no world."""

    trusting: bool = False
    """Whether trust is followed even for those who have nothing to confide."""
    talk: Transcript | None = None
    sittings: dict[str, Sitting] = field(default_factory=dict)
    rounds: int = 0

    async def put(
        self,
        inquiry: Inquiry,
        minds: Sequence[Mind],
        moment: datetime,
        asked: Asked,
        on_words: OnWords | None = None,
    ) -> Round:
        """Each answers in turn, having heard those before it. A failure changes nothing."""
        thoughts = {mind.name: thinking(inquiry, mind, moment) for mind in minds}
        sittings = self.sittings or {
            name: await sitting_of(thought, asked, self.trusting)
            for name, thought in thoughts.items()
        }
        first, replies = minds[0].name, dict[str, Reply]()
        talk = (
            self.talk.plus(Line(asked.asker, asked.question)) if self.talk else sittings[first].talk
        )
        for name in await self._answering(thoughts, asked):
            others = tuple(other for other in thoughts if other != name)
            hear = on_words and partial(on_words, name)
            sitting = replace(sittings[name], talk=talk, others=others, on_words=hear)
            replies[name] = reply = await answer(thoughts[name], asked, sitting)
            convinced = sitting.convinced or reply.convinced
            now = replace(sitting, rapport=reply.rapport or sitting.rapport, convinced=convinced)
            sittings = sittings | {name: now}
            if reply.line:
                talk = talk.plus(reply.line)
                if hear:
                    hear(reply.text)
        self.talk = await condensed(thoughts[first], talk)
        self.sittings, self.rounds = sittings, self.rounds + 1
        return Round(
            [_record(thoughts[name], asked, reply) for name, reply in replies.items()],
            {n: _exchange(thought, asked, replies, sittings[n]) for n, thought in thoughts.items()},
        )

    async def _answering(self, thoughts: dict[str, Thought], asked: Asked) -> list[str]:
        """Everyone, a different one first each time, unless the question is put to one by name."""
        names, thought = [*thoughts], next(iter(thoughts.values()))
        named = [n for n in names if thoughts[n].mind.identity.is_named_in(asked.question)]
        if named and len(names) > 1:
            examples = {
                '"Ruth, do you agree with Ned?"': "Ruth Bell",
                '"What do you all make of Ned\'s idea?"': _EVERYONE,
                '"And how did that feel, Ned?"': "Ned Cole",
                '"Ruth has a point. Who else has tried it?"': _EVERYONE,
            }
            system = "In a group, say who is being asked: one person, or everyone."
            blank, said = Blank("asked", choices=(_EVERYONE, *named)), f'"{asked.question}"'
            whom = await thought.ask(choice("addressee", system, examples, said, blank, _EVERYONE))
            names = names if whom == _EVERYONE else [whom]
        start = self.rounds % len(names)
        return names[start:] + names[:start]


async def interview(
    inquiry: Inquiry, mind: Mind, moment: datetime, asked: Asked, hidden: Collection[str] = ()
) -> Record:
    """One question, on its own."""
    thought = thinking(inquiry, without(mind, hidden), moment)
    return _record(thought, asked, await answer(thought, asked))


def thinking(inquiry: Inquiry, mind: Mind, moment: datetime) -> Thought:
    return Thought(Think("heed", moment, "interview"), moment, mind, None, inquiry)


def _record(thought: Thought, asked: Asked, reply: Reply) -> Record:
    passages = cited(thought.mind, reply.text, reply.memories)
    return {
        "resident": thought.mind.name,
        "time": iso(thought.now),
        "question": asked.question,
        "answer": reply.text or None,
        "by": reply.by,
        "confided": reply.confided,
        "convinced": reply.convinced,
        "trust": reply.rapport.trust if reply.rapport else None,
        "decisions": [_decided(decision) for decision in thought.decisions],
        "memories": [shown(memory) for memory in reply.memories],
        "sources": [{"title": title, "text": text} for title, text in passages],
    }


def _decided(made: Decision) -> Record:
    record = {name: getattr(made, name) for name in ("kind", "question", "choice", "odds", "by")}
    return record | {"options": [*made.options], "memories": [m.id for m in made.memories]}


def _exchange(
    thought: Thought, asked: Asked, replies: dict[str, Reply], sitting: Sitting
) -> Exchange:
    me, rapport = thought.mind.name, sitting.rapport
    trust, told = (rapport.trust, rapport.told) if rapport else (None, ())
    parts = [f'{asked.asker} asked {"us" if sitting.others else "me"}: "{asked.question}"']
    parts += [
        f'{"I" if name == me else name} answered: "{reply.text}"'
        for name, reply in replies.items()
        if reply.text
    ]
    # From a confidence on, any answer may touch on it, so no other listener's prompt may hold one.
    mine = replies[me].text if me in replies else ""
    quote = Quote("confidence" if told else "question", asked.question, asked.asker, mine)
    return Exchange(as_sentence(" ".join(parts)), quote, trust, told, tuple(thought.decisions))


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
