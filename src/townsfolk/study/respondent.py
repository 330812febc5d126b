"""One resident working through a questionnaire. Its closed answers are drawn from its odds."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from datetime import datetime
from statistics import fmean

from townsfolk.language.numbers import number_in
from townsfolk.mind.interview.answering import answer, answer_from
from townsfolk.mind.interview.questionnaire import closed_question
from townsfolk.mind.interview.questions import Asked, bearing_on
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Question as Asking
from townsfolk.mind.thought import Think, Thought
from townsfolk.mind.voice import within_budget
from townsfolk.models.choose import DEFAULT_MODEL
from townsfolk.scenario.files import folded
from townsfolk.store.records import Record, iso
from townsfolk.study.inquiry import Inquiry
from townsfolk.study.lens import shown
from townsfolk.study.questions import Question
from townsfolk.study.routing import BETWEEN, picks_in, quoting

Odds = dict[str, float]
SKIPPED = "skipped"
_OVERCONFIDENCE = {DEFAULT_MODEL: (4.0, 7.0)}
"""For a model that was measured against people: how many times too wide it makes the gap in log
odds between two options, and the gap past which it is no longer guessing but reading a fact."""
_ANSWERS_REMEMBERED = 30
_SHOWN = "You are shown this: "


@dataclass
class Respondent:
    inquiry: Inquiry
    mind: Mind
    moment: datetime
    rows: dict[str, Record] = field(default_factory=dict)
    """Its answers so far, by their questions' folded labels."""
    _said: list[tuple[str, str, str]] = field(default_factory=list)
    """The same as (stimulus, question, answer), for a session that remembers."""

    async def answer(self, question: Question) -> Record:
        words, stimulus = (quoting(t, self.rows) for t in (question.question, question.stimulus))
        row: Record = {
            "resident": self.mind.name,
            "time": iso(self.moment),
            "name": question.label,
            "question": words or question.question,
            "type": question.type,
            **dict.fromkeys(("answer", "value", "said")),
            "by": SKIPPED,
            "model": self.inquiry.roster.name_for("interview"),
            "options": [],
            "memories": [],
            "odds": None,
        }
        if words is not None and stimulus is not None and self._is_put(question):
            earlier = self._earlier(stimulus) if question.remember else ()
            asked = Asked(words, earlier=earlier, surveyed=True)
            row |= await self._reply(question, asked, stimulus)
            if row["answer"] is not None:
                self._said.append((stimulus, words, ", ".join(picks_in(row)) or "none of these"))
        self.rows[folded(question.label)] = row
        return row

    def _is_put(self, question: Question) -> bool:
        wanted = all(test.passed_by(self.rows) for test in question.only_if)
        return wanted and not any(test.passed_by(self.rows) for test in question.unless)

    def _earlier(self, in_view: str) -> tuple[tuple[str, str], ...]:
        """Each stimulus comes once, with the first question that was about it."""
        earlier, seen = [], {in_view}
        for stimulus, question, said in self._said[-_ANSWERS_REMEMBERED:]:
            earlier.append((question if stimulus in seen else f"{stimulus} {question}", said))
            seen.add(stimulus)
        return tuple(earlier)

    async def _reply(self, question: Question, asked: Asked, stimulus: str) -> Record:
        wish = Think("heed", self.moment, "interview")
        thought = Thought(wish, self.moment, self.mind, None, self.inquiry)
        whole = replace(asked, question=f"{stimulus} {asked.question}".strip())
        if question.type == "text":
            # An interview would take a stimulus for a visitor's claim, or something unheard of.
            reply = await (
                answer_from(thought, asked, bearing_on(thought, whole), None, _SHOWN + stimulus)
                if stimulus
                else answer(thought, asked)
            )
            said, memories = reply.text or None, list(map(shown, reply.memories))
            return {"answer": said, "said": said, "by": reply.by, "memories": memories}
        found = within_budget(bearing_on(thought, replace(whole, offer=question.type)))
        # In the order that they were made, so that a correction comes after what it corrects.
        in_order = sorted(found, key=lambda memory: memory.id)
        softening = _OVERCONFIDENCE.get(self.inquiry.roster.name_for("interview"))
        given = await _Closed(thought, question, asked, stimulus, in_order, softening).answer()
        by = "fallback" if given["said"] is None else "model"
        return given | {"by": by, "memories": list(map(shown, found))}


@dataclass(frozen=True)
class _Closed:
    thought: Thought
    question: Question
    asked: Asked
    stimulus: str
    memories: list[Memory]
    softening: tuple[float, float] | None

    async def answer(self) -> Record:
        question = self.question
        if question.type == "number":
            return await self._number()
        order = self._order(list(question.options))
        if question.type == "several":
            picks, odds = await self._several(order)
        elif question.type == "ranking":
            picks, odds = await self._ranking(order)
        else:
            choice, odds = await self._choose(self.asked.question, order)
            picks = None if choice is None else [choice]
        said = None if picks is None else BETWEEN.join(picks)
        return {
            "answer": said,
            "value": question.options.get(said or ""),
            "said": said,
            "options": order,
            "odds": {o: odds[o] for o in question.options} if odds else None,
        }

    async def _number(self) -> Record:
        """Anything but one number in digits, within its range, is a missing answer."""
        bounds = self.question.range
        offer = "one number" + (" from {} to {}".format(*bounds) if bounds else "")
        said = await self.thought.ask(self._put(replace(self.asked, offer=offer)))
        number, (low, high) = number_in(said or ""), bounds or (-math.inf, math.inf)
        fits = number is not None and low <= number <= high
        return {"said": said} | ({"answer": said, "value": number} if fits else {})

    async def _several(self, order: list[str]) -> tuple[list[str] | None, Odds | None]:
        """Each choice is weighed by itself, and its odds are those of being picked."""
        none, picks, odds = self.question.none_of_them, [], Odds()
        offered = f"{self.asked.question} ({' / '.join(order)})"
        for option in (option for option in order if option != none):
            words = f'{offered} Any number may be picked. Is "{option}" one of them?'
            choice, weighed = await self._choose(words, self._order(["yes", "no"], option))
            if choice is None:
                return None, None
            picks += [option] * (choice == "yes")
            odds |= {option: weighed["yes"]} if weighed else {}
        picks = sorted(picks, key=lambda option: -odds.get(option, 0))[: self.question.most]
        if none:
            picks, odds[none] = picks or [none], math.prod(1 - p for p in odds.values())
        in_order = [option for option in self.question.choices if option in picks]
        return in_order, odds if len(odds) == len(order) else None

    async def _ranking(self, order: list[str]) -> tuple[list[str] | None, Odds | None]:
        """Place by place. The odds are those of coming first."""
        ranked, first = list[str](), None
        while left := [option for option in order if option not in ranked]:
            after = f"next, after {', '.join(ranked)}" if ranked else "first"
            words = f"{self.asked.question} Which comes {after}?"
            choice, odds = await self._choose(words, left) if left[1:] else (left[0], None)
            if choice is None:
                return None, None
            first = first if ranked else odds
            ranked.append(choice)
            if len(ranked) == self.question.most:
                break
        return ranked, first

    async def _choose(self, words: str, order: list[str]) -> tuple[str | None, Odds | None]:
        """Weighed forwards and backwards, since a model leans to an option by its place."""
        found = []
        for choices in (tuple(order), tuple(reversed(order))):
            asked = replace(self.asked, question=words, choices=choices, offer=" / ".join(choices))
            weighed = await self.thought.weigh(self._put(asked).prompt)
            if odds := weighed.odds.get("answer"):
                found.append(_softened(odds, *self.softening) if self.softening else odds)
            elif not found:
                return weighed.value.get("answer"), None
        # Not in the order offered, so that one draw means the same in each of a study's conditions.
        mean = {option: fmean(odds[option] for odds in found) for option in sorted(order)}
        chance = self.thought.mind.chance("answer", self.question.label, words)
        return chance.choices(list(mean), list(mean.values()))[0], mean

    def _order(self, options: list[str], about: str = "") -> list[str]:
        """A scale makes sense only in order, so half of the respondents get it backwards first."""
        chance = self.thought.mind.chance("order", self.question.question, about)
        if self.question.type == "scale":
            return options[:: chance.choice((1, -1))]
        return chance.sample(options, len(options))

    def _put(self, asked: Asked) -> Asking[str | None]:
        mind, now = self.thought.mind, self.thought.now
        return closed_question(mind, now, asked, self.memories, self.stimulus)


def _softened(odds: Odds, times: float, certain: float) -> Odds:
    gaps = {option: math.log(max(odds.values()) / max(p, 1e-30)) for option, p in odds.items()}
    weights = {o: math.exp(-min(g, certain) / times - max(g - certain, 0)) for o, g in gaps.items()}
    return {option: weight / sum(weights.values()) for option, weight in weights.items()}
